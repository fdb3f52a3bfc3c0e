"""Printing that survives any console: an old code page, a closed pipe, or none at all."""

import codecs
import io
import os
import re
import sys

_PLAIN = {
    "−": "-",
    "–": "-",
    "—": "-",
    "→": "->",
    "×": "x",
    "“": '"',
    "”": '"',
    "’": "'",
    "…": "...",
    "·": "-",
}
# In a name, these would be orders to the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HANDLER = "affray-plain"
_ERROR_ICON = 0x10


def prepare() -> None:
    codecs.register_error(_HANDLER, _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in the old code page, which has few of the world's names.
            redirected = not stream.isatty() and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if redirected else None, errors=_HANDLER)


def say(text: str) -> int:
    """Print a result, and give the exit status."""
    try:
        print(_CONTROLS.sub("?", text), flush=True)
    except OSError as error:
        # Or Python would try the same flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` may leave as soon as it has enough.
        return 0 if isinstance(error, BrokenPipeError) else fail(f"cannot print ({error.strerror})")
    return 0


def fail(message: str) -> int:
    print(f"affray: {_CONTROLS.sub('?', message)}", file=sys.stderr)
    return 1


def fail_to_open(message: str) -> int:
    """Only the window's failure waits for a click. A command may be run by a script, with no one there."""
    if sys.stderr is None:
        alert(message)
    return fail(message)


def alert(message: str) -> None:
    """For a program with no console. Qt may be what failed, so this is Windows' own box."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Affray", _ERROR_ICON)


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAIN.get(sign, "?") for sign in error.object[error.start : error.end]), error.end
