"""How far a fighter can go, on foot, on a mount or in the air, and whom it can reach."""

from affray.engine.state import line
from affray.engine.state.scene import ALTITUDE_LABELS, ALTITUDES, Altitude
from affray.engine.turn.actions import Intent, Refusal
from affray.systems.wfrp2e.actions.costs import refuse, target_of
from affray.systems.wfrp2e.attack.ground import yards_to
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# Yards for each point of Movement.
PACES = {"move": 2, "disengage": 2, "charge": 4, "run": 6}
# How many levels each pace can climb or dive.
CLIMBS = {"move": 1, "disengage": 1, "charge": 2, "run": 2}


def carrier(fight: WfrpFight, mover: WfrpFighter) -> WfrpFighter:
    """Whose legs or wings do the moving."""
    return fight.mount_of(mover) or mover


def altitudes(fight: WfrpFight, mover: WfrpFighter) -> tuple[Altitude, ...]:
    """The levels that it can keep to."""
    own = snapshot_of(carrier(fight, mover), fight.options)
    if not own.flying:
        return ALTITUDES[:1]
    return ALTITUDES[:2] if own.has("hoverer") and not own.has("flier") else ALTITUDES


def reach(
    fight: WfrpFight, mover: WfrpFighter, pace: str, *, rough: bool = False, takes_off: bool = False
) -> int:
    own = snapshot_of(carrier(fight, mover), fight.options)
    if takes_off or mover.altitude != "ground":
        return PACES[pace] * own.flying
    yards = PACES[pace] * own.movement
    return (yards + 1) // 2 if rough or fight.difficult_ground else yards


def paces(fight: WfrpFight, fighter: WfrpFighter) -> dict[str, int]:
    legs = carrier(fight, fighter)
    if legs.profile.on_paper:
        return {}
    hampered = fight.difficult_ground and fighter.altitude == "ground"
    runs = not (hampered or snapshot_of(legs, fight.options).has("shambling"))
    return {pace: reach(fight, fighter, pace) for pace in ("move", "charge", "run") if runs or pace != "run"}


def out_of_reach(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    """What keeps the actor from touching its target."""
    actor, target = fight.fighters[intent.actor], target_of(fight, intent)
    if line.level(actor) != line.level(target):
        heights = ", and ".join(f"{each} is {ALTITUDE_LABELS[each.altitude]}" for each in (actor, target))
        return [Refusal(f"Melee needs a target on the same level: {heights}")]
    yards = yards_to(fight, intent) or 0
    if yards <= line.ADJACENT:
        return []
    rule = f"Melee needs an adjacent target, within {line.ADJACENT} yards"
    if actor.at is None:
        return [Refusal(rule)]
    return [Refusal(f"{rule}. {target} is {yards} yards off: {_way_there(fight, actor, yards)}")]


def _way_there(fight: WfrpFight, actor: WfrpFighter, yards: int) -> str:
    far = paces(fight, actor)
    if not far:
        return "move, charge or run"
    if yards - line.ADJACENT <= far["move"]:
        return "move or charge" if yards <= far["charge"] else "move"
    if yards <= far["charge"]:
        return "charge"
    return "run" if "run" in far else "move"


def out_of_sight(shooter: WfrpFighter, target: WfrpFighter) -> list[Refusal]:
    """What keeps a shot or a spell from its target, whatever its range."""
    blocked = line.sight_blocked(shooter, target)
    too_high = {line.level(shooter), line.level(target)} == {"ground", "high"}
    return refuse(
        (blocked, blocked), (too_high, "One who flies high and one on the ground are out of all reach")
    )
