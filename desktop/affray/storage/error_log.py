"""The record of faults in Affray itself, for a bug report."""

from contextlib import closing
from pathlib import Path

from affray.storage.paths import log_dir

_MAX_BYTES = 1_000_000


def record(error: BaseException) -> Path | None:
    """The log file that now ends with the error's traceback, or None if it cannot be opened."""
    import logging.handlers

    path = log_dir() / "affray.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            path, maxBytes=_MAX_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
    except OSError:
        return None
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger = logging.Logger("affray")
    logger.addHandler(handler)
    with closing(handler):
        logger.error("Affray went wrong", exc_info=error)
    return path
