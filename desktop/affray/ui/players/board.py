"""Paints the players' display. Every size follows the window's, so that it reads from across a room."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from affray.engine.present.players import PlayersView, Seen
from affray.engine.state.sides import PARTY
from affray.ui.figure.palette import pen
from affray.ui.figure.token import paint_token
from affray.ui.kit import theme
from affray.ui.kit.painting import RIGHT
from affray.ui.panes.strip.layout import StripLayout
from affray.ui.panes.strip.painter import paint_strip
from affray.ui.players.lettering import font_of, ink_of, panel, state_of, write
from affray.ui.players.stage import WAITING, paint_stage

_MOST_ROWS = 16


def in_words(view: PlayersView) -> str:
    """The display for a screen reader."""
    lines = [f"Round {view.round}" if view.round else WAITING]
    lines += [", ".join(filter(None, (seen.name, _turn(seen), state_of(seen)))) for seen in view.order]
    return "\n".join([*lines, view.blow.sentence] if view.blow else lines)


def paint_board(painter: QPainter, rect: QRectF, view: PlayersView, progress: float | None) -> None:
    """`progress` runs from 0 to 1 as the last blow lands, and is None once it is over."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    unit = min(rect.height() / 100, rect.width() / 160)
    area = rect.adjusted(2 * unit, 2 * unit, -2 * unit, -2 * unit)
    order = QRectF(area.topLeft(), QPointF(area.left() + area.width() * 0.25, area.bottom()))
    stage = area.adjusted(order.width() + 2 * unit, 0, 0, 0)
    panel(painter, order, theme.colours().pane, 1.5 * unit)
    _paint_order(painter, order.adjusted(1.5 * unit, unit, -1.5 * unit, -1.5 * unit), view, unit)
    if view.strip:
        strip = QRectF(stage.left(), stage.bottom() - 15 * unit, stage.width(), 15 * unit)
        stage.setBottom(strip.top() - 1.5 * unit)
        panel(painter, strip, theme.colours().pane, 1.5 * unit)
        _paint_line(painter, strip.adjusted(3 * unit, unit, -3 * unit, -unit), view)
    paint_stage(painter, stage, view, unit, progress)


def _paint_line(painter: QPainter, area: QRectF, view: PlayersView) -> None:
    colours, faces, layout = theme.colours(), dict(view.faces), StripLayout(view.strip, area.toRect())
    paint_strip(painter, layout)
    for knot in layout.knots:
        for token, place in knot.tokens:
            paint_token(
                painter, place, faces[token.fighter], colours.party if token.side == PARTY else colours.foe
            )


def _paint_order(painter: QPainter, area: QRectF, view: PlayersView, unit: float) -> None:
    colours = theme.colours()
    heading = QRectF(area.left(), area.top(), area.width(), 8 * unit)
    title = f"Round {view.round}" if view.round else "The party"
    write(painter, heading, title, font_of(4.6 * unit, bold=True), colours.accent)
    rows = view.order
    if len(rows) > _MOST_ROWS:
        # A long order is shown from whoever is acting.
        first = next((index for index, seen in enumerate(rows) if seen.acting or seen.next), 0)
        first = next((index for index, seen in enumerate(rows) if seen.acting), first)
        rows = (rows[first:] + rows[:first])[:_MOST_ROWS]
        more = f"and {len(view.order) - _MOST_ROWS} more"
        write(painter, heading, more, font_of(2.4 * unit), colours.muted, RIGHT)
    step = min(10 * unit, (area.height() - heading.height()) / max(1, len(rows)))
    for index, seen in enumerate(rows):
        _paint_row(
            painter, QRectF(area.left(), heading.bottom() + index * step, area.width(), step * 0.9), seen
        )


def _paint_row(painter: QPainter, box: QRectF, seen: Seen) -> None:
    colours, height = theme.colours(), box.height()
    pad = height * 0.16
    panel(painter, box, colours.chosen if seen.acting else colours.card, pad)
    if seen.acting:
        painter.setPen(pen(colours.accent, height / 22))
        painter.drawRoundedRect(box, pad, pad)
    token = QRectF(box.left() + pad * 0.6, box.top() + pad * 0.4, height - pad * 0.8, height - pad * 0.8)
    paint_token(painter, token, seen.face, ink_of(seen))
    if not seen.in_party:
        # A foe bears a diamond: the side is not told by colour alone.
        centre = token.bottomRight() - QPointF(pad, pad) * 0.7
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.foe)
        painter.drawPolygon([centre + QPointF(x, y) * pad for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])
    words = box.adjusted(height + pad, pad / 3, -pad, -pad / 3)
    if turn := _turn(seen):
        font = font_of(height * 0.3, bold=True)
        write(painter, words, turn, font, colours.accent if seen.acting else colours.text, RIGHT)
        words.setWidth(words.width() - QFontMetricsF(font).horizontalAdvance(turn) - pad)
    if state := state_of(seen):
        below = words.adjusted(0, words.height() * 0.54, 0, 0)
        write(painter, below, state, font_of(height * 0.28), colours.muted)
        words.setBottom(below.top())
    write(painter, words, seen.name, font_of(height * 0.37, bold=True), colours.text)


def _turn(seen: Seen) -> str:
    return "▶ now" if seen.acting else "next" if seen.next else ""
