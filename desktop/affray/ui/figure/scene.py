"""Everything that one picture of a fighter shows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from affray.engine.effects import Effect
from affray.engine.fight import AnyFight
from affray.engine.fighter import Fighter
from affray.engine.system import AnySystem
from affray.engine.views import Box, Sheet


class Scene(NamedTuple):
    # The name of an SVG file in resources/figures.
    figure: str
    sheet: Sheet
    # Damage taken, by zone.
    marks: Mapping[str, int] = MappingProxyType({})
    effects: tuple[Effect, ...] = ()
    boxes: tuple[Box, ...] = ()
    # The zone that a blow has landed on, and the one that the GM has picked.
    lit: str | None = None
    chosen: str | None = None
    # The probability of a hit, by zone.
    chances: Mapping[str, float] = MappingProxyType({})

    @classmethod
    def of(cls, system: AnySystem, fight: AnyFight, fighter: Fighter) -> Self:
        sheet, boxes = system.sheet(fight, fighter), system.gauge(fighter).boxes
        return cls(fighter.profile.figure, sheet, fighter.marks, fighter.effects, boxes)
