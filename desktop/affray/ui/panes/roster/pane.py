"""The left pane: the add box over the combatant lists."""

from PySide6.QtWidgets import QSizePolicy

from affray.ui.kit.widgets import label
from affray.ui.panes.roster.add_box import AddBox
from affray.ui.panes.roster.frame import RosterFrame
from affray.ui.panes.roster.view import RosterView
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller


class RosterPane(RosterFrame):
    def __init__(self, controller: Controller) -> None:
        self.add_box, self.view = AddBox(controller), RosterView(controller)
        self._empty = label(
            "Type a count and a name above, such as 5 gob, and press Enter.\n\n"
            "Ctrl+V pastes stat blocks.\n\nCtrl+Shift+P adds your party.",
            "muted",
            wrap=True,
        )
        super().__init__(self.add_box, self.add_box.choices, self._empty, self.view)
        self.add_box.choices.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def _show(self, view: View) -> None:
        self._empty.setVisible(not view.fight.fighters)
