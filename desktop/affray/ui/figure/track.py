"""A health track: a row of boxes, each with its mark and its penalty."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from affray.engine.present.views import Box
from affray.ui.figure.cards import fonts
from affray.ui.figure.palette import pen
from affray.ui.kit.theme import Colours

# Each mark's strokes, across a box that runs from -1 to 1.
_SLASH, _BACKSLASH = (-1, 1, 1, -1), (-1, -1, 1, 1)
_MARKS: dict[str, list[tuple[float, ...]]] = {
    "/": [_SLASH],
    "X": [_SLASH, _BACKSLASH],
    "*": [_SLASH, _BACKSLASH, (0, -1.3, 0, 1.3), (-1.3, 0, 1.3, 0)],
}


def track_in_words(boxes: Sequence[Box]) -> str:
    marked = [box for box in boxes if box.mark]
    count = f"{len(marked)} of {len(boxes)} boxes marked"
    return f"{marked[-1].label}, {count}" if marked and marked[-1].label else count


def squares(area: QRectF, count: int, size: int) -> list[QRectF]:
    step = min(area.width() / count, size * 3.2)
    side = min(step * 0.84, size * 1.7)
    left, top = area.center().x() - step * count / 2, area.bottom() - size * 1.2 - side
    return [QRectF(left + step * (index + 0.5) - side / 2, top, side, side) for index in range(count)]


def paint_track(painter: QPainter, area: QRectF, boxes: Sequence[Box], size: int, colours: Colours) -> None:
    centred = Qt.AlignmentFlag.AlignCenter
    step = min(area.width() / len(boxes), size * 3.2)
    places = squares(area, len(boxes), size)
    side, top = places[0].width(), places[0].top()
    _, body, small = fonts(size)
    if top - area.top() >= size * 1.2:
        painter.setFont(body)
        painter.setPen(colours.muted)
        painter.drawText(
            QRectF(area.left(), area.top(), area.width(), size * 1.3), centred, track_in_words(boxes)
        )
    painter.setFont(small)
    metrics = QFontMetricsF(small)
    for box, square in zip(boxes, places, strict=True):
        painter.setPen(pen(colours.danger if box.mark else colours.faint, max(1, size / 12)))
        painter.setBrush(colours.field)
        painter.drawRoundedRect(square, side / 7, side / 7)
        painter.setPen(pen(colours.warning if box.mark == "/" else colours.danger, side / 10))
        for ends in _MARKS.get(box.mark, ()):
            x1, y1, x2, y2 = (end * side * 0.25 for end in ends)
            painter.drawLine(QLineF(x1, y1, x2, y2).translated(square.center()))
        if metrics.horizontalAdvance(box.penalty) <= step:
            painter.setPen(colours.text if box.mark else colours.muted)
            painter.drawText(
                QRectF(square.center().x() - step / 2, square.bottom(), step, size * 1.2),
                centred,
                box.penalty,
            )
