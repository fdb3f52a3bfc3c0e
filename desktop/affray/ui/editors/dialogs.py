"""What the editing dialogs share."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLayout,
    QLineEdit,
    QPushButton,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from affray.engine.errors import AffrayError
from affray.ui import theme
from affray.ui.editors.draft import Invalid
from affray.ui.widgets import button, column, label, row, set_role, tip


class Dialog(QDialog):
    """Has a line for what just happened, or why it did not."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.message = label(wrap=True)
        self.message.setAccessibleName("Message")

    def say(self, text: str, role: str = "muted") -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def attempt(self, move: Callable[[], object]) -> bool:
        """A failure is shown, and all that was typed stays."""
        self.say("")
        try:
            move()
        except AffrayError as error:
            self.say(str(error), "error")
            if isinstance(error, Invalid) and error.widget:
                _reveal(error.widget)
            return False
        return True

    def command(self, text: str, move: Callable[[], object], key: str = "", role: str = "") -> QPushButton:
        made = button(text, lambda: self.attempt(move), role)
        if key:
            made.setToolTip(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText))
            QShortcut(QKeySequence(key), self).activated.connect(made.click)
        return made

    def lay_out(self, body: QLayout, main: QPushButton, *others: QWidget, size: tuple[int, int]) -> None:
        """The body, then the message and the buttons. Enter presses `main`."""
        main.setDefault(True)
        set_role(main, "primary")
        foot = row(self.message, *others, main)
        foot.setStretch(0, 1)
        whole = column(body, foot, margin=theme.px(14), spacing=theme.px(10))
        whole.setStretch(0, 1)
        self.setLayout(whole)
        room = self.screen().availableSize()
        self.resize(min(theme.px(size[0]), room.width()), min(theme.px(size[1]), room.height() - 40))
        self.order_tab_stops()

    def order_tab_stops(self) -> None:
        """As they are laid out. Qt's own order is that in which the widgets were given their parents."""
        for first, second in pairwise(_stops(self)):
            QWidget.setTabOrder(first, second)


class FormDialog(Dialog):
    """Stays open until `save` takes the values."""

    def lay_out_form(self, body: QLayout, *others: QWidget, size: tuple[int, int]) -> None:
        self.save_button = button("Save", self.accept)
        for key in ("Ctrl+Return", "Ctrl+Enter", "Ctrl+S"):
            QShortcut(QKeySequence(key), self).activated.connect(self.accept)
        self.lay_out(body, self.save_button, *others, button("Cancel", self.reject), size=size)

    def save(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        if self.attempt(self.save):
            super().accept()


class Listing(QTreeWidget):
    """Rows of plain text. The last column takes the room that is left."""

    def __init__(self, name: str, *headings: str, headed: bool = True, several: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(headings)
        self.setHeaderHidden(not headed)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.header().setSectionsMovable(False)
        if several:
            self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)

    @property
    def at(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    @property
    def picked(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def fill(self, rows: list[tuple[str, ...]], *picked: int) -> None:
        """The row that is picked, if it has gone, gives way to the last."""
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        items = [QTreeWidgetItem(cells) for cells in rows]
        for item, cells in zip(items, rows, strict=True):
            for n, cell in enumerate(cells):
                item.setToolTip(n, tip(cell))
                if n:
                    item.setForeground(n, theme.colours().muted)
        self.addTopLevelItems(items)
        for n in range(self.columnCount() - 1):
            self.resizeColumnToContents(n)
            self.setColumnWidth(n, min(self.columnWidth(n) + theme.px(10), theme.px(230)))
        self.verticalScrollBar().setValue(scrolled)
        for n in reversed(picked if items else ()):
            item = items[max(0, min(n, len(items) - 1))]
            self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            item.setSelected(True)
        self.blockSignals(False)


def _reveal(widget: QWidget) -> None:
    for tabs in widget.window().findChildren(QTabWidget):
        for n in range(tabs.count()):
            if (page := tabs.widget(n)) and page.isAncestorOf(widget):
                tabs.setCurrentIndex(n)
    widget.setFocus()
    if isinstance(widget, QLineEdit):
        widget.selectAll()


def _stops(part: QWidget | QLayout | None) -> list[QWidget]:
    if part is None:
        return []
    if isinstance(part, QLayout):
        items = filter(None, map(part.itemAt, range(part.count())))
        return [stop for item in items for stop in _stops(item.widget() or item.layout())]
    if isinstance(part, QTabWidget):
        return [part.tabBar(), *(stop for n in range(part.count()) for stop in _stops(part.widget(n)))]
    takes_focus = part.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(part, QDialog)
    return [part] * bool(takes_focus) + _stops(part.layout())
