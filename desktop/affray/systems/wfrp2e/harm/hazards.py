"""Fire, falls and jumps."""

from collections.abc import Sequence

from affray.engine.dice.questions import D10, Answer, RollUnder, two_digits
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt, degrees
from affray.systems.wfrp2e.actions.costs import FULL, HALF, action, refuse
from affray.systems.wfrp2e.attack.damage import FIRE, harm_of, soak_of
from affray.systems.wfrp2e.attack.ulrics_fury import DamageDice
from affray.systems.wfrp2e.harm.wounds import hit, land
from affray.systems.wfrp2e.sheet.tables import FALLS
from affray.systems.wfrp2e.state.conditions import BURNING, PRONE
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import ARMS, held_in, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_SOFT_LANDING = 3
_FIERY = frozenset([FIRE])
_KIND = Setting(
    "jump",
    "Jump",
    "running",
    {"running": "running leap", "standing": "standing leap", "down": "down"},
    prominent=True,
)
_DROP = Setting("yards", "Yards down", 3, low=1, prominent=True)


def _nimble(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, name: str, *, id: str, legs: bool = True
) -> bool:
    chance = snapshot_of(fighter, fight.options).chance("ag", kinds=("legs",) if legs else ())
    return not fighter.has("helpless") and attempt(table, fighter, name, chance, id=id)


def scorch(table: Table, fight: WfrpFight, victim: WfrpFighter, damage: int) -> None:
    """A round in a fire. From the second in a row, the victim may catch light."""
    again = victim.scorched and victim.scorched == fight.round - 1
    victim.scorched = fight.round
    harm = harm_of(
        [Term(damage, "fire", "fire")], soak_of(snapshot_of(victim, fight.options).exposure, tags=_FIERY)
    )
    hit(table, fight, None, victim, "fire", harm)
    flammable = again and victim.status == "fighting" and not victim.has("burning")
    if flammable and not _nimble(table, fight, victim, "Avoid catching fire", id="avoid-catching-fire"):
        victim.gain(BURNING)
        table.note("{} catches fire", victim)


def burn(table: Table, fight: WfrpFight, victim: WfrpFighter) -> None:
    harm = harm_of(
        [], soak_of(snapshot_of(victim, fight.options).exposure, toughness=False, armour=False, tags=_FIERY)
    )
    rolled = table.ask(victim, DamageDice("Burning", why=" Wounds, ignoring TB and armour", id="burning"))
    land(
        table,
        fight,
        attacker=None,
        victim=victim,
        cause="burning",
        harm=harm,
        rolled=rolled._replace(fury=False),
        zone=None,
    )


def fall(table: Table, fight: WfrpFight, victim: WfrpFighter, yards: int, *, upright: bool = False) -> None:
    damage = Term(next(damage for reach, damage in FALLS if yards <= reach), "fall", "fall")
    harm = harm_of([damage], soak_of(snapshot_of(victim, fight.options).exposure, armour=False))
    rolled = table.ask(victim, DamageDice("Damage", why=f" + {damage.value} for the fall", id="damage"))
    if rolled.fury and not _nimble(table, fight, victim, "Break the fall", id="break-the-fall"):
        rolled = rolled._replace(dice=rolled.dice + table.ask(victim, D10("More damage", id="more-damage")))
    land(
        table,
        fight,
        attacker=None,
        victim=victim,
        cause=f"a fall of {yards} yards",
        harm=harm,
        rolled=rolled._replace(fury=False),
        zone=None,
    )
    if upright or victim.status != "fighting":
        return
    victim.gain(PRONE)
    table.note("{} is prone", victim)
    held = {index for arm in ARMS if (index := held_in(victim, arm)) is not None}
    if held and not _nimble(table, fight, victim, "Keep hold", legs=False, id="keep-hold"):
        for index in sorted(held):
            let_go(victim, index)
            table.note("{} drops {}", victim, victim.profile.stats.gear[index].name)


def _douse(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    out = _nimble(table, fight, actor, "Put out the flames", legs=False, id="put-out-the-flames")
    table.note("{} {}", actor, "puts out the flames" if out else "is still burning")
    if out:
        actor.lose("burning")


class _Shortfall(RollUnder[int]):
    """A test's degrees of failure."""

    __slots__ = ()

    def read(self, faces: Sequence[int]) -> int:
        return degrees(self.chance.total, faces[0]) if faces[0] > self.chance.total else 0

    def describe(self, answer: Answer, result: int) -> str:
        return f"{two_digits(answer.faces[0])} {self.prompt}: {result} degrees short"


def _jump(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    own, kind = snapshot_of(actor, fight.options), intent.settings.get("jump", _KIND.default)
    if kind == "down":
        yards, landed = (
            int(intent.settings.get("yards", _DROP.default)),
            _nimble(table, fight, actor, "Jump", id="jump"),
        )
        if landed and yards <= _SOFT_LANDING:
            table.note("{} jumps down unhurt", actor)
        else:
            fall(table, fight, actor, yards - _SOFT_LANDING if landed else yards, upright=landed)
    elif own.known:
        most = own.sb + own.total("leap") + (own.movement if kind == "running" else 0)
        yards = max(1, most - table.ask(actor, _Shortfall("Leap", own.chance("s"), id="leap")))
        table.note("{} leaps {} yard{}", actor, yards, "s" if yards > 1 else "")
    else:
        table.note("{} leaps: the player tests S for the distance", actor)


def _jump_cost(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> int:
    return max(HALF, FULL + snapshot_of(actor, fight.options).total("jump time"))


DOUSE = action(
    "douse",
    "Put out flames",
    key="Shift+I",
    halves=FULL,
    rule="An Ag test ends burning.",
    then=_douse,
    rules=lambda fight, actor, intent: refuse((not actor.has("burning"), f"{actor} is not on fire")),
)
JUMP = action(
    "jump",
    "Jump or leap",
    key="Shift+U",
    halves=("full", _jump_cost),
    rule="A leap is an S test for distance. Jumping down is an Ag test to take 3 yards off the fall.",
    then=_jump,
    settings=lambda *_: [_KIND, _DROP],
)
