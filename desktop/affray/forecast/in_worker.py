"""What runs in a worker process. It loads no rules until it has made way for the window."""

import gc
import multiprocessing
import os
import pickle
import signal
from ctypes import c_longlong
from functools import lru_cache
from importlib import import_module
from itertools import takewhile
from threading import Thread
from typing import Any

from affray.engine.no_plugins import skip_pydantic_plugins
from affray.forecast.garbage import collect_seldom
from affray.forecast.tally import Tally
from affray.systems import system_for

_POLITENESS = 5

_wanted = c_longlong()
# The same objects for each batch.
_unpacked = lru_cache(maxsize=4)(pickle.loads)


def start(wanted: c_longlong) -> None:
    global _wanted
    _wanted = wanted
    # Ctrl+C reaches every process of a terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_POLITENESS)
    collect_seldom()
    skip_pydantic_plugins()
    Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A pool's workers would otherwise outlive an app that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def load(system_id: str) -> None:
    import_module("affray.forecast.simulation")
    _ = system_for(system_id).rules, system_for(system_id).tactic
    # The rules stay to the end, so no collection need look at them.
    gc.freeze()


@lru_cache(maxsize=512)
def shared(packed: bytes) -> Any:
    """The same profile from one forecast to the next, since the rules cache what they work out for it."""
    return pickle.loads(packed)


def play_batch(number: int, packed: bytes, seed: int, batch: range) -> list[Tally]:
    """The lineups take turns, so that a what-if curve sharpens as a whole."""
    from affray.forecast.simulation import simulate

    return [
        simulate(lineup, seed, takewhile(lambda _: _wanted.value == number, batch))
        for lineup in _unpacked(packed)
    ]
