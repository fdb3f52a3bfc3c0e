"""Finding a few changes that each bring a fight to the difficulty that the GM wants."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.forecast.adjustments import Adjustment, Ladder, easier, harder
from affray.forecast.lineup import Lineup, line_up
from affray.forecast.tally import Tally
from affray.forecast.verdict import GRADES, Grade, grade, loss, wins
from affray.forecast.workers import DEFAULT_FIGHTS

AIMS = GRADES[:4]
MOST_OFFERS = 4
_MOST_NEAR = 2
# Few fights are enough to tell which way to look. What is offered is then played properly.
_TO_GLANCE = 24
_TO_SEARCH = 60
_CHECKPOINTS = (_TO_GLANCE, _TO_SEARCH, 120, 200)
_TO_OFFER = 300
# A change that may yet leave the fight as it was is played on, at most as long as a forecast is.
_TO_BE_SURE = (_TO_OFFER, 600, 1200, DEFAULT_FIGHTS)
# In grades: more than the chance of a glance can explain.
_FAR_SHORT = 3

# Plays the fights with these numbers.
Play = Callable[[Lineup, range], Tally]


class Proposal(NamedTuple):
    adjustment: Adjustment
    lineup: Lineup
    tally: Tally

    @property
    def grade(self) -> Grade:
        return grade(self.lineup, self.tally)

    def played_to(self, fights: int, play: Play) -> "Proposal":
        """No fight is played twice."""
        if self.tally.fights >= fights:
            return self
        return self._replace(tally=self.tally + play(self.lineup, range(self.tally.fights, fights)))

    def told_apart_from(self, present: Grade, play: Play) -> "Proposal":
        offer = self
        for fights in _TO_BE_SURE:
            offer = offer.played_to(fights, play)
            if offer.grade == present or not _may_be(present, offer.lineup, offer.tally):
                break
        return offer


def danger(lineup: Lineup, tally: Tally) -> float:
    """A grade's place in `GRADES`, with a fraction for how far into it the fight is."""
    return _danger(wins(lineup, tally).chance, loss(lineup, tally).chance)


def _danger(won: float, lost: float) -> float:
    defeats = _place(1 - won, [1 - each.least_wins for each in GRADES])
    return max(defeats, _place(lost, [each.most_loss for each in GRADES]))


def _place(chance: float, ceilings: Sequence[float]) -> float:
    chance = min(1.0, max(0.0, chance))
    index = next(index for index, ceiling in enumerate(ceilings) if chance <= ceiling)
    floor = ceilings[index - 1] if index else 0.0
    return index + (chance - floor) / (ceilings[index] - floor)


def _may_be(aim: Grade, lineup: Lineup, tally: Tally) -> bool:
    """Whether the margins of so many fights still allow it."""
    won, lost = wins(lineup, tally), loss(lineup, tally)
    least = _danger(won.chance + won.margin, lost.chance - lost.margin)
    most = _danger(won.chance - won.margin, lost.chance + lost.margin)
    return least <= GRADES.index(aim) + 1 and most >= GRADES.index(aim)


def offers(
    system: AnySystem, fight: AnyFight, now: Tally, aim: Grade, play: Play
) -> Iterator[list[Proposal]]:
    """The offers so far, as each is found. If none meets the aim, those that come nearest are given last."""
    lineup, wanted = line_up(system, fight), GRADES.index(aim) + 0.5
    present = grade(lineup, now)
    if present == aim:
        return
    too_hard = danger(lineup, now) > wanted
    meeting: list[Proposal] = []
    near: list[Proposal] = []

    def miss(offer: Proposal) -> float:
        return abs(danger(offer.lineup, offer.tally) - wanted)

    def helps(offer: Proposal) -> bool:
        return miss(offer) < abs(danger(lineup, now) - wanted) and offer.grade != present

    def worth_searching() -> Iterator[_Search]:
        """A ladder whose last rung falls far short is searched only if no other gives an offer."""
        unlikely = []
        for ladder in (easier if too_hard else harder)(system, lineup):
            # A change that gets there by itself is not offered again with another added.
            rungs = [rung for rung in ladder if not any(rung.includes(each.adjustment) for each in meeting)]
            if not rungs:
                continue
            search = _Search(system, fight, rungs, play)
            if abs(danger(lineup, now) - wanted) > _FAR_SHORT and search.falls_far_short(wanted, too_hard):
                unlikely.append(search)
            else:
                yield search
        if not (meeting or near):
            yield from unlikely

    for search in worth_searching():
        offer = search.nearest(aim, wanted, too_hard)
        if offer.grade == aim:
            offer = offer.told_apart_from(present, play)
        if offer.grade == aim:
            meeting.append(offer)
            yield list(meeting)
            if len(meeting) == MOST_OFFERS:
                return
        elif helps(offer):
            near.append(offer)
    if not meeting:
        nearest = [offer.told_apart_from(present, play) for offer in sorted(near, key=miss)[:_MOST_NEAR]]
        if found := [offer for offer in nearest if offer.grade == aim] or list(filter(helps, nearest)):
            yield sorted(found, key=miss)


class _Search:
    """Along one ladder of changes, each rung of which goes further than the last."""

    def __init__(self, system: AnySystem, fight: AnyFight, ladder: Ladder, play: Play) -> None:
        self._system, self._fight, self._ladder, self._play = system, fight, ladder, play
        self._known: dict[int, Proposal] = {}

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
        offer = self._examined(low, aim)
        if offer.grade == aim:
            return offer
        # The quick look may have been one rung out.
        overshot = (danger(offer.lineup, offer.tally) < wanted) == too_hard
        beside = low - 1 if overshot else low + 1
        if not 0 <= beside < len(self._ladder):
            return offer
        both = (offer, self._examined(beside, aim))
        return min(both, key=lambda each: abs(danger(each.lineup, each.tally) - wanted))

    def _examined(self, rung: int, aim: Grade) -> Proposal:
        """Played in full, unless it clearly misses the aim before that."""
        for fights in (*_CHECKPOINTS, _TO_OFFER):
            tried = self._tried(rung, fights)
            if not _may_be(aim, tried.lineup, tried.tally):
                break
        return tried

    def _tried(self, rung: int, fights: int) -> Proposal:
        if rung not in self._known:
            adjustment = self._ladder[rung]
            self._known[rung] = Proposal(adjustment, adjustment.tried_on(self._system, self._fight), Tally())
        self._known[rung] = self._known[rung].played_to(fights, self._play)
        return self._known[rung]
