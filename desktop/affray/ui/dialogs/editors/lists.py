"""Lists that grow by typing: gear, skills, talents."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QPushButton, QSizePolicy, QWidget

from affray.engine.bundled import plain
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.kit import theme
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.widgets import ENTER, button, column, label, named, row, tip

# What typed text may mean, the likeliest first: its words in the list, and the thing itself.
Offer = Callable[[str], Sequence[tuple[str, Any]]]


def among(names: Iterable[str], text: str) -> list[str]:
    """The known names that fit, those that start so first, and then the text itself as a new one."""
    wanted = plain(text)
    fitting = sorted((n for n in names if wanted in plain(n)), key=lambda n: (plain(n).find(wanted) > 0, n))
    is_new = text.strip() and wanted not in map(plain, fitting)
    return [*fitting, text.strip()] if is_new else fitting


class SearchField(QLineEdit):
    """Leaves Ctrl+Z to the dialog: what wants undoing is the last change, not the last letter."""

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            event.ignore()
            return False
        return super().event(event)


class Picker(SearchField):
    """Enter takes the highlighted match. Down, or a click, lists them all."""

    picked = Signal(object)

    def __init__(self, words: str, offer: Offer) -> None:
        super().__init__()
        self.setPlaceholderText(words)
        self.setAccessibleName(words)
        self._offer = offer
        self._offered: Sequence[tuple[str, Any]] = ()
        self._model = QStringListModel(self)
        self._popup = named(QListView(), "Matches")
        self._popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._completer = QCompleter(self._model, self)
        self._completer.setPopup(self._popup)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(12)
        self._completer.setWidget(self)
        self._popup.clicked.connect(self._take)
        self.textEdited.connect(self._list)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popped = self._popup.isVisible()
        if event.key() in ENTER and (popped or self.text()):
            if not popped:
                self._list()
            self._take(self._popup.currentIndex())
            event.accept()
        elif event.key() == Qt.Key.Key_Escape and popped:
            self._popup.hide()
            event.accept()
        elif event.key() == Qt.Key.Key_Down and not popped:
            self._list()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.text():
            self._list()

    def _list(self) -> None:
        self._offered = self._offer(self.text())
        self._model.setStringList([words for words, _ in self._offered] or ["Nothing of that name"])
        self._completer.complete(QRect(0, 0, max(self.width(), theme.px(480)), self.height()))
        self._popup.setCurrentIndex(self._popup.model().index(0, 0))

    def _take(self, index: QModelIndex) -> None:
        if self._offered:
            item = self._offered[max(0, index.row())][1]
            self._popup.hide()
            self.clear()
            self.picked.emit(item)


class ItemList(QWidget):
    """With `single`, a new item takes the place of the old."""

    edited = Signal()

    def __init__(
        self,
        title: str,
        items: Iterable[Any],
        picker: Picker,
        describe: Callable[[Any], tuple[str, str]],
        *,
        single: bool = False,
        empty: str = "None yet. Type a name above and press Enter.",
    ) -> None:
        super().__init__()
        self.items, self.picker = list(items), picker
        self._title, self._describe, self._single = title, describe, single
        self._need_item: list[QPushButton] = []
        self.list_view = ColumnList(title, "Name", "Details", headed=False, empty=empty)
        self.list_view.setMinimumHeight(theme.px(56))
        if single:
            self.list_view.setFixedHeight(theme.px(46))
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._head = row(label(title.upper(), "heading"), None, spacing=0)
        self.remove_button = self.add_tool("Remove", self._remove, "Take it off the list (Delete)")
        self.setLayout(column(self._head, picker, self.list_view, spacing=4))
        picker.picked.connect(self.add)
        self.list_view.delete_presses(self.remove_button)
        self._show(0)

    def add_tool(
        self, text: str, slot: Callable[[], object], help: str, *, always: bool = False
    ) -> QPushButton:
        """A button above the list, to the left of those already there."""
        made = button(text, slot, "flat")
        made.setAccessibleName(f"{self._title}: {text}")
        made.setToolTip(tip(help))
        self._head.insertWidget(2, made)
        if not always:
            self._need_item.append(made)
            made.setEnabled(bool(self.items))
        return made

    def add(self, item: Any) -> None:
        self.items = [item] if self._single else [*self.items, item]
        self._changed(len(self.items))

    def replace(self, at: int, item: Any) -> None:
        self.items[at] = item
        self._changed(at)

    def put_first(self) -> None:
        self.items.insert(0, self.items.pop(self.list_view.at))
        self._changed(0)

    def value(self) -> Any:
        return next(iter(self.items), None) if self._single else tuple(self.items)

    def show_value(self, value: Any) -> None:
        if self._single:
            self.items = [] if value is None else [value]
        else:
            self.items = list(value.items() if isinstance(value, Mapping) else value)
        self._changed(0)

    def insist_on_nothing_pending(self) -> None:
        if text := self.picker.text().strip():
            message = (
                f"{self._title}: “{text[:40]}” is not on the list yet. Press Enter to add it, or clear it"
            )
            raise Invalid(message, self.picker)

    def _remove(self) -> None:
        del self.items[self.list_view.at]
        self._changed(self.list_view.at)

    def _changed(self, at: int) -> None:
        self._show(at)
        self.edited.emit()

    def _show(self, at: int) -> None:
        self.list_view.fill([self._describe(item) for item in self.items], at)
        for tool in self._need_item:
            tool.setEnabled(bool(self.items))


class RatedList(ItemList):
    """Names with a number each, such as skills with their bonuses."""

    def add(self, item: tuple[str, int]) -> None:
        """A name is listed once, so giving it again changes its number."""
        names = [name for name, _ in self.items]
        if item[0] in names:
            self.replace(names.index(item[0]), item)
        else:
            super().add(item)

    def step(self, by: int, within: range = range(-999, 1000)) -> None:
        name, number = self.items[self.list_view.at]
        if number + by in within:
            self.add((name, number + by))

    def value(self) -> dict[str, int]:
        return dict(self.items)
