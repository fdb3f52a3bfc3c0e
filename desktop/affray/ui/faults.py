"""What happens when Affray itself goes wrong: the GM is told, and a log file keeps the cause."""

import logging
from pathlib import Path

from affray.storage.paths import log_dir


def log_file() -> Path:
    return log_dir() / "affray.log"


def apology(error: BaseException) -> str:
    """Write the error down, and word it for the GM."""
    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.FileHandler(path, encoding="utf-8")
    except OSError:
        where = "The details could not be written down."
    else:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        failure = (type(error), error, error.__traceback__)
        handler.handle(logging.LogRecord("affray", logging.ERROR, "", 0, "Unexpected error", None, failure))
        handler.close()
        where = f"The details are in {path}"
    return f"Affray went wrong ({type(error).__name__}), and the fight is as it was. {where}"
