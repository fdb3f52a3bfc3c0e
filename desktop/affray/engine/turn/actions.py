"""How a game describes what a fighter, or the GM, can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple

from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.errors import AffrayError
from affray.engine.model import Value
from affray.engine.state.fight import F, Fight, O


class Intent(NamedTuple):
    """What is declared before any die is rolled."""

    actor: int
    action: str
    target: int | None = None
    # An id from `GameSystem.weapons`; None is the obvious one.
    weapon: str | None = None
    # A body zone chosen by the GM.
    zone: str | None = None
    # Values of the action's settings, by id. One that is left out has its default.
    settings: Mapping[str, Value] = MappingProxyType({})
    # The reasons of the modifiers switched off for this roll.
    ignored: frozenset[str] = frozenset()
    # Further targets, for what hits several at once.
    others: tuple[int, ...] = ()
    override: bool = False

    def number(self, setting: str) -> int:
        return int(self.settings.get(setting, 0))


class Refusal(NamedTuple):
    """The rule that forbids an action. The GM may overrule any but a final one."""

    rule: str
    final: bool = False


class Setting(NamedTuple):
    """One thing the GM can set. Its kind follows from `default`, unless it has `choices`."""

    id: str
    label: str
    default: Value = False
    # Value to label.
    choices: Mapping[str, str] = MappingProxyType({})
    key: str = ""
    low: int = 0
    high: int = 999
    # How far + and − move it. At most one setting of an action has a step.
    step: int = 0
    # Whose habit it becomes, if it is remembered.
    kept_by: Literal["actor", "target"] | None = None
    # Shown as a chip even at its default.
    prominent: bool = False
    help: str = ""
    # Keys that pick one of `choices` once the dice are rolling, when no action's key applies.
    picks: Mapping[str, str] = MappingProxyType({})

    def fits(self, value: object) -> bool:
        return type(value) is type(self.default) and (not self.choices or value in self.choices)


def checked(settings: Sequence[Setting], given: Mapping[str, Any]) -> dict[str, Value]:
    """Values from a script, refused unless each is one of the settings and fits it."""
    by_id = {setting.id: setting for setting in settings}
    for key, value in given.items():
        setting = by_id.get(key)
        if setting is None:
            raise AffrayError(
                f"{key}: no such key here" + (f" (there is: {', '.join(by_id)})" if by_id else "")
            )
        if type(value) is not type(setting.default):
            kind = {bool: "true or false", int: "a whole number", str: "text"}[type(setting.default)]
            raise AffrayError(f"{key}: must be {kind}")
        if setting.choices and value not in setting.choices:
            raise AffrayError(f"{key}: must be one of {', '.join(setting.choices)}")
        if type(value) is int and not setting.low <= value <= setting.high:
            raise AffrayError(f"{key}: must be from {setting.low} to {setting.high}")
    return dict(given)


class Preview(NamedTuple):
    """What the panel shows of an action before it is taken: the plan's own sums."""

    summary: str = ""
    sums: tuple[Sum, ...] = ()


class Result(NamedTuple):
    """One way that an attack or manoeuvre can end, as odds count it."""

    landed: bool = False
    damage: int = 0
    zone: str | None = None
    # A critical hit, or a fall out of the fight.
    down: bool = False
    # The manoeuvre did what it is for.
    effect: bool = False


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Action(Generic[F, O]):
    id: str
    label: str
    key: str
    cost: str
    # The rule in a sentence, for tooltips and help.
    rule: str
    perform: Callable[[Table, Fight[F, O], Intent], None]
    refusals: Callable[[Fight[F, O], Intent], Sequence[Refusal]] = _nothing
    settings: Callable[[Fight[F, O], Intent], Sequence[Setting]] = _nothing
    preview: Callable[[Fight[F, O], Intent], Preview] = lambda *_: Preview()
    # "opponent" must have a target; "anyone" takes the chosen fighter, who may be the actor.
    targets: Literal["opponent", "anyone"] | None = None
    # Plans once, and returns the roll alone, which changes nothing. None if the numbers are on paper.
    odds: Callable[[Fight[F, O], Intent], Callable[[Table], Result] | None] = lambda *_: None
    # The word for `Result.effect`: "disarmed".
    effect: str = ""


@dataclass(frozen=True)
class Tool(Generic[F, O]):
    """Something the GM does to any number of fighters, outside their turns."""

    id: str
    label: str
    rule: str
    apply: Callable[[Table, Fight[F, O], F, Mapping[str, Value]], None]
    settings: tuple[Setting, ...] = ()
    key: str = ""


AnyTool = Tool[Any, Any]
