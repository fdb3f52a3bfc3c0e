"""Exact chances for pools, cached on their bare numbers so that a tactic can ask for them at every turn."""

from functools import cache, lru_cache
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
        return cls(pool.size.total, pool.difficulty.total, pool.ones_cancel)

    def plus(self, more: int) -> "Dice":
        return self._replace(size=self.size + more) if more else self


NO_DICE = Dice(0)


@cache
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


@lru_cache(maxsize=REMEMBERED)
def levels(attack: Dice | None, defence: Dice, damage: Dice, soak: Dice) -> Spread:
    """What gets through, misses included. With no attack roll it is a hit with no extra dice."""
    hits = (0.0, 1.0) if attack is None else net(attack, defence)
    spread = [hits[0]]
    for extra, chance in enumerate(hits[1:]):
        through = net(damage._replace(size=max(1, damage.size + extra)), soak)
        spread += [0.0] * (len(through) - len(spread))
        for amount, share in enumerate(through):
            spread[amount] += chance * share
    return tuple(spread)


@lru_cache(maxsize=REMEMBERED)
def blast(damage: Dice, dodge: Dice, soak: Dice) -> Spread:
    return less(net(damage, dodge), successes(soak))


def mean(spread: Spread, most: int = MAX_DICE) -> float:
    return sum(chance * min(amount, most) for amount, chance in enumerate(spread))


@lru_cache(maxsize=REMEMBERED)
def share_of_health(spread: Spread, boxes: int) -> float:
    """The tactic's unit of worth: 1 is all that the target has left."""
    return mean(spread, boxes) / max(1, boxes)
