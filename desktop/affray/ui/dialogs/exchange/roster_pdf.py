"""The roster on paper: enough to finish the fight if the laptop dies."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from affray.engine.game import AnySystem
from affray.engine.present.likeness import likeness_of
from affray.engine.present.views import Box, Gauge, Sheet
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY
from affray.engine.turn.roster import stem
from affray.ui.dialogs.exchange.paper import GREY, printed
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene

_FIGURE_WIDTH, _FIGURE_HEIGHT = 130, 170
# Pixels of a figure to each pixel of the page, for about 300 to the inch.
_SHARPNESS = 3
_BOXES_A_ROW, _MOST_BOXES = 20, 200
_STYLE = f"""<style>
    h1 {{ font-size: 22px; margin: 0 }}
    h2 {{ font-size: 14px; margin: 12px 0 2px 0 }}
    p {{ margin: 2px 0 }}
    .name {{ font-size: 16px; font-weight: bold }}
    .label {{ color: {GREY}; font-size: 9px }}
    .stat {{ font-size: 13px; font-weight: bold }}
    td.box {{ border: 1px solid black; font-size: 10px }}
    td.top {{ border-top: 1px solid black }}
</style>"""


def roster_pdf(system: AnySystem, fight: AnyFight) -> bytes:
    """Like fighters share a card, with a row of boxes each. The party comes first."""
    kinds: dict[object, list[Fighter]] = {}
    for fighter in sorted(fight.fighters.values(), key=lambda f: (f.side != PARTY, f.side)):
        sheet, full = system.present.sheet(fight, fighter), system.present.gauge(fighter).full
        rules = tuple(system.present.special_rules(fight, fighter))
        kind = (stem(fighter.name), fighter.side, sheet, full, rules, fighter.profile.notes)
        kinds.setdefault(kind, []).append(fighter)
    cards = [_Card(system, fight, alike) for alike in kinds.values()]
    count = len(fight.fighters)
    facts = [
        system.title,
        f"{count} {'combatant' if count == 1 else 'combatants'}",
        f"round {fight.round}" if fight.round else "as prepared",
    ]
    parts = [f"<h1>{_text(fight.title)}</h1><p>{_text(', '.join(facts))}</p>"]
    if fight.notes:
        parts.append(f"<p>{_text(fight.notes)}</p>")
    parts += _locations(cards)
    parts += [card.html(f"figure-{n}") for n, card in enumerate(cards)]
    parts += _rules(cards)
    pictures = {f"figure-{n}": card.picture() for n, card in enumerate(cards)}
    return printed(fight.title, _STYLE + "".join(parts), pictures)


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


class _Card:
    def __init__(self, system: AnySystem, fight: AnyFight, alike: list[Fighter]) -> None:
        self._system, self._fight, self._alike, self._first = system, fight, alike, alike[0]
        self.sheet: Sheet = system.present.sheet(fight, self._first)
        self.printout = system.present.printout(fight, self._first)
        self.name = stem(self._first.name) if len(alike) > 1 else self._first.name

    def html(self, picture: str) -> str:
        title = f"{len(self._alike)} × {self.name}" if len(self._alike) > 1 else self.name
        side = _text(self._first.side.upper())
        head = f'<span class="name">{_text(title)}</span> <span class="label">{side}</span>'
        body = "".join([self._stats(), _labelled(self._lines()), *map(self._health, self._alike)])
        figure = f'<img src="{picture}" width="{_FIGURE_WIDTH}" height="{_FIGURE_HEIGHT}">'
        return (
            '<table width="100%" cellspacing="0" cellpadding="2" style="margin-top: 8px"><tr>'
            f'<td class="top">{head}{body}</td>'
            f'<td class="top" width="{_FIGURE_WIDTH}">{figure}</td></tr></table>'
        )

    def picture(self) -> QImage:
        image = QImage(_FIGURE_WIDTH * _SHARPNESS, _FIGURE_HEIGHT * _SHARPNESS, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        scene = Scene(likeness_of(self._system, self._fight, self._first, self.sheet), self.sheet)
        with QPainter(image) as painter:
            paint_figure(painter, QRectF(image.rect()), scene, printed=True)
        return image

    def _stats(self) -> str:
        gauge, stats = self._system.present.gauge(self._first), list(self.sheet.stats)
        if not stats:
            return ""
        if not gauge.boxes:
            stats.append((gauge.label, str(gauge.full)))
        cells = "".join(
            f'<td class="box" align="center" width="{100 // len(stats)}%">'
            f'<span class="label">{_text(title)}</span><br><span class="stat">{_text(value)}</span></td>'
            for title, value in stats
        )
        return (
            f'<table width="100%" cellspacing="0" style="border-collapse: collapse"><tr>{cells}</tr></table>'
        )

    def _lines(self) -> list[tuple[str, str]]:
        """As HTML. The notes come last, and once, whether or not the game's own lines have them."""
        lines = [(title, _text(text)) for title, text in self.printout.lines if title != "Notes"]
        rules = self._system.present.special_rules(self._fight, self._first)
        lines.append(("Special rules", "<br>".join(f"<b>{_text(n)}.</b> {_text(s)}" for n, s in rules)))
        return [*lines, ("Notes", _text(self._first.profile.notes))]

    def _health(self, fighter: Fighter) -> str:
        initiative = "______" if fighter.initiative is None else fighter.initiative
        state = _state(self._system, fighter)
        return (
            f'<table width="100%" cellspacing="0" style="margin-top: 3px"><tr>'
            f'<td width="115"><b>{_text(fighter.name)}</b></td>'
            f"<td>{_boxes(self._system.present.gauge(fighter))}{_text(state)}</td>"
            f'<td width="60" align="right" class="label">Init {initiative}</td></tr></table>'
        )


