"""Staying in the air, and coming down."""

from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.systems.wfrp2e.actions.reach import altitudes
from affray.systems.wfrp2e.harm.hazards import fall
from affray.systems.wfrp2e.sheet.tables import SCENE
from affray.systems.wfrp2e.state.conditions import PRONE
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# The yards of a fall from each level. From hovering there is none.
DROPS = SCENE["falls from"]


def check(table: Table, fight: WfrpFight, flier: WfrpFighter) -> None:
    """A rider is checked with its mount."""
    if flier.status in ("waiting", "fled"):
        return
    own = snapshot_of(flier, fight.options)
    if flier.status != "fighting" or not own.flying or not own.conditions.isdisjoint({"stunned", "helpless"}):
        _plummet(table, fight, flier)


def end_turn(table: Table, fight: WfrpFight, flier: WfrpFighter) -> None:
    if flier.moved or flier.altitude == "ground" or flier.mount is not None or flier.status != "fighting":
        return
    if altitudes(fight, flier)[-1] == "hovering":
        line.set_altitude(fight, flier, "ground")
        table.note("{} has not moved, and lands", flier)
    else:
        table.note("{} has not moved, and cannot stay in the air", flier)
        _plummet(table, fight, flier)


def _plummet(table: Table, fight: WfrpFight, flier: WfrpFighter) -> None:
    yards, pair = DROPS.get(flier.altitude), fight.pair(flier)
    line.set_altitude(fight, flier, "ground")
    fight.dismount(pair[0])
    for faller in reversed(pair):
        if faller.status != "fighting":
            continue
        if yards:
            fall(table, fight, faller, yards)
        else:
            faller.gain(PRONE)
            table.note("{} drops to the ground, and is prone", faller)
