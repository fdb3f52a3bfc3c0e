"""Paints the pieces of a figure: limbs in their armour, and what the hands hold."""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QTransform,
)

from affray.ui.figure.palette import BLACK, FLAT, LINES, STRUCK, WHITE, fills, pen
from affray.ui.figure.pieces import Piece
from affray.ui.kit.theme import mix, named

PRINT = "print"

# Room around a piece for its outline and glow, in the drawing's units.
_MARGIN = 10
_RING = 6
_ASHEN = QColor("#8b8d94")


class Lighting(NamedTuple):
    # "dark", "light" or PRINT.
    theme: str
    lit: bool = False
    chosen: bool = False


def draw(painter: QPainter, piece: Piece, lighting: Lighting, place: QTransform) -> None:
    """Paint a piece where `place` maps it. On a screen this copies a picture made once."""
    whole = place * painter.deviceTransform()
    painter.save()
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        picture, corner = _picture(piece, lighting, (whole.m11(), whole.m12(), whole.m21(), whole.m22()))
        pixels = QTransform.fromTranslate(round(whole.dx()), round(whole.dy()))
        painter.setTransform(pixels * painter.deviceTransform().inverted()[0], True)
        painter.drawImage(corner, picture)
    else:
        painter.setTransform(place, True)
        paint_piece(painter, piece, lighting)
    painter.restore()


@lru_cache(maxsize=240)
def _picture(
    piece: Piece, lighting: Lighting, matrix: tuple[float, float, float, float]
) -> tuple[QImage, QPointF]:
    turn = QTransform(*matrix, 0, 0)
    box = turn.mapRect(piece.box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    corner = QPointF(floor(box.left()), floor(box.top()))
    image = QImage(ceil(box.width()) + 1, ceil(box.height()) + 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-corner)
        painter.setTransform(turn, True)
        paint_piece(painter, piece, lighting)
    return image, corner


def paint_piece(painter: QPainter, piece: Piece, lighting: Lighting) -> None:
    printed = lighting.theme == PRINT
    colours = fills(piece.look, piece.material)
    if piece.state == "broken":
        painter.setClipPath(_without_crack(piece), Qt.ClipOperation.IntersectClip)
    if not printed:
        _halo(painter, piece, lighting)
    ink = BLACK if printed else QColor("#221b1c")
    for paint, path in piece.shapes:
        if paint in LINES:
            colour, width = LINES[paint]
            line = pen(QColor(colour) if colour and not printed else ink, width)
            if paint == "stitch":
                line.setDashPattern([2.5, 3])
            if (paint != "crack" or piece.state == "damaged") and not (printed and paint == "gleam"):
                painter.strokePath(path, line)
            continue
        fill = _tinted(colours[paint], piece, lighting)
        if paint in FLAT:
            painter.fillPath(path, fill)
            continue
        if paint == "flank" and not (printed or lighting.lit or lighting.chosen):
            _paint_flank(painter, path, fill)
            continue
        painter.fillPath(path, fill if printed else _rounded(fill, path.boundingRect()))
        if paint == "main" and piece.material == "mail":
            scale = abs(painter.deviceTransform().determinant()) ** 0.5
            painter.fillPath(path, _rings(max(4, round(_RING * scale))))
        painter.strokePath(path, pen(ink if printed else mix(fill, BLACK, 0.74), 1.8 if printed else 1.4))
    if piece.state == "useless":
        for _, path in piece.solids:
            painter.fillPath(path, QBrush(ink, Qt.BrushStyle.BDiagPattern))


def _paint_flank(painter: QPainter, path: QPainterPath, fill: QColor) -> None:
    """A beast's near leg, whose top melts into the body."""
    box = path.boundingRect()

    def fading(colour: QColor, solid_from: float, foot: QColor) -> QBrush:
        along = QLinearGradient(box.topLeft(), box.bottomLeft())
        along.setColorAt(0.06, QColor(colour.red(), colour.green(), colour.blue(), 0))
        along.setColorAt(solid_from, colour)
        along.setColorAt(1, foot)
        return QBrush(along)

    ink = mix(fill, BLACK, 0.74)
    painter.fillPath(path, fading(fill, 0.26, mix(fill, BLACK, 0.16)))
    outline = pen(ink, 1.4)
    outline.setBrush(fading(ink, 0.42, ink))
    painter.strokePath(path, outline)


def _tinted(colour: QColor, piece: Piece, lighting: Lighting) -> QColor:
    grey = QColor(colour.lightness(), colour.lightness(), colour.lightness())
    if lighting.theme == PRINT:
        tinted = grey if colour.lightness() < 40 else mix(grey, WHITE, 0.7)
    elif colour.lightness() < 40:
        return colour
    elif lighting.lit:
        tinted = mix(colour, STRUCK, 0.62)
    elif piece.state in ("dead", "useless"):
        tinted = mix(mix(colour, grey, 0.7), _ASHEN, 0.25)
    elif piece.state == "far":
        tinted = mix(colour, BLACK, 0.24)
    else:
        return colour
    tinted.setAlpha(colour.alpha())
    return tinted


def _halo(painter: QPainter, piece: Piece, lighting: Lighting) -> None:
    colours = named(lighting.theme)
    pens = []
    if lighting.lit:
        pens += [pen(QColor(235, 80, 65, 60), 15), pen(colours.danger, 5)]
    if lighting.chosen:
        pens += [pen(colours.accent, 10), pen(colours.pane, 4)]
    for outline in pens:
        for _, path in piece.solids:
            painter.strokePath(path, outline)


def _rounded(colour: QColor, box: QRectF) -> QBrush:
    """Lit from the upper left."""
    across = box.height() > box.width() * 0.7
    shade = QLinearGradient(box.topLeft(), box.topRight() if across else box.bottomLeft())
    shade.setColorAt(0, mix(colour, BLACK, 0.04))
    shade.setColorAt(0.3, mix(colour, WHITE, 0.13))
    shade.setColorAt(1, mix(colour, BLACK, 0.24))
    return QBrush(shade)


@lru_cache(maxsize=8)
def _rings(side: int) -> QBrush:
    """Mail, as a tile that is a whole number of the device's pixels wide."""
    tile = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side, side)
        painter.setPen(pen(QColor(0, 0, 0, 125), 0.14))
        for x, y in ((0, -0.5), (-0.5, 0), (0.5, 0)):
            painter.drawArc(QRectF(x, y - 0.04, 1, 0.95), 180 * 16, 180 * 16)
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(_RING / side, _RING / side))
    return brush


def _without_crack(piece: Piece) -> QPainterPath:
    whole = QPainterPath()
    whole.addRect(piece.box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    gap = QPainterPathStroker(pen(BLACK, 10))
    for paint, path in piece.shapes:
        if paint == "crack":
            whole = whole.subtracted(gap.createStroke(path))
    return whole
