"""The combatant lists: turn order, those waiting to enter, and those out of the fight."""

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication

from affray.engine.session.edits import MoveBefore
from affray.engine.turn import roster
from affray.ui.kit import theme
from affray.ui.kit.rows import RowList
from affray.ui.panes.roster.entries import RosterRow, Slot, entry, slots
from affray.ui.panes.roster.painter import paint_entry, paint_heading
from affray.ui.play.prompt import Command
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

_HEADING, _ABSENT, _TIGHTEST, _ROOMIEST = 22, 26, 38, 56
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
        self._parts: dict[int | None, str] = {}
        self._picked: list[int] = []
        self._typed: str | None = None
        self._height = 0
        self._pressed: tuple[int, QPoint] | None = None
        self._drop: int | None = None
        self.clicked.connect(self._chosen)
        controller.opened.connect(self._relist)
        controller.changed.connect(self._relist)
        controller.updated.connect(self._show)
        self._relist()
        self._show(controller.view)

    def _relist(self) -> None:
        fight = self._controller.fight
        self._letters = roster.letters(fight)
        listed = slots(fight)
        if listed != self.rows:
            self._entries.clear()
            self.show_rows(listed)
            self._fit()
            self.doItemsLayout()

    def _show(self, view: View) -> None:
        before, actor, typed = (self._parts, self._picked[-1:]), view.actor, view.typed_health
        self._view, self._picked = view, list(view.picked)
        self._parts = {view.target: "target", actor.id if actor else None: "acting"}
        visible = self.viewport().rect()
        for n, old in list(self._entries.items()):
            del self._entries[n]
            if self.rect_of(n).intersects(visible) and (self.entry(n) != old or typed != self._typed):
                self.row_changed(n)
        self._typed = typed
        if before != (self._parts, self._picked[-1:]):
            wanted = self._picked[-1] if self._picked else actor.id if actor else None
            for n in (n for n, slot in enumerate(self.rows) if wanted and slot.fighter == wanted):
                self.reveal(n)

    def entry(self, n: int) -> RosterRow:
        if n not in self._entries:
            system, fight, key = self._controller.system, self._controller.fight, self.rows[n].fighter
            fighter, part = fight.fighters[key or 0], self._parts.get(key, "")
            shown = entry(system, fight, fighter, self._letters, part, key in self._picked)
            if fighter.id in self._view.initiatives:
                shown = shown._replace(initiative=str(self._view.initiatives[fighter.id]))
            self._entries[n] = shown
        return self._entries[n]

    # Drawing

    def _fit(self) -> None:
        """Rows shrink so that all fit, as far as they stay readable."""
        present = sum(slot.present for slot in self.rows)
        others = sum(self.height_of(n) for n in range(present, len(self.rows)))
        height = (self.height() - others - 1) // max(1, present)
        height = max(theme.px(_TIGHTEST), min(theme.px(_ROOMIEST), height))
        if height != self._height:
            self._height = height
            self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def height_of(self, n: int) -> int:
        slot = self.rows[n]
        return self._height if slot.present else theme.px(_HEADING if slot.heading else _ABSENT)

    def words(self, n: int) -> str:
        return self.rows[n].heading or str(self.entry(n))

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        if self.rows[n].heading:
            paint_heading(painter, rect, self.rows[n].heading)
        else:
            shown = self.entry(n)
            paint_entry(painter, rect, shown, hover, self._typed if shown.selected else None)
        if self._drop is not None and n == min(self._drop, len(self.rows) - 1):
            top = rect.top() if n == self._drop else rect.bottom() - 2
            painter.fillRect(QRect(rect.left(), top, rect.width(), 3), theme.colours().accent)

    # The mouse

    def _fighter_at(self, point: QPoint) -> int | None:
        index = self.indexAt(point)
        return self.rows[index.row()].fighter if index.isValid() else None

    def _chosen(self, index: QModelIndex) -> None:
        key = self.rows[index.row()].fighter
        if key is not None:
            self._controller.click_row(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        key = self._fighter_at(point)
        self._pressed = (key, point) if key and event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            present = range(sum(slot.present for slot in self.rows))
            self._drop = sum(self.rect_of(n).center().y() < point.y() for n in present)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed is None or pressed[0] not in self._controller.fight.fighters:
            return
        key, point = pressed
        selected = self._view.selected
        if drop is not None:
            self.viewport().update()
            before = self.rows[drop].fighter if drop < len(self.rows) else None
            self._controller.edit(MoveBefore([key], before))
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._controller.select(
                [id for id in selected if id != key] if key in selected else [*selected, key]
            )
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and selected:
            ids = [slot.fighter for slot in self.rows if slot.fighter]
            first, last = sorted((ids.index(selected[0]), ids.index(key)))
            self._controller.select(ids[first : last + 1])
        elif self._on_gauge(point):
            self._controller.select([key])
            self._controller.request(Command.SET_HEALTH)
        else:
            self._controller.click_row(key)

    def _on_gauge(self, point: QPoint) -> bool:
        index = self.indexAt(point)
        if not index.isValid() or not self.rows[index.row()].present or self._view.asking:
            return False
        rect = self.visualRect(index)
        return point.x() > rect.right() - theme.px(_GAUGE_WIDTH) and point.y() < rect.center().y()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key = self._fighter_at(event.position().toPoint())
        if key is not None and not self._view.aside:
            self._controller.select([key])
            self._controller.request(Command.EDIT_FIGHTER)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        key = self._fighter_at(event.pos())
        if key is not None and key not in self._view.selected:
            self._controller.select([key])
        self.menu_wanted.emit(event.globalPos())
