"""Everything that one picture of a fighter shows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from affray.engine.game import AnySystem
from affray.engine.present.views import Box, Sheet
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter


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
        sheet, boxes = system.present.sheet(fight, fighter), system.present.gauge(fighter).boxes
        return cls(fighter.profile.figure, sheet, fighter.marks, fighter.effects, boxes)
