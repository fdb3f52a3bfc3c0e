"""Strokes that the hand-painted rows and buttons share."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy

from affray.engine.state.sides import FOES, PARTY
from affray.ui.kit import theme
from affray.ui.kit.text import for_screen, native_key
from affray.ui.kit.widgets import tip

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def write(
    painter: QPainter, rect: QRect, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> int:
    """One line, cut short to fit. Gives the width that it took."""
    if not text or rect.width() <= 0:
        return 0
    metrics, text = QFontMetrics(font), for_screen(text)
    width = metrics.horizontalAdvance(text)
    if width > rect.width():
        text, width = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width()), rect.width()
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(rect, align | Qt.TextFlag.TextSingleLine, text)
    return width


def width_of(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(for_screen(text))


def box(
    painter: QPainter,
    rect: QRect,
    fill: QColor | None,
    edge: QColor | None = None,
    radius: float = 6,
    thick: int = 1,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, thick))
    inset = 0 if edge is None else thick / 2
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def side_cap(painter: QPainter, rect: QRect, letter: str, side: str) -> None:
    """The party's letters are in discs and the others' in squares, so colour is not the only sign of side."""
    colours = theme.colours()
    ink = {PARTY: colours.party, FOES: colours.foe}.get(side, colours.good)
    if side == PARTY:
        box(painter, rect, ink, None, rect.height() / 2)
        ink = colours.window
    else:
        box(painter, rect, colours.card, ink, 3)
    font = QFont(theme.font(1.0, True))
    font.setPixelSize(max(1, round(rect.height() * (0.66 if len(letter) < 3 else 0.5))))
    write(painter, rect, letter, font, ink, CENTRE)


def key_words(key: str) -> str:
    """A key of play has little room. A command's is spelt out, as its menu has it."""
    words = native_key(key)
    return words.replace("Shift+", "⇧") if words.startswith("Shift+") else words


def key_cap_width(key: str) -> int:
    return max(theme.px(18), width_of(key_words(key), theme.font(0.85)) + theme.px(8)) if key else 0


def key_cap(painter: QPainter, left: int, middle: int, key: str) -> int:
    """Gives its width."""
    if not key:
        return 0
    colours, height = theme.colours(), theme.px(18)
    rect = QRect(left, middle - height // 2, key_cap_width(key), height)
    box(painter, rect, colours.field, colours.line, 4)
    write(painter, rect, key_words(key), theme.font(0.85), colours.muted, CENTRE)
    return rect.width()


class OneLine(QLabel):
    """Plain text that shrinks a little and is then cut short, rather than widen the window."""

    def __init__(
        self, scale: float = 1.0, ink: str = "text", *, bold: bool = False, align: Qt.AlignmentFlag = LEFT
    ):
        super().__init__()
        self._scale, self._bold, self._align, self.ink = scale, bold, align, ink
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def say(self, text: str, ink: str | None = None) -> None:
        if text != self.text() or ink not in (None, self.ink):
            self.ink = ink or self.ink
            self.setText(text)
            self.setToolTip(tip(text))
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.font(self._scale, self._bold))
        return QSize(metrics.horizontalAdvance(for_screen(self.text())) + 2, metrics.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = getattr(theme.colours(), self.ink)
            font = theme.font(self._scale, self._bold)
            smallest = max(theme.px(10), round(font.pixelSize() * 0.8))
            while font.pixelSize() > smallest and width_of(self.text(), font) > self.width():
                font.setPixelSize(font.pixelSize() - 1)
            write(painter, self.rect(), self.text(), font, ink, self._align)
