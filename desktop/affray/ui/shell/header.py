"""The strip above the panes: the encounter, the round, undo and the next turn."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.systems import TITLES
from affray.ui.dialogs.forecast.difficulty import Difficulty
from affray.ui.kit import theme
from affray.ui.kit.icons import icon
from affray.ui.kit.painting import OneLine
from affray.ui.kit.widgets import button, label, literal, row, tip
from affray.ui.play.shortcuts import SHORTCUTS, Command

if TYPE_CHECKING:
    from affray.ui.play.view import View
    from affray.ui.shell.controller import Controller

# The undo button's words have what the rest of the strip leaves, within these bounds.
_LEAST_UNDO, _MOST_UNDO, _REST = 230, 520, 1130


class Header(QWidget):
    """It is made before the controller, for the first paint."""

    _wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.title, self._game = OneLine(1.4, bold=True), OneLine(1.0, "muted")
        self.title.setCursor(Qt.CursorShape.PointingHandCursor)
        self.round = label(role="round")
        self.undo = button("", partial(self._wanted.emit, Command.UNDO), "flat")
        self.undo.setIcon(icon("undo"))
        self.undo.setStyleSheet("text-align: left")
        self.redo = button("", partial(self._wanted.emit, Command.REDO), "flat")
        self.redo.setIcon(icon("redo"))
        self.redo.setAccessibleName("Redo")
        players = button(" Players' display", partial(self._wanted.emit, Command.PLAYERS))
        players.setIcon(icon("display"))
        players.setToolTip(f"A second window for a TV or projector ({SHORTCUTS[Command.PLAYERS]})")
        self.next = button("", partial(self._wanted.emit, Command.NEXT_TURN), "primary")
        self.difficulty = Difficulty()
        self.difficulty.clicked.connect(lambda: self._wanted.emit(Command.FORECAST))
        encounter = (self.title, self._game, self.difficulty)
        self.setLayout(row(*encounter, None, self.round, None, self.undo, self.redo, players, self.next))

    def show_saved(self, encounter: AnyEncounter) -> None:
        undo, redo = (changes[-1].label if changes else "" for changes in (encounter.undo, encounter.redo))
        self._say(encounter.fight, TITLES[encounter.system], step="", undo=undo, redo=redo)
        self.difficulty.announce(encounter)

    def follow(self, controller: "Controller") -> None:
        self._wanted.connect(controller.request)
        controller.opened.connect(self.difficulty.follow_opening)
        controller.changed.connect(self.difficulty.follow_change)
        self.difficulty.follow_opening(controller.encounter)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.title.geometry().contains(event.position().toPoint()):
            self._wanted.emit(Command.ENCOUNTER)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_undo()

    def _fit_undo(self) -> None:
        room = max(theme.px(_LEAST_UNDO), min(theme.px(_MOST_UNDO), self.width() - theme.px(_REST)))
        words = self.undo.fontMetrics().elidedText(
            self.undo.accessibleName(), Qt.TextElideMode.ElideRight, room
        )
        self.undo.setFixedWidth(room + theme.px(50))
        self.undo.setText(literal(words))

    def _show(self, view: "View") -> None:
        step = view.step.label if view.step else ""
        self._say(view.fight, view.system.title, step=step, undo=view.undo, redo=view.redo)

    def _say(self, fight: AnyFight, game: str, *, step: str, undo: str, redo: str) -> None:
        self.title.say(fight.title)
        self.title.setToolTip(tip(f"{fight.title}\n{fight.notes}".strip()))
        self._game.say(game)
        self.round.setText(f"Round {fight.round}" if fight.round else "Preparing")
        self.next.setText("Next turn  (Space)" if fight.round else "Roll initiative  (I)")
        self.next.setEnabled(bool(fight.fighters) and not step)
        words = f"Cancel: {step}" if step else f"Undo: {undo}" if undo else "Nothing to undo"
        if words != self.undo.accessibleName():
            self.undo.setAccessibleName(words)
            self._fit_undo()
            self.undo.setToolTip(tip(f"{words} ({SHORTCUTS[Command.UNDO]})"))
        self.undo.setEnabled(bool(undo or step))
        self.redo.setEnabled(bool(redo))
        self.redo.setToolTip(tip(f"Redo: {redo} ({SHORTCUTS[Command.REDO]})" if redo else ""))
