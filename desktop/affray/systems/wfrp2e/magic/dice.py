"""The casting dice: how they are read, and their exact odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import factorial, perm
from typing import NamedTuple

from affray.engine.dice.questions import Answer, TenSided

_FACES = range(1, 11)


class Thrown(NamedTuple):
    total: int
    all_ones: bool
    # How many dice are in each set that shows one number, the smallest set first.
    sets: tuple[int, ...]
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CastingDice(TenSided[Thrown]):
    hint = "type the dice, then Enter, or Y / N"
    takes_verdict = True

    # Hedge Magic's die comes last and is not summed. Dark Magic drops the lowest of the others.
    dark: bool = False
    hedge: bool = False
    # What the dice must reach, once the modifiers are allowed for.
    needed: int = 0

    def take(self, answer: Answer) -> Thrown:
        """A verdict stands for a throw with no match."""
        if answer.verdict is None:
            return TenSided.take(self, answer)
        return Thrown(self.needed if answer.verdict else self.needed - 1, False, (), ())

    def describe(self, answer: Answer, result: Thrown) -> str:
        if answer.verdict is None:
            return TenSided.describe(self, answer, result)
        return f"{self.prompt}: {'passes' if answer.verdict else 'fails'}"

    def succeeded(self, result: Thrown) -> bool:
        return result.total >= self.needed and not result.all_ones

    def read(self, faces: Sequence[int]) -> Thrown:
        summed = sorted(faces[: len(faces) - self.hedge])[self.dark :]
        sets: tuple[int, ...] = ()
        if len(set(faces)) < len(faces):
            sets = tuple(sorted(alike for alike in Counter(faces).values() if alike > 1))
        return Thrown(sum(summed), summed[-1] == 1, sets, tuple(faces))


class Chances(NamedTuple):
    """Of the dice reaching a number, of a match among them, and of both at once."""

    reached: float
    matched: float
    both: float


@cache
def chances(summed: int, needed: int, *, dark: bool = False, hedge: bool = False) -> Chances:
    """`summed` dice count towards `needed`. Listing every throw would take too long for a great wizard."""
    # A total of one for each die is all ones, which fails whatever is needed.
    needed = max(needed, summed + 1)
    thrown = summed + dark
    reaching = sum(ways for total, ways in _totals(thrown, dark).items() if total >= needed)
    unmatched = sum(sum(faces[dark:]) >= needed for faces in combinations(_FACES, thrown)) * factorial(thrown)
    reached, cleanly = reaching / 10**thrown, unmatched / 10**thrown
    if hedge:
        cleanly *= max(0, 10 - thrown) / 10
    every = thrown + hedge
    return Chances(reached, 1 - perm(10, every) / 10**every, reached - cleanly)


@cache
def _totals(thrown: int, drops_lowest: bool) -> Counter[int]:
    """How many throws give each total."""
    ways = Counter({(0, 10): 1})
    for _ in range(thrown):
        before, ways = ways, Counter()
        for (total, lowest), count in before.items():
            for face in _FACES:
                ways[total + face, min(lowest, face)] += count
    totals: Counter[int] = Counter()
    for (total, lowest), count in ways.items():
        totals[total - lowest if drops_lowest else total] += count
    return totals
