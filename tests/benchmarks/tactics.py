"""The party's wins under WFRP's tactic, beside its wins under the best of several simple fixed ones."""

from tests.benchmarks.row import Row
from tests.systems.wfrp2e.tactics.fixed import FIGHTS, FIXED, TARGETS, playing, share_won

# Every rival is tried on the first, and the best plays the second.
TRIED, PLAYED = 250, 1000
ALLOWED = 5


def run() -> list[Row]:
    rows = []
    for name, make in FIGHTS.items():
        fight = make()
        rivals = {
            f"{label}, {whom}": playing(actions, pick)
            for label, actions in FIXED.items()
            for whom, pick in TARGETS.items()
        }
        label = max(rivals, key=lambda label: share_won(fight, TRIED, rivals[label]))
        own, best = 100 * share_won(fight, PLAYED), 100 * share_won(fight, PLAYED, rivals[label])
        rows.append(Row(f"WFRP's tactic, {name}", label, own, best, "%", at_least=(best - ALLOWED) / best))
    return rows
