"""The command palette: type a few letters of any command, and Enter runs it."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from affray.engine import matching
from affray.ui.kit import theme
from affray.ui.kit.icons import icon
from affray.ui.kit.widgets import ENTER, LIST_KEYS, column, label
from affray.ui.shell.commands import name_of, shown_key


class Palette(QDialog):
    def __init__(self, actions: list[QAction], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._actions = actions
        self._listed: list[QAction] = []
        self.setWindowTitle("Commands")
        self.field = QLineEdit(placeholderText="Type a command")
        self.field.setAccessibleName("Find a command")
        self.field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.list = QTreeWidget(columnCount=3)
        self.list.setAccessibleName("Commands")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setIconSize(QSize(theme.px(16), theme.px(16)))
        self.list.setFocusProxy(self.field)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.hint = label(role="muted")
        self.setLayout(column(self.field, self.list, self.hint, margin=12))
        self.resize(theme.px(720), theme.px(440))
        self.field.textChanged.connect(self._filter)
        self.list.itemClicked.connect(self._run)
        self._filter()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._filter()
        self.field.selectAll()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._run(self.list.currentItem())
        elif event.key() in LIST_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _filter(self) -> None:
        typed = self.field.text()
        ranked = [
            (not action.isEnabled(), rank, place)
            for place, action in enumerate(self._actions)
            if action.isVisible() and action.text() and (rank := _rank(action, typed)) is not None
        ]
        self._listed = [self._actions[place] for *_, place in sorted(ranked)]
        self.list.clear()
        blank = QPixmap(self.list.iconSize())
        blank.fill(Qt.GlobalColor.transparent)
        for action in self._listed:
            item = QTreeWidgetItem(self.list, [name_of(action), _menu(action), shown_key(action)])
            item.setIcon(0, icon("done") if action.isChecked() else action.icon())
            if item.icon(0).isNull():
                item.setIcon(0, QIcon(blank))
            item.setForeground(1, theme.colours().muted)
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setDisabled(not action.isEnabled())
        if not self._listed:
            self.hint.setText("No command matches. Try fewer letters.")
        elif not self._listed[0].isEnabled():
            self.hint.setText("Not available just now.")
        else:
            self.hint.setText("↑ ↓ choose · Enter runs · Esc closes")
            self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _run(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and not item.isDisabled():
            action = self._listed[self.list.indexOfTopLevelItem(item)]
            self.accept()
            action.trigger()


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", text)


def _menu(action: QAction) -> str:
    return next((_plain(menu.title()) for menu in action.associatedObjects() if isinstance(menu, QMenu)), "")


def _rank(action: QAction, typed: str) -> int | None:
    return matching.rank(typed, name_of(action), f"{_menu(action)} {action.statusTip()}", scattered=True)
