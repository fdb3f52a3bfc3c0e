"""A long forecast with two jobs beside one, by the clock, the start of the workers included."""

from time import perf_counter

from affray.forecast.workers import forecast
from tests.benchmarks.row import Row
from tests.benchmarks.simulation import lineup_of

FIGHTS = 10_000


def fights_per_second(lineup, jobs):
    start = perf_counter()
    return forecast(lineup, FIGHTS, 1, jobs).fights / (perf_counter() - start)


def run() -> list[Row]:
    lineup = lineup_of("wfrp2e")
    two, one = fights_per_second(lineup, 2), fights_per_second(lineup, 1)
    return [Row(f"{FIGHTS:,} fights, two jobs", "one job", two, one, "/s", at_least=1.6)]
