"""The players' display as a window: which monitor it is on, and when it changes."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from affray.engine.present.players import PlayersView, players_view
from affray.engine.state.encounter import AnyEncounter
from affray.systems import system_for
from affray.ui.kit.preferences import preferences
from affray.ui.kit.widgets import literal
from affray.ui.players.board import in_words, paint_board
from affray.ui.shell.controller import Controller

_ANIMATE = "players/animate"
_STRIP = "players/strip"
# A blow takes this long to land, and then stays a while even if the next turn has begun.
_BLOW_MS, _STAYS_MS = 900, 1500
# These begin a command to this window itself, such as Alt+F4 or its menu.
_OWN_KEYS = (Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_Shift, Qt.Key.Key_Menu, Qt.Key.Key_F10)


class PlayersWindow(QWidget):
    # A key that was meant for the fight: moving this window gives it the keyboard.
    typed = Signal(QKeyEvent)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._encounter = controller.encounter
        # The fight as it was before the step that is being shown.
        self._before = controller.fight
        self._monitor: QScreen | None = None
        self.view = PlayersView()
        self.motion = QVariantAnimation(self)
        self.motion.setStartValue(0.0)
        self.motion.setEndValue((_BLOW_MS + _STAYS_MS) / _BLOW_MS)
        self.motion.setDuration(_BLOW_MS + _STAYS_MS)
        self.motion.valueChanged.connect(self._advance)
        self.motion.finished.connect(self._rest)
        self._progress: float | None = None
        self.setWindowTitle("Affray: players' display")
        self.setAccessibleName("Players' display")
        self.setMinimumSize(480, 270)
        self.resize(960, 540)
        # The GM goes on typing in the main window, and closing that one ends the evening.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        controller.changed.connect(self._follow)
        controller.opened.connect(self._open)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)

    @property
    def animate(self) -> bool:
        return str(preferences().value(_ANIMATE, True)).lower() != "false"

    @animate.setter
    def animate(self, wanted: bool) -> None:
        preferences().setValue(_ANIMATE, wanted)
        if not wanted:
            self._rest()

    @property
    def shows_strip(self) -> bool:
        return str(preferences().value(_STRIP, True)).lower() != "false"

    @shows_strip.setter
    def shows_strip(self, wanted: bool) -> None:
        preferences().setValue(_STRIP, wanted)
        self._refresh()

    def show_on(self, screen: QScreen | None) -> None:
        """Fill a monitor. With None, or one that is no longer there, be an ordinary window."""
        self._monitor = screen if any(screen is other for other in QGuiApplication.screens()) else None
        if self._monitor is None:
            self.showNormal()
        else:
            self._fill(self._monitor)

    def menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = screen.size()
            name = literal(screen.name()) or f"monitor {number}"
            menu.addAction(
                f"Full screen on {name} ({size.width()} × {size.height()})", partial(self.show_on, screen)
            )
        menu.addAction("In a window\tEsc", partial(self.show_on, None)).setEnabled(self.isFullScreen())
        menu.addSeparator()
        animate = menu.addAction("Animate blows")
        animate.setCheckable(True)
        animate.setChecked(self.animate)
        animate.toggled.connect(partial(setattr, self, "animate"))
        strip = menu.addAction("Show who stands where")
        strip.setCheckable(True)
        strip.setChecked(self.shows_strip)
        strip.toggled.connect(partial(setattr, self, "shows_strip"))
        menu.addAction("Close", self.close)
        return menu

    def showEvent(self, event: QShowEvent) -> None:
        self._look()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_board(painter, self.rect().toRectF(), self.view, self._progress)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle()
        elif event.key() == Qt.Key.Key_Escape and self.isFullScreen():
            self.show_on(None)
        elif event.key() in _OWN_KEYS:
            super().keyPressEvent(event)
        else:
            self.typed.emit(event)

    def _toggle(self) -> None:
        self.show_on(None if self.isFullScreen() else self.screen())

    def _fill(self, screen: QScreen) -> None:
        # A window manager moves no window that is already full screen.
        if self.isFullScreen():
            self.showNormal()
        self.setScreen(screen)
        self._centre_on(screen)
        self.showFullScreen()

    def _centre_on(self, screen: QScreen) -> None:
        room = screen.availableGeometry()
        place = QRect(QPoint(), room.size() * 0.7)
        place.moveCenter(room.center())
        self.setGeometry(place)

    def _unplugged(self, screen: QScreen) -> None:
        """Left alone, a full-screen window would land on the GM's own monitor and cover it."""
        if screen is self._monitor:
            self._monitor = None
            if self.isVisible():
                self.showNormal()
                if (remaining := QGuiApplication.primaryScreen()) is not None:
                    self._centre_on(remaining)
                self._controller.notify("The players' monitor was unplugged: their display is now a window")

    def _open(self, encounter: AnyEncounter) -> None:
        self._encounter, self._before = encounter, encounter.fight
        self._look()

    def _look(self) -> None:
        self._rest()
        self._refresh()

    def _follow(self, encounter: AnyEncounter) -> None:
        self._encounter = encounter
        before = self.view.blow
        self._refresh()
        blow, self._before = self.view.blow, encounter.fight
        if (blow and (blow.line, blow.sentence)) != (before and (before.line, before.sentence)):
            self._rest()
            # An undo uncovers an older blow, which does not land again.
            if blow and (before is None or blow.line >= before.line) and self.animate:
                self._progress = 0.0
                self.motion.start()

    def _refresh(self) -> None:
        if self.isVisible():
            encounter = self._encounter
            self.view = players_view(
                system_for(encounter.system), encounter.fight, encounter.log, self._before
            )
            if not self.shows_strip:
                self.view = self.view._replace(strip=())
            self.setAccessibleDescription(in_words(self.view))
            self.update()

    def _rest(self) -> None:
        self.motion.stop()
        self._progress = None
        self.update()

    def _advance(self, progress: float) -> None:
        if self._progress != min(1.0, progress):
            self._progress = min(1.0, progress)
            self.update()
