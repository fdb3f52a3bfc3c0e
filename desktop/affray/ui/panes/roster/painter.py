"""Draws one row of the combatant lists."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from affray.engine.present.views import Badge
from affray.engine.state.fight import AnyFight
from affray.ui.kit import theme
from affray.ui.kit.icons import icon
from affray.ui.kit.painting import CENTRE, RIGHT, box, side_cap, width_of, write
from affray.ui.kit.theme import px
from affray.ui.panes.roster.row import RosterRow
from affray.ui.panes.roster.slots import Slot, slots

# At or under this share of its health, a bar turns to the danger colour.
_LOW = 1 / 3
_HEADING, _THIN, _TWO_LINES = 22, 26, 38
_CHIP_WIDTH, _CHIP_HEIGHT = 44, 20
# What the letter and the head take at the left.
_INDENT = 64
_MOST_SPARE = 18
# In place of the word, where that would cut the name short.
_SIGNS = {"acting": "▶", "target": "◎"}


def paint_heading(painter: QPainter, rect: QRect, heading: str) -> None:
    write(
        painter,
        rect.adjusted(px(4), px(3), 0, 0),
        heading.upper(),
        theme.font(0.85, True),
        theme.colours().muted,
    )


def fitted(fight: AnyFight, room: QSize) -> tuple[list[Slot], list[int]]:
    """The rows and their heights. They shrink so that all fit, as far as they stay readable."""
    least = partial(_least_height, width=room.width())
    listed = slots(fight, room.height() - 1, least)
    spare = (room.height() - 1 - sum(map(least, listed))) // max(1, sum(map(_is_roomy, listed)))
    spare = max(0, min(px(_MOST_SPARE), spare))
    return listed, [least(slot) + (spare if _is_roomy(slot) else 0) for slot in listed]


def _is_roomy(slot: Slot) -> bool:
    return slot.present and not (slot.thin or slot.folded)


def _least_height(slot: Slot, width: int) -> int:
    if not slot.present or slot.thin:
        return px(_HEADING if slot.heading else _THIN)
    lines = -(-len(slot.chips) // _chips_across(width))
    return px(_THIN if slot.folded else _TWO_LINES) + lines * px(_CHIP_HEIGHT)


def _chips_across(width: int) -> int:
    return max(1, (width - px(_INDENT + 4)) // px(_CHIP_WIDTH))


def chip_rects(rect: QRect, slot: Slot) -> list[QRect]:
    """Along the foot of the row. A mount has the whole line."""
    across, high = _chips_across(rect.width()), px(_CHIP_HEIGHT)
    wide = px(_CHIP_WIDTH) if slot.folded else rect.width() - px(_INDENT + 6)
    top = rect.bottom() - px(3) - -(-len(slot.chips) // across) * high
    return [
        QRect(
            rect.left() + px(_INDENT) + n % across * wide,
            top + n // across * high + 1,
            wide - px(2),
            high - 1,
        )
        for n in range(len(slot.chips))
    ]


def paint_entry(
    painter: QPainter, rect: QRect, slot: Slot, entry: RosterRow, *, hover: bool, typed: str | None
) -> None:
    """`typed` is a new value for the selected rows' gauges, while the GM is typing one."""
    colours, chips = theme.colours(), chip_rects(rect, slot)
    rect = rect.adjusted(0, 1, 0, -1)
    fill = colours.chosen if entry.selected else colours.hover if hover else colours.card
    box(painter, rect, fill, _edge(entry), thick=2)
    _badge(painter, rect, entry)
    for place, chip in zip(chips, entry.chips, strict=True):
        _chip(painter, place, chip, named=not slot.folded)
    body = rect.adjusted(px(_INDENT), 0, -px(8), 0)
    if chips:
        body.setBottom(chips[0].top() - 1)
    typed = typed if entry.selected else None
    if entry.status:
        taken = write(painter, body, entry.status, theme.font(0.9), colours.muted, RIGHT)
        _name(painter, body.adjusted(0, 0, -taken - px(8), 0), entry.name, theme.font())
    elif entry.group:
        _name(painter, body, entry.group, theme.font(1.0, True))
    elif slot.thin or slot.folded:
        _first_line(painter, body, entry, typed, counts_badges=True)
    else:
        line = min(px(21), (body.height() - px(5)) // 2)
        top = QRect(body.left(), body.top() + (body.height() - 2 * line - px(3)) // 2, body.width(), line)
        _first_line(painter, top, entry, typed)
        _bar(painter, QRect(top.left(), top.bottom() + 1, top.width(), px(3)), entry)
        _second_line(painter, top.translated(0, line + px(3)), entry)


def _edge(entry: RosterRow) -> QColor | None:
    return {"acting": theme.colours().accent, "target": theme.colours().danger}.get(entry.part)


def _badge(painter: QPainter, rect: QRect, entry: RosterRow) -> None:
    """Its letter over its initiative, and its head beside them."""
    side, middle = px(18), rect.center().y() + 1
    cap = QRect(rect.left() + px(6), middle - side // 2, side, side)
    if entry.initiative and rect.height() >= px(_TWO_LINES) - 2:
        cap.moveTop(middle - px(15))
        number = QRect(rect.left() + px(2), cap.bottom() + 1, side + px(8), px(13))
        write(painter, number, entry.initiative, theme.font(0.85, True), theme.colours().muted, CENTRE)
    if not entry.group:
        side_cap(painter, cap, entry.letter, entry.side)
    wide = min(px(32), rect.height() - px(4))
    head = QRectF(rect.left() + px(44) - wide / 2, middle - wide / 2, wide, wide)
    if entry.profile is None:
        box(painter, head.toRect(), theme.colours().line, None, wide / 2)
        return
    from affray.ui.figure.token import paint_token

    paint_token(painter, head, entry.profile, down=entry.status.startswith("dead"))


def _name(painter: QPainter, rect: QRect, name: str, font: QFont) -> None:
    """A long name gives way in its middle, since its end has the miniature's number."""
    short = QFontMetrics(font).elidedText(name, Qt.TextElideMode.ElideMiddle, rect.width())
    write(painter, rect, short, font, theme.colours().text)


def _first_line(
    painter: QPainter, rect: QRect, entry: RosterRow, typed: str | None, *, counts_badges: bool = False
) -> None:
    colours, small = theme.colours(), theme.font(0.85)
    gauge = str(entry.gauge) if typed is None else f"{entry.gauge.left} → {typed}_"
    ink = colours.text if typed is None else colours.accent
    rect = rect.adjusted(0, 0, -write(painter, rect, gauge, theme.font(), ink, RIGHT) - px(8), 0)
    if counts_badges and entry.badges:
        first, more = entry.badges[0], len(entry.badges) - 1
        room = rect.adjusted(rect.width() * 3 // 5, 0, 0, 0)
        words, ink = f"{first.text} +{more}" if more else first.text, _ink(first)
        rect.setRight(rect.right() - write(painter, room, words, small, ink, RIGHT) - px(6))
    elif (edge := _edge(entry)) is not None:
        wanted = width_of(entry.name, theme.font(1.0, True)) + width_of(entry.part, small) + px(8)
        part = entry.part if wanted <= rect.width() else _SIGNS[entry.part]
        rect.setRight(rect.right() - write(painter, rect, part, small, edge, RIGHT) - px(6))
    _name(painter, rect, entry.name, theme.font(1.0, True))


def _ink(badge: Badge) -> QColor:
    return theme.colours().good if badge.helpful else theme.colours().warning


def _chip(painter: QPainter, rect: QRect, entry: RosterRow, *, named: bool) -> None:
    """Its letter, its health, and a dot if something ails it."""
    colours, font = theme.colours(), theme.font(0.85)
    box(painter, rect, colours.chosen if entry.selected else colours.pane, _edge(entry), 4, thick=2)
    inner = rect.adjusted(px(4), 0, -px(4), -px(3))
    _bar(painter, QRect(inner.left(), inner.bottom(), inner.width(), px(2)), entry)
    health = str(entry.gauge) if named else str(entry.gauge.left) if entry.gauge.full else ""
    inner.setRight(inner.right() - write(painter, inner, health, font, colours.text, RIGHT) - px(2))
    bold = theme.font(0.85, True)
    inner.setLeft(inner.left() + write(painter, inner, entry.letter, bold, colours.muted) + px(2))
    if any(not badge.helpful for badge in entry.badges):
        box(
            painter,
            QRect(inner.left(), inner.center().y() - px(1), px(5), px(5)),
            colours.warning,
            None,
            px(3),
        )
    if named:
        _name(painter, inner.adjusted(px(7), 0, -px(4), 0), entry.name, font)


def _bar(painter: QPainter, rect: QRect, entry: RosterRow) -> None:
    colours, gauge = theme.colours(), entry.gauge
    if gauge.full:
        share = max(0.0, min(1.0, gauge.left / gauge.full))
        box(painter, rect, colours.line, radius=0)
        left = QRect(rect.left(), rect.top(), round(rect.width() * share), rect.height())
        box(painter, left, colours.danger if share <= _LOW else colours.good, radius=0)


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
        ink = _ink(badge)
        pill = QRect(rect.left(), rect.center().y() - px(7) + 1, min(width, room_left), px(14))
        box(painter, pill, theme.mix(colours.card, ink, 0.1), None, px(7))
        write(painter, pill.adjusted(px(4), 0, -px(4), 0), badge.text, font, ink, CENTRE)
        rect.setLeft(pill.right() + px(4))
