"""Runs forecasts away from the window's thread, and hands their figures over as they come."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Signal

from affray.ui.kit.background import Report, Worker

if TYPE_CHECKING:
    from affray.forecast.workers import Booking, Workers

T = TypeVar("T")


class Forecaster(QObject):
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, most_jobs: int | None = None) -> None:
        super().__init__(parent)
        self._most_jobs = most_jobs
        # At most one. A list, so that it can be reached after this object has gone.
        workers: list[Workers] = []
        self._workers = workers
        self._booking = Lock()
        self._unshown: list[Any] = []
        self._show: Callable[[Any], object] = lambda _: None
        self._thread = Worker(self)
        self._thread.progressed.connect(self._hand_over)
        self._thread.failed.connect(self._fail)
        self.destroyed.connect(lambda: _dismiss(workers))
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)

    @property
    def running(self) -> bool:
        return self._thread.busy

    def run(self, work: "Callable[[Booking], Iterable[T]]", show: Callable[[T], object]) -> None:
        """`show` takes the latest of what the work yields, on the window's thread."""
        self.stop()
        workers, most_jobs, one_at_a_time = self._workers, self._most_jobs, self._booking
        unshown: list[T] = []
        self._unshown, self._show = unshown, show

        def follow(report: Report) -> None:
            from affray.forecast.workers import Workers, cores

            # Work that has been cancelled must not take the workers from the work that replaced it.
            with one_at_a_time:
                report(0, 0)
                ready = next(iter(workers), None) or Workers(min(cores(), most_jobs or cores()))
                workers[:] = [ready]
                booking = ready.book()
            report(0, 0)
            for figures in work(booking):
                report(0, 0)
                unshown.append(figures)

        self._thread.run(follow, self._finish)

    def stop(self) -> None:
        """The workers stay ready for the next forecast."""
        self._thread.cancel()
        for workers in self._workers:
            workers.stop()

    def close(self) -> None:
        self._thread.cancel()
        _dismiss(self._workers)

    def _hand_over(self) -> None:
        if count := len(self._unshown):
            latest = self._unshown[count - 1]
            del self._unshown[:count]
            self._show(latest)

    def _finish(self, _: None) -> None:
        self._hand_over()
        self.finished.emit()

    def _fail(self, message: str) -> None:
        self.close()
        self.failed.emit(message)


def _dismiss(workers: "list[Workers]") -> None:
    while workers:
        workers.pop().close(wait=False)
