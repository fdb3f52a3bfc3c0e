"""Simulated attacks a second on one core, beside a bare loop and in a fight ten times the size."""

from statistics import median
from time import perf_counter

from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.systems import system_for
from tests.benchmarks import stripped_loop
from tests.benchmarks.row import Row
from tests.forecast.fights import skirmish

# Scarterra's fights take far longer, and have no floor to hold.
SAMPLES = {"wfrp2e": 15, "scarterra": 3}
FIGHTS = 200


def lineup_of(system, times=1):
    return line_up(system_for(system), skirmish(system, times=times).fight)


def attacks_per_second(lineup, seed, fights):
    start = perf_counter()
    attacks = simulate(lineup, seed, range(fights)).attacks
    return attacks / (perf_counter() - start)


def run() -> list[Row]:
    rows = []
    for system, title, target in (("wfrp2e", "WFRP", 1 / 25), ("scarterra", "Scarterra", None)):
        usual, large = lineup_of(system), lineup_of(system, 10)
        # Taken in turn, so that a change in the machine's load falls on both.
        # Each sample has new dice, so it meets states that no cache holds, as a real forecast does.
        samples = [
            (stripped_loop.attacks_per_second(), attacks_per_second(usual, seed, FIGHTS))
            for seed in range(SAMPLES[system])
        ]
        bare, few = map(median, zip(*samples, strict=True))
        # Apart from the others, whose plans it would push out of the caches.
        many = median(attacks_per_second(large, seed, FIGHTS // 10) for seed in range(SAMPLES[system]))
        rows += [
            Row(f"{title} attacks, 4 against 6", "stripped loop", few, bare, "/s", at_least=target),
            Row(f"{title} attack, 40 against 60", "4 against 6", 1e6 / many, 1e6 / few, "µs", at_most=2),
        ]
    return rows
