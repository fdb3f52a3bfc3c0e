"""The party's wins under WFRP's tactic, beside its wins under the best of several simple fixed ones."""

from tests.benchmarks.row import Row
from tests.systems.wfrp2e.tactics.fixed import FIGHTS, FIXED, playing, share_won

PLAYED = 1000
ALLOWED = 5


def run() -> list[Row]:
    rows = []
    for name, make in FIGHTS.items():
        fight = make()
        rivals = {label: 100 * share_won(fight, PLAYED, playing(actions)) for label, actions in FIXED.items()}
        label = max(rivals, key=rivals.get)
        own, best = 100 * share_won(fight, PLAYED), rivals[label]
        rows.append(Row(f"WFRP's tactic, {name}", label, own, best, "%", at_least=(best - ALLOWED) / best))
    return rows
