"""Armour Points on each location, and what wearing them costs."""

from dataclasses import dataclass
from functools import lru_cache

from affray.engine.present.views import ZONES
from affray.systems.wfrp2e.sheet.gear import Layer
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.tables import BASIC_ARMOUR


@dataclass(frozen=True, slots=True, eq=False)
class Protection:
    """Hashed by identity, to key what is cached."""

    # What is worn, less its dents, and the same with natural armour on top.
    worn: dict[str, int]
    points: dict[str, int]
    hinders_agility: bool
    slows: bool


@lru_cache(maxsize=1024)
def protection(stats: Stats, dents: tuple[str, ...], basic: bool) -> Protection:
    if basic:
        worn = dict.fromkeys(ZONES, BASIC_ARMOUR.get(stats.heaviest or "", 0))
    else:
        worn = {zone: max(0, sum(stats.layers[zone].values()) - dents.count(zone)) for zone in ZONES}
    points = {zone: worn[zone] + stats.natural_armour[zone] for zone in ZONES}
    if stats.profile.penalties_included:
        return Protection(worn, points, False, False)
    hindering: set[Layer] = set()
    for piece in stats.profile.armour:
        fine_mail = piece.layer == "mail" and piece.craftsmanship == "best"
        if piece.hinders and not fine_mail:
            hindering |= {*piece.layers}
    # Basic heavy armour is a whole suit, its mail included.
    agility = "mail" in hindering or (basic and "plate" in hindering)
    return Protection(worn, points, agility, "plate" in hindering and "Sturdy" not in stats.talents)
