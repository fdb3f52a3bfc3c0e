"""What the question box shows: the thing asked for, and the keys that apply now."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from affray.ui.kit.hints import KeyHint


class Command(StrEnum):
    """The ids of the menus' commands that a pane offers too."""

    ADD = auto()
    ADD_PARTY = auto()
    PASTE = auto()
    LIBRARY = auto()
    ENCOUNTER = auto()
    FORECAST = auto()
    ROSTER = auto()
    AFTERMATH = auto()
    EDIT_FIGHTER = auto()
    SET_HEALTH = auto()
    OPTIONS = auto()
    PLAYERS = auto()
    PLACE = auto()
    SCENE = auto()


SHORTCUTS = {
    Command.ADD: "Ctrl+N",
    Command.ADD_PARTY: "Ctrl+Shift+P",
    Command.PASTE: "Ctrl+V",
    Command.LIBRARY: "Ctrl+Shift+L",
    Command.ENCOUNTER: "Ctrl+,",
    Command.FORECAST: "F6",
    Command.ROSTER: "Ctrl+P",
    Command.AFTERMATH: "F8",
    Command.EDIT_FIGHTER: "Ctrl+E",
    Command.SET_HEALTH: "F2",
    Command.OPTIONS: "Ctrl+I",
    Command.PLAYERS: "F9",
    Command.PLACE: "F3",
    Command.SCENE: "F4",
}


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
