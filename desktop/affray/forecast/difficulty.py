"""The quick verdict that stays in view while a fight is prepared."""

from collections.abc import Iterator
from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.forecast.lineup import Lineup, line_up
from affray.forecast.tally import Tally
from affray.forecast.verdict import loss, wins
from affray.forecast.workers import DEFAULT_FIGHTS, DEFAULT_SEED, Booking

# Margins: the widest that is worth showing, and the one at which more fights would change little.
_ROUGH, _SETTLED = 0.15, 0.03
# A battle of hundreds stops early, with a wider margin.
_MOST_ATTACKS = 500_000


class Estimate(NamedTuple):
    lineup: Lineup
    tally: Tally

    @property
    def margin(self) -> float:
        return max(wins(self.lineup, self.tally).margin, loss(self.lineup, self.tally).margin)

    @property
    def settled(self) -> bool:
        return self.margin <= _SETTLED or self.tally.attacks >= _MOST_ATTACKS


def estimates(system: AnySystem, fight: AnyFight, workers: Booking) -> Iterator[Estimate]:
    """Better and better ones, until one is settled."""
    lineup = line_up(system, fight)
    for (tally,) in workers.play([lineup], DEFAULT_FIGHTS, DEFAULT_SEED):
        estimate = Estimate(lineup, tally)
        if estimate.settled or estimate.margin <= _ROUGH:
            yield estimate
        if estimate.settled:
            return
