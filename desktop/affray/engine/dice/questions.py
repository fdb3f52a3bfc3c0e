"""What a rule may ask. A question knows its dice, how to read them, and how its answer is typed."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar, cast

from affray.engine.dice.sums import Sum, chain
from affray.engine.errors import BadAnswer

T = TypeVar("T", bound=Hashable)

# The id of the choice that a script's `defence` answers.
DEFENCE = "defence"

DieMark = Literal["plain", "success", "one"]


class Answer(NamedTuple):
    """What was given: faces, a verdict, a total or a choice."""

    faces: tuple[int, ...] = ()
    verdict: bool | None = None
    total: int | None = None
    choice: str | None = None
    by_app: bool = False
    overruled: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Question(Generic[T]):
    """Results are classes of outcome rather than faces, which keeps exact odds small."""

    # What the GM reads. No code looks at it.
    name: str
    # What scripts call it. With its occurrence, it keeps an answer attached when the action is run again.
    id: str = field(kw_only=True)
    # Whether it is `tabled`, and its hundred equally likely results once a forecast has asked it.
    recurs: bool = field(default=False, init=False, repr=False, compare=False)
    results: tuple[T, ...] = field(default_factory=tuple, init=False, repr=False, compare=False)
    # Characters that may be typed, and the words that tell the GM so.
    characters: ClassVar[str] = "0123456789"
    hint: ClassVar[str] = ""
    takes_verdict: ClassVar[bool] = False
    takes_total: ClassVar[bool] = False
    # A roll on a table of mishaps, which the window sets apart from the action's own rolls.
    grave: ClassVar[bool] = False

    def again(self) -> Self:
        """Its re-roll, which is a question of its own."""
        return replace(self, name=f"{self.name}, re-rolled", id=f"{self.id} again")

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die."""
        return ()

    @property
    def rollable(self) -> bool:
        """False when only a person can answer, such as a test against a number on paper."""
        return bool(self.dice)

    @property
    def prompt(self) -> str:
        """What is rolled, and why the number is what it is."""
        return ""

    def read(self, faces: Sequence[int]) -> T:
        raise NotImplementedError

    def read_every_face(self) -> tuple[T, ...]:
        """Fills in `results`."""
        [sides] = self.dice
        results = tuple([self.read((face,)) for face in range(1, sides + 1)]) * (100 // sides)
        object.__setattr__(self, "results", results)
        return results

    def take(self, answer: Answer) -> T:
        """The result of an answer, or BadAnswer if it does not fit."""
        if not self.rollable or not answer.faces:
            raise BadAnswer(f"{self.name}: {self.hint}")
        if len(answer.faces) != len(self.dice):
            raise BadAnswer(f"{self.name} takes {len(self.dice)} dice, not {len(answer.faces)}")
        for face, sides in zip(answer.faces, self.dice, strict=True):
            if not 1 <= face <= sides:
                raise BadAnswer(f"{self.name}: a d{sides} cannot show {face}")
        return self.read(answer.faces)

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        """The answer that the typed text gives, or None while more is to come."""
        raise BadAnswer(f"{self.name}: {self.hint}")

    def outcomes(self) -> Iterable[tuple[T, float]]:
        """Each distinct result with its probability."""
        ways = Counter(map(self.read, product(*(range(1, sides + 1) for sides in self.dice))))
        throws = ways.total()
        return [(result, count / throws) for result, count in ways.items()]

    def describe(self, answer: Answer, result: T) -> str:
        raise NotImplementedError

    def succeeded(self, result: T) -> bool | None:
        """None for a roll that neither passes nor fails, such as damage."""
        return None

    def marks(self, faces: Sequence[int]) -> Sequence[DieMark]:
        """How to draw each face as a die; empty for dice shown as plain numbers."""
        return ()

    def spot(self, answer: Answer, result: T) -> tuple[str, str] | None:
        """The body zone that the answer points at, and a caption for the figure."""
        return None


Q = TypeVar("Q", bound=Question[Any])


@lru_cache(maxsize=2048, typed=True)
def _tabled(question: Question[T]) -> Question[T]:
    object.__setattr__(question, "recurs", question.dice in ((10,), (100,)))
    return question


def tabled(question: Q) -> Q:
    """An equal question whose faces a forecast reads only once. It is for those that it asks most."""
    return cast(Q, _tabled(question))


def two_digits(roll: int) -> str:
    return f"{roll % 100:02d}"


def whole_number(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text):
        raise BadAnswer(f"{name}: {text!r} is not a number from 0 to 999")
    return int(text)


class Percentile(Question[T]):
    """A d100, taken at its second digit."""

    __slots__ = ()
    hint = "type the d100"
    dice = (100,)

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        if len(text) < 2 and not entered:
            return None
        if text == "0":
            raise BadAnswer(f"{self.name}: a d100 cannot show 0; type 00 for a hundred")
        return Answer((whole_number(text, self.name) or 100,))


@dataclass(frozen=True, slots=True)
class RollUnder(Percentile[T]):
    """A d100 against a chance. Each kind reads the roll in its own way."""

    chance: Sum

    @property
    def rollable(self) -> bool:
        return self.chance.known

    @property
    def prompt(self) -> str:
        chance = self.chance
        if not chance.known:
            return f"against {chance}"
        return f"against {chance.total} ({chance if chance.modifiers else chance.base.reason})"

    def take(self, answer: Answer) -> T:
        if not self.chance.known:
            raise BadAnswer(f"{self.name}: the number is on paper, so answer Y or N")
        return Percentile.take(self, answer)


class PassOrFail(RollUnder[T]):
    """A test that a player may answer with a bare yes or no."""

    __slots__ = ()
    hint = "type the d100, or Y / N"
    takes_verdict = True

    def by_verdict(self, passed: bool) -> T:
        raise NotImplementedError

    def take(self, answer: Answer) -> T:
        return RollUnder.take(self, answer) if answer.verdict is None else self.by_verdict(answer.verdict)

    def describe(self, answer: Answer, result: T) -> str:
        roll = f"{two_digits(answer.faces[0])} " if answer.faces else ""
        return f"{roll}{self.prompt}: {'passes' if self.succeeded(result) else 'fails'}"


class Test(PassOrFail[bool]):
    """Passes on a roll at or under the chance."""

    __slots__ = ()
    __test__ = False

    def read(self, faces: Sequence[int]) -> bool:
        return faces[0] <= self.chance.total

    def by_verdict(self, passed: bool) -> bool:
        return passed

    def succeeded(self, result: bool) -> bool:
        return result


@dataclass(frozen=True, slots=True)
class Lookup(Percentile[T]):
    """A d100 on a table of (highest roll, result, words) rows."""

    rows: tuple[tuple[int, T, str], ...]
    why: str = ""

    @property
    def prompt(self) -> str:
        return self.why or "d100"

    def read(self, faces: Sequence[int]) -> T:
        for top, result, _ in self.rows:
            if faces[0] <= top:
                return result
        raise BadAnswer(f"{self.name}: the table has no row for {faces[0]}")

    def describe(self, answer: Answer, result: T) -> str:
        words = next(words for top, _, words in self.rows if answer.faces[0] <= top)
        why = f" ({self.why})" if self.why else ""
        return f"{two_digits(answer.faces[0])}{why}: {words}"


class Mishap(Lookup[T]):
    """A curse's d100, which must not be taken for a hit location."""

    __slots__ = ()
    grave = True


@dataclass(frozen=True, slots=True)
class TenSided(Question[T]):
    """One or more d10s, typed as `8`, `3,8` or `38`."""

    characters = "0123456789,"
    hint = "type the dice, then Enter"

    count: int = 1
    why: str = ""

    @property
    def dice(self) -> tuple[int, ...]:
        return (10,) * self.count

    @property
    def prompt(self) -> str:
        return f"{self.count}d10{self.why}"

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        if not entered:
            return None
        if self.takes_total and text.startswith("="):
            return Answer(total=whole_number(text[1:], self.name))
        return Answer(tuple(whole_number(part, self.name) or 10 for part in self._each_die(text)))

    def _each_die(self, text: str) -> list[str]:
        """The commas may be left out, unless the digits could also be the dice's sum."""
        if self.count == 1 or not text.isdecimal() or len(text) != self.count:
            return text.split(",")
        if text[0] != "0" and int(text) <= 10 * self.count:
            raise BadAnswer(f"{self.name}: {text} could be a sum. Type each die, with a comma between")
        return list(text)

    def describe(self, answer: Answer, result: T) -> str:
        if answer.total is not None:
            return f"{answer.total} in all"
        return f"{', '.join(map(str, answer.faces))} on {self.prompt}"


class D10(TenSided[int]):
    """The sum of the dice."""

    __slots__ = ()

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces)


