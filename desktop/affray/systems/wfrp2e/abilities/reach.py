"""Whom an ability can reach, by the line. Where nobody is placed, it reaches everyone."""

from affray.engine.abilities.record import Ability
from affray.engine.dice.table import Table
from affray.engine.state.line import Shape, distance
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# Half the width of each round template, in yards.
RADII = {"small": 3, "large": 5}
_CONE = Shape("cone", 16)


def shape_of(area: str, *, around: bool = False) -> Shape | None:
    if area in RADII:
        return Shape("around" if around else "circle", RADII[area])
    return _CONE if area == "cone" else None


def beyond(fight: WfrpFight, one: WfrpFighter, other: WfrpFighter, yards: int) -> bool:
    apart = distance(fight, one, other)
    return apart is not None and apart > yards


def within(fight: WfrpFight, centre: WfrpFighter, yards: int) -> list[WfrpFighter]:
    """In turn order, with the one at the centre."""
    return [other for other in fight.present() if not beyond(fight, centre, other, yards)]


def gets_clear(table: Table, fight: WfrpFight, target: WfrpFighter, ability: Ability) -> bool:
    """One who is only partly inside an area escapes it on an Agility test."""
    chance = snapshot_of(target, fight.options).chance("ag", kinds=("legs",))
    if target.has("helpless") or not attempt(table, target, "Get clear", chance, id="get-clear"):
        return False
    table.note("{} gets clear of {}", target, ability.name)
    return True
