"""What the question box shows: the thing asked for, and the keys that apply now."""

from typing import Literal, NamedTuple

from affray.ui.kit.hints import KeyHint
from affray.ui.play.shortcuts import SHORTCUTS, Command


class Match(NamedTuple):
    """One row of a list that is being searched by typing."""

    # What a click on it presses.
    key: str
    # The digit that takes it.
    number: str
    label: str
    note: str
    lit: bool


class Prompt(NamedTuple):
    name: str
    why: str = ""
    # None when nothing is typed here.
    text: str | None = None
    hint: str = ""
    keys: tuple[KeyHint, ...] = ()
    # The characters of the on-screen keypad that apply.
    pad: str = ""
    matches: tuple[Match, ...] = ()
    # A "result" asks nothing, and a "grave" question is a roll on a table of mishaps.
    kind: Literal["question", "grave", "result"] = "question"


# A button's key for a menu command, followed by the command's id.
COMMAND = "command:"
# Ahead of a key that was clicked rather than typed, which is then never taken for a row's letter.
CLICKED = "clicked:"
DIGITS = "1234567890"
CANCEL = KeyHint("Esc", "Cancel")


def command_hint(command: Command, label: str) -> KeyHint:
    return KeyHint(COMMAND + command, label, SHORTCUTS[command])
