"""The party's wins under Scarterra's tactic, beside its wins under the best of several simple fixed ones."""

from tests.benchmarks.row import Row
from tests.benchmarks.tactics import ALLOWED
from tests.systems.scarterra.tactics.fixed import FIGHTS, FIXED, wins

PLAYED = 500


def run() -> list[Row]:
    rows = []
    for name, make in FIGHTS.items():
        fight = make()
        rivals = {label: 100 * wins(fight, PLAYED, label) for label in FIXED}
        label = max(rivals, key=rivals.get)
        own, best = 100 * wins(fight, PLAYED), rivals[label]
        least = (best - ALLOWED) / best
        rows.append(Row(f"Scarterra's tactic, {name}", label, own, best, "%", at_least=least))
    return rows
