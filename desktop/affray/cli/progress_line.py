"""A line on the terminal that says how far slow work has come, and is wiped when it ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_PAUSE_SECONDS = 0.2


@contextmanager
def progress_line(words: str) -> Iterator[Callable[[int, int], None]]:
    """Nothing is written for quick work, or to a file or a pipe."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    due, shown = monotonic() + _PAUSE_SECONDS, ""

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if on_terminal and monotonic() >= due:
            due = monotonic() + _PAUSE_SECONDS
            shown = f"{words}... {100 * done // total}%" if total else f"{words}..."
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
