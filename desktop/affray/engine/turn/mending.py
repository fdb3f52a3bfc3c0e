"""What follows when someone falls, or the GM changes things: holds end, riders come down, sides break.

Rules only fell their victim. This runs after every step of play, and between the forecast's turns.
"""

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn import morale


def mend(system: AnySystem, table: Table, fight: AnyFight) -> None:
    if fight.round:
        for fighter in fight.fighters.values():
            if fighter.altitude != "ground" and fighter.mount is None:
                system.rules.scene.check_flight(table, fight, fighter)
    if blindness := system.rules.scene.blindness:
        _follow_the_light(fight, blindness)
    # Falls come first, since one can end a hold or break a side.
    for one, kind, other in fight.relations:
        if kind == "rides":
            _mend_seat(system, table, fight, fight.fighters[one], fight.fighters[other])
    for one, kind, other in fight.relations:
        if kind == "holds" and not _hold_lasts(system, fight.fighters[one], fight.fighters[other]):
            fight.let_go(fight.fighters[one], fight.fighters[other])
    if fight.round and fight.breaking_points:
        morale.check(system, table, fight)


def _follow_the_light(fight: AnyFight, blindness: Effect) -> None:
    if fight.light == "dark":
        for fighter in fight.fighters.values():
            fighter.gain(blindness)
        return
    for fighter in fight.fighters.values():
        for effect in fighter.effects:
            # The name is far quicker to compare than the whole.
            if effect.name == blindness.name and effect == blindness:
                fighter.shed(effect)


def _mend_seat(system: AnySystem, table: Table, fight: AnyFight, rider: Fighter, mount: Fighter) -> None:
    if rider.status == mount.status and rider.status in ("waiting", "fled"):
        return
    rider_down = rider.status != "fighting" or system.rules.scene.is_floored(rider)
    if not (rider_down or mount.status != "fighting" or system.rules.scene.is_floored(mount)):
        return
    fight.dismount(rider)
    if rider.status == "fighting" and fight.round:
        system.rules.scene.unseat(table, fight, rider, mount)
    rider.altitude = "ground"


def _hold_lasts(system: AnySystem, holder: Fighter, held: Fighter) -> bool:
    """The GM ends a hold by taking its condition off either of the two."""
    return (
        any(effect.ends == "while holding" for effect in holder.effects)
        and any(effect.ends == "while held" for effect in held.effects)
        and system.rules.scene.keeps_hold(holder, held)
    )