@dataclass(frozen=True, slots=True)
class Number(Question[int]):
    """A figure that only a person has."""

    characters = "0123456789="
    hint = "type the number, then Enter"
    takes_total = True

    why: str = ""

    @property
    def prompt(self) -> str:
        return self.why

    def take(self, answer: Answer) -> int:
        if answer.total is None:
            raise BadAnswer(f"{self.name}: {self.hint}")
        return answer.total

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        return Answer(total=whole_number(text.removeprefix("="), self.name)) if entered else None

    def describe(self, answer: Answer, result: int) -> str:
        return str(result)


@dataclass(frozen=True, slots=True)
class Initiative(Question[int]):
    """A d10 plus a bonus. Players call out the total, so that is what is typed."""

    hint = "type the total; a row's letter first gives it to someone else"

    fighter: int
    bonus: Sum

    @property
    def dice(self) -> tuple[int, ...]:
        return (10,) if self.bonus.known else ()

    @property
    def prompt(self) -> str:
        return f"1d10 + {self.bonus}"

    def read(self, faces: Sequence[int]) -> int:
        return faces[0] + self.bonus.total

    def take(self, answer: Answer) -> int:
        return Question.take(self, answer) if answer.total is None else answer.total

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        # Only a huge bonus can reach 100, so a leading 10 waits for a third digit then.
        digits = 3 if self.bonus.total >= 90 and text.startswith("1") else 2
        return Answer(total=whole_number(text, self.name)) if entered or len(text) >= digits else None

    def describe(self, answer: Answer, result: int) -> str:
        if not answer.faces:
            return str(result)
        return f"{result} ({answer.faces[0]}{chain([self.bonus.base, *self.bonus.modifiers])})"


