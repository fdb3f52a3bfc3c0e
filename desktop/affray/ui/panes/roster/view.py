"""The combatant lists: turn order, those waiting to enter, and those out of the fight."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication

from affray.engine.present.letters import letters_of
from affray.engine.session.edits import MoveBefore
from affray.ui.kit import theme
from affray.ui.kit.rows import RowList
from affray.ui.panes.roster.entries import entry
from affray.ui.panes.roster.painter import chip_rects, fitted, paint_entry, paint_heading
from affray.ui.panes.roster.row import RosterRow, row_of
from affray.ui.panes.roster.slots import Slot
from affray.ui.play.shortcuts import Command
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

# The right end of a row's first line, where a click edits the gauge.
_GAUGE_WIDTH = 60


class RosterView(RowList):
    menu_wanted = Signal(QPoint)

    rows: list[Slot]

    def __init__(self, controller: Controller) -> None:
        super().__init__("Combatants")
        self._controller, self._view = controller, controller.view
        # Only rows that have been painted, so a crowd costs no more than a screenful.
        self._entries: dict[int, RosterRow] = {}
        self._letters: dict[int, str] = {}
        self._parts: tuple[int | None, ...] = ()
        self._typed: str | None = None
        self._heights: list[int] = []
        self._pressed: tuple[tuple[int, ...], QPoint] | None = None
        self._drop: int | None = None
        self.setAcceptDrops(True)
        self.clicked.connect(self._chosen)
        controller.updated.connect(self._show)
        self._relist()

    def _relist(self) -> None:
        self._letters = letters_of(self._view.fight)
        # As if the scroll bar were there. By the viewport's width, the bar could come and go for ever.
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        listed, heights = fitted(self._view.fight, QSize(width, self.height()))
        if (listed, heights) != (self.rows, self._heights):
            self._entries.clear()
            self._heights = heights
            self.show_rows(listed)
            self.doItemsLayout()

    def _show(self, view: View) -> None:
        before, self._view = self._view, view
        if view.fight is not before.fight:
            self._relist()
        visible, typed = self.viewport().rect(), view.typed_health
        for n, old in list(self._entries.items()):
            del self._entries[n]
            if self.rect_of(n).intersects(visible) and (self.entry(n) != old or typed != self._typed):
                self.row_changed(n)
        self._typed = typed
        # The last of them is the one to keep in sight.
        parts = (view.target, view.actor.id if view.actor else None, *view.picked[-1:])
        if parts != self._parts:
            self._parts = parts
            for n in (n for n, slot in enumerate(self.rows) if parts[-1] in slot.ids):
                self.reveal(n)

    def entry(self, n: int) -> RosterRow:
        if n not in self._entries:
            self._entries[n] = row_of(
                self._view.fight, self.rows[n], partial(entry, self._view, self._letters)
            )
        return self._entries[n]

    # Drawing

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._relist()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rows:
            self._relist()

    def height_of(self, n: int) -> int:
        return self._heights[n]

    def words(self, n: int) -> str:
        return self.rows[n].heading or str(self.entry(n))

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        if self.rows[n].heading:
            paint_heading(painter, rect, self.rows[n].heading)
        else:
            paint_entry(painter, rect, self.rows[n], self.entry(n), hover=hover, typed=self._typed)
        if self._drop is not None and n == min(self._drop, len(self.rows) - 1):
            top = rect.top() if n == self._drop else rect.bottom() - 2
            painter.fillRect(QRect(rect.left(), top, rect.width(), 3), theme.colours().accent)

    # The mouse

    def _fighters_at(self, point: QPoint) -> tuple[int, ...]:
        """A chip's fighter, a row's, or all of a folded group."""
        index = self.indexAt(point)
        if not index.isValid():
            return ()
        slot = self.rows[index.row()]
        for key, rect in zip(slot.chips, chip_rects(self.visualRect(index), slot), strict=True):
            if rect.contains(point):
                return (key,)
        return slot.ids if slot.folded else slot.ids[:1]

    def _chosen(self, index: QModelIndex) -> None:
        slot = self.rows[index.row()]
        self._click(slot.ids if slot.folded else slot.ids[:1])

    def _click(self, ids: tuple[int, ...]) -> None:
        if len(ids) == 1:
            self._controller.click_row(ids[0])
        elif ids and not self._view.asking:
            self._controller.select(ids)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        ids = self._fighters_at(point)
        self._pressed = (ids, point) if ids and event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            present = range(sum(slot.present for slot in self.rows))
            self._drop = sum(self.rect_of(n).center().y() < point.y() for n in present)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed is None or not self._view.fight.fighters.keys() >= set(pressed[0]):
            return
        ids, point = pressed
        selected = self._view.selected
        if drop is not None:
            self.viewport().update()
            before = self.rows[drop].fighter if drop < len(self.rows) else None
            if before not in ids:
                self._controller.edit(MoveBefore(ids, before))
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            others = [key for key in selected if key not in ids]
            self._controller.select(others if set(ids) <= set(selected) else [*others, *ids])
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and selected:
            listed = [key for slot in self.rows for key in slot.ids]
            places = [listed.index(key) for key in (selected[0], *ids)]
            self._controller.select(listed[min(places) : max(places) + 1])
        elif len(ids) == 1 and self._on_gauge(point):
            self._controller.select(ids)
            self._controller.request(Command.SET_HEALTH)
        else:
            self._click(ids)

    def _on_gauge(self, point: QPoint) -> bool:
        index = self.indexAt(point)
        if not index.isValid() or not self.rows[index.row()].present or self._view.asking:
            return False
        rect = self.visualRect(index)
        chips = chip_rects(rect, self.rows[index.row()])
        first_line = rect.bottom() if self.rows[index.row()].thin else rect.center().y()
        if chips:
            first_line = min(first_line, chips[0].top())
        return point.x() > rect.right() - theme.px(_GAUGE_WIDTH) and point.y() < first_line

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        ids = self._fighters_at(event.position().toPoint())
        if ids and not self._view.aside:
            self._controller.select(ids[:1])
            self._controller.request(Command.EDIT_FIGHTER)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Anything but a picture is the window's to take."""
        from affray.ui.figure.own_picture import offered

        event.setAccepted(offered(event.mimeData()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(bool(self._fighters_at(event.position().toPoint())))

    def dropEvent(self, event: QDropEvent) -> None:
        """A picture dropped on one of the selected goes to them all."""
        from affray.ui.panes.figure.pictures import give_picture

        ids, selected = self._fighters_at(event.position().toPoint()), self._view.selected
        if ids:
            event.acceptProposedAction()
            give_picture(self._controller, selected if set(ids) <= set(selected) else ids, event.mimeData())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        ids = self._fighters_at(event.pos())
        if not set(ids) <= set(self._view.selected):
            self._controller.select(ids)
        self.menu_wanted.emit(event.globalPos())
