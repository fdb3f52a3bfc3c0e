"""Getting on and off a mount, in any game. A rider and its mount share a place, a row and a turn."""

from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.present.looks import look_of
from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter


def is_mount(fighter: Fighter) -> bool:
    """Built to be ridden. The GM can still seat a rider on anyone."""
    return look_of(fighter.profile).body.endswith("quadruped")


def why_not(fight: AnyFight, rider: Fighter, mount: Fighter) -> str:
    """What makes the pair impossible, or ""."""
    if rider is mount:
        return f"{rider} needs someone else to ride"
    if rider.rider is not None:
        return f"{rider} is carrying {fight.fighters[rider.rider]}, and cannot also ride"
    if mount.mount is not None:
        return f"{mount} is riding {fight.fighters[mount.mount]}, and cannot also be ridden"
    if mount.rider not in (None, rider.id):
        return f"{mount} already carries {fight.fighters[mount.rider]}"
    for fighter in (rider, mount):
        if fighter.status not in ("fighting", "waiting"):
            return f"{fighter} is not in the fight ({fighter.status})"
    return ""


def mount_up(table: Table, fight: AnyFight, rider: Fighter, mount: Fighter) -> None:
    """The mount comes to the rider, and takes its side, its cover and its time of entering."""
    if why := why_not(fight, rider, mount):
        raise Illegal(why)
    if rider.mount == mount.id:
        return
    fight.dismount(rider)
    if mount.status != rider.status:
        fight.set_status(mount, rider.status)
    fight.seat(rider, mount)
    mount.side, mount.arrives, mount.hidden = rider.side, rider.arrives, rider.hidden
    mount.cover, mount.app_rolls = rider.cover, mount.app_rolls and rider.app_rolls
    rider.altitude, mount.initiative, mount.tiebreak = mount.altitude, rider.initiative, rider.tiebreak
    if rider.at is not None:
        line.place(fight, [rider], rider.at)
    if fight.round:
        table.note("{} mounts {}", rider, mount)


def get_down(table: Table, fight: AnyFight, rider: Fighter) -> None:
    if mount := fight.mount_of(rider):
        fight.dismount(rider)
        rider.altitude = "ground"
        if fight.round:
            table.note("{} dismounts from {}", rider, mount)
