"""Whom an ability can reach, by the line. Where nobody is placed, it reaches everyone."""

from affray.engine.state.line import Shape, distance
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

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
