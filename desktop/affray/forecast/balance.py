"""Finding a few changes that each bring a fight to the difficulty that the GM wants."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.forecast.adjustments import Adjustment, Ladder, Several, easier, harder
from affray.forecast.lineup import Lineup, line_up
from affray.forecast.simulation import SeededTable
from affray.forecast.tally import Tally
from affray.forecast.verdict import GRADES, Grade, grade, loss, wins

AIMS = GRADES[:4]
MOST_OFFERS = 4
# Few fights are enough to tell which way to look. What is offered is then played properly.
_TO_GLANCE = 24
_TO_SEARCH = 60
_TO_OFFER = 300
# In grades: more than the chance of a glance can explain.
_FAR_SHORT = 3

# Plays so many fights of a lineup.
Play = Callable[[Lineup, int], Tally]


class Proposal(NamedTuple):
    adjustment: Adjustment
    lineup: Lineup
    tally: Tally

    @property
    def grade(self) -> Grade:
        return grade(self.lineup, self.tally)


def danger(lineup: Lineup, tally: Tally) -> float:
    """A grade's place in `GRADES`, with a fraction for how far into it the fight is."""
    defeats = _place(1 - wins(lineup, tally).chance, [1 - each.least_wins for each in GRADES])
    return max(defeats, _place(loss(lineup, tally).chance, [each.most_loss for each in GRADES]))


def _place(chance: float, ceilings: Sequence[float]) -> float:
    index = next(index for index, ceiling in enumerate(ceilings) if chance <= ceiling)
    floor = ceilings[index - 1] if index else 0.0
    return index + (chance - floor) / (ceilings[index] - floor)


def offers(
    system: AnySystem, fight: AnyFight, now: Tally, aim: Grade, play: Play
) -> Iterator[list[Proposal]]:
    """The best offers so far, as each is found. Those that miss the aim are kept only while none meets it."""
    lineup, wanted = line_up(system, fight), GRADES.index(aim) + 0.5
    if grade(lineup, now) == aim:
        return
    too_hard = danger(lineup, now) > wanted
    found: list[Proposal] = []

    def miss(offer: Proposal) -> float:
        return abs(danger(offer.lineup, offer.tally) - wanted)

    def worth_searching() -> Iterator[_Search]:
        """A ladder whose last rung falls far short is searched only if no other gives an offer."""
        unlikely = []
        for ladder in (easier if too_hard else harder)(system, lineup):
            search = _Search(system, fight, ladder, play)
            if abs(danger(lineup, now) - wanted) > _FAR_SHORT and search.falls_far_short(wanted, too_hard):
                unlikely.append(search)
            else:
                yield search
        if not found:
            yield from unlikely

    for search in worth_searching():
        offer = search.nearest(aim, wanted, too_hard)
        # A change that gets there by itself is not offered again with another added.
        parts = offer.adjustment.parts if isinstance(offer.adjustment, Several) else ()
        if any(each.grade == aim and each.adjustment in parts for each in found):
            continue
        if miss(offer) < abs(danger(lineup, now) - wanted) and offer.grade != grade(lineup, now):
            found.append(offer)
            meeting = [each for each in found if each.grade == aim]
            yield meeting or sorted(found, key=miss)[:2]
            if len(meeting) == MOST_OFFERS:
                return


class _Search:
    """Along one ladder of changes, each rung of which goes further than the last."""

    def __init__(self, system: AnySystem, fight: AnyFight, ladder: Ladder, play: Play) -> None:
        self._system, self._fight, self._ladder, self._play = system, fight, ladder, play

    def falls_far_short(self, wanted: float, too_hard: bool) -> bool:
        furthest = self._tried(len(self._ladder) - 1, _TO_GLANCE)
        above = danger(furthest.lineup, furthest.tally) - wanted
        return (above if too_hard else -above) > _FAR_SHORT

    def nearest(self, aim: Grade, wanted: float, too_hard: bool) -> Proposal:
        low, high = 0, len(self._ladder) - 1
        while low < high:
            middle = (low + high) // 2
            tried = self._tried(middle, _TO_SEARCH)
            if tried.grade == aim or (danger(tried.lineup, tried.tally) < wanted) == too_hard:
                high = middle
            else:
                low = middle + 1
        offer = self._tried(low, _TO_OFFER)
        if offer.grade == aim:
            return offer
        # The quick look may have been one rung out.
        overshot = (danger(offer.lineup, offer.tally) < wanted) == too_hard
        beside = low - 1 if overshot else low + 1
        if not 0 <= beside < len(self._ladder):
            return offer
        both = (offer, self._tried(beside, _TO_OFFER))
        return min(both, key=lambda each: abs(danger(each.lineup, each.tally) - wanted))

    def _tried(self, rung: int, fights: int) -> Proposal:
        changed = self._fight.copy()
        self._ladder[rung].apply(self._system, SeededTable("adjustment"), changed)
        lineup = line_up(self._system, changed)
        return Proposal(self._ladder[rung], lineup, self._play(lineup, fights))
