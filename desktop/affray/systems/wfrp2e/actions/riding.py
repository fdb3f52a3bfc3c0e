"""Mounting, the mount's own attack, and staying in the saddle."""

from collections.abc import Callable

from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.turn import riding
from affray.engine.turn.actions import Intent, Preview, Refusal, Result, Setting
from affray.systems.wfrp2e.actions import attacks
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import HALF, WfrpAction, action, hindrances, refuse
from affray.systems.wfrp2e.actions.flight import DROPS
from affray.systems.wfrp2e.actions.skills import skill_chance
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.harm.hazards import fall
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# In yards.
_FROM_THE_SADDLE = 3


def is_floored(fighter: WfrpFighter) -> bool:
    return fighter.has("prone") or fighter.has("helpless")


def only_carries(fighter: WfrpFighter) -> bool:
    return not fighter.profile.attacks and riding.is_mount(fighter)


def _rides_it_out(table: Table, fight: WfrpFight, rider: WfrpFighter) -> bool:
    return attempt(table, rider, "Ride", skill_chance(snapshot_of(rider, fight.options), "Ride"), id="ride")


def start_turn(table: Table, fight: WfrpFight, rider: WfrpFighter) -> None:
    """A horse that is not bred for war shies in a melee."""
    mount = fight.mount_of(rider)
    if mount is None or mount.profile.attacks or rider.status != "fighting" or not in_melee(fight, rider):
        return
    if is_floored(rider) or snapshot_of(rider, fight.options).has("trick-riding"):
        return
    if _rides_it_out(table, fight, rider):
        table.note("{} keeps {} steady", rider, mount)
    else:
        rider.halves = min(rider.halves, HALF)
        table.note("{} shies, and {} has only a half action this turn", mount, rider)


def unseat(table: Table, fight: WfrpFight, rider: WfrpFighter, mount: WfrpFighter) -> None:
    drop = DROPS.get(rider.altitude)
    if not drop and not is_floored(rider) and _rides_it_out(table, fight, rider):
        table.note("{} leaps clear of {}, and lands on foot", rider, mount)
    else:
        table.note("{} falls from {}", rider, mount)
        fall(table, fight, rider, drop or _FROM_THE_SADDLE)


# Getting on and off


def free_mounts(fight: WfrpFight, rider: WfrpFighter) -> list[WfrpFighter]:
    """Those of its side that it could climb onto, the nearest first."""
    free = [
        other
        for other in fight.present()
        if other.side == rider.side and other.rider is None and rider.mount is None
        if not riding.is_mount(rider) and riding.is_mount(other) and not riding.why_not(fight, rider, other)
    ]
    return sorted(free, key=lambda mount: line.distance(fight, rider, mount) or 0)


def _chosen_mount(fight: WfrpFight, intent: Intent) -> WfrpFighter | None:
    if mount := fight.mount_of(fight.fighters[intent.actor]):
        return mount
    if "mount" in intent.settings:
        return fight.fighters[int(intent.settings["mount"])]
    if intent.target is not None:
        return fight.fighters[intent.target]
    return next(iter(free_mounts(fight, fight.fighters[intent.actor])), None)


def _mount_settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
    choices = {str(mount.id): mount.name for mount in free_mounts(fight, fight.fighters[intent.actor])}
    return (
        [Setting("mount", "Mount", next(iter(choices)), choices, prominent=True)] if len(choices) > 1 else []
    )


def _mount_rules(fight: WfrpFight, rider: WfrpFighter, intent: Intent) -> list[Refusal]:
    mount = _chosen_mount(fight, intent)
    if rider.mount is not None:
        return refuse((rider.altitude in DROPS, f"{rider} must land before dismounting"))
    if mount is None:
        return [Refusal(f"{rider} has no mount here", final=True)]
    if why := riding.why_not(fight, rider, mount):
        return [Refusal(why, final=True)]
    yards = line.distance(fight, rider, mount)
    return refuse(
        (not line.adjacent(fight, rider, mount), f"{mount} is not adjacent, but {yards} yards off"),
        (line.level(mount) != line.level(rider), f"{mount} is not on the same level as {rider}"),
        (is_floored(rider), f"{rider} must stand first"),
        (is_floored(mount), f"{mount} is down"),
    )


