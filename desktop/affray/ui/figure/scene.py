"""Everything that one picture of a fighter shows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from affray.engine.game import AnySystem
from affray.engine.present.likeness import Likeness, likeness_of
from affray.engine.present.views import Box, Sheet
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter


class Scene(NamedTuple):
    likeness: Likeness
    # What the cards say.
    sheet: Sheet = Sheet((), ())
    # Damage taken, by zone.
    marks: Mapping[str, int] = MappingProxyType({})
    effects: tuple[Effect, ...] = ()
    boxes: tuple[Box, ...] = ()
    # The zone that a blow has landed on, and the one that the GM has picked.
    lit: str | None = None
    chosen: str | None = None
    # The probability of a hit, by zone.
    chances: Mapping[str, float] = MappingProxyType({})
    # How the last blow at it ended: a `Blow.outcome`.
    outcome: str = ""

    @classmethod
    def of(cls, system: AnySystem, fight: AnyFight, fighter: Fighter) -> Self:
        sheet, boxes = system.present.sheet(fight, fighter), system.present.gauge(fighter).boxes
        return cls(likeness_of(system, fight, fighter, sheet), sheet, fighter.marks, fighter.effects, boxes)
