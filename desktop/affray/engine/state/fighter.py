"""One combatant's state in a fight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, with_config
from pydantic.json_schema import SkipJsonSchema

from affray.engine.model import STATE_CONFIG, Count, Name, Value
from affray.engine.state.effects import Effect, Ends, with_effect
from affray.engine.state.profile import Profile
from affray.engine.state.scene import Altitude, Cover, Yards
from affray.engine.state.sides import FOES

Status = Literal["fighting", "waiting", "dead", "fled", "surrendered", "out"]

_UNSAVED = Field(exclude=True)


class _Remembering:
    """Room for what a game works out from a fighter's state. It is no field, so it is never saved."""

    __slots__ = ("derived",)
    derived: Any


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Fighter(_Remembering):
    """What the fight changes. A game adds its own fields, each with a default.

    A field's value is replaced, never changed in place: copies are shallow, and undo compares fields.
    """

    id: Count
    name: Name
    profile: Profile
    side: Name = FOES
    status: Status = "fighting"
    # The round in which a waiting fighter enters; 0 waits for the GM.
    arrives: Count = 0
    left_in: Count = 0
    hidden: bool = False
    # Fighters of one group share an initiative roll.
    group: str = ""
    # Who this is in the party that the fighter came from.
    member: str = ""
    app_rolls: bool = True
    # The app rolls, but the GM still picks the defences.
    asks: bool = False
    initiative: int | None = None
    tiebreak: tuple[int, ...] = ()
    target: int | None = None
    # Remembered between actions: weapon, range band, declared defence.
    habits: Mapping[str, Value] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    # Damage taken in this fight, by body zone.
    marks: Mapping[str, Count] = field(default_factory=dict)
    # Some effect on another is counted down by its turns.
    keeps_time: bool = False

    # Yards along the line. None in a fight where no one is placed.
    at: Yards | None = None
    cover: Cover = "none"
    altitude: Altitude = "ground"
    # It has moved since its last turn ended, as one in the air must.
    moved: bool = False

    # Its own entries in the fight's relations, which rules read too often to search for. Only the fight
    # writes them, and they are not saved.
    engaged: Annotated[tuple[int, ...], _UNSAVED, SkipJsonSchema()] = ()
    mount: Annotated[int | None, _UNSAVED, SkipJsonSchema()] = None
    rider: Annotated[int | None, _UNSAVED, SkipJsonSchema()] = None

    def __post_init__(self) -> None:
        self.derived = None

    def __str__(self) -> str:
        return self.name

    def values(self) -> tuple[Any, ...]:
        return _getter(self.__class__)(self)  # type: ignore[arg-type]

    def copy(self) -> Self:
        return self.__class__(*self.values())

    def __reduce__(self) -> tuple[object, ...]:
        return self.__class__, self.values()

    def check(self) -> None:
        """Raise ValueError if fields disagree, as they may in a hand-edited file."""

    @property
    def health(self) -> tuple[int, int]:
        """What its gauge has left, and the whole. Both are 0 where the player keeps the count on paper."""
        return 0, 0

    def has(self, condition: str) -> bool:
        for effect in self.effects:  # noqa: SIM110 (a generator costs the forecast dearly)
            if condition in effect.conditions:
                return True
        return False

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(word for effect in self.effects for word in effect.conditions))

    def gain(self, effect: Effect) -> None:
        self.effects = with_effect(self.effects, effect) if self.effects else (effect,)

    def lose(self, condition: str) -> None:
        for effect in self.effects:
            if condition in effect.conditions:
                self.shed(effect)

    def expire(self, ends: Ends) -> None:
        for effect in self.effects:
            if effect.ends == ends:
                self.shed(effect)

    def shed(self, effect: Effect) -> None:
        kept: tuple[Effect, ...] = ()
        for other in self.effects:
            if other is not effect:
                kept += (other,)
        self.effects = kept

    def swap(self, old: Effect, new: Effect) -> None:
        self.effects = tuple([new if each is old else each for each in self.effects])

    def mark(self, zone: str, damage: int) -> None:
        if damage:
            self.marks = {**self.marks, zone: self.marks.get(zone, 0) + damage}


@cache
def _getter(kind: type[Fighter]) -> Callable[[Fighter], tuple[object, ...]]:
    return attrgetter(*(f.name for f in fields(kind)))
