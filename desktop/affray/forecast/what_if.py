"""The same fight with more or fewer of one kind of foe."""

from affray.engine.game import AnySystem
from affray.forecast.adjustments import Recount, room_for
from affray.forecast.lineup import Lineup, foe_kinds

_POINTS = 9


def counts_to_try(system: AnySystem, lineup: Lineup, kind: str) -> list[int]:
    """Evenly spaced numbers around the present one, which is among them."""
    fight, kinds = lineup.fight, foe_kinds(system, lineup)
    now = len(kinds[kind])
    fewest = 0 if len(kinds) > 1 else 1
    most = min(max(2 * now, now + 4), now + room_for(fight, kinds[kind]))
    step = 1 + (most - fewest) // _POINTS
    return [count for count in range(fewest, most + 1) if (count - now) % step == 0]


def with_count(system: AnySystem, lineup: Lineup, kind: str, count: int) -> Lineup:
    return Recount(kind, foe_kinds(system, lineup)[kind], count).tried_on(system, lineup.fight)
