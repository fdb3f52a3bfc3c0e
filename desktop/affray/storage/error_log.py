"""The record of faults in Affray itself, for a bug report."""

import traceback
from datetime import datetime
from pathlib import Path

from affray.storage.paths import log_dir


def record(error: BaseException) -> Path | None:
    """The log file that now ends with the error's traceback, or None if it cannot be written."""
    path = log_dir() / "affray.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S}", file=log)
            traceback.print_exception(error, file=log)
    except OSError:
        return None
    return path
