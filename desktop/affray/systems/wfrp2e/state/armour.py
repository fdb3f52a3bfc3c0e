"""Armour Points on each location, and what wearing them costs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from affray.engine.state.body import Chart
from affray.systems.wfrp2e.sheet.gear import Layer
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.tables import BASIC_ARMOUR

_MOST_WITH_A_BLESSING = 5


class Burden(NamedTuple):
    hinders_agility: bool
    slows: bool


@dataclass(frozen=True, slots=True, eq=False)
class Protection:
    """By zone. Hashed by identity, to key what is cached."""

    # What is worn, less its dents, and the same with natural armour on top.
    worn: dict[str, int]
    points: dict[str, int]
    # What spells and the GM's effects add to that.
    magical: dict[str, int]

    def at(self, zone: str) -> int:
        return max(0, self.points[zone] + self.magical[zone])


@lru_cache(maxsize=1024)
def protection(
    stats: Stats,
    chart: Chart,
    dents: tuple[str, ...],
    *,
    basic: bool,
    natural: int,
    magical: int,
    capped: int,
) -> Protection:
    """`natural` and `magical` are points all over. The `capped` magical ones raise no location past 5."""
    hide: dict[str, int] = {str(zone): points for zone, points in stats.profile.armour_points.items()}
    armour = Protection(worn={}, points={}, magical={})
    for location in chart.locations:
        zone, covered = location.id, location.worn_as
        if covered is None:
            worn = 0
        elif basic:
            worn = BASIC_ARMOUR.get(stats.heaviest or "", 0)
        else:
            dented = sum(chart.nearest(dent) is location for dent in dents)
            worn = max(0, sum(stats.layers[covered].values()) - dented)
        points = worn + hide.get(covered or zone.replace("wing", "arm"), 0) + natural
        room = max(0, _MOST_WITH_A_BLESSING - points - magical)
        armour.worn[zone], armour.points[zone] = worn, points
        armour.magical[zone] = magical + min(capped, room)
    return armour


@lru_cache(maxsize=256)
def burden(stats: Stats, basic: bool) -> Burden:
    if stats.profile.penalties_included:
        return Burden(hinders_agility=False, slows=False)
    hindering: set[Layer] = set()
    for piece in stats.profile.armour:
        fine_mail = piece.layer == "mail" and piece.craftsmanship == "best"
        if piece.hinders and not fine_mail:
            hindering |= {*piece.layers}
    # Basic heavy armour is a whole suit, its mail included.
    agility = "mail" in hindering or (basic and "plate" in hindering)
    return Burden(hinders_agility=agility, slows="plate" in hindering)
