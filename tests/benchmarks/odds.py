"""Exact odds of one attack beside icepool, each on its first call in a new process."""

import gc
from statistics import median
from time import perf_counter

from affray.engine.script.player import ScriptPlayer
from affray.forecast.odds import odds_of
from affray.systems import system_for
from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row
from tests.forecast.oracles import ATTACKS

SAMPLES = 11
# The most of icepool's time that each may take.
TARGETS = {
    "hand weapon with Fury": 0.5,
    "Impact": 0.5,
    "all out Impact, parry, uneven armour": 0.5,
    "strike against a parry": 0.5,
    "10 dice against a dodge and plate": 0.5,
    "disarm": 0.5,
    "trip": 0.5,
    "trip with 15 dice": 1,
}


def milliseconds(work):
    gc.collect()
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def first_calls(name):
    script, model = ATTACKS[name]
    system, step = system_for(script.system), script.steps[0]
    fight, intent = ScriptPlayer(system, script).declare(step)
    ours = milliseconds(
        lambda: odds_of(system, fight, intent, lambda choice: choice.take(step.choice(choice)))
    )
    return ours, milliseconds(model)


def run() -> list[Row]:
    rows = []
    for name, target in TARGETS.items():
        ours, theirs = zip(*(in_fresh_process(first_calls, name) for _ in range(SAMPLES)), strict=True)
        rows.append(Row(f"Odds: {name}", "icepool", median(ours), median(theirs), "ms", at_most=target))
    return rows
