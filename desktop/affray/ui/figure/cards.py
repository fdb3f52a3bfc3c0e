"""The callout card beside each zone."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from affray.engine.present.views import Zone
from affray.forecast.percent import percent
from affray.ui.figure.scene import Scene
from affray.ui.kit import theme
from affray.ui.kit.painting import LEFT, RIGHT

# In text heights.
_LINE, _PADDING = 1.38, 0.55


class CardLine(NamedTuple):
    text: str
    # The name of a theme colour.
    ink: str = "text"
    aside: str = ""
    aside_ink: str = "muted"
    # The words for a screen reader, where `text` has a sign in it.
    spoken: str = ""
    heading: bool = False


def rows_for(scene: Scene, zone: Zone) -> tuple[CardLine, ...]:
    """The heading first, then the rest by how much it matters: a short card drops the last."""
    chance = scene.chances.get(zone.id)
    rows = [CardLine(zone.label, aside=zone.rolls, heading=True)]
    if zone.armour or chance is not None:
        rows.append(
            CardLine(zone.armour, aside="" if chance is None else percent(chance), aside_ink="accent")
        )
    if damage := scene.marks.get(zone.id):
        rows.append(CardLine(f"{damage} damage", "danger"))
    for effect in scene.effects:
        if effect.zone == zone.id:
            rows.append(
                CardLine(f"◆ {effect.name}", "good" if effect.helpful else "warning", spoken=effect.name)
            )
    if zone.note:
        rows.append(CardLine(zone.note, "muted"))
    for held in scene.sheet.held:
        if held.zone == zone.id and held.state != "held":
            rows.append(CardLine(f"{held.label} {held.state}", "warning"))
        elif held.zone == zone.id and held.label.casefold() not in zone.note.casefold():
            rows.append(CardLine(held.label, "muted"))
    return tuple(rows)


def in_words(scene: Scene, zone: Zone) -> list[str]:
    """All that the card would say if it had the room, for a tooltip or a screen reader."""
    words = [f"Rolls {zone.rolls}"] if zone.rolls else []
    words += [row.spoken or row.text for row in rows_for(scene, zone)[1:] if row.text]
    if zone.id in scene.chances:
        words.append(f"{percent(scene.chances[zone.id])} to be hit here")
    if zone.id == scene.lit:
        words.append("Just hit")
    return words + [f"{e.name}: {e.text}" for e in scene.effects if e.zone == zone.id and e.text]


@lru_cache(maxsize=256)
def fitted(rows: tuple[CardLine, ...], width: float, height: float, size: int) -> tuple[CardLine, ...]:
    """The rows, wrapped and cut to suit a card of at most this size."""
    room = width - 2 * size * _PADDING
    most = max(2, int((height - 2 * size * _PADDING) / (size * _LINE)))
    heading, body, small = (QFontMetricsF(font) for font in fonts(size))
    spare = most - len(rows)
    lines: list[CardLine] = []
    for row in rows:
        metrics = heading if row.heading else body
        free = room - (small.horizontalAdvance(row.aside) + 3 if row.aside else 0)
        words = row.text.split()
        while spare > 0 and metrics.horizontalAdvance(" ".join(words)) > free and len(words) > 1:
            fit = max(
                (n for n in range(1, len(words)) if metrics.horizontalAdvance(" ".join(words[:n])) <= free),
                default=1,
            )
            lines.append(row._replace(text=_cut(metrics, " ".join(words[:fit]), free)))
            words, row, free, spare = words[fit:], row._replace(aside=""), room, spare - 1
        lines.append(row._replace(text=_cut(metrics, " ".join(words), free)))
    if len(lines) > most:
        # Under the heading, a count alone would leave the card with nothing to say.
        shared = f"{lines[1].text}, {len(lines) - 2} more"
        if most == 2 and body.horizontalAdvance(shared) <= room:
            return lines[0], CardLine(shared, lines[1].ink)
        lines[most - 1 :] = [CardLine(f"and {len(lines) - most + 1} more", "muted")]
    return tuple(lines)


def height_of(rows: tuple[CardLine, ...], size: int) -> int:
    return round(size * (len(rows) * _LINE + 2 * _PADDING))


def fonts(size: int) -> tuple[QFont, QFont, QFont]:
    """For the heading, the body and the asides."""
    heading, body, small = theme.font(bold=True), theme.font(), theme.font()
    heading.setPixelSize(size)
    body.setPixelSize(size)
    small.setPixelSize(round(size * 0.88))
    return heading, body, small


def paint_card(
    painter: QPainter, box: QRectF, rows: tuple[CardLine, ...], size: int, edge: QPen | Qt.PenStyle
) -> None:
    colours = theme.colours()
    painter.setPen(edge)
    painter.setBrush(colours.card)
    painter.drawRoundedRect(box, 6, 6)
    heading, body, small = fonts(size)
    padding = size * _PADDING
    line = QRectF(box.left() + padding, box.top() + padding, box.width() - 2 * padding, size * _LINE)
    for row in rows:
        painter.setFont(heading if row.heading else body)
        painter.setPen(getattr(colours, row.ink))
        painter.drawText(line, LEFT, row.text)
        if row.aside:
            painter.setFont(small)
            painter.setPen(getattr(colours, row.aside_ink))
            painter.drawText(line, RIGHT, row.aside)
        line.translate(0, size * _LINE)


def _cut(metrics: QFontMetricsF, text: str, width: float) -> str:
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width + 1)
