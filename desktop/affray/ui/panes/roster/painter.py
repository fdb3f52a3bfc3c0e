"""Draws one row of the combatant lists."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from affray.engine.state.fighter import FOES, PARTY
from affray.ui.kit import theme
from affray.ui.kit.icons import icon
from affray.ui.kit.painting import CENTRE, RIGHT, box, width_of, write
from affray.ui.kit.theme import px
from affray.ui.panes.roster.entries import RosterRow

# At or under this share of its health, a bar turns to the danger colour.
_LOW = 1 / 3


def paint_heading(painter: QPainter, rect: QRect, heading: str) -> None:
    write(
        painter,
        rect.adjusted(px(4), px(3), 0, 0),
        heading.upper(),
        theme.font(0.85, True),
        theme.colours().muted,
    )


def paint_entry(painter: QPainter, rect: QRect, entry: RosterRow, hover: bool, typed: str | None) -> None:
    """`typed` is a new value for the gauge, while the GM is typing one."""
    colours = theme.colours()
    rect = rect.adjusted(0, 1, 0, -1)
    edge = {"acting": colours.accent, "target": colours.danger}.get(entry.part)
    fill = colours.chosen if entry.selected else colours.hover if hover else colours.card
    box(painter, rect, fill, edge, thick=2)
    _letter(painter, rect, entry)
    body = rect.adjusted(px(32), 0, -px(8), 0)
    if entry.status:
        taken = write(painter, body, entry.status, theme.font(0.9), colours.muted, RIGHT)
        write(painter, body.adjusted(0, 0, -taken - px(8), 0), entry.name, theme.font(), colours.text)
        return
    if entry.initiative:
        number = QRect(body.left() - px(2), body.top(), px(28), body.height())
        write(
            painter,
            number,
            entry.initiative,
            theme.font(1.0 if len(entry.initiative) > 2 else 1.1, True),
            colours.muted,
            CENTRE,
        )
        body.setLeft(number.right() + px(6))
    line = min(px(21), (body.height() - px(5)) // 2)
    top = QRect(body.left(), body.top() + (body.height() - 2 * line - px(3)) // 2, body.width(), line)
    _first_line(painter, top, entry, edge, typed)
    _bar(painter, QRect(top.left(), top.bottom() + 1, top.width(), px(3)), entry)
    _second_line(painter, top.translated(0, line + px(3)), entry)


def _letter(painter: QPainter, rect: QRect, entry: RosterRow) -> None:
    """The party's letters are in discs and the others' in squares, so colour is not the only sign of side."""
    colours = theme.colours()
    ink = {PARTY: colours.party, FOES: colours.foe}.get(entry.side, colours.good)
    side = px(20)
    cap = QRect(rect.left() + px(6), rect.center().y() - side // 2 + 1, side, side)
    if entry.side == PARTY:
        box(painter, cap, ink, None, side / 2)
        ink = colours.window
    else:
        box(painter, cap, None, ink, 3)
    write(painter, cap, entry.letter, theme.font(0.9, True), ink, CENTRE)


def _first_line(
    painter: QPainter, rect: QRect, entry: RosterRow, edge: QColor | None, typed: str | None
) -> None:
    colours = theme.colours()
    gauge = str(entry.gauge) if typed is None else f"{entry.gauge.left} → {typed}_"
    ink = colours.text if typed is None else colours.accent
    rect = rect.adjusted(0, 0, -write(painter, rect, gauge, theme.font(), ink, RIGHT) - px(8), 0)
    if edge is not None:
        rect.setRight(rect.right() - write(painter, rect, entry.part, theme.font(0.85), edge, RIGHT) - px(6))
    write(painter, rect, entry.name, theme.font(1.0, True), colours.text)


def _bar(painter: QPainter, rect: QRect, entry: RosterRow) -> None:
    colours, gauge = theme.colours(), entry.gauge
    if gauge.full:
        share = max(0.0, min(1.0, gauge.left / gauge.full))
        painter.fillRect(rect, colours.line)
        left = QRect(rect.left(), rect.top(), round(rect.width() * share), rect.height())
        painter.fillRect(left, colours.danger if share <= _LOW else colours.good)


def _second_line(painter: QPainter, rect: QRect, entry: RosterRow) -> None:
    colours, font = theme.colours(), theme.font(0.85)
    # The defences shrink to their initials before a condition is cut.
    needed = sum(width_of(badge.text, font) + px(14) for badge in entry.badges)
    crowded = needed + width_of(entry.engaged + entry.defences, font) + px(28) > rect.width()
    defences = " ".join(w[0].upper() for w in entry.defences.split()) if crowded else entry.defences
    rect = rect.adjusted(0, 0, -write(painter, rect, defences, font, colours.muted, RIGHT) - px(6), 0)
    if entry.engaged:
        side = px(12)
        icon("engaged", "muted").paint(
            painter, QRect(rect.left(), rect.center().y() - side // 2 + 1, side, side)
        )
        rect.setLeft(rect.left() + side + px(3))
        room = QRect(rect.left(), rect.top(), rect.width() // (3 if entry.badges else 1), rect.height())
        rect.setLeft(rect.left() + write(painter, room, entry.engaged, font, colours.muted) + px(6))
    for n, badge in enumerate(entry.badges):
        more = len(entry.badges) - n - 1
        room_left = rect.width() - (px(20) if more else 0)
        width = width_of(badge.text, font) + px(10)
        if width > room_left and (n or room_left < px(40)):
            write(painter, rect, f"+{more + 1}", font, colours.warning)
            return
        ink = colours.good if badge.helpful else colours.warning
        pill = QRect(rect.left(), rect.center().y() - px(7) + 1, min(width, room_left), px(14))
        box(painter, pill, theme.mix(colours.card, ink, 0.1), None, px(7))
        write(painter, pill.adjusted(px(4), 0, -px(4), 0), badge.text, font, ink, CENTRE)
        rect.setLeft(pill.right() + px(4))
