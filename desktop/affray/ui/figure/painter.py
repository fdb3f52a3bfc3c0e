"""Paints a scene on any painter: a widget, a picture or a page."""

import re

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from affray.ui.figure import limbs, signs
from affray.ui.figure.assembly import figure_of
from affray.ui.figure.cards import fonts, paint_card
from affray.ui.figure.layout import Layout, lay_out
from affray.ui.figure.limbs import PRINT, Lighting
from affray.ui.figure.palette import BLACK, WHITE, pen
from affray.ui.figure.scene import Scene
from affray.ui.figure.track import paint_track
from affray.ui.kit import theme
from affray.ui.kit.theme import Colours

_PAPER = Colours(*[BLACK] * len(Colours._fields))._replace(field=WHITE, card=WHITE)


def paint_figure(painter: QPainter, rect: QRect | QRectF, scene: Scene, *, printed: bool = False) -> None:
    """On paper, or where there is no room for cards, each limb bears its armour's number instead."""
    paint_laid_out(painter, lay_out(QRectF(rect), scene, with_cards=not printed), scene, printed=printed)


def paint_laid_out(painter: QPainter, layout: Layout, scene: Scene, *, printed: bool = False) -> None:
    colours = _PAPER if printed else theme.colours()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_body(painter, scene, layout.place, printed=printed)
    if layout.roomy:
        _paint_cards(painter, layout, scene)
    else:
        _paint_numbers(painter, layout, scene, colours)
    paint_outcome(painter, scene, layout.place)
    if scene.boxes:
        paint_track(painter, layout.track, scene.boxes, layout.size, colours)
    painter.restore()


def paint_body(painter: QPainter, scene: Scene, place: QTransform, *, printed: bool = False) -> None:
    """The figure alone, with its signs, where `place` maps the drawing's units."""
    shade = PRINT if printed else _shade()
    figure = figure_of(scene.likeness)
    signs.paint_under(painter, figure, scene.likeness, place, shade)
    for piece in figure.pieces:
        lit = piece.zone is not None and piece.zone == scene.lit
        chosen = piece.zone is not None and piece.zone == scene.chosen
        limbs.draw(painter, piece, Lighting(shade, lit, chosen), place)
    signs.paint_over(painter, figure, scene.likeness, scene.marks, place, shade)


def paint_outcome(painter: QPainter, scene: Scene, place: QTransform) -> None:
    """Each way for a blow to end has a sign of its own, so none is told by colour alone."""
    if not scene.outcome:
        return
    figure = figure_of(scene.likeness)
    point = figure.pin(scene.lit or "body")
    if scene.outcome in ("missed", "parried"):
        point = QPointF(max(figure.box.left() + 36, point.x() - 100), point.y() - 40)
    elif scene.lit == "head":
        # Beside the face, which stays in view.
        point = point + QPointF(-0.7, -0.1) * figure.face_radius
    signs.paint_sign(painter, scene.outcome, point, place, _shade())


def _shade() -> str:
    return "dark" if theme.colours().dark else "light"


def _paint_cards(painter: QPainter, layout: Layout, scene: Scene) -> None:
    colours = theme.colours()
    for zone, card in layout.cards.items():
        ink = colours.danger if zone == scene.lit else colours.accent if zone == scene.chosen else None
        pin = layout.pin(zone)
        painter.setPen(pen(ink or theme.mix(colours.line, colours.muted, 0.35), 1))
        painter.drawLine(card.anchor, pin)
        painter.setPen(pen(QColor(0, 0, 0, 170), 1))
        painter.setBrush(WHITE)
        painter.drawEllipse(pin, 2.8, 2.8)
        paint_card(painter, card.box, card.rows, layout.size, pen(ink, 2) if ink else Qt.PenStyle.NoPen)


def _paint_numbers(painter: QPainter, layout: Layout, scene: Scene, colours: Colours) -> None:
    radius = layout.size * 0.72
    painter.setFont(fonts(layout.size)[0])
    painter.setBrush(colours.card)
    for zone in scene.sheet.zones:
        if number := re.search(r"\d+", zone.armour):
            disc = QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(layout.pin(zone.id))
            painter.setPen(pen(colours.muted, layout.size / 14))
            painter.drawEllipse(disc)
            painter.setPen(colours.text)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, number[0])
