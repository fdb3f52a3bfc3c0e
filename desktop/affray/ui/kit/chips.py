"""Rows of small buttons, each showing its key, that change with the state of play."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from affray.ui.kit import painting, theme
from affray.ui.kit.hints import KeyHint
from affray.ui.kit.widgets import literal, tip


class Chip(QAbstractButton):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.key = KeyHint("", "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_key(self, key: KeyHint) -> None:
        if key != self.key:
            self.key = key
            self.setText(literal(key.label))
            self.setAccessibleName(key.label + (" (not in use)" if key.closed else ""))
            self.setToolTip(tip(key.tip))
            self.update()

    @property
    def _cap(self) -> str:
        return self.key.key if self.key.shown is None else self.key.shown

    def sizeHint(self) -> QSize:
        cap = painting.key_cap_width(self._cap)
        words = painting.width_of(self.key.label, theme.font(0.95))
        padding = theme.px(12 if self.key.quiet else 17 if cap else 18)
        return QSize(words + cap + padding, theme.px(26))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, key = theme.colours(), self.key
        font = theme.font(0.95)
        font.setStrikeOut(key.closed and self.isEnabled())
        with QPainter(self) as painter:
            painting.box(painter, self.rect(), self._fill(), self._edge(), thick=1 + self.hasFocus())
            cap = painting.key_cap(painter, theme.px(4), self.height() // 2, self._cap)
            words = self.rect().adjusted(cap + theme.px(4) if cap else 0, 0, 0, 0)
            ink = colours.faint if not self.isEnabled() else colours.muted if key.closed else colours.text
            if key.quiet and key.lit:
                ink = colours.accent
            painting.write(painter, words, key.label, font, ink, painting.CENTRE)

    def _fill(self) -> QColor | None:
        colours, key = theme.colours(), self.key
        if key.closed:
            return None
        if self.isDown() or (key.lit and not key.quiet):
            return colours.chosen
        # Qt is never told that the mouse has left a button which a click has moved from under it.
        if self.underMouse() and self.rect().contains(self.mapFromGlobal(QCursor.pos())):
            return colours.hover
        return None if key.quiet else colours.card

    def _edge(self) -> QColor | None:
        colours, key = theme.colours(), self.key
        if self.hasFocus():
            return colours.text
        if key.quiet:
            return None
        return colours.accent if key.lit else colours.line


class ChipBar(QWidget):
    """Wraps onto more lines as it needs."""

    pressed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)
        self._corner: QWidget | None = None
        self._keys: tuple[KeyHint, ...] = ()
        # Kept for use again: making buttons is slower than a key may be.
        self._chips: list[Chip] = []

    @property
    def chips(self) -> list[Chip]:
        return self._chips[: len(self._keys)]

    def show_keys(self, keys: Sequence[KeyHint]) -> None:
        if tuple(keys) == self._keys:
            return
        self._keys = tuple(keys)
        while len(self._chips) < len(keys):
            chip = Chip(self)
            chip.clicked.connect(self._clicked)
            if self._chips:
                QWidget.setTabOrder(self._chips[-1], chip)
            self._chips.append(chip)
        for chip, key in zip(self._chips, keys, strict=False):
            chip.show_key(key)
        self._arrange()
        for n, chip in enumerate(self._chips):
            if chip.hasFocus() and n >= len(keys):
                self.window().setFocus()
            chip.setVisible(n < len(keys))

    def show_corner(self, corner: QWidget, size: QSize | None) -> None:
        """A widget at the top right, which the chips flow round. With no size it is hidden."""
        if self._corner is None:
            self._corner = corner
            corner.setParent(self)
        if size != (None if corner.isHidden() else corner.size()):
            corner.setFixedSize(size or corner.size())
            corner.setVisible(size is not None)
            self._arrange()

    def _clicked(self) -> None:
        chip = self.sender()
        if isinstance(chip, Chip):
            self.pressed.emit(chip.key.key)

    def _width_of(self, chip: Chip, gap: int) -> int:
        return min(chip.sizeHint().width(), self.width())

    def _arrange(self) -> None:
        gap, x, y = theme.px(4), 0, 0
        corner = QRect(self.width(), 0, 0, 0)
        if self._corner and not self._corner.isHidden():
            size = self._corner.size()
            corner = QRect(QPoint(self.width() - size.width(), 0), size)
            self._corner.move(corner.topLeft())
        bottom = corner.height()
        quiet = [chip for chip in self.chips if chip.key.quiet and not (chip.key.lit or chip.key.closed)]
        for chip in self.chips:
            width, height = self._width_of(chip, gap), chip.sizeHint().height()
            # The quiet ones that are always there keep together, and no modifier that comes moves them.
            wanted = sum(self._width_of(each, gap) + gap for each in quiet) if chip in quiet[:1] else width
            if x and x + wanted > (corner.left() - gap if y < corner.height() else self.width()):
                x, y = 0, y + height + gap
            while y < corner.height() and x + width > corner.left() - gap:
                x, y = 0, y + height + gap
            chip.setGeometry(QRect(x, y, width, height))
            x, bottom = x + width + gap, max(bottom, y + height)
        if bottom != self.height():
            self.setFixedHeight(bottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()


class Keypad(ChipBar):
    """One line of equal places, so that each key stays where it is. A closed key does nothing."""

    def __init__(self, places: int) -> None:
        super().__init__("Keypad")
        self._places = places

    def show_keys(self, keys: Sequence[KeyHint]) -> None:
        super().show_keys(keys)
        for chip in self.chips:
            if chip.key.closed and chip.hasFocus():
                self.window().setFocus()
            chip.setEnabled(not chip.key.closed)

    def _width_of(self, chip: Chip, gap: int) -> int:
        return (self.width() + gap) // self._places - gap
