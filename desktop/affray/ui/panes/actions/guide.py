"""The card that walks a newcomer through the first turns of an example."""

from PySide6.QtWidgets import QFrame

from affray.ui.kit.preferences import preferences
from affray.ui.kit.widgets import button, label, row, tip
from affray.ui.play.guide import GUIDED_TURNS, advice
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

_STOPPED = "guide/stopped"


class Guide(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "banner")
        # Each turn seen since the guide began, as its round and fighter. None while it is off.
        self._turns: set[tuple[int, int | None]] | None = None
        self.words = label(wrap=True)
        self.stop_button = button("Stop the guide", self.stop, "flat")
        self.stop_button.setToolTip(tip("Help > Guide me brings it back"))
        layout = row(self.words, self.stop_button)
        layout.setContentsMargins(8, 4, 4, 4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        controller.opened.connect(self._end)
        controller.updated.connect(self._show)

    def offer(self) -> None:
        """Begin, unless the GM has stopped it before or has been through it."""
        if not preferences().contains(_STOPPED):
            self.begin()

    def begin(self) -> None:
        self._turns = set()
        self._show(self._controller.view)

    def stop(self) -> None:
        preferences().setValue(_STOPPED, True)
        self.window().setFocus()
        self._end()

    def _end(self) -> None:
        self._turns = None
        self.hide()

    def _show(self, view: View) -> None:
        if self._turns is None:
            return
        if view.fight.round:
            self._turns.add((view.fight.round, view.fight.turn))
        ended = len(self._turns) - 1
        if ended > GUIDED_TURNS:
            self.stop()
        else:
            self.words.setText(advice(view, ended))
            self.show()
