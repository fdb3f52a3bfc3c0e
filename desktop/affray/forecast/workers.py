"""A forecast shared out among worker processes."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from time import monotonic

from affray.engine.errors import AffrayError
from affray.forecast.lineup import Lineup
from affray.forecast.simulation import simulate
from affray.forecast.tally import Tally

DEFAULT_FIGHTS = 2_000
MAX_FIGHTS = 1_000_000
DEFAULT_SEED = 1
# Windows cannot wait on many more pipes than this.
_MAX_JOBS = 60
_SECONDS_BETWEEN_REPORTS = 0.1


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
    with closing(RunningForecast([lineup], fights, seed, jobs)) as run:
        while run.running:
            run.collect(timeout=None)
        return run.tallies[0]


class RunningForecast:
    """Plays `fights` fights of each lineup in the background. `tallies` fill in as `collect` is called."""

    def __init__(self, lineups: Sequence[Lineup], fights: int, seed: int, jobs: int) -> None:
        _check(fights, jobs)
        self.tallies = [Tally() for _ in lineups]
        self.total = fights * len(lineups)
        self._workers: dict[Connection, BaseProcess] = {}
        jobs = min(jobs, fights, _MAX_JOBS)
        # Forking a process that has Qt's threads is unsafe, and Windows cannot fork at all.
        context = multiprocessing.get_context("spawn")
        packed = pickle.dumps(lineups)
        try:
            for job in range(jobs):
                reports, outbox = context.Pipe(duplex=False)
                share = range(job, fights, jobs)
                worker = context.Process(target=_work, args=(outbox, packed, seed, share), daemon=True)
                with outbox:
                    worker.start()
                self._workers[reports] = worker
        except OSError as error:
            self.close()
            raise AffrayError(f"The forecast could not start its workers: {error}") from None

    @property
    def running(self) -> bool:
        return bool(self._workers)

    @property
    def done(self) -> int:
        return sum(tally.fights for tally in self.tallies)

    def collect(self, timeout: float | None = 0) -> None:
        """Take in what the workers have sent. If one has failed, stop them all and raise AffrayError."""
        while self._workers and (ready := wait(list(self._workers), timeout)):
            timeout = 0
            for reports in [pipe for pipe in self._workers if pipe in ready]:
                try:
                    report = reports.recv()
                except (EOFError, OSError):
                    report = "a worker was stopped from outside"
                if isinstance(report, str):
                    self.close()
                    raise AffrayError(f"The forecast stopped: {report}")
                if report is None:
                    self._dismiss(reports)
                else:
                    for tally, part in zip(self.tallies, report, strict=True):
                        tally.add(part)

    def close(self) -> None:
        """Stop the workers. What has been collected stays."""
        for worker in self._workers.values():
            worker.kill()
        for reports in list(self._workers):
            self._dismiss(reports)

    def _dismiss(self, reports: Connection) -> None:
        worker = self._workers.pop(reports)
        # It holds nothing worth a tidy exit, which the window would have to wait for.
        worker.kill()
        worker.join()
        worker.close()
        reports.close()


def _work(outbox: Connection, packed: bytes, seed: int, numbers: range) -> None:
    """Sends lists of tallies, then None; or a failure in words. A broken pipe means the app has gone."""
    # Ctrl+C reaches every process of a terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with outbox, suppress(OSError):
        try:
            for report in _reports(pickle.loads(packed), seed, numbers):
                outbox.send(report)
        except Exception as error:
            outbox.send(str(error) if isinstance(error, AffrayError) else repr(error))
        else:
            outbox.send(None)


def _reports(lineups: Sequence[Lineup], seed: int, numbers: range) -> Iterator[list[Tally]]:
    """The lineups take turns, so that a what-if curve sharpens as a whole."""
    start, batch = 0, 1
    while start < len(numbers):
        began = monotonic()
        yield [simulate(lineup, seed, numbers[start : start + batch]) for lineup in lineups]
        start += batch
        quick = monotonic() - began < _SECONDS_BETWEEN_REPORTS
        batch = batch * 2 if quick else max(1, batch // 2)
