"""Exact chances for pools, cached on their bare numbers so that a tactic can ask for them at every turn."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from affray.engine.dice.sums import Sum, Term
from affray.systems.scarterra.pool import MAX_DICE, Pool
from affray.systems.scarterra.state.snapshot import REMEMBERED

# The chance of 0, of 1, of 2 and so on.
Spread = tuple[float, ...]

_NEGLIGIBLE = 1e-6


class Dice(NamedTuple):
    size: int
    difficulty: int = 6
    ones_cancel: bool = True
    willed: bool = False

    @classmethod
    def of(cls, pool: Pool) -> "Dice":
        return cls(pool.size.total, pool.difficulty.total, pool.ones_cancel, pool.willed)

    def plus(self, more: int) -> "Dice":
        return Dice(self.size + more, self.difficulty, self.ones_cancel, self.willed) if more else self


NO_DICE = Dice(0)


@lru_cache(maxsize=REMEMBERED)
def successes(dice: Dice) -> Spread:
    count = max(0, min(MAX_DICE, dice.size))
    size, target = Sum.of(Term(count, "")), Sum.of(Term(dice.difficulty, ""))
    spread = [0.0] * (count + 2)
    pool = Pool("", size, target, id="weighed", ones_cancel=dice.ones_cancel, willed=dice.willed)
    for score, chance in pool.outcomes():
        spread[score.successes] += chance
    while len(spread) > 1 and spread[-1] < _NEGLIGIBLE:
        spread.pop()
    return tuple(spread)


def less(first: Spread, second: Spread) -> Spread:
    """The difference, never under 0."""
    spread = [0.0] * len(first)
    for scored, chance in enumerate(first):
        for taken, other in enumerate(second):
            spread[max(0, scored - taken)] += chance * other
    return tuple(spread)


@lru_cache(maxsize=REMEMBERED)
def net(rolled: Dice, against: Dice) -> Spread:
    return less(successes(rolled), successes(against))


class Rolls(NamedTuple):
    """The pools of one attack. With no attack roll it is a hit with no extra dice."""

    attack: Dice | None
    defence: Dice
    damage: Dice
    soak: Dice

    @property
    def hits(self) -> float:
        return 1.0 if self.attack is None else 1 - net(self.attack, self.defence)[0]

    @property
    def wounds(self) -> float:
        return share_taken(self, 1)


def share_taken(rolls: Rolls, boxes: int) -> float:
    """Of the health that the target has left, misses included."""
    attack, defence, damage, soak = rolls
    hits = (1.0,) if attack is None else net(attack, defence)[1:]
    share: float = sum(map(mul, hits, _shares_by_extra(damage, soak, boxes, len(hits))))
    return share


@lru_cache(maxsize=REMEMBERED)
def _shares_by_extra(damage: Dice, soak: Dice, boxes: int, count: int) -> tuple[float, ...]:
    """What a hit takes with no extra dice, with one, and so on."""
    if not count:
        return ()
    rolled = damage.plus(max(count - 1, 1 - damage.size))
    return (*_shares_by_extra(damage, soak, boxes, count - 1), share_of_health(net(rolled, soak), boxes))


@lru_cache(maxsize=REMEMBERED)
def blast(damage: Dice, dodge: Dice, soak: Dice) -> Spread:
    return less(net(damage, dodge), successes(soak))


def mean(spread: Spread, most: int = MAX_DICE) -> float:
    return sum(map(mul, spread, range(most))) + most * sum(spread[most:])


def share_of_health(spread: Spread, boxes: int) -> float:
    """The tactic's unit of worth: 1 is all that the target has left."""
    return mean(spread, boxes) / max(1, boxes)
