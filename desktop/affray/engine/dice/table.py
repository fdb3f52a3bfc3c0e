"""Where a rule gets its dice. Play, scripts, odds and the forecast differ only in who answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, Self, TypeVar, TypeVarTuple

from affray.engine.dice.questions import Answer, Choice, Question, T
from affray.engine.errors import Illegal
from affray.engine.session.log import Line
from affray.engine.state.fight import F
from affray.engine.state.fighter import Fighter


class _Located(Hashable, Protocol):
    def _replace(self, *, zone: str | None) -> Self: ...


Args = TypeVarTuple("Args")
L = TypeVar("L", bound=_Located)


class Table(ABC):
    """By itself it writes nothing down: odds and simulation make no sentences."""

    @abstractmethod
    def ask(self, who: Fighter, question: Question[T]) -> T:
        """The result of a question that `who` answers."""

    def roll(self, sub_roll: Callable[["Table", *Args], T], *args: *Args) -> T:
        """Make a roll of several questions, whose `args` are fighters or can be hashed.

        It must change nothing: odds work it out once and merge it.
        """
        return sub_roll(self, *args)

    def lands_on(self, zone: str, sub_roll: Callable[["Table", *Args], L], *args: *Args) -> L:
        """What a roll for odds returns as its last step. Zones with the same `args` are worked out once."""
        return self.roll(sub_roll, *args)._replace(zone=zone)

    def in_any_order(self, fighters: Sequence[F]) -> Iterator[F]:
        """Each in turn. In play their dice are taken as they are called out, so order must not matter."""
        return iter(fighters)

    def begin_attack(self, target: Fighter) -> None:  # noqa: B027
        """Called as each single attack starts."""

    def note(self, template: str, *values: object) -> None:  # noqa: B027
        """Log a plain sentence. Names go in `values`, never in the `str.format` template."""

    def record(self, narrate: Callable[[*Args], Line], *args: *Args) -> None:  # noqa: B027
        """Log what `narrate` makes of an outcome."""


class NoDice(Table):
    """For changes made outside a fight, where there is no one to ask."""

    def ask(self, who: Fighter, question: Question[T]) -> T:
        raise Illegal(f"{question.name} for {who} needs dice, which only a step of a fight has")


class LoggingTable(Table):
    """Writes lines, and puts each answered question under the line that it led to."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._details: list[str] = []
        # Whom the blow being rolled is aimed at, where it has landed, and the figure's caption for that.
        self.struck: int | None = None
        self.spot: tuple[str, str] | None = None

    def answered(self, who: Fighter, question: Question[Any], answer: Answer, result: object) -> None:
        self.spot = question.spot(answer, result) or self.spot
        if not isinstance(question, Choice) or answer.overruled:
            self._details.append(f"{question.name}, {who}: {question.describe(answer, result)}")

    def begin_attack(self, target: Fighter) -> None:
        self.struck, self.spot = target.id, None

    def note(self, template: str, *values: object) -> None:
        self._write(Line(template.format(*values)), values)

    def record(self, narrate: Callable[[*Args], Line], *args: *Args) -> None:
        self._write(narrate(*args), args)

    def _write(self, line: Line, values: tuple[object, ...]) -> None:
        named = [*(line.names or ()), *(value.id for value in values if isinstance(value, Fighter))]
        if line.blow:
            named += [key for key in (line.blow.attacker, line.blow.target) if key is not None]
        line = replace(line, names=tuple(dict.fromkeys(named)))
        if line.blow and self.spot and line.blow.zone == self.spot[0] and line.blow.landed:
            line = replace(line, blow=replace(line.blow, caption=self.spot[1]))
        self._lines.append(replace(line, details=(*self._details, *line.details)))
        self._details = []

    @property
    def told(self) -> list[Line]:
        """Without the rolls that have led to no line yet."""
        return self._lines

    @property
    def lines(self) -> list[Line]:
        if not self._details:
            return self._lines
        return [*self._lines, Line(self._details[0], details=tuple(self._details[1:]))]
