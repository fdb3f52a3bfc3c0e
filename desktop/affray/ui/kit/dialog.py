"""What every dialog shares."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QWidget,
)

from affray.engine.errors import AffrayError
from affray.ui.kit import theme
from affray.ui.kit.text import native_key
from affray.ui.kit.widgets import ENTER, button, column, label, row, set_role, tip

_WINDOW_FRAME = QMargins(2, 32, 2, 4)
# Qt calls the Mac's Control key Meta. Its Ctrl is Command, and Command+Tab switches programs.
_TURN = "Meta" if sys.platform == "darwin" else "Ctrl"
NEXT_PAGE = f"{_TURN}+Tab"


class Invalid(AffrayError):
    """Names the field. `widget` is where to mend it."""

    def __init__(self, message: str, widget: QWidget | None) -> None:
        super().__init__(message)
        self.widget = widget


class Dialog(QDialog):
    """Has a line for what just happened, or why it did not."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.message = label(wrap=True)
        self.message.setAccessibleName("Message")
        self._body, self._design_width = QWidget(), 0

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

    def command(
        self, text: str, move: Callable[[], object], key: str = "", role: str = "", told: str = ""
    ) -> QPushButton:
        made = button(text, lambda: self.attempt(move), role)
        shown = native_key(key)
        made.setToolTip(tip(f"{told} ({shown})" if told and key else told or shown))
        if key:
            self.on_key(key, made.click)
        return made

    def on_key(self, key: str, slot: Callable[[], object]) -> None:
        """Return stands for the keypad's Enter too."""
        shortcut = QShortcut(self)
        shortcut.setKeys([QKeySequence(k) for k in dict.fromkeys([key, key.replace("Return", "Enter")])])
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(slot)

    def turn_by_keys(self, tabs: QTabBar) -> None:
        """Ctrl+Tab turns the page wherever the focus is."""

        def turn(by: int) -> None:
            tabs.setCurrentIndex((tabs.currentIndex() + by) % tabs.count())
            enter_page()

        def enter_page() -> None:
            pages = tabs.parentWidget()
            if isinstance(pages, QTabWidget):
                _first_field(pages.currentWidget()).setFocus()

        tabs.tabBarClicked.connect(lambda: QTimer.singleShot(0, self, enter_page))
        for key, by in {NEXT_PAGE: 1, "Ctrl+PgDown": 1, f"{_TURN}+Shift+Tab": -1, "Ctrl+PgUp": -1}.items():
            self.on_key(key, partial(turn, by))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on Cancel must not save, and a held Enter must not run on into the dialog behind."""
        focus = self.focusWidget()
        if event.key() in ENTER and event.isAutoRepeat():
            return
        if event.key() in ENTER and isinstance(focus, QPushButton):
            focus.click()
        else:
            super().keyPressEvent(event)

    def lay_out(self, body: QLayout, main: QPushButton, *others: QWidget, size: tuple[int, int]) -> None:
        """The body, then the message and the buttons. Enter presses `main`. A height of 0 fits the body."""
        main.setDefault(True)
        set_role(main, "primary")
        foot = row(self.message, *others, main)
        foot.setStretch(0, 1)
        self._body.setLayout(body)
        whole = column(self._body, foot, margin=theme.px(14), spacing=theme.px(10))
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self._design_width = size[0]
        wide, high = map(theme.px, size)
        self.fit(QSize(wide, high or self.sizeHint().height()))
        self.order_tab_stops()

    def fit(self, wanted: QSize) -> None:
        """Resize within the screen. A body that cannot shrink so far scrolls, and the buttons stay put."""
        room, whole = self.screen().availableSize().shrunkBy(_WINDOW_FRAME), self.layout()
        least = self.minimumSizeHint()
        outgrown = least.width() > max(room.width(), self._design_width) or least.height() > room.height()
        if outgrown and whole and self._body.parentWidget() is self:
            area = QScrollArea(widgetResizable=True)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            whole.replaceWidget(self._body, area)
            area.setWidget(self._body)
            whole.activate()
        self.resize(wanted.boundedTo(room))

    def fit_height(self) -> None:
        """After a row has come or gone. The layouts must catch up first, from the inside out."""
        for layout in filter(None, (self._body.layout(), self.layout())):
            layout.activate()
        self.fit(QSize(self.width(), self.sizeHint().height()))

    def showEvent(self, event: QShowEvent) -> None:
        # Only now has the style given every widget its true size.
        if self._design_width and not event.spontaneous():
            self.fit(self.size())
        super().showEvent(event)

    def order_tab_stops(self) -> None:
        """As they are laid out. Qt's own order is that in which the widgets were given their parents."""
        for first, second in pairwise(_stops(self)):
            QWidget.setTabOrder(first, second)


class FormDialog(Dialog):
    """Stays open until `save` takes the values."""

    def lay_out_form(self, body: QLayout, *others: QWidget, size: tuple[int, int]) -> None:
        self.save_button = button("Save", self.accept)
        for key in ("Ctrl+Return", "Ctrl+S"):
            self.on_key(key, self.accept)
        self.lay_out(body, self.save_button, *others, button("Cancel", self.reject), size=size)

    def save(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        if self.attempt(self.save):
            super().accept()


def _first_field(part: QWidget) -> QWidget:
    fields = (stop for stop in _stops(part) if stop.isEnabled() and not isinstance(stop, QPushButton))
    return next(fields, part)


def _reveal(widget: QWidget) -> None:
    for tabs in widget.window().findChildren(QTabWidget):
        for n in range(tabs.count()):
            if (page := tabs.widget(n)) and page.isAncestorOf(widget):
                tabs.setCurrentIndex(n)
    for area in widget.window().findChildren(QScrollArea):
        if area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget)
    _first_field(widget).setFocus()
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
    if isinstance(part, QScrollArea):
        return _stops(part.widget())
    takes_focus = part.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(part, QDialog)
    within = _stops(part.layout())
    return [part, *within] if takes_focus else within
