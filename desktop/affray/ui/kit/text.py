"""Text on its way to the screen: keys under this system's names, and names that keep their place."""

import re

from PySide6.QtGui import QKeySequence

_CHORD = re.compile(r"\b(?:(?:Ctrl|Alt|Shift|Meta)\+)+(?:\w+|[-+,./=])")
# Hebrew, Arabic and the other scripts that run from right to left, and the controls that turn text round.
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f"
_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ '’\u200c\u200d-]*[{_RIGHT_TO_LEFT}])*")
_TURNING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MARK = "\u200e"


def native_key(key: str) -> str:
    """Ctrl+Z is ⌘Z on a Mac."""
    if key != "Return" and not _CHORD.fullmatch(key):
        return key
    return (
        QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter") or key
    )


def for_screen(text: str) -> str:
    """Every label, tooltip and painted word passes through here."""
    if "+" in text:
        text = _CHORD.sub(lambda chord: native_key(chord[0]), text)
    if text.isascii():
        return text
    # Unmarked, a right-to-left name turns its whole line round, and draws the numbers beside it into itself.
    return _RUN.sub(lambda name: _MARK + name[0] + _MARK, _TURNING.sub("", text))
