"""Exact odds: a roll is run again for every distinct answer to each of its questions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from affray.engine.dice.questions import Choice, Question, T
from affray.engine.dice.table import Args, Table
from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Intent

# Exploding dice never end, so each roll leaves out branches this unlikely until its allowance is spent.
# After that it leaves out only those too small for a float to add.
_UNLIKELY = 1e-10
_ALLOWANCE = 1e-8
_VANISHING = 1e-18

Outcomes = Sequence[tuple[Any, float]]
Chooser = Callable[[Choice], str]


class Odds(NamedTuple):
    """Each chance is out of all attempts, misses included."""

    hit: float
    mean: float
    down: float
    effect: float
    # Damage after soak to its chance, in rising order.
    damage: Mapping[int, float]
    # Body zone to the chance of a hit there.
    zones: Mapping[str, float]


class _Landing:
    """Stands for all the results of a blow on one zone."""

    def __init__(self, zone: str, key: Hashable, results: Outcomes) -> None:
        self.zone, self.key, self.results = zone, key, results


class _Paused(Exception):
    """The time slice is over."""


class _DeadEnd(Exception):
    """Every way on from here is left out."""


class _OnPaper(Exception):
    """Only a person can answer."""


class Reckoning:
    """The odds of one intent, worked out at once or a slice of time at a time."""

    def __init__(
        self, system: AnySystem, fight: AnyFight, intent: Intent, choose: Chooser | None = None
    ) -> None:
        """Without `choose`, everyone picks the option that the app would."""
        self.odds: Odds | None = None
        self.choose = choose
        self.deadline = inf
        # Questions and sub-rolls already worked out.
        self.known: dict[Hashable, Outcomes] = {}
        roll = system.rules.actions[intent.action].roll_for_odds(fight, intent)
        self._walk = None if roll is None else _Walk(self, roll, ())

    def advance(self, seconds: float = inf) -> bool:
        """Work for about this long. True once `odds` is final; it stays None if there are none to give."""
        if self._walk is not None:
            self.deadline = perf_counter() + seconds
            try:
                self.odds = _summed(self._walk.outcomes())
            except _Paused:
                return False
            except _OnPaper:
                pass
            self._walk = None
        return True


def odds_of(system: AnySystem, fight: AnyFight, intent: Intent, choose: Chooser | None = None) -> Odds | None:
    """None for an action that rolls nothing, has no target, or needs numbers kept on paper."""
    reckoning = Reckoning(system, fight, intent, choose)
    reckoning.advance()
    return reckoning.odds


class _Walk(Table):
    """Visits each path through one roll, depth first, replaying the answers that lead to it."""

    def __init__(self, reckoning: Reckoning, roll: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self._reckoning, self._roll, self._args = reckoning, roll, args
        # For each question on the present path: its answer, and those still to try with their chances.
        self._answers: list[Any] = []
        self._untried: list[list[tuple[Any, float]]] = []
        self._depth = 0
        self._chance = 1.0
        self._left_out = 0.0
        self._totals: dict[Any, float] = defaultdict(float)
        # The sub-roll that a pause interrupted.
        self._inner: _Walk | None = None

    def outcomes(self) -> Outcomes:
        roll, args, totals = self._roll, self._args, self._totals
        answers, untried, deadline = self._answers, self._untried, self._reckoning.deadline
        while True:
            self._depth = 0
            try:
                result = roll(self, *args)
            except _DeadEnd:
                pass
            else:
                totals[result] += self._chance
            while untried and not untried[-1]:
                untried.pop()
                answers.pop()
            if not untried:
                return list(totals.items())
            answers[-1], self._chance = untried[-1].pop()
            if perf_counter() > deadline:
                raise _Paused

    def ask(self, who: Fighter, question: Question[T]) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._answers):
            self._branch(self._answers_to(question))
        answer: T = self._answers[depth]
        return answer

    def roll(self, sub_roll: Callable[[Table, *Args], T], *args: *Args) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._answers):
            self._branch(self._merged(sub_roll, args))
        answer: T = self._answers[depth]
        return answer

    def lands_on(self, zone: str, sub_roll: Callable[[Table, *Args], Any], *args: *Args) -> Any:
        return _Landing(zone, _key(sub_roll, args), self._merged(sub_roll, args))

    def _answers_to(self, question: Question[Any]) -> Outcomes:
        reckoning = self._reckoning
        if isinstance(question, Choice):
            return [(reckoning.choose(question), 1.0)] if reckoning.choose else list(question.outcomes())
        if not question.rollable:
            raise _OnPaper
        found = reckoning.known.get(question)
        if found is None:
            found = reckoning.known[question] = list(question.outcomes())
        return found

    def _merged(self, sub_roll: Callable[..., Any], args: tuple[object, ...]) -> Outcomes:
        key = _key(sub_roll, args)
        found = self._reckoning.known.get(key)
        if found is None:
            self._inner = self._inner or _Walk(self._reckoning, sub_roll, args)
            found = self._reckoning.known[key] = self._inner.outcomes()
            self._inner = None
        return found

    def _branch(self, outcomes: Outcomes) -> None:
        reach = self._chance
        branches = []
        for answer, share in outcomes:
            chance = reach * share
            if chance < _UNLIKELY and (self._left_out < _ALLOWANCE or chance < _VANISHING):
                self._left_out += chance
            else:
                branches.append((answer, chance))
        if not branches:
            raise _DeadEnd
        answer, self._chance = branches.pop()
        self._answers.append(answer)
        self._untried.append(branches)


def _key(sub_roll: Callable[..., object], args: tuple[object, ...]) -> Hashable:
    """A fighter cannot be hashed, but a roll changes nothing, so its number in the fight serves."""
    return sub_roll, *[(Fighter, each.id) if isinstance(each, Fighter) else each for each in args]


def _summed(outcomes: Outcomes) -> Odds:
    whole = sum(chance for _, chance in outcomes)
    zones: dict[str, float] = defaultdict(float)
    results = []
    # Landings that share their results are added up first, and spread out once.
    landings: dict[Hashable, tuple[Outcomes, float]] = {}
    for outcome, chance in outcomes:
        chance /= whole
        if isinstance(outcome, _Landing):
            zones[outcome.zone] += chance
            _, before = landings.get(outcome.key, ((), 0.0))
            landings[outcome.key] = outcome.results, before + chance
        else:
            results.append((outcome, chance))
            if outcome.landed and outcome.zone:
                zones[outcome.zone] += chance
    for shared, chance in landings.values():
        chance /= sum(share for _, share in shared)
        results += [(result, chance * share) for result, share in shared]

    hit = down = effect = 0.0
    damage: dict[int, float] = defaultdict(float)
    for result, chance in results:
        damage[result.damage] += chance
        if result.landed:
            hit += chance
        if result.down:
            down += chance
        if result.effect:
            effect += chance
    mean = sum(amount * chance for amount, chance in damage.items())
    return Odds(hit, mean, down, effect, dict(sorted(damage.items())), dict(zones))
