"""What the GM is told when Affray itself goes wrong."""

from affray.storage import error_log


def apology(error: BaseException) -> str:
    """Write the error down, and word it for the GM."""
    path = error_log.record(error)
    where = f"The details are in {path}" if path else "The details could not be written down"
    return f"Affray went wrong ({type(error).__name__}), and the fight is as it was. {where}"
