"""Paints the players' display. Every size follows the window's, so that it reads from across a room."""

from math import ceil, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from affray.engine.present.players import PlayersView, Portrait, Seen, SeenBlow
from affray.ui.figure.drawing import drawing
from affray.ui.figure.layout import lay_out
from affray.ui.figure.limbs import pen
from affray.ui.figure.painter import paint_laid_out, pin_of
from affray.ui.figure.scene import Scene
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, LEFT, RIGHT

_MOST_ROWS = 16
_WAITING = "The fight has not begun"


def in_words(view: PlayersView) -> str:
    """The display for a screen reader."""
    lines = [f"Round {view.round}" if view.round else _WAITING]
    lines += [", ".join(filter(None, (seen.name, _turn(seen), _state(seen)))) for seen in view.order]
    return "\n".join([*lines, view.blow.sentence] if view.blow else lines)


def paint_board(painter: QPainter, rect: QRectF, view: PlayersView, progress: float) -> None:
    """`progress` runs from 0 to 1 as the last blow lands."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    unit = min(rect.height() / 100, rect.width() / 160)
    area = rect.adjusted(2 * unit, 2 * unit, -2 * unit, -2 * unit)
    order = QRectF(area.topLeft(), QPointF(area.left() + area.width() * 0.33, area.bottom()))
    stage = area.adjusted(order.width() + 2 * unit, 0, 0, 0)
    for pane in (order, stage):
        _panel(painter, pane, theme.colours().pane, 1.5 * unit)
    _paint_order(painter, order.adjusted(2 * unit, unit, -2 * unit, -1.5 * unit), view, unit)
    _paint_stage(painter, stage.adjusted(3 * unit, 2 * unit, -3 * unit, -2 * unit), view, unit, progress)


def _paint_order(painter: QPainter, area: QRectF, view: PlayersView, unit: float) -> None:
    colours = theme.colours()
    heading = QRectF(area.left(), area.top(), area.width(), 8 * unit)
    title = f"Round {view.round}" if view.round else "The party"
    _write(painter, heading, title, _font(4.6 * unit, bold=True), colours.accent)
    rows = view.order
    if len(rows) > _MOST_ROWS:
        # A long order is shown from whoever is acting.
        first = next((index for index, seen in enumerate(rows) if seen.acting or seen.next), 0)
        first = next((index for index, seen in enumerate(rows) if seen.acting), first)
        rows = (rows[first:] + rows[:first])[:_MOST_ROWS]
        more = f"and {len(view.order) - _MOST_ROWS} more"
        _write(painter, heading, more, _font(2.4 * unit), colours.muted, RIGHT)
    step = min(10 * unit, (area.height() - heading.height()) / max(1, len(rows)))
    for index, seen in enumerate(rows):
        _paint_row(
            painter, QRectF(area.left(), heading.bottom() + index * step, area.width(), step * 0.9), seen
        )


def _paint_row(painter: QPainter, box: QRectF, seen: Seen) -> None:
    colours, height = theme.colours(), box.height()
    pad = height * 0.16
    _panel(painter, box, colours.chosen if seen.acting else colours.card, pad)
    if seen.acting:
        painter.setPen(pen(colours.accent, height / 22))
        painter.drawRoundedRect(box, pad, pad)
    # A disc for the party and a diamond for a foe: the side is not told by colour alone.
    centre, reach = QPointF(box.left() + 2.2 * pad, box.center().y()), pad * 0.9
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.party if seen.in_party else colours.foe)
    if seen.in_party:
        painter.drawEllipse(centre, reach * 0.85, reach * 0.85)
    else:
        painter.drawPolygon([centre + QPointF(x, y) * reach for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])
    words = box.adjusted(4.2 * pad, pad / 3, -1.5 * pad, -pad / 3)
    if turn := _turn(seen):
        font = _font(height * 0.34, bold=True)
        _write(painter, words, turn, font, colours.accent if seen.acting else colours.text, RIGHT)
        words.setWidth(words.width() - QFontMetricsF(font).horizontalAdvance(turn) - pad)
    if state := _state(seen):
        below = words.adjusted(0, words.height() * 0.54, 0, 0)
        _write(painter, below, state, _font(height * 0.31), colours.muted)
        words.setBottom(below.top())
    _write(painter, words, seen.name, _font(height * 0.41, bold=True), colours.text)


def _paint_stage(painter: QPainter, area: QRectF, view: PlayersView, unit: float, progress: float) -> None:
    colours, portrait, blow = theme.colours(), view.portrait, view.blow
    if portrait is None:
        _write(painter, area, "" if view.round else _WAITING, _font(5 * unit), colours.muted, CENTRE)
        return
    if blow:
        banner = QRectF(area.left(), area.bottom() - 15 * unit, area.width(), 15 * unit)
        _panel(painter, banner, colours.card, 1.5 * unit)
        _write_wrapped(painter, banner.adjusted(2 * unit, unit, -2 * unit, -unit), blow.sentence, 4.4 * unit)
        area = area.adjusted(0, 0, 0, -16 * unit)
    box = drawing(portrait.figure).box
    upright = box.height() > box.width()
    line = QRectF(area.left(), area.top(), area.width() * (0.4 if upright else 0.62), 8 * unit)
    ink = colours.party if portrait.who.in_party else colours.foe
    _write(painter, line, portrait.who.name, _font(5.4 * unit, bold=True), ink)
    line.translate(0, 6 * unit)
    _write(painter, line, _state(portrait.who), _font(3.4 * unit), colours.muted)
    if blow:
        line = QRectF(area.right() - area.width() * 0.36, area.top(), area.width() * 0.36, 8 * unit)
        ink = colours.danger if blow.landed else colours.text
        _write(painter, line, blow.verdict, _font(5.4 * unit, bold=True), ink, RIGHT)
        for zone in portrait.sheet.zones:
            if zone.id == blow.zone:
                _write(
                    painter,
                    line.translated(0, 6 * unit),
                    zone.label,
                    _font(3.4 * unit),
                    colours.muted,
                    RIGHT,
                )
    _paint_portrait(painter, area.adjusted(0, 0 if upright else 12 * unit, 0, 0), portrait, blow, progress)


def _paint_portrait(
    painter: QPainter, area: QRectF, portrait: Portrait, blow: SeenBlow | None, progress: float
) -> None:
    """The stroke falls in the first third of the time. Then the figure reels, or has stepped aside."""
    after = max(0.0, (progress - 1 / 3) * 1.5)
    zone = blow.zone if blow and blow.zone in drawing(portrait.figure).parts else None
    scene = Scene(
        portrait.figure, portrait.sheet, portrait.marks, (), portrait.boxes, zone if after else None
    )
    layout = lay_out(area, scene, with_cards=False)
    reach = area.height() * 0.2
    landed = blow is not None and blow.landed
    sway = sin(after * 5 * pi) * (1 - after) * 0.09 if landed else sin(progress * pi) * 0.45
    painter.save()
    painter.translate(round(sway * reach), 0)
    paint_laid_out(painter, layout, scene)
    painter.restore()
    if progress >= 1:
        return
    point = pin_of(layout, scene, zone or "body") - QPointF(0 if landed else reach * 1.3, 0)
    ink = QColor(theme.colours().text)
    ink.setAlphaF(max(0.0, 1 - after * 2))
    start = point + QPointF(-reach, -reach * 0.8)
    end = start + (point - start) * 2 * min(1.0, progress * 3)
    middle = (start + end) / 2
    stroke = QPainterPath(start)
    stroke.quadTo(middle + QPointF(reach, -reach) * 0.2, end)
    stroke.quadTo(middle + QPointF(reach, -reach) * 0.06, start)
    painter.fillPath(stroke, ink)
    if landed and after:
        ink = QColor(theme.colours().danger)
        ink.setAlphaF(1 - after)
        painter.setPen(pen(ink, reach * 0.08 * (1 - after)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(point, reach * after, reach * after)


def _turn(seen: Seen) -> str:
    return "▶ now" if seen.acting else "next" if seen.next else ""


def _state(seen: Seen) -> str:
    return " · ".join(filter(None, (seen.health, *seen.conditions)))


def _font(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(bold=bold)
    font.setPixelSize(max(1, ceil(size)))
    return font


def _panel(painter: QPainter, box: QRectF, colour: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def _write(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, which shrinks a little before it is cut short."""
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > box.width():
        font = QFont(font)
        font.setPixelSize(max(1, int(font.pixelSize() * max(0.65, box.width() / width))))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, align | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, text)


def _write_wrapped(painter: QPainter, box: QRectF, text: str, size: float) -> None:
    flags = CENTRE | Qt.TextFlag.TextWordWrap
    for shrink in (1, 0.85, 0.7, 0.55, 0.4):
        painter.setFont(_font(size * shrink))
        needed = QFontMetricsF(painter.font()).boundingRect(box, flags, text)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
    painter.setPen(theme.colours().text)
    painter.drawText(box, flags, text)
