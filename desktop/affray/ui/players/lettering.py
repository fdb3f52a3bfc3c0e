"""Words and panels on the players' display, at sizes that follow the window's."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from affray.engine.present.players import Seen
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, LEFT
from affray.ui.kit.text import for_screen


def state_of(seen: Seen) -> str:
    return " · ".join(filter(None, (seen.health, *seen.conditions)))


def ink_of(seen: Seen) -> QColor:
    return theme.colours().party if seen.in_party else theme.colours().foe


def font_of(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(bold=bold)
    font.setPixelSize(max(1, ceil(size)))
    return font


def panel(painter: QPainter, box: QRectF, colour: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, which shrinks a little before it is cut short."""
    text = for_screen(text)
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > box.width():
        font = QFont(font)
        font.setPixelSize(max(1, int(font.pixelSize() * max(0.65, box.width() / width))))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, align | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, text)


def write_wrapped(painter: QPainter, box: QRectF, text: str, size: float) -> None:
    flags = CENTRE | Qt.TextFlag.TextWordWrap
    for shrink in (1, 0.85, 0.7, 0.55, 0.4):
        painter.setFont(font_of(size * shrink))
        needed = QFontMetricsF(painter.font()).boundingRect(box, flags, text)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
    painter.setPen(theme.colours().text)
    painter.drawText(box, flags, for_screen(text))
