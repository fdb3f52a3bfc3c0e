"""Collects garbage on the window's thread alone.

Python collects on whichever thread happens to be running. A Qt object that is destroyed on another thread
holds one of Qt's locks while it waits for Python's, and that can freeze the window for good.
"""

import gc
from itertools import count

from PySide6.QtCore import QObject, QTimer

_LOOK_MS = 250
# Going through the old objects is slow, so only one collection in this many does.
WHOLE_EVERY = 100
_collections = count(1)


def take_over(parent: QObject) -> None:
    """Call this on the window's thread. A timer then collects, for as long as `parent` lasts."""
    gc.disable()
    timer = QTimer(parent, interval=_LOOK_MS)
    timer.timeout.connect(collect_if_due)
    timer.start()


def collect_if_due() -> None:
    if gc.get_count()[0] > gc.get_threshold()[0]:
        gc.collect(1 if next(_collections) % WHOLE_EVERY else 2)
