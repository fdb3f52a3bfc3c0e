"""Adding combatants by typing a count and a name: `5 gob`."""

import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QWidget

from affray.engine.errors import AffrayError
from affray.engine.model import NAME_LENGTH, Value
from affray.engine.state.profile import Profile
from affray.engine.turn.actions import Setting
from affray.engine.turn.roster import Entrance
from affray.ui.kit.widgets import ENTER, column, label
from affray.ui.panes.roster.edits import add_fighters, entrance_chooser
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

if TYPE_CHECKING:
    from affray.storage.library import Library

_SHOWN = 6
_ENTRANCE_KEYS = {
    Qt.KeyboardModifier.ShiftModifier: "hidden",
    Qt.KeyboardModifier.ControlModifier: "in reserve",
}
_COUNTED = re.compile(r"\s*(?:([0-9]{1,4})\s*[x×]?\s+|([0-9]{1,4})(?=[^\W\d]|\s*$))?(.*)", re.DOTALL)


def counted(text: str) -> tuple[int, str]:
    """`5 gob`, `5x gob` and `5gob` are five; a bare name is one."""
    found = _COUNTED.fullmatch(text)
    assert found
    return max(1, int(found[1] or found[2] or 1)), found[3].strip()


class AddBox(QLineEdit):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._system = controller.view.system
        self._found: list[Profile] = []
        self.setAccessibleName("Add combatants")
        self.setMaxLength(NAME_LENGTH)
        self.setClearButtonEnabled(True)
        self.matches = QListWidget()
        self.matches.setAccessibleName("Matching creatures")
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setFocusProxy(self)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entrance = entrance_chooser()
        self.entrance.activated.connect(lambda: self.setFocus())
        self.varied = QCheckBox()
        self.varied.setChecked(True)
        self.varied.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.currentRowChanged.connect(self._offer_variation)
        keys = label("Shift+Enter adds it hidden, and Ctrl+Enter in reserve.", "muted", wrap=True)
        # Shown under the box while there is something to add.
        self.choices = QWidget()
        self.choices.setLayout(column(self.matches, self.varied, self.entrance, keys, spacing=4))
        self.choices.hide()
        self.matches.clicked.connect(self._add)
        self.textChanged.connect(self._search)
        controller.opened.connect(self.clear)
        controller.updated.connect(self._follow)

    @cached_property
    def _library(self) -> "Library":
        from affray.storage.library import Library

        return Library()

    def _follow(self, view: View) -> None:
        self._system = view.system

    def _search(self) -> None:
        count, name = counted(self.text())
        entries = self._library.search(self._system, name)[:_SHOWN] if self.text().strip() else []
        self._found = [entry.item for entry in entries]
        times = f"{count} × " if count > 1 else ""
        self.matches.clear()
        self.matches.addItems([times + e.item.name + ("" if e.bundled else "  (yours)") for e in entries])
        if name:
            self.matches.addItem(f"{times}{name}: someone new…")
        self.matches.setCurrentRow(0)
        self.matches.setFixedHeight(
            self.matches.count() * self.matches.sizeHintForRow(0) + 4 if self.matches.count() else 0
        )
        self.choices.setVisible(self.matches.count() > 0)

    def _offer_variation(self, row: int) -> None:
        words = self._system.rules.variation(self._found[row]) if 0 <= row < len(self._found) else ""
        self.varied.setText(f"&{words}")
        self.varied.setVisible(bool(words))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = event.key(), self.matches.count()
        if key in ENTER:
            for modifier, entrance in _ENTRANCE_KEYS.items():
                if event.modifiers() & modifier:
                    self.entrance.setCurrentIndex(self.entrance.findData(entrance))
            self._add()
        elif key == Qt.Key.Key_Escape:
            self._leave()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and count:
            self.matches.setCurrentRow(
                (self.matches.currentRow() + (1 if key == Qt.Key.Key_Down else -1)) % count
            )
        else:
            super().keyPressEvent(event)
        # No key typed here is a key of play.
        event.accept()

    def _leave(self) -> None:
        self.clear()
        self.entrance.setCurrentIndex(0)
        self.window().setFocus()

    def _add(self) -> None:
        count, name = counted(self.text())
        chosen = self._found[self.matches.currentRow() :][:1]
        entrance = self.entrance.currentData()
        self._leave()
        if chosen:
            with suppress(AffrayError):  # The window shows it.
                add_fighters(
                    self._controller, [(chosen[0], count)], entrance=entrance, varied=self.varied.isChecked()
                )
        elif name:
            self._ask_numbers(name, count, entrance)

    def _ask_numbers(self, name: str, count: int, entrance: Entrance) -> None:
        """An unplanned foe needs only the game's few telling numbers."""
        from affray.ui.kit.forms import SettingsDialog, SettingsForm

        settings = list(self._system.present.quick_fields)
        weapons = {weapon.name: weapon.name for weapon in self._system.gear["weapons"]} | {"": "None"}
        settings.append(Setting("weapon", "Weapon", next(iter(weapons)), weapons))
        settings.append(Setting("on_paper", "A player's character, kept on paper"))

        def add(values: dict[str, Value]) -> None:
            weapon = values.pop("weapon")
            numbers = {"weapons": [weapon] if weapon else [], **values}
            profile = self._system.profile_type.read(
                {"name": name} | ({"on_paper": True} if values["on_paper"] else numbers)
            )
            add_fighters(self._controller, [(profile, count)], entrance=entrance)

        words = "These numbers are enough to fight with. Ctrl+E edits the rest."
        SettingsDialog(name, words, SettingsForm(settings), add, self.window()).open()
