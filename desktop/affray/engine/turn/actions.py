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
from affray.engine.state.line import Shape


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
    # The ids of the modifiers switched off for this roll.
    ignored: frozenset[str] = frozenset()
    # Further targets, for what hits several at once. Missiles go round `targets`, so one may come twice.
    others: tuple[int, ...] = ()
    override: bool = False
    # Those of the targets who are only partly inside an area.
    partly: tuple[int, ...] = ()

    @property
    def targets(self) -> tuple[int, ...]:
        return () if self.target is None else (self.target, *self.others)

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
    # Its choices are many, so choosing the action asks for one by typing: a spell.
    searched: bool = False
    # Each of its choices is a row of its own among the actions: a monster's special attacks.
    listed: bool = False
    # A line about each choice, shown beside it: "CN 12, half action".
    notes: Mapping[str, str] = MappingProxyType({})
    # The value that a click on a body zone gives it: a called shot.
    for_zone: Callable[[str], Value] | None = None
    # The words for − and for +, where it has a step: ("Harder", "Easier").
    steps: tuple[str, str] | None = None

    def after(self, value: Value) -> Value:
        """What a press on a flag or a list of choices gives."""
        if not self.choices:
            return not value
        choices = list(self.choices)
        return choices[(choices.index(str(value)) + 1) % len(choices)] if value in choices else choices[0]

    def stepped(self, value: Value, up: bool) -> int:
        return max(self.low, min(self.high, int(value) + (self.step if up else -self.step)))

    def step_words(self, up: bool) -> str:
        """What + or − does."""
        return self.steps[up] if self.steps else f"{self.label} {'up' if up else 'down'}"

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


class Alternative(NamedTuple):
    """What one value of a setting would give: "2 dice: casts 45%, curse 10%"."""

    setting: str
    value: Value
    words: str


class Targets(NamedTuple):
    """Whom an action takes."""

    # "opponent" must have a target; "anyone" takes the chosen fighter, who may be the actor.
    kind: Literal["opponent", "anyone"] | None = None
    # How many missiles there are to share out, or how many fighters can be chosen.
    most: int = 1
    # It covers any number.
    area: bool = False
    # The area's size, by which the line ticks those inside.
    shape: Shape | None = None
    # The game has a rule for one who is only partly inside.
    partly: bool = False

    @property
    def several(self) -> bool:
        return self.kind is not None and (self.area or self.most > 1)


class Preview(NamedTuple):
    """What the panel shows of an action before it is taken: the plan's own sums."""

    summary: str = ""
    sums: tuple[Sum, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


class Result(NamedTuple):
    """One way that an attack or manoeuvre can end, as odds count it."""

    landed: bool = False
    damage: int = 0
    zone: str | None = None
    # A critical hit, or a fall out of the fight.
    down: bool = False
    # The manoeuvre did what it is for.
    effect: bool = False


class Tested(NamedTuple):
    """How one fighter did in a test that the GM called for."""

    passed: bool
    # In an opposed test the greater wins. None when only a verdict was given.
    standing: tuple[int, ...] | None = None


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
    # Plans once, and returns the roll alone, which changes nothing. Ask through `roll_for_odds`.
    odds: Callable[[Fight[F, O], Intent], Callable[[Table], Result] | None] = lambda *_: None
    # The word for `Result.effect`: "disarmed".
    effect: str = ""
    # Replaces `targets` where they depend on a setting, such as the spell. The intent may have no target yet.
    targeting: Callable[[Fight[F, O], Intent], Targets] | None = None
    # It is a move: it goes towards the target if there is one, and needs none.
    heads_for_target: bool = False

    def takes(self, fight: Fight[F, O], intent: Intent) -> Targets:
        return self.targeting(fight, intent) if self.targeting else Targets(self.targets)

    def roll_for_odds(self, fight: Fight[F, O], intent: Intent) -> Callable[[Table], Result] | None:
        """There are none for an attack on no one, or where the numbers of either are on paper."""
        if self.targets == "opponent" and intent.target in (None, intent.actor):
            return None
        if any(fight.fighters[key].profile.on_paper for key in (intent.actor, *intent.targets[:1])):
            return None
        return self.odds(fight, intent)


@dataclass(frozen=True)
class Tool(Generic[F, O]):
    """Something the GM does to any number of fighters, outside their turns."""

    id: str
    label: str
    rule: str
    apply: Callable[[Table, Fight[F, O], F, Mapping[str, Value]], None]
    settings: tuple[Setting, ...] = ()
    key: str = ""
    # Further settings, whose choices depend on whom it is used on: who heals.
    settings_for: Callable[[Fight[F, O], F], Sequence[Setting]] | None = None
    # The roll that it would call for, in words with its target number.
    preview: Callable[[Fight[F, O], F, Mapping[str, Value]], str] | None = None


AnyTool = Tool[Any, Any]
