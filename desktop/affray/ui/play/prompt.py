"""What the question box shows: the thing asked for, and the keys that apply now."""

from typing import NamedTuple


class Key(NamedTuple):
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
    keys: tuple[Key, ...] = ()
    # The characters of the on-screen keypad.
    pad: str = ""


# A button's key for a menu command, followed by its shortcut.
COMMAND = "command:"
DIGITS = "1234567890"
CANCEL = Key("Esc", "Cancel")
