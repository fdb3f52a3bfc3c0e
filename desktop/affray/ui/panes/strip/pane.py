"""The strip in the GM's window. It shows only once someone is placed, and its tokens can be dragged."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QToolTip, QWidget

from affray.engine.present.letters import letters_of
from affray.engine.present.strip import Knot, StripToken, knots
from affray.engine.session.scene_edits import Place
from affray.engine.state import line
from affray.engine.state.scene import ground_words
from affray.engine.turn import morale, roster
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, OneLine, box, write
from affray.ui.kit.widgets import button, column, row, tip
from affray.ui.panes.strip.layout import StripLayout
from affray.ui.panes.strip.painter import Reach, paint_strip, paint_token
from affray.ui.play.shortcuts import SHORTCUTS, Command
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

_HEIGHT = 66
_HOW = "Drag a token to move it, with the others selected. Shift takes its whole group."


class StripPane(QFrame):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "pane")
        self.strip = Strip(controller)
        self.who, self.paces = OneLine(0.9, bold=True), OneLine(0.9, "muted")
        self.scene = button("Scene…", lambda: controller.request(Command.SCENE))
        self.scene.setStyleSheet("padding: 0 8px; min-height: 0;")
        layout = column(row(self.who, self.paces, None, self.scene), self.strip, spacing=2)
        layout.setContentsMargins(8, 4, 8, 1)
        self.setLayout(layout)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def _show(self, view: View) -> None:
        fight, fighter = view.fight, view.actor or view.subject
        self.setVisible(line.is_placed(fight))
        if self.isHidden():
            return
        self.strip.setFixedHeight(theme.px(_HEIGHT))
        paces = view.system.rules.scene.paces(fight, fighter) if fighter else {}
        self.who.say(f"{fighter} at {fighter.at} yd" if fighter else "")
        self.paces.say(", ".join(f"{pace} {yards}" for pace, yards in paces.items()))
        self.strip.show_view(view, Reach(fighter.at or line.FRAY, paces) if fighter else None)
        ground = ground_words(fight.light, fight.footing, fight.difficult_ground)
        self.scene.setText(f"{ground.partition(',')[0].capitalize() or 'Scene'}…")
        told = [ground.capitalize(), *(morale.describe(fight, point) for point in fight.breaking_points)]
        told.append(f"Light, ground and morale ({SHORTCUTS[Command.SCENE]})")
        self.scene.setToolTip(tip("\n".join(filter(None, told))))


class _Shown(NamedTuple):
    knots: tuple[Knot, ...]
    reach: Reach | None
    rings: dict[int, QColor]


class Strip(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown = _Shown((), None, {})
        # The token under the button, where it was pressed, and how far it has been dragged.
        self._pressed: tuple[StripToken, QPoint] | None = None
        self._dragged_to: int | None = None
        self.setAccessibleName("Positions")
        self.setMouseTracking(True)

    def show_view(self, view: View, reach: Reach | None) -> None:
        fight, colours = view.fight, theme.colours()
        there = [fighter for fighter in fight.fighters.values() if fighter.status in ("fighting", "waiting")]
        marked = [(key, colours.text) for key in view.picked]
        marked += [(view.target or 0, colours.danger), (view.actor.id if view.actor else 0, colours.accent)]
        rings = {fight.pair(fight.fighters[key])[0].id: ink for key, ink in marked if key in fight.fighters}
        shown = _Shown(knots(fight, there, letters_of(fight)), reach, rings)
        if shown != self._shown:
            self._shown = shown
            self.setAccessibleDescription(". ".join(t.words for knot in shown.knots for t in knot.tokens))
            self.update()

    @property
    def placement(self) -> StripLayout:
        return StripLayout(self._shown.knots, self.rect().adjusted(0, 1, 0, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, colours = self.placement, theme.colours()
        with QPainter(self) as painter:
            paint_strip(painter, layout, self._shown.reach, self._shown.rings)
            if self._pressed and self._dragged_to is not None:
                side, x = layout.side, layout.x_of(self._dragged_to)
                x = max(2 * side, min(self.width() - 2 * side, x))
                label = QRect(x - 2 * side, layout.rect.top(), 4 * side, side)
                box(painter, label, colours.accent, None, 4)
                write(
                    painter, label, f"{self._dragged_to} yd", theme.font(0.9, True), colours.on_accent, CENTRE
                )
                place = QRect(x - side // 2, label.bottom() + 2 * layout.pad, side, side)
                paint_token(painter, place, self._pressed[0], colours.accent)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            token = self.placement.token_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(f"{token.words}\n{_HOW}" if token else _HOW), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        token = self.placement.token_at(point)
        self._pressed = (token, point) if token and event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            over = self.placement.token_at(point)
            self.setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor)
        elif (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            self._dragged_to = self.placement.yards_at(point.x())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, at, self._pressed, self._dragged_to = self._pressed, self._dragged_to, None, None
        self.update()
        view = self._controller.view
        if pressed is None or pressed[0].fighter not in view.fight.fighters:
            return
        key = pressed[0].fighter
        if at is None:
            self._controller.click_row(key)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._controller.edit(Place([f.id for f in roster.group_of(view.fight, key)], at))
        else:
            self._controller.edit(Place(view.selected if key in view.selected else [key], at))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if token := self.placement.token_at(event.position().toPoint()):
            self._controller.select([token.fighter])
            self._controller.request(Command.PLACE)
