"""Forecasts shared out among worker processes, which can be started before any rules are loaded here."""

import multiprocessing
import os
import pickle
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from ctypes import c_longlong
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any

from affray.engine.errors import AffrayError
from affray.engine.state.options import Options
from affray.engine.state.profile import Profile
from affray.forecast import in_worker
from affray.forecast.tally import Tally

if TYPE_CHECKING:
    from affray.forecast.lineup import Lineup

DEFAULT_FIGHTS = 2_000
MAX_FIGHTS = 1_000_000
DEFAULT_SEED = 1
# Windows cannot wait on more processes than this.
_MAX_JOBS = 60
# A first batch has about this many fighters in all its fights, so that figures come soon. Later ones grow.
_FIRST_BATCH = 100
_LARGEST_BATCH = 1_000


def cores() -> int:
    """Those that this process may use, where the platform says."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _check(fights: int, jobs: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise AffrayError(f"fights: must be from 1 to {MAX_FIGHTS:,}")
    if jobs < 1:
        raise AffrayError("jobs: must be 1 or more")


def forecast(lineup: "Lineup", fights: int, seed: int, jobs: int) -> Tally:
    """Play all the fights and wait for them. One job needs no other process."""
    _check(fights, jobs)
    if jobs == 1:
        from affray.forecast.simulation import simulate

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
        self._pool = ProcessPoolExecutor(self._jobs, context, in_worker.start, (self._wanted,))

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

    def load(self, system_id: str) -> None:
        """Have the workers start and load a game, for a forecast that is soon to come. Does not wait."""
        with _failures_in_words():
            for _ in range(self.jobs):
                self.pool.submit(in_worker.load, system_id)

    def play(
        self, lineups: "Sequence[Lineup]", fights: int, seed: int, *, first: int = 0
    ) -> Iterator[tuple[Tally, ...]]:
        """Each lineup's tally so far, again and again. They come in the same steps for any number of jobs."""
        _check(fights, self.jobs)
        fighters = sum(len(lineup.fight.fighters) for lineup in lineups)
        batches = _batches(range(first, first + fights), fighters)
        play_batch = partial(in_worker.play_batch, self.number, _packed(lineups), seed)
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

    def tally(self, lineup: "Lineup", fights: int, seed: int, *, first: int = 0) -> Tally:
        """The fights are numbered from `first`, so that they can be added to those played already."""
        [(last,)] = deque(self.play([lineup], fights, seed, first=first), maxlen=1)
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


def _batches(numbers: range, fighters: int) -> Iterator[range]:
    smallest, largest = max(1, _FIRST_BATCH // fighters), max(1, _LARGEST_BATCH // fighters)
    start = 0
    while start < len(numbers):
        size = min(max(smallest, start // 40), largest)
        yield numbers[start : start + size]
        start += size


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Profiles and options are packed apart, so that a worker knows those that it has met before."""
        if isinstance(value, Profile | Options):
            return in_worker.shared, (pickle.dumps(value),)
        return NotImplemented


def _packed(lineups: "Sequence[Lineup]") -> bytes:
    packed = BytesIO()
    _Packer(packed).dump(lineups)
    return packed.getvalue()
