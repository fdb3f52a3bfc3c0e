"""Forecasts shared out among worker processes."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from ctypes import c_longlong
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, takewhile
from threading import Thread

from affray.engine.errors import AffrayError
from affray.forecast.lineup import Lineup
from affray.forecast.simulation import simulate
from affray.forecast.tally import Tally

DEFAULT_FIGHTS = 2_000
MAX_FIGHTS = 1_000_000
DEFAULT_SEED = 1
# Windows cannot wait on more processes than this.
_MAX_JOBS = 60
# A first batch has about this many fighters in all its fights, so that figures come soon. Later ones grow.
_FIRST_BATCH = 100
_LARGEST_BATCH = 1_000
_POLITENESS = 5


def cores() -> int:
    """Those that this process may use, where the platform says."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _check(fights: int, jobs: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise AffrayError(f"fights: must be from 1 to {MAX_FIGHTS:,}")
    if jobs < 1:
        raise AffrayError("jobs: must be 1 or more")


def forecast(lineup: Lineup, fights: int, seed: int, jobs: int) -> Tally:
    """Play all the fights and wait for them. One job needs no other process."""
    _check(fights, jobs)
    if jobs == 1:
        return simulate(lineup, seed, range(fights))
    with closing(Workers(jobs)) as workers:
        return workers.book().tally(lineup, fights, seed)


class Workers:
    """Processes that stay ready between forecasts."""

    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MAX_JOBS)
        # Forking a process that has Qt's threads is unsafe, and Windows cannot fork at all.
        context = multiprocessing.get_context("spawn")
        # The number of the booking that is wanted. Workers look at it between fights.
        self._wanted = context.RawValue(c_longlong, 0)
        self._pool = ProcessPoolExecutor(self._jobs, context, _start_worker, (self._wanted,))

    def book(self) -> "Booking":
        """Ends the last booking, and whatever it was playing."""
        self.stop()
        return Booking(self._pool, self._jobs, self._wanted, self._wanted.value)

    def stop(self) -> None:
        self._wanted.value += 1

    def close(self, *, wait: bool = True) -> None:
        self.stop()
        self._pool.shutdown(wait)


@dataclass(frozen=True)
class Booking:
    """The use of the workers, until they are booked again or stopped."""

    pool: ProcessPoolExecutor
    jobs: int
    wanted: c_longlong
    number: int

    def play(self, lineups: Sequence[Lineup], fights: int, seed: int) -> Iterator[tuple[Tally, ...]]:
        """Each lineup's tally so far, again and again. They come in the same steps for any number of jobs."""
        _check(fights, self.jobs)
        batches = _batches(fights, sum(len(lineup.fight.fighters) for lineup in lineups))
        play_batch = partial(_play_batch, self.number, pickle.dumps(lineups), seed)
        waiting: deque[Future[list[Tally]]] = deque()
        tallies = tuple(Tally() for _ in lineups)
        while True:
            with _failures_in_words():
                for batch in islice(batches, 2 * self.jobs - len(waiting)):
                    waiting.append(self.pool.submit(play_batch, batch))
                if not waiting:
                    return
                parts = waiting.popleft().result()
            if self.wanted.value != self.number:
                raise AffrayError("The forecast was cancelled")
            tallies = tuple(tally + part for tally, part in zip(tallies, parts, strict=True))
            yield tallies

    def tally(self, lineup: Lineup, fights: int, seed: int) -> Tally:
        [(last,)] = deque(self.play([lineup], fights, seed), maxlen=1)
        return last


@contextmanager
def _failures_in_words() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise AffrayError("The forecast stopped: a worker was stopped from outside") from None
    except OSError as error:
        raise AffrayError(f"The forecast could not start its workers: {error}") from None
    except AffrayError as error:
        raise AffrayError(f"The forecast stopped: {error}") from None


def _batches(fights: int, fighters: int) -> Iterator[range]:
    smallest, largest = max(1, _FIRST_BATCH // fighters), max(1, _LARGEST_BATCH // fighters)
    start = 0
    while start < fights:
        size = min(max(smallest, start // 20), largest)
        yield range(start, min(start + size, fights))
        start += size


# What follows runs in a worker.
_wanted = c_longlong()
# The same objects for each batch, since the rules cache what they work out for a profile.
_unpacked = lru_cache(maxsize=4)(pickle.loads)


def _start_worker(wanted: c_longlong) -> None:
    global _wanted
    _wanted = wanted
    # Ctrl+C reaches every process of a terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_POLITENESS)
    Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A pool's workers would otherwise outlive an app that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _play_batch(number: int, packed: bytes, seed: int, batch: range) -> list[Tally]:
    """The lineups take turns, so that a what-if curve sharpens as a whole."""
    return [
        simulate(lineup, seed, takewhile(lambda _: _wanted.value == number, batch))
        for lineup in _unpacked(packed)
    ]
