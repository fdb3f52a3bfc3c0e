"""Body plans: where a creature can be hit, on which rolls, and what kind of part each place is."""

from functools import cache
from typing import Literal, NamedTuple, get_args

from affray.engine.bundled import read_json

# Every body has these six on the common chart, where a beast's "arms" are its forelegs or wings.
CommonZone = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
ZoneId = Literal[CommonZone, "right_wing", "left_wing", "right_foreleg", "left_foreleg"]
BodyPlan = Literal["biped", "winged biped", "quadruped", "winged quadruped", "centaur", "bird"]
# Each has its own table of critical hits.
Part = Literal["head", "arm", "body", "leg", "wing"]

ZONES: tuple[CommonZone, ...] = get_args(CommonZone)
ALL_ZONES: tuple[ZoneId, ...] = get_args(ZoneId)


class Location(NamedTuple):
    id: ZoneId
    label: str
    part: Part
    # The d100 rolls that land on it.
    lowest: int
    highest: int
    # The zone of the common chart whose worn armour covers it. Wings have none.
    worn_as: CommonZone | None


class Chart:
    """One body's locations, in the order of the rolls. There is one of each, so it can key a cache."""

    def __init__(self, locations: tuple[Location, ...]) -> None:
        self.locations = locations
        self._by_id: dict[str, Location] = {location.id: location for location in locations}
        self.zones = tuple(self._by_id)

    def __getitem__(self, zone: str) -> Location:
        return self._by_id[zone]

    def at(self, roll: int) -> Location:
        return next(location for location in self.locations if roll <= location.highest)

    def nearest(self, zone: str) -> Location:
        """The location itself, or what stands for it here when it was named on another chart."""
        side = zone.partition("_")[0]
        for id in (zone, f"{side}_arm", f"{side}_foreleg", f"{side}_wing"):
            if id in self._by_id:
                return self._by_id[id]
        return self._by_id["body"]


@cache
def chart_of(plan: str, detailed: bool = False, /) -> Chart:
    """The common chart has the same six zones for every body. The detailed one has the body's own."""
    rows = read_json("bodies.json")[plan]["detailed" if detailed else "common"]
    locations, lowest = [], 1
    for row in rows:
        worn_as = row.get("worn_as", row["id"])
        locations.append(Location(row["id"], row["label"], row["part"], lowest, row["to"], worn_as))
        lowest = row["to"] + 1
    return Chart(tuple(locations))
