"""What is painted over and under a figure: its state, its injuries, and how a blow ended."""

from collections.abc import Mapping
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient, QTransform

from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import looks
from affray.ui.figure import limbs
from affray.ui.figure.drawing import drawing
from affray.ui.figure.limbs import PRINT, Lighting
from affray.ui.figure.palette import pen
from affray.ui.figure.pieces import Figure, Piece

_OVER_THE_HEAD = ("stunned", "helpless", "prone")
_WARD = QColor("#4db8f0")


def extent(figure: Figure, likeness: Likeness) -> QRectF:
    """The figure's box, with room for its signs."""
    box = figure.box.adjusted(-10, -12, 10, 14)
    if likeness.pose in _OVER_THE_HEAD:
        box = box.united(QRectF(-75, -55, 150, 80).translated(_above_head(figure)))
    return box.adjusted(-14, -14, 14, 0) if likeness.warded else box


def paint_under(painter: QPainter, figure: Figure, likeness: Likeness, place: QTransform, theme: str) -> None:
    if theme == PRINT:
        return
    box = figure.box
    shadow = QRectF(box.left() + box.width() * 0.08, -13, box.width() * 0.84, 24)
    if likeness.pose == "standing" and "seat" in figure.places and not (likeness.mount or likeness.rider):
        # Under the feet, however far a bow or a spear is held out.
        shadow.moveCenter(QPointF(figure.places["seat"].x(), shadow.center().y()))
    if likeness.pose in ("prone", "helpless"):
        # All of one who lies down is on the ground, the limbs that reach towards the viewer too.
        shadow = QRectF(box.left(), -40, box.width(), max(0, box.bottom()) + 52)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 80 if theme == "dark" else 28))
    painter.drawEllipse(place.mapRect(shadow))
    if likeness.pose == "dead":
        paint_sign(painter, "pool", QPointF(box.center().x(), 0), place, theme)
    if likeness.warded:
        _paint_ward(painter, place.mapRect(extent(figure, likeness)))
    if likeness.burning:
        paint_sign(painter, "blaze", figure.pin("body"), place, theme)


def paint_over(
    painter: QPainter,
    figure: Figure,
    likeness: Likeness,
    marks: Mapping[str, int],
    place: QTransform,
    theme: str,
) -> None:
    zones = dict(likeness.zones)
    signs = [(f"cuts {min(3, (damage + 2) // 3)}", zone) for zone, damage in marks.items() if damage]
    signs += sorted((kind, zone) for zone, kind in likeness.injuries if kind in ("bleeding", "dented"))
    if likeness.burning:
        signs += [("flames", zone) for zone in zones if zone != "head"]
    for name, zone in signs:
        if zone in zones:
            paint_sign(painter, name, figure.pin(zone), place, theme)
    if likeness.pose in _OVER_THE_HEAD:
        paint_sign(painter, likeness.pose, _above_head(figure), place, theme)


def paint_sign(painter: QPainter, name: str, at: QPointF, place: QTransform, theme: str) -> None:
    """One of the parts of `signs.svg`, upright whichever way the figure faces."""
    centre, scale = place.map(at), abs(place.m22())
    limbs.draw(painter, sign(name), Lighting(theme), QTransform(scale, 0, 0, scale, centre.x(), centre.y()))


@cache
def sign(name: str) -> Piece:
    return Piece("gear", looks()["human"], drawing("signs").parts[name].shapes())


def _above_head(figure: Figure) -> QPointF:
    return figure.places["face"] - QPointF(0, figure.face_radius * 1.05)


def _paint_ward(painter: QPainter, box: QRectF) -> None:
    shell = QRadialGradient(0.5, 0.5, 0.72)
    shell.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    shell.setColorAt(0.35, QColor(77, 184, 240, 10))
    shell.setColorAt(1, QColor(77, 184, 240, 150))
    corner, thick = min(box.width(), box.height()) * 0.42, max(1.5, box.height() / 170)
    painter.setBrush(shell)
    painter.setPen(pen(_WARD, thick))
    painter.drawRoundedRect(box.adjusted(thick, thick, -thick, -thick), corner, corner)
    runes = pen(_WARD, thick * 1.6)
    runes.setDashPattern([0.1, 3, 3, 3])
    painter.setPen(runes)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    inset = thick * 4
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), corner - inset, corner - inset)
