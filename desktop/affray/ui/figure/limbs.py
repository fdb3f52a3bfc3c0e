"""Paints the parts of a drawing: limbs in their armour, and what the hands hold."""

from functools import cache, lru_cache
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
    QPen,
    QTransform,
)

from affray.ui.figure.drawing import LINES, Part
from affray.ui.kit.theme import mix, named

PRINT = "print"

_WHITE, _BLACK, _STRUCK = QColor("white"), QColor("black"), QColor("#d63a2f")
_BARE = {"dark": "#646876", "light": "#d8d0c0"}
_MATERIALS = {"leather": "#96683c", "mail": "#8496b0", "plate": "#bcc6d4"}
_FIXED = {"steel": "#c9d1dc", "wood": "#94693f", "brass": "#d2a548", "paint": "#35608f", "tooth": "#f3efe4"}
# Room around a part for its outline and glow, in the drawing's units.
_MARGIN = 10
_RING = 6


class Look(NamedTuple):
    """All that decides how one part is painted."""

    # "dark", "light" or PRINT.
    theme: str
    material: str = "none"
    lit: bool = False
    chosen: bool = False
    # For gear: "damaged" or "broken".
    state: str = ""


def draw(painter: QPainter, part: Part, look: Look, place: QTransform) -> None:
    """Paint a part where `place` maps it. On a screen this copies a picture made once."""
    whole = place * painter.deviceTransform()
    painter.save()
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        picture, corner = _picture(part, look, (whole.m11(), whole.m12(), whole.m21(), whole.m22()))
        pixels = QTransform.fromTranslate(round(whole.dx()), round(whole.dy()))
        painter.setTransform(pixels * painter.deviceTransform().inverted()[0], True)
        painter.drawImage(corner, picture)
    else:
        painter.setTransform(place, True)
        _paint(painter, part, look)
    painter.restore()


@cache
def bounds(part: Part, material: str = "none") -> QRectF:
    box = QRectF()
    for stroke in part.wearing(material):
        box = box.united(stroke.path.boundingRect())
    return box


def pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


@lru_cache(maxsize=160)
def _picture(part: Part, look: Look, matrix: tuple[float, float, float, float]) -> tuple[QImage, QPointF]:
    turn = QTransform(*matrix, 0, 0)
    box = turn.mapRect(bounds(part, look.material).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    corner = QPointF(floor(box.left()), floor(box.top()))
    image = QImage(ceil(box.width()) + 1, ceil(box.height()) + 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-corner)
        painter.setTransform(turn, True)
        _paint(painter, part, look)
    return image, corner


def _paint(painter: QPainter, part: Part, look: Look) -> None:
    printed = look.theme == PRINT
    fills = _fills(look)
    ink = _BLACK if printed else mix(fills["main"], _BLACK, 0.68)
    if look.state == "broken":
        painter.setClipPath(_without_crack(part), Qt.ClipOperation.IntersectClip)
    if not printed:
        _halo(painter, part, look)
    dashes = pen(_BLACK if printed else mix(fills["main"], _WHITE, 0.5), 1)
    dashes.setDashPattern([2.5, 3])
    pens = {
        "line": pen(ink, 1.1),
        "cord": pen(QColor("#8f8a80"), 1.2),
        "stitch": dashes,
        "gleam": pen(QColor(255, 255, 255, 170), 2.4),
        "crack": pen(_BLACK if printed else _STRUCK.lighter(125), 3) if look.state == "damaged" else None,
    }
    for stroke in part.wearing(look.material):
        path = stroke.path
        if stroke.paint in LINES:
            if line := pens[stroke.paint]:
                painter.strokePath(path, line)
        elif stroke.paint == "ink":
            painter.fillPath(path, mix(ink, _BLACK, 0.4))
        else:
            colour = fills[stroke.paint]
            painter.fillPath(path, colour if printed else _rounded(colour, path.boundingRect()))
            if stroke.paint == "main" and look.material == "mail":
                painter.fillPath(path, _rings(max(4, round(_RING * painter.deviceTransform().m22()))))
            painter.strokePath(path, pen(ink, 1.6 if printed else 1.2))


def _fills(look: Look) -> dict[str, QColor]:
    if look.theme == PRINT:
        return dict.fromkeys(("main", "piece", "bare", *_FIXED), _WHITE) | {"dark": QColor("#c8c8c8")}
    bare = QColor(_BARE[look.theme])
    main = QColor(_MATERIALS.get(look.material, bare))
    if look.lit:
        main, bare = mix(main, _STRUCK, 0.8), mix(bare, _STRUCK, 0.8)
    # Under leather or plate, what shows between the pieces is in shadow.
    under = mix(main, _BLACK, 0.25) if look.material in ("leather", "plate") else main
    shades = {"main": under, "piece": main, "bare": bare, "dark": mix(main, _BLACK, 0.42)}
    return shades | {name: QColor(colour) for name, colour in _FIXED.items()}


def _halo(painter: QPainter, part: Part, look: Look) -> None:
    colours = named(look.theme)
    pens = []
    if look.lit:
        pens += [pen(QColor(235, 80, 65, 60), 15), pen(colours.danger, 5)]
    if look.chosen:
        pens += [pen(colours.accent, 8), pen(colours.pane, 3)]
    for outline in pens:
        for shape in part.shapes(look.material):
            painter.strokePath(shape, outline)


def _rounded(colour: QColor, box: QRectF) -> QBrush:
    """Lit from the upper left."""
    across = box.height() > box.width() * 0.6
    shade = QLinearGradient(box.topLeft(), box.topRight() if across else box.bottomLeft())
    shade.setColorAt(0, mix(colour, _BLACK, 0.06))
    shade.setColorAt(0.3, mix(colour, _WHITE, 0.13))
    shade.setColorAt(1, mix(colour, _BLACK, 0.24))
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


def _without_crack(part: Part) -> QPainterPath:
    whole = QPainterPath()
    whole.addRect(bounds(part).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    gap = QPainterPathStroker(pen(_BLACK, 10))
    for stroke in part.strokes:
        if stroke.paint == "crack":
            whole = whole.subtracted(gap.createStroke(stroke.path))
    return whole
