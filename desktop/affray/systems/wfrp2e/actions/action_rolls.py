"""Tests, plain and opposed. A failed one can be re-rolled with Fortune."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from affray.engine.dice.questions import Answer, Q, Question, RollUnder, T, Test, two_digits
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.harm.fate import Spent, pay, rerolls
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

# One side of an opposed test, with its chance.
Side = tuple[WfrpFighter, Sum]


def passes(table: Table, who: WfrpFighter, test: Test, spent: Spent) -> bool:
    if table.ask(who, test):
        return True
    return rerolls(table, who, spent, test.chance.total) and table.ask(who, again(test))


def again(question: Q) -> Q:
    return cast(Q, _again(question))


@lru_cache(maxsize=512)
def _again(question: Question[T]) -> Question[T]:
    return question.again()


def attempt(table: Table, who: WfrpFighter, name: str, chance: Sum, *, id: str) -> bool:
    """A test outside any roll, so its Fortune Point is paid at once."""
    spent: Spent = []
    passed = passes(table, who, Test(name, chance, id=id), spent)
    pay(table, spent)
    return passed


def degrees(chance: int, roll: int) -> int:
    return abs(chance - roll) // 10


def by_degrees(count: int) -> str:
    return "by 1 degree" if count == 1 else f"by {count} degrees"


class PassedRoll(NamedTuple):
    """In an opposed test. The greater wins: more degrees, then the lower roll."""

    degrees: int
    lowness: int


@dataclass(frozen=True, slots=True)
class _Graded(RollUnder[PassedRoll | None]):
    # The other side's roll, once it is made. Only better or not then matters, which keeps odds small.
    answers: bool = False
    other: PassedRoll | None = None

    def read(self, faces: Sequence[int]) -> PassedRoll | None:
        roll = faces[0]
        if roll > self.chance.total:
            return None
        standing = PassedRoll(degrees(self.chance.total, roll), -roll)
        if not self.answers:
            return standing
        return self.other if self.other and standing >= self.other else PassedRoll(-1, 0)

    def succeeded(self, result: PassedRoll | None) -> bool:
        return result is not None

    def describe(self, answer: Answer, result: PassedRoll | None) -> str:
        count = degrees(self.chance.total, answer.faces[0])
        verdict = f"{'passes' if result else 'fails'} {by_degrees(count)}"
        return f"{two_digits(answer.faces[0])} {self.prompt}: {verdict}"


# Quicker to look up than to build.
_grading = lru_cache(maxsize=512)(_Graded)


def _graded(table: Table, who: WfrpFighter, question: _Graded, spent: Spent) -> PassedRoll | None:
    standing = table.ask(who, question)
    if standing is None and rerolls(table, who, spent):
        return table.ask(who, again(question))
    return standing


def opposed(
    table: Table, name: str, one: Side, other: Side, spent: Spent, *, id: str
) -> Literal["won", "lost", "stalemate"]:
    """How an opposed test goes for the one who starts it."""
    if not (one[1].known and other[1].known):
        sides = Sum.of(Term(0, f"{other[0]}'s {other[1]}, with {one[1]}. Does {one[0]} win?"), known=False)
        return "won" if table.ask(one[0], Test(name, sides, id=id)) else "lost"
    first = _graded(table, one[0], _grading(name, one[1], id=id), spent)
    answer = _grading(f"{name}, opposed", other[1], answers=True, other=first, id=f"{id} opposed")
    second = _graded(table, other[0], answer, spent)
    if first is None:
        return "stalemate" if second is None else "lost"
    return "won" if second is None or first > second else "lost"


def wins(table: Table, name: str, one: Side, other: Side, spent: Spent, *, id: str) -> bool:
    """An opposed test. A stalemate changes nothing, so the one who started it fails."""
    return opposed(table, name, one, other, spent, id=id) == "won"


def contest(table: Table, name: str, one: Side, other: Side, *, id: str) -> bool:
    spent: Spent = []
    won = wins(table, name, one, other, spent, id=id)
    pay(table, spent)
    return won


def worth_rolling(fight: WfrpFight, *, decided: bool) -> bool:
    """A roll that can change nothing is not made. Scripts from before that rule still bring its dice."""
    return not (decided and fight.options.house.runs_traits)


def overpowers(
    table: Table,
    fight: WfrpFight,
    name: str,
    one: Side,
    other: Side,
    spent: Spent,
    *,
    id: str,
) -> bool:
    """An opposed test of the body, which the helpless cannot resist."""
    helpless = other[0].has("helpless")
    return (
        worth_rolling(fight, decided=helpless) and wins(table, name, one, other, spent, id=id)
    ) or helpless


def struggle(table: Table, fight: WfrpFight, name: str, one: Side, other: Side, *, id: str) -> bool:
    spent: Spent = []
    won = overpowers(table, fight, name, one, other, spent, id=id)
    pay(table, spent)
    return won
