"""Reading ten times the stat blocks, up to nearly the largest text that is taken."""

from itertools import cycle
from time import perf_counter

from affray.exchange.exporting.writing import stat_block
from affray.exchange.importing.reader import read
from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row
from tests.forecast.fights import skirmish

LARGE = 4_500_000


def seconds(size):
    profiles = cycle(fighter.profile for fighter in skirmish("wfrp2e").fight.fighters.values())
    blocks, written = [], 0
    while written < size:
        blocks.append(stat_block("wfrp2e", next(profiles)))
        written += len(blocks[-1].encode()) + 2
    start = perf_counter()
    reading = read("\n\n".join(blocks))
    taken = perf_counter() - start
    assert len(reading.creatures) == len(blocks)
    return taken


def run() -> list[Row]:
    large, small = (in_fresh_process(seconds, size) for size in (LARGE, LARGE // 10))
    return [Row(f"Reading {LARGE / 1e6:g} MB of stat blocks", "a tenth of it", large, small, "s", at_most=15)]
