"""Draws a strip, at whatever size its layout has."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from affray.engine.present.strip import StripToken
from affray.engine.state.line import FRAY
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, box, side_cap, width_of, write
from affray.ui.panes.strip.layout import StripLayout


class Reach(NamedTuple):
    """Where the acting fighter stands, and the yards of each way of moving, the shortest first."""

    at: int
    paces: Mapping[str, int]


def paint_strip(
    painter: QPainter,
    layout: StripLayout,
    reach: Reach | None = None,
    rings: Mapping[int, QColor] = MappingProxyType({}),
) -> None:
    """`rings` pick out fighters by id: who acts, the target, the selected."""
    colours, rect = theme.colours(), layout.rect
    painter.fillRect(QRect(rect.left(), layout.axis, rect.width(), 1), colours.line)
    spots = dict.fromkeys([*(token.at for each in layout.knots for token in each.knot.tokens), FRAY])
    taken: list[QRect] = []
    for yards in spots:
        _label(painter, layout, yards, str(yards), colours.text, taken)
    if reach:
        _reach(painter, layout, reach, taken)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for knot, frame, tokens in layout.knots:
        painter.setPen(QPen(colours.muted, 1))
        foot = QPoint(frame.center().x(), frame.bottom() - 1)
        for yards in {token.at for token in knot.tokens}:
            painter.drawLine(foot, QPoint(layout.x_of(yards), layout.axis + 1))
        if knot.melee:
            box(painter, frame, theme.mix(colours.pane, colours.danger, 0.22), colours.text, 5)
        for token, place in tokens:
            paint_token(painter, place, token, rings.get(token.fighter))


def paint_token(painter: QPainter, rect: QRect, token: StripToken, ring: QColor | None) -> None:
    colours, thick = theme.colours(), max(2, rect.width() // 8)
    painter.setOpacity(0.55 if token.unseen else 1)
    if ring is not None:
        box(painter, rect.adjusted(-thick, -thick, thick, thick), ring, None, 2 * thick)
    side_cap(painter, rect, token.mark, token.side)
    if token.mounted:
        painter.fillRect(QRect(rect.left(), rect.bottom() - thick + 1, rect.width(), thick), colours.text)
    if token.covered:
        # A wall, drawn up its two sides.
        for left in (rect.left() - 1, rect.right() - thick + 2):
            painter.fillRect(QRect(left, rect.center().y(), thick, rect.height() // 2 + 1), colours.good)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.text)
    for level in range(token.height):
        tip = QPoint(rect.right(), rect.top() + (2 * level - 1) * thick)
        painter.drawPolygon([tip, tip + QPoint(-thick - 1, 2 * thick), tip + QPoint(thick + 1, 2 * thick)])
    painter.setOpacity(1)


def _reach(painter: QPainter, layout: StripLayout, reach: Reach, taken: list[QRect]) -> None:
    """Bands along the axis, the shortest pace the thickest."""
    colours = theme.colours()
    for n, (pace, yards) in reversed(list(enumerate(reach.paces.items()))):
        left, right = (layout.x_of(reach.at + sign * yards) for sign in (-1, 1))
        thick = max(1, layout.pad * (len(reach.paces) - n) - 1)
        band = QRect(left, layout.axis - thick // 2, right - left, thick)
        painter.fillRect(band & layout.rect, theme.mix(colours.pane, colours.accent, 1 - 0.22 * n))
        for end in (reach.at + yards, reach.at - yards):
            if layout.low < end < layout.high:
                _label(painter, layout, end, pace, colours.accent, taken)


def _label(
    painter: QPainter, layout: StripLayout, yards: int, words: str, ink: QColor, taken: list[QRect]
) -> None:
    """Under the axis, unless an earlier label is in the way."""
    font = QFont(theme.font())
    font.setPixelSize(max(theme.px(10), round(layout.side * 0.6)))
    width, top = width_of(words, font) + 4, layout.axis + 2 * layout.pad
    rect = QRect(layout.x_of(yards) - width // 2, top, width, layout.rect.bottom() - top + 1)
    rect.moveLeft(max(layout.rect.left(), min(rect.left(), layout.rect.right() - width)))
    if not any(rect.intersects(other) for other in taken):
        taken.append(rect)
        write(painter, rect, words, font, ink, CENTRE)