def initiative_id(fighter: int) -> str:
    """Each fighter's is its own question, so that totals can be called out in any order."""
    return f"initiative of {fighter}"


class Option(NamedTuple):
    id: str
    label: str
    key: str = ""
    # The rule that forbids it, if one does.
    closed: str = ""
    # An extra never makes the app stop and ask; the GM reaches for it by its key.
    extra: bool = False
    # An extra that can still be taken after later dice, or when the action is over.
    late: bool = False


@dataclass(frozen=True, slots=True)
class Choice(Question[str]):
    """One of several options. With nothing to pick but `default`, play passes over it unasked."""

    characters = ""
    hint = "press an option's key"
    dice = ()

    options: tuple[Option, ...]
    # What the app picks, and preselects for a player.
    best: str
    # What happens if no one says otherwise, as in a script.
    default: str
    why: str = ""
    # Typing the next roll accepts `best`.
    leads_on: bool = False
    # Asked even of a fighter whose dice the app rolls.
    always_ask: bool = False
    # What a forecast's fighter picks in place of `best`: it spends points that the app leaves to a player.
    eager: str = ""

    @property
    def prompt(self) -> str:
        return self.why

    @property
    def quiet(self) -> bool:
        return all(o.closed or o.extra or o.id == self.default for o in self.options)

    def option(self, choice: str | None) -> Option:
        for option in self.options:
            if option.id == choice:
                return option
        raise BadAnswer(f"{self.name} is one of: {', '.join(o.id for o in self.options)}")

    def take(self, answer: Answer) -> str:
        option = self.option(answer.choice)
        if option.closed and not answer.overruled:
            raise BadAnswer(option.closed)
        return option.id

    def outcomes(self) -> Iterable[tuple[str, float]]:
        return [(self.best, 1.0)]

    def describe(self, answer: Answer, result: str) -> str:
        option = self.option(result)
        return f"{option.label}, overruling the rule: {option.closed}" if option.closed else option.label


def offer(name: str, why: str, *, id: str, leads_on: bool = False, default: str = "no") -> Choice:
    """A yes or no, where the app would say yes."""
    options = (Option("yes", "Yes", "Y"), Option("no", "No", "N"))
    return Choice(name, options, "yes", default, why, leads_on, id=id)


def extra(name: str, label: str, key: str, *, id: str, late: bool = True) -> Choice:
    """A yes or no that costs an ordinary action no key: it is no until the GM reaches for it."""
    options = (Option("yes", label, key, extra=True, late=late), Option("no", "No", "N"))
    return Choice(name, options, "no", "no", id=id)


def pick(name: str, labels: dict[str, str], why: str = "", *, id: str) -> Choice:
    """One of a list, by its number. `labels` maps each option's id to its words."""
    options = tuple(
        Option(each, label, str(n) if n < 10 else "") for n, (each, label) in enumerate(labels.items(), 1)
    )
    return Choice(name, options, options[0].id, options[0].id, why, always_ask=True, id=id)