def _mount(table: Table, fight: WfrpFight, rider: WfrpFighter, intent: Intent) -> None:
    if rider.mount is not None:
        riding.get_down(table, fight, rider)
    elif mount := _chosen_mount(fight, intent):
        riding.mount_up(table, fight, rider, mount)


def _stand(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    """A script's `stand` also mounts: on its target, or else on a mount that is no combatant."""
    if actor.has("prone"):
        table.note("{} stands up", actor)
        actor.lose("prone")
    elif _stands_to_mount(actor, intent):
        _mount(table, fight, actor, intent)
    else:
        table.note("{} mounts", actor)


def _stands_to_mount(actor: WfrpFighter, intent: Intent) -> bool:
    return intent.target not in (None, actor.id) and not actor.has("prone")


def _stand_rules(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    return _mount_rules(fight, actor, intent) if _stands_to_mount(actor, intent) else []


# The mount's attack


def _mounts_own(fight: WfrpFight, intent: Intent) -> tuple[WfrpAction, Intent]:
    """All its Attacks, or one at the end of a charge."""
    mount = fight.pair(fight.fighters[intent.actor])[-1]
    several = snapshot_of(mount, fight.options).attacks > 1 and not mount.has("charging")
    attack = attacks.SWIFT if several else attacks.STANDARD
    return attack, intent._replace(actor=mount.id, action=attack.id, weapon=None)


def _mount_attacks(table: Table, fight: WfrpFight, intent: Intent) -> None:
    attack, own = _mounts_own(fight, intent)
    mount, target = fight.fighters[own.actor], fight.fighters[own.target or 0]
    attack.perform(table, fight, own)
    while mount.swings and mount.status == target.status == "fighting":
        attack.perform(table, fight, own)
    mount.swings = 0


def _mount_attack_refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    rider = fight.fighters[intent.actor]
    if rider.mount is None:
        return [Refusal(f"{rider} is not riding", final=True)]
    if intent.target == rider.mount:
        return [Refusal("A mount cannot attack itself", final=True)]
    attack, own = _mounts_own(fight, intent)
    return [*attack.refusals(fight, own), *hindrances(fight, rider, "free-attack", 0)]


def _mount_attack_preview(fight: WfrpFight, intent: Intent) -> Preview:
    attack, own = _mounts_own(fight, intent)
    return Preview() if own.actor == intent.actor else attack.preview(fight, own)


def _mount_attack_odds(fight: WfrpFight, intent: Intent) -> Callable[[Table], Result] | None:
    attack, own = _mounts_own(fight, intent)
    return None if own.actor == intent.actor else attack.roll_for_odds(fight, own)


STAND = action(
    "stand", "Stand", key="U", halves=HALF, rule="Ends being prone.", then=_stand, rules=_stand_rules
)
MOUNT = action(
    "mount",
    "Mount or dismount",
    key="Shift+R",
    halves=HALF,
    rule="A rider and its mount share one turn, and move at the mount's pace.",
    then=_mount,
    rules=_mount_rules,
    settings=_mount_settings,
    preview=lambda fight, intent: Preview(str(_chosen_mount(fight, intent) or "")),
)
MOUNT_ATTACK = WfrpAction(
    "mount-attack",
    "The mount attacks",
    key="X",
    cost="free",
    rule="A mount with Attacks makes one attack action in its rider's turn, at +10 after a charge.",
    perform=_mount_attacks,
    refusals=_mount_attack_refusals,
    preview=_mount_attack_preview,
    targets="opponent",
    odds=_mount_attack_odds,
)
