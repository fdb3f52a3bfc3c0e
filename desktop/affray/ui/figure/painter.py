"""Paints a scene, on a screen or on paper."""

import re

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from affray.engine.present.views import Held
from affray.ui.figure import limbs
from affray.ui.figure.cards import fonts, paint_card
from affray.ui.figure.drawing import drawing
from affray.ui.figure.layout import Layout, lay_out
from affray.ui.figure.limbs import PRINT, Look, pen
from affray.ui.figure.scene import Scene
from affray.ui.figure.track import paint_track
from affray.ui.kit import theme
from affray.ui.kit.theme import Colours

_BLACK, _WHITE = QColor("black"), QColor("white")
_PAPER = Colours(*[_BLACK] * len(Colours._fields))._replace(field=_WHITE, card=_WHITE)


def paint_figure(painter: QPainter, rect: QRect | QRectF, scene: Scene, *, printed: bool = False) -> None:
    """On paper, or where there is no room for cards, each limb bears its armour's number instead."""
    paint_laid_out(painter, lay_out(QRectF(rect), scene, with_cards=not printed), scene, printed=printed)


def paint_laid_out(painter: QPainter, layout: Layout, scene: Scene, *, printed: bool = False) -> None:
    colours = _PAPER if printed else theme.colours()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if not printed:
        _paint_ground(painter, layout, scene)
    _paint_body(painter, layout, scene, PRINT if printed else "dark" if colours.dark else "light")
    _paint_harm(painter, layout, scene, colours)
    if layout.cards:
        _paint_cards(painter, layout, scene)
    else:
        _paint_numbers(painter, layout, scene, colours)
    if scene.boxes:
        paint_track(painter, layout.track, scene.boxes, layout.size, colours)
    painter.restore()


def pin_of(layout: Layout, scene: Scene, zone: str) -> QPointF:
    return layout.place.map(drawing(scene.figure).parts[zone].points["pin"])


def _paint_ground(painter: QPainter, layout: Layout, scene: Scene) -> None:
    box = drawing(scene.figure).box
    shadow = QRectF(box.left() + box.width() * 0.1, box.bottom() - 30, box.width() * 0.8, 24)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 70 if theme.colours().dark else 22))
    painter.drawEllipse(layout.place.mapRect(shadow))


def _paint_body(painter: QPainter, layout: Layout, scene: Scene, shade: str) -> None:
    parts = drawing(scene.figure).parts
    materials = {zone.id: zone.material for zone in scene.sheet.zones}
    gear = [held for held in scene.sheet.held if "grip" in parts[held.zone].points]
    # The fingers close over a hilt, but a bow would be lost behind the arm.
    in_front = [held for held in gear if held.shape in ("shield", "bow") or held.state == "dropped"]
    for held in gear:
        if held not in in_front:
            _paint_held(painter, layout, scene, held, shade)
    for zone, part in parts.items():
        look = Look(shade, materials.get(zone, "none"), zone == scene.lit, zone == scene.chosen)
        limbs.draw(painter, part, look, layout.place)
    for held in in_front:
        _paint_held(painter, layout, scene, held, shade)


def _paint_held(painter: QPainter, layout: Layout, scene: Scene, held: Held, shade: str) -> None:
    figure, part = drawing(scene.figure), drawing("held").parts[held.shape]
    grip = figure.parts[held.zone].points["grip"]
    outward = 1 if grip.x() > figure.box.center().x() else -1
    place = QTransform()
    if held.state == "dropped":
        box = limbs.bounds(part)
        scale = min(0.8, 125 / box.height())
        place.translate(grip.x() - outward * 32, figure.box.bottom() - 13)
        place.scale(outward * scale, 0.38 if held.shape == "shield" else 0.7).rotate(-86)
        place.translate(-box.center().x(), -box.center().y())
    else:
        place.translate(grip.x(), grip.y()).scale(outward, 1)
    limbs.draw(painter, part, Look(shade, state=held.state), place * layout.place)


def _paint_harm(painter: QPainter, layout: Layout, scene: Scene, colours: Colours) -> None:
    """One to three cuts on a limb that has taken damage, and a diamond on one that bears an effect."""
    unit = layout.place.m11()
    edge, cut = (_WHITE, _BLACK) if colours is _PAPER else (QColor("#3a0d0a"), QColor("#ff7a6b"))
    pinned = {effect.zone for effect in scene.effects}
    for zone in drawing(scene.figure).parts:
        damage = scene.marks.get(zone, 0)
        if not damage and zone not in pinned:
            continue
        centre = pin_of(layout, scene, zone)
        cuts = [
            QLineF(-7 * unit, 4 * unit, 7 * unit, -4 * unit).translated(
                centre + QPointF(0, (11 + 6 * n) * unit)
            )
            for n in range(min(3, (damage + 2) // 3))
        ]
        for outline in (pen(edge, 4.2 * unit), pen(cut, 2 * unit)):
            painter.setPen(outline)
            painter.drawLines(cuts)
        if zone in pinned:
            reach = 8 * unit
            painter.setPen(pen(colours.field, 1.5 * unit))
            painter.setBrush(colours.warning)
            painter.drawPolygon(
                [centre + QPointF(x, y) * reach for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]
            )


def _paint_cards(painter: QPainter, layout: Layout, scene: Scene) -> None:
    colours = theme.colours()
    for zone, card in layout.cards.items():
        ink = colours.danger if zone == scene.lit else colours.accent if zone == scene.chosen else None
        pin = pin_of(layout, scene, zone)
        painter.setPen(pen(ink or theme.mix(colours.line, colours.muted, 0.35), 1))
        painter.drawLine(card.anchor, pin)
        painter.setPen(pen(QColor(0, 0, 0, 170), 1))
        painter.setBrush(_WHITE)
        painter.drawEllipse(pin, 2.8, 2.8)
        paint_card(painter, card.box, card.rows, layout.size, pen(ink, 2) if ink else Qt.PenStyle.NoPen)


def _paint_numbers(painter: QPainter, layout: Layout, scene: Scene, colours: Colours) -> None:
    radius = layout.size * 0.72
    painter.setFont(fonts(layout.size)[0])
    painter.setBrush(colours.card)
    for zone in scene.sheet.zones:
        if number := re.search(r"\d+", zone.armour):
            disc = QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(pin_of(layout, scene, zone.id))
            painter.setPen(pen(colours.muted, layout.size / 14))
            painter.drawEllipse(disc)
            painter.setPen(colours.text)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, number[0])
