"""A list of immutable rows that paints itself, and repaints only the rows that differ."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QFrame, QListView, QStyleOptionViewItem, QWidget

from affray.ui.kit import painting, theme
from affray.ui.kit.keyboard import unlocked_digit
from affray.ui.kit.widgets import ENTER, tip

Index = QModelIndex | QPersistentModelIndex

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End)


class RowList(QListView):
    """Only Tab gives it the focus, so a click leaves the keys of play working."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[Any] = ()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QListView { background: transparent; border: 0; }")
        # To wrap a plain widget that Qt has made, PySide builds every widget class, which slows the launch.
        self.setViewport(QWidget())
        # The viewport passes its policy on to the view, so it comes first.
        self.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_rows(self, rows: Sequence[Any]) -> None:
        old = self.rows
        if len(rows) != len(old):
            self._model.beginResetModel()
            self.rows = rows
            self._model.endResetModel()
            return
        self.rows = rows
        for n, (before, now) in enumerate(zip(old, rows, strict=True)):
            if before != now:
                self.row_changed(n)

    def row_changed(self, n: int) -> None:
        self.update(self._model.index(n))

    def rect_of(self, n: int) -> QRect:
        return self.visualRect(self._model.index(n))

    def reveal(self, n: int) -> None:
        self.scrollTo(self._model.index(n))

    def height_of(self, n: int) -> int:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        raise NotImplementedError

    def words(self, n: int) -> str:
        """The row for a screen reader and for its tooltip."""
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if plain and event.key() in _MOVES and not unlocked_digit(event):
            super().keyPressEvent(event)
            event.accept()
        elif plain and event.key() in ENTER and self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.scheduleDelayedItemsLayout()


class _Model(QAbstractListModel):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._view.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self._view.words(index.row())
        return tip(self._view.words(index.row())) if role == Qt.ItemDataRole.ToolTipRole else None


class _Delegate(QAbstractItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.height_of(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Not by `option.state`, for which PySide would build all of QStyle's enums during the launch.
        view, rect, viewport = self._view, option.rect, self._view.viewport()
        hover = viewport.underMouse() and rect.contains(viewport.mapFromGlobal(QCursor.pos()))
        view.paint_row(painter, rect, index.row(), hover)
        if view.hasFocus() and index == view.currentIndex():
            painting.box(painter, rect, None, theme.colours().text, thick=2)
