"""The figure as a widget: a zone is chosen with the mouse, or with Tab and Space."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip, QWidget

from affray.engine.game import AnySystem
from affray.engine.state.body import ALL_ZONES
from affray.engine.state.profile import Profile
from affray.engine.turn.roster import alone
from affray.ui.figure.cards import in_words
from affray.ui.figure.layout import Layout, lay_out
from affray.ui.figure.painter import paint_laid_out
from affray.ui.figure.palette import pen
from affray.ui.figure.scene import Scene
from affray.ui.figure.track import squares, track_in_words
from affray.ui.kit import theme
from affray.ui.kit.widgets import ENTER


class FigureView(QWidget):
    zone_chosen = Signal(str)
    # A box of the health track, counted from 0.
    box_chosen = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self._layout: Layout | None = None
        self.buttons: dict[str, _ZoneButton] = {zone: _ZoneButton(zone, self) for zone in ALL_ZONES}
        self.setAccessibleName("Body figure")
        self.setMouseTracking(True)
        self.setMinimumSize(120, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_scene(self, scene: Scene | None) -> None:
        if scene != self.scene:
            self.scene = scene
            self._describe()
            self._arrange()

    def show_profile(self, system: AnySystem, profile: Profile) -> None:
        """Unhurt, with its first weapon in hand."""
        fighter = system.rules.new_fighter(0, profile)
        self.show_scene(Scene.of(system, alone(system, fighter), fighter)._replace(boxes=()))

    def zone_at(self, point: QPointF) -> str | None:
        return self._layout.zone_at(point) if self._layout else None

    def box_at(self, point: QPointF) -> int | None:
        if not (self.scene and self._layout and self.scene.boxes):
            return None
        boxes = squares(self._layout.track, len(self.scene.boxes), self._layout.size)
        return next((index for index, square in enumerate(boxes) if square.contains(point)), None)

    def sizeHint(self) -> QSize:
        return QSize(380, 400)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene and self._layout:
            with QPainter(self) as painter:
                paint_laid_out(painter, self._layout, self.scene)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        zone, box = self.zone_at(event.position()), self.box_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif box is not None:
            self.box_chosen.emit(box)
        elif zone:
            self.zone_chosen.emit(zone)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self.zone_at(event.position()) or self.box_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._tip(QPointF(event.pos())), self)
            return True
        return super().event(event)

    def _tip(self, point: QPointF) -> str:
        lines = []
        if zone := self.zone_at(point):
            button = self.buttons[zone]
            lines = [button.accessibleName(), *button.accessibleDescription().splitlines()]
        elif self.scene and self._layout and self.scene.boxes and self._layout.track.contains(point):
            lines = [track_in_words(self.scene.boxes), *(" ".join(box) for box in self.scene.boxes)]
        return f"<b>{escape(lines[0])}</b>" + "".join(f"<br>{escape(s)}" for s in lines[1:]) if lines else ""

    def _describe(self) -> None:
        scene = self.scene
        zones = {zone.id: zone for zone in scene.sheet.zones} if scene else {}
        for key, button in self.buttons.items():
            button.setVisible(key in zones)
            if scene and key in zones:
                button.setAccessibleName(zones[key].label)
                button.setAccessibleDescription("\n".join(in_words(scene, zones[key])))
        self.setAccessibleDescription(track_in_words(scene.boxes) if scene and scene.boxes else "")

    def _arrange(self) -> None:
        self._layout = None
        if self.scene:
            self._layout = layout = lay_out(QRectF(self.rect()), self.scene)
            for zone, button in self.buttons.items():
                if zone in layout.cards:
                    button.setGeometry(layout.cards[zone].box.toRect().adjusted(-1, -1, 1, 1))
                elif not button.isHidden():
                    pin = layout.pin(zone).toPoint()
                    button.setGeometry(QRect(-15, -15, 30, 30).translated(pin))
        self.update()

    def choose(self, zone: str) -> None:
        self.zone_chosen.emit(zone)


class _ZoneButton(QAbstractButton):
    """Stands for a zone to the keyboard and to screen readers. It paints only its focus ring."""

    def __init__(self, zone: str, view: FigureView) -> None:
        super().__init__(view)
        self.setAccessibleName(zone.replace("_", " ").capitalize())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.clicked.connect(partial(view.choose, zone))
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(theme.colours().text, 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 6, 6)
