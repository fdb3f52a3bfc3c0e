"""The memory of a process that plays ten times the fights."""

import tracemalloc

from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row

FIGHTS = 500


def peak_megabytes(fights):
    """All that Python allocates from before the rules are imported, their caches included."""
    tracemalloc.start()
    from affray.forecast.simulation import simulate
    from tests.benchmarks.simulation import lineup_of

    simulate(lineup_of("wfrp2e"), 1, range(fights))
    return tracemalloc.get_traced_memory()[1] / 1e6


def run() -> list[Row]:
    many, usual = (in_fresh_process(peak_megabytes, fights) for fights in (10 * FIGHTS, FIGHTS))
    return [Row(f"Peak memory, {10 * FIGHTS:,} fights", f"{FIGHTS} fights", many, usual, "MB", at_most=1.1)]
