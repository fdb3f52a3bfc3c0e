"""The roster on paper: enough to finish the fight if the laptop dies."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from affray.engine.game import AnySystem
from affray.engine.present.likeness import likeness_of
from affray.engine.present.views import Box, Gauge
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import PARTY, Fighter
from affray.engine.turn.roster import stem
from affray.ui.dialogs.exchange.paper import GREY, INK, RULE, Paper, Strip, font, rule, wrapped, write
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene

_CENTRE, _RIGHT = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_FIGURE_WIDTH, _GUTTER = 330, 20
_LEAST_HEIGHT, _TALLEST_FIGURE = 420, 560
_LABEL, _NAME, _INITIATIVE, _BOX = 190, 330, 150, 36
_BOXES_A_ROW, _MOST_BOXES = 20, 200
_BODY, _SMALL = 28, 22


def roster_pdf(system: AnySystem, fight: AnyFight) -> bytes:
    """Like fighters share a stat block, with a row of boxes each. The party comes first."""
    paper = Paper(fight.title)
    kinds: dict[object, list[Fighter]] = {}
    for fighter in sorted(fight.fighters.values(), key=lambda f: (f.side != PARTY, f.side)):
        sheet, full = system.present.sheet(fight, fighter), system.present.gauge(fighter).full
        kinds.setdefault((stem(fighter.name), fighter.side, sheet, full, fighter.profile.notes), []).append(
            fighter
        )
    moment = f"round {fight.round}" if fight.round else "as prepared"
    count = f"{len(fight.fighters)} combatant{'s' * (len(fight.fighters) != 1)}"
    opening = [
        *wrapped(fight.title, font(56, bold=True), paper.width),
        *wrapped(f"{system.title}, {count}, {moment}\n{fight.notes}", font(_BODY), paper.width),
    ]
    return paper.printed([opening, *(_card(system, fight, like, paper.width) for like in kinds.values())])


def _card(system: AnySystem, fight: AnyFight, like: list[Fighter], whole: float) -> list[Strip]:
    first, width = like[0], whole - _FIGURE_WIDTH - _GUTTER
    sheet = system.present.sheet(fight, first)
    scene = Scene(likeness_of(system, fight, first, sheet), sheet)

    def head(painter: QPainter) -> None:
        name = f"{len(like)} × {stem(first.name)}" if len(like) > 1 else first.name
        write(painter, QRectF(0, 0, width - 300, 52), name, font(40, bold=True))
        write(
            painter,
            QRectF(width - 290, 0, 290, 52),
            first.side.upper(),
            font(_SMALL, bold=True),
            GREY,
            _RIGHT,
        )
        box = QRectF(
            whole - _FIGURE_WIDTH, 0, _FIGURE_WIDTH, min(_TALLEST_FIGURE, max(_LEAST_HEIGHT, height))
        )
        paint_figure(painter, box, scene, printed=True)

    strips = [Strip(62, head)]
    if sheet.stats:
        gauge = system.present.gauge(first)
        stats = [*sheet.stats, *([] if gauge.boxes else [(gauge.label, str(gauge.full))])]
        strips.append(Strip(96, partial(_stats, stats, width)))
    zones = [f"{zone.label} {zone.rolls}".replace(" ", "\xa0") for zone in sheet.zones if zone.rolls]
    lines = [*sheet.lines, ("Locations", ", ".join(zones))]
    if not any(first.profile.notes in text for _, text in lines):
        lines.append(("Notes", first.profile.notes))
    for title, text in lines:
        strips += _labelled(title, text, width)
    strips.append(Strip(12))
    for fighter in like:
        strips += _health(fighter, system.present.gauge(fighter), width)
        if state := _state(system, fighter):
            strips += [*wrapped(state, font(_SMALL + 2), width, _NAME), Strip(12)]
    height = sum(strip.height for strip in strips)
    return [rule(whole), *strips, Strip(max(0, _LEAST_HEIGHT - height))]


def _stats(stats: Sequence[tuple[str, str]], width: float, painter: QPainter) -> None:
    step = width / len(stats)
    for n, (title, value) in enumerate(stats):
        cell = QRectF(n * step, 0, step, 82)
        painter.setPen(QPen(RULE, 1.5))
        painter.drawRect(cell)
        write(painter, cell.adjusted(0, 5, 0, -50), title, font(_SMALL), GREY, _CENTRE)
        write(
            painter,
            cell.adjusted(0, 30, 0, -4),
            value,
            font(34 if len(value) < 6 else 24, True),
            INK,
            _CENTRE,
        )


def _labelled(title: str, text: str, width: float) -> list[Strip]:
    lines = list(wrapped(text, font(_BODY), width, _LABEL))

    def first(painter: QPainter) -> None:
        lines[0].draw(painter)
        write(painter, QRectF(0, 0, _LABEL - 8, _BODY * 1.25), title, font(_SMALL, bold=True), GREY)

    return [Strip(lines[0].height, first), *lines[1:]] if lines else []


def _health(fighter: Fighter, gauge: Gauge, width: float) -> Iterator[Strip]:
    """Boxes to cross off, with the harm so far already marked."""
    lost = gauge.full - gauge.left
    boxes = gauge.boxes or [
        Box("", "", "X" * (n < lost)) for n in range(gauge.full * (gauge.full <= _MOST_BOXES))
    ]
    height = _BOX + (40 if gauge.boxes else 14)

    def lead(painter: QPainter) -> None:
        write(painter, QRectF(0, 0, _NAME - 14, _BOX), fighter.name, font(_BODY, bold=True))
        rolled = "______" if fighter.initiative is None else fighter.initiative
        box = QRectF(width - _INITIATIVE, 0, _INITIATIVE, _BOX)
        write(painter, box, f"Init {rolled}", font(_SMALL + 2), GREY, _RIGHT)
        if not boxes:
            count = str(gauge) if gauge.full else ""
            write(
                painter, QRectF(_NAME, 0, 900, _BOX), f"{gauge.label} {count} {'_' * 30}", font(_BODY), GREY
            )

    yield Strip(0 if boxes else height, lead)
    for start in range(0, len(boxes), _BOXES_A_ROW):
        yield Strip(height, partial(_boxes, boxes[start : start + _BOXES_A_ROW]))


def _boxes(boxes: Sequence[Box], painter: QPainter) -> None:
    for n, box in enumerate(boxes):
        # In fives, to count at a glance.
        square = QRectF(_NAME + n * (_BOX + 9) + n // 5 * 14, 0, _BOX, _BOX)
        painter.setPen(QPen(INK, 2))
        painter.drawRect(square)
        inner = square.adjusted(6, 6, -6, -6)
        if box.mark:
            painter.drawLine(inner.bottomLeft(), inner.topRight())
        if box.mark in ("X", "*"):
            painter.drawLine(inner.topLeft(), inner.bottomRight())
        if box.mark == "*":
            painter.drawLine(square.center().toPoint().x(), 3, square.center().toPoint().x(), _BOX - 3)
        write(painter, square.adjusted(-5, _BOX, 5, 28), box.penalty, font(20), GREY, _CENTRE)


def _state(system: AnySystem, fighter: Fighter) -> str:
    waits = f"arrives in round {fighter.arrives}" if fighter.arrives else "in reserve"
    status = {"fighting": "", "waiting": waits}.get(fighter.status, fighter.status)
    return ", ".join(
        filter(None, [status, "hidden" * fighter.hidden, *(b.text for b in system.present.badges(fighter))])
    )
