"""What the question box shows: the thing asked for, and the keys that apply now."""

from enum import Enum
from typing import NamedTuple


class Command(Enum):
    """The menus' commands that a pane offers too, each with its shortcut."""

    ADD_PARTY = "Ctrl+Shift+P"
    PASTE = "Ctrl+V"
    LIBRARY = "Ctrl+Shift+L"
    ENCOUNTER = "Ctrl+,"
    FORECAST = "F6"
    ROSTER = "Ctrl+P"
    AFTERMATH = "F8"


class KeyHint(NamedTuple):
    """A button. Pressing it is pressing `key`."""

    key: str
    label: str
    # The key as the GM types it, where `key` is only a button's name.
    shown: str | None = None
    tip: str = ""
    lit: bool = False
    closed: bool = False


class Prompt(NamedTuple):
    name: str
    why: str = ""
    # None when nothing is typed here.
    text: str | None = None
    hint: str = ""
    keys: tuple[KeyHint, ...] = ()
    # The characters of the on-screen keypad.
    pad: str = ""


# A button's key for a menu command, followed by the command's name.
COMMAND = "command:"
DIGITS = "1234567890"
CANCEL = KeyHint("Esc", "Cancel")
