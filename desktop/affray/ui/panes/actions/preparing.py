"""The steps of preparing a fight, which stand where the actions will be."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from affray.engine.state.sides import PARTY
from affray.ui.kit.chips import ChipBar
from affray.ui.kit.widgets import column, label
from affray.ui.play.prompt import command_hint
from affray.ui.play.shortcuts import Command
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller


class _Stage(NamedTuple):
    heading: str
    words: str
    buttons: dict[Command, str]
    # It comes after someone has been added.
    needs_fighters: bool = True


_STAGES = (
    _Stage(
        "The party",
        "It keeps its wounds from one fight to the next.",
        {Command.ADD_PARTY: "Add the party"},
        needs_fighters=False,
    ),
    _Stage(
        "The foes",
        "Type a name above the turn order, or find them here.",
        {Command.LIBRARY: "Library", Command.PASTE: "Paste stat blocks", Command.NEW_FOE: "New foe"},
        needs_fighters=False,
    ),
    _Stage(
        "The scene",
        "This is optional. Click a fighter first to give it a position.",
        {Command.PLACE: "Position, cover and mount", Command.SCENE: "Light, ground and morale"},
    ),
    _Stage(
        "Before the evening",
        "The forecast says how hard it is, and can make it fair.",
        {
            Command.FORECAST: "Forecast",
            Command.ENCOUNTER: "Notes and rules",
            Command.ROSTER: "Print the roster",
        },
    ),
)


class Preparing(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self._bars = [ChipBar(stage.heading) for stage in _STAGES]
        layout = column(spacing=12, margin=10)
        for stage, bar in zip(_STAGES, self._bars, strict=True):
            heading, words = label(stage.heading.upper(), "heading"), label(stage.words, "muted", wrap=True)
            layout.addLayout(column(heading, words, bar, spacing=3))
            bar.pressed.connect(controller.press_button)
        layout.addStretch()
        self.setLayout(layout)

    def show_view(self, view: View) -> None:
        """The button of whichever side is still missing is lit."""
        sides = {fighter.side for fighter in view.fight.fighters.values()}
        missing = {Command.ADD_PARTY: PARTY not in sides, Command.LIBRARY: not sides - {PARTY}}
        for stage, bar in zip(_STAGES, self._bars, strict=True):
            bar.setEnabled(bool(sides) or not stage.needs_fighters)
            bar.show_keys(
                [
                    command_hint(command, words)._replace(lit=missing.get(command, False))
                    for command, words in stage.buttons.items()
                ]
            )
