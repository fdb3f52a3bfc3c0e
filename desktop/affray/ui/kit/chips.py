"""Rows of small buttons, each showing its key, that change with the state of play."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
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
        return QSize(words + (cap + theme.px(17) if cap else theme.px(18)), theme.px(26))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, key = theme.colours(), self.key
        fill = (
            colours.chosen
            if key.lit or self.isDown()
            else colours.hover
            if self.underMouse()
            else colours.card
        )
        edge = colours.text if self.hasFocus() else colours.accent if key.lit else colours.line
        font = theme.font(0.95)
        font.setStrikeOut(key.closed and self.isEnabled())
        with QPainter(self) as painter:
            painting.box(painter, self.rect(), None if key.closed else fill, edge, thick=1 + self.hasFocus())
            cap = painting.key_cap(painter, theme.px(4), self.height() // 2, self._cap)
            words = self.rect().adjusted(cap + theme.px(4) if cap else 0, 0, 0, 0)
            ink = colours.faint if not self.isEnabled() else colours.muted if key.closed else colours.text
            painting.write(painter, words, key.label, font, ink, painting.CENTRE)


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
        for chip in self.chips:
            width, height = self._width_of(chip, gap), chip.sizeHint().height()
            while y < corner.height() and x + width > corner.left() - gap:
                x, y = 0, y + height + gap
            if x and x + width > self.width():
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