def _labelled(lines: Sequence[tuple[str, str]]) -> str:
    rows = "".join(
        f'<tr><td width="72" class="label" style="padding-top: 2px">{_text(title)}</td><td>{html}</td></tr>'
        for title, html in lines
        if html
    )
    return f'<table width="100%" cellspacing="1" style="margin-top: 3px">{rows}</table>' if rows else ""


def _boxes(gauge: Gauge) -> str:
    """To cross off, with the harm so far already marked."""
    if not gauge.boxes and not 0 < gauge.full <= _MOST_BOXES:
        return f"{_text(gauge.label)} {gauge if gauge.full else ''} {'_' * 30} "
    lost = gauge.full - gauge.left
    boxes = gauge.boxes or [Box("", "", "X" if n < lost else "") for n in range(gauge.full)]
    rows = []
    for start in range(0, len(boxes), _BOXES_A_ROW):
        squares, penalties = [], []
        for n, box in enumerate(boxes[start : start + _BOXES_A_ROW]):
            if n and n % 5 == 0:
                # In fives, to count at a glance.
                squares.append('<td width="3"></td>')
                penalties.append("<td></td>")
            squares.append(f'<td class="box" width="14" align="center">{box.mark or "&nbsp;"}</td>')
            penalties.append(f'<td class="label" align="center">{_text(box.penalty)}</td>')
        rows += [squares, penalties] if gauge.boxes else [squares]
    return f'<table cellspacing="2">{"".join(map(_row, rows))}</table>'


def _row(cells: Sequence[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>"


def _state(system: AnySystem, fighter: Fighter) -> str:
    words = []
    if fighter.status == "waiting":
        words.append(f"arrives in round {fighter.arrives}" if fighter.arrives else "in reserve")
    elif fighter.status != "fighting":
        words.append(fighter.status)
    if fighter.hidden:
        words.append("hidden")
    if fighter.at is not None:
        words.append(f"at {fighter.at} yards")
    return ", ".join([*words, *(badge.text for badge in system.present.badges(fighter))])


def _locations(cards: Sequence[_Card]) -> Iterator[str]:
    """Each table of hit locations once. The commonest needs no names."""
    users: dict[tuple[str, ...], list[_Card]] = {}
    for card in cards:
        if rolls := tuple(zone.rolls for zone in card.sheet.zones if zone.rolls):
            users.setdefault(rolls, []).append(card)
    for place, alike in enumerate(sorted(users.values(), key=len, reverse=True)):
        whose = f" of {', '.join(card.name for card in alike)}" if place else ""
        zones = min((card.sheet.zones for card in alike), key=lambda zones: sum(len(z.label) for z in zones))
        table = ", ".join(f"{zone.label} {zone.rolls}".replace(" ", "\xa0") for zone in zones if zone.rolls)
        yield f"<p><b>Hit locations{_text(whose)}:</b> {_text(table)}</p>"


def _rules(cards: Sequence[_Card]) -> Iterator[str]:
    merged: dict[str, Mapping[str, str]] = {}
    for card in cards:
        for heading, rules in card.printout.rules.items():
            merged[heading] = {**merged.get(heading, {}), **rules}
    for heading, rules in merged.items():
        if told := [(name, text) for name, text in sorted(rules.items()) if text]:
            yield f"<h2>{_text(heading)}</h2>"
            yield from (f"<p><b>{_text(name)}.</b> {_text(text)}</p>" for name, text in told)
