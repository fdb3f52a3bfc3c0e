"""The list that every editing dialog uses."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from affray.ui.kit import theme
from affray.ui.kit.widgets import tip

_WIDEST = 230
# What the theme's padding and the style's own margins take from a cell's width, and add to its height.
_INSET, _PADDING = 16, 7


class ColumnList(QTreeWidget):
    """Rows of plain text. The last column takes the room that is left, and wraps."""

    def __init__(
        self, name: str, *headings: str, headed: bool = True, several: bool = False, empty: str = ""
    ) -> None:
        super().__init__()
        # Shown while there are no rows: what to do next.
        self.empty = empty
        self.setAccessibleName(name)
        self.setHeaderLabels(headings)
        self.setHeaderHidden(not headed)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setWordWrap(True)
        self.setItemDelegate(_Wrapping(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionsMovable(False)
        self.header().setMinimumSectionSize(theme.px(20))
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)
        if several:
            self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)

    @property
    def at(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    @property
    def picked(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def delete_presses(self, button: QPushButton) -> None:
        key = QShortcut(QKeySequence(Qt.Key.Key_Delete), self)
        key.setContext(Qt.ShortcutContext.WidgetShortcut)
        key.setAutoRepeat(False)
        key.activated.connect(button.click)

    def fill(self, rows: Sequence[tuple[str, ...]], *picked: int, bright: bool = False) -> None:
        """The row that is picked, if it has gone, gives way to the last. Only names are bright by default."""
        scrolled = self.verticalScrollBar().value()
        self.ensurePolished()
        self.blockSignals(True)
        self.clear()
        items = [QTreeWidgetItem(cells) for cells in rows]
        for item, cells in zip(items, rows, strict=True):
            for n, cell in enumerate(cells):
                item.setToolTip(n, tip(cell))
                if n and not (bright and n == len(cells) - 1):
                    item.setForeground(n, theme.colours().muted)
        self.addTopLevelItems(items)
        for n in range(self.columnCount() - 1):
            # Measured here, since the view would ask the delegate about every cell.
            texts = {cells[n] for cells in rows}
            widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + theme.px(_INSET)
            heading = 0 if self.isHeaderHidden() else self.header().sectionSizeHint(n)
            self.setColumnWidth(n, min(max(widest, heading) + theme.px(6), theme.px(_WIDEST)))
        self.verticalScrollBar().setValue(scrolled)
        for n in reversed(picked if items else ()):
            item = items[max(0, min(n, len(items) - 1))]
            self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            item.setSelected(True)
        self.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            margin = theme.px(8)
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().muted)
                room = self.viewport().rect().adjusted(margin, margin // 2, -margin, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, self.empty)


class _Wrapping(QStyledItemDelegate):
    """A tree asks for a row's height without saying how wide its columns are."""

    def __init__(self, list_view: ColumnList) -> None:
        super().__init__(list_view)
        self._list_view = list_view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        list_view, text = self._list_view, index.data() or ""
        metrics, inset = list_view.fontMetrics(), theme.px(_INSET)
        height = metrics.height()
        if index.column() == list_view.columnCount() - 1:
            room = max(theme.px(80), list_view.columnWidth(index.column()) - inset)
            height = max(height, metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height())
        return QSize(metrics.horizontalAdvance(text) + inset, height + theme.px(_PADDING))
