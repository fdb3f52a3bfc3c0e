"""Slow work runs off the window's thread, with progress and a cancel that stops it.

The work touches no widget and no Qt object. It is handed a `Report`, and calls it as it goes:

    def read(report: Report) -> list[Page]:
        for number, page in enumerate(pages):
            report(number, len(pages))
            ...

    self.progress.run("Reading the PDF", read, self._show_pages)
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from affray.engine.errors import AffrayError
from affray.ui.kit import theme
from affray.ui.kit.widgets import button, label, named, row

T = TypeVar("T")

# Takes how much is done, and of how much (0 if that is not known). Raises Cancelled once the GM cancels.
Report = Callable[[int, int], None]

_POLL_MS = 10
# Work that is over sooner than this shows no bar.
_PATIENCE_MS = 250
# Each call from Qt into Python waits this long for a busy thread. Python's own 5 ms would stall a repaint.
_SWITCH_SECONDS = 0.0002


class Cancelled(BaseException):
    """Ends the work. Not an `Exception`, so that a reader's own error handling lets it through."""


class _Work:
    """All that the two threads share."""

    def __init__(self) -> None:
        self.outcome: Future[Any] = Future()
        self.cancelled = Event()
        self.progress = (0, 0)

    def report(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        self.progress = (done, total)

    def run(self, work: Callable[[Report], object]) -> None:
        try:
            self.outcome.set_result(work(self.report))
        except BaseException as error:
            self.outcome.set_exception(error)


class Worker(QObject):
    """Runs one piece of work at a time. New work, or the end of `parent`, cancels the old."""

    progressed = Signal(int, int)
    # The message of an AffrayError. Any other error is raised on the window's thread, as a fault of ours.
    failed = Signal(str)
    # The work is over, however it ended.
    stopped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # At most one. A list, so that it can be reached after this object has gone.
        running: list[_Work] = []
        self._running = running
        self._then: Callable[[Any], object] = lambda _: None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)
        self.destroyed.connect(lambda: _cancel(running))

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def run(self, work: Callable[[Report], T], then: Callable[[T], object]) -> None:
        """`then` takes the result on the window's thread, unless the work fails or is cancelled."""
        _cancel(self._running)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._running.append(_Work())
        self._then = then
        Thread(target=self._running[0].run, args=(work,), daemon=True).start()
        self._poll.start()

    def cancel(self) -> None:
        """Returns at once. The work ends at its next report, and its result is never delivered."""
        if self._running:
            _cancel(self._running)
            self._poll.stop()
            self.stopped.emit()

    def wait(self, seconds: float | None = None) -> None:
        """Block until the work is delivered, or for so long. A short wait spares small work a flicker."""
        if self._running:
            try:
                self._running[0].outcome.exception(seconds)
            except TimeoutError:
                return
            self._look()

    def _look(self) -> None:
        work = self._running[0]
        if not work.outcome.done():
            self.progressed.emit(*work.progress)
            return
        self._poll.stop()
        self._running.clear()
        self.stopped.emit()
        try:
            result = work.outcome.result()
        except AffrayError as error:
            self.failed.emit(str(error))
        else:
            self._then(result)


class ProgressLine(QWidget):
    """Words, a bar and Cancel, shown only while work keeps the GM waiting."""

    # The GM pressed Cancel.
    cancelled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.words = label(role="muted")
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedHeight(theme.px(8))
        self.cancel_button = button("Cancel", self._cancel)
        self.setLayout(row(self.words, self.bar, self.cancel_button))
        self.hide()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.show)
        self.worker.progressed.connect(self._show_progress)
        self.worker.stopped.connect(self._patience.stop)
        self.worker.stopped.connect(self.hide)

    def run(self, words: str, work: Callable[[Report], T], then: Callable[[T], object]) -> None:
        self.words.setText(words)
        self._show_progress(0, 0)
        self._patience.start()
        self.worker.run(work, then)

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setMaximum(total)
        self.bar.setValue(done)

    def _cancel(self) -> None:
        self.worker.cancel()
        self.cancelled.emit()


def _cancel(running: list[_Work]) -> None:
    while running:
        running.pop().cancelled.set()
