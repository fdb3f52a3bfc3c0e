"""The left pane: the add box over the combatant lists."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from affray.ui.kit.widgets import column, label, row
from affray.ui.panes.roster.add_box import AddBox
from affray.ui.panes.roster.view import RosterView
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller


class RosterPane(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self.add_box, self.view = AddBox(controller), RosterView(controller)
        self._empty = label(
            "Type a count and a name above, such as 5 gob, and press Enter.\n\n"
            "Ctrl+V pastes stat blocks.\n\nCtrl+Shift+P adds your party.",
            "muted",
            wrap=True,
        )
        top = row(label("TURN ORDER", "heading"), self.add_box)
        self.setLayout(column(top, self.add_box.choices, self._empty, self.view, spacing=6, margin=8))
        self.add_box.choices.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def _show(self, view: View) -> None:
        self._empty.setVisible(not view.fight.fighters)
