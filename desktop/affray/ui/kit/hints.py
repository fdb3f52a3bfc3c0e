"""A button that stands for a key."""

from typing import NamedTuple


class KeyHint(NamedTuple):
    """Pressing it is pressing `key`."""

    key: str
    label: str
    # The key as the GM types it, where `key` is only a button's name.
    shown: str | None = None
    tip: str = ""
    lit: bool = False
    closed: bool = False
    # It rolls the dice that are asked for, and has a place of its own.
    rolls: bool = False
    # Drawn as words with no box round them, since it is read more often than it is pressed.
    quiet: bool = False
