"""What the scene does to an attack: distance, cover, light, footing and riding."""

from typing import NamedTuple

from affray.engine.dice.sums import Term
from affray.engine.state import line
from affray.engine.state.scene import ALTITUDE_LABELS, COVER_LABELS, FARTHEST, FOOTING_LABELS, LIGHT_LABELS
from affray.engine.turn.actions import Intent, Refusal, Setting
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of, standing_of

ADJACENT = line.ADJACENT
YARDS = Setting(
    "yards", "Yards to the target", 0, high=FARTHEST, help="0 takes them from the fighters' positions."
)

_COVER = {"little": 1, "half": 2, "most": 3}
_FOOTING = {"mud": 1, "snow": 3}
_LIGHT_AT_RANGE = {"dim": 1, "mist": 1, "night": 2, "fog": 2}
_LIGHT_CLOSE = {"night": 1, "fog": 1, "dark": 2}
_RIDING = (Term(1, "mounted", "mounted"),)
# From these wound penalties on, a fighter is at half speed, cannot run, and crawls.
_WOUNDED, _MAULED, _CRIPPLED = 2, 3, 5


class Paces(NamedTuple):
    """Yards a turn. One who cannot run has a run of 0."""

    walk: int
    move: int
    run: int


def paces(fight: ScarterraFight, fighter: ScarterraFighter) -> Paces:
    """A rider goes at the mount's."""
    mover = snapshot_of(fight.mount_of(fighter) or fighter, fight.options)
    stride = 2 if hands.is_beast(mover.profile) else 1
    if mover.has("prone") or mover.wounds >= _CRIPPLED:
        return Paces(stride, stride, 0)
    dexterity = mover.dots("dexterity")
    walk, move, run = 7 * stride, (12 + dexterity) * stride, (20 + 3 * dexterity) * stride
    if mover.wounds >= _WOUNDED:
        walk, move, run = walk // 2, move // 2, 0 if mover.wounds >= _MAULED else run // 2
    if fight.difficult_ground and fighter.altitude == "ground":
        return Paces(-(-walk // 2), -(-move // 2), 0)
    return Paces(walk, move, run)


def yards_of(fight: ScarterraFight, intent: Intent) -> int | None:
    """Yards that the GM has typed replace the line's."""
    if typed := intent.settings.get(YARDS.id):
        return int(typed)
    if intent.target is None:
        return None
    return line.distance(fight, fight.fighters[intent.actor], fight.fighters[intent.target])


def _light(fight: ScarterraFight, fighter: ScarterraFighter) -> str:
    if fight.light == "day" or "poor light" in standing_of(fighter.profile, fighter.effects).immunities:
        return "day"
    return fight.light


def footing(fight: ScarterraFight, fighter: ScarterraFighter) -> tuple[Term, ...]:
    """It hinders attacks and dodges."""
    if fight.footing == "firm" or fighter.altitude != "ground":
        return ()
    return (Term(_FOOTING[fight.footing], FOOTING_LABELS[fight.footing], "footing"),)


def difficulty(
    fight: ScarterraFight, attacker: ScarterraFighter, target: ScarterraFighter, *, ranged: bool
) -> tuple[Term, ...]:
    harder = footing(fight, attacker)
    if ranged and target.cover in _COVER:
        harder += (Term(_COVER[target.cover], COVER_LABELS[target.cover], "cover"),)
    light, by_light = _light(fight, attacker), _LIGHT_AT_RANGE if ranged else _LIGHT_CLOSE
    if light in by_light and not attacker.has("blinded"):
        harder += (Term(by_light[light], LIGHT_LABELS[light], "light"),)
    return harder


def dice(attacker: ScarterraFighter, target: ScarterraFighter, *, ranged: bool) -> tuple[Term, ...]:
    on_foot = target.mount is None and target.rider is None and target.altitude == "ground"
    return _RIDING if attacker.mount is not None and on_foot and not ranged else ()


def sight_refusals(
    fight: ScarterraFight, attacker: ScarterraFighter, target: ScarterraFighter
) -> list[Refusal]:
    if blocked := line.sight_blocked(attacker, target):
        return [Refusal(blocked)]
    if _light(fight, attacker) == "dark":
        return [Refusal("It is pitch dark, and the target cannot be seen")]
    if {line.level(attacker), line.level(target)} == {"ground", "high"}:
        return [Refusal("Flying high is out of all reach from the ground")]
    return []


def melee_refusals(fight: ScarterraFight, intent: Intent, target: ScarterraFighter) -> list[Refusal]:
    """Names the move that would get there."""
    attacker = fight.fighters[intent.actor]
    if line.level(attacker) != line.level(target):
        return [Refusal(f"{target} is {ALTITUDE_LABELS[target.altitude]}, out of reach")]
    yards = yards_of(fight, intent)
    if yards is None or yards <= ADJACENT:
        return []
    gap, pace = yards - ADJACENT, paces(fight, attacker)
    free_walk = pace.walk if fight.options.round_mode == "cinematic" and not attacker.walked else 0
    reaches = {"walk there first": free_walk, "move there first": pace.move, "run there first": pace.run}
    if free_walk and pace.run:
        reaches["walk and run there first"] = free_walk + pace.run
    advice = next((words for words, reach in reaches.items() if reach >= gap), "too far for one turn")
    return [Refusal(f"{target} is {yards} yards off: {advice}")]
