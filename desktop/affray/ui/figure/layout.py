"""Where the figure, its cards and the health track go in a rectangle."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from affray.ui.figure import cards
from affray.ui.figure.assembly import figure_of
from affray.ui.figure.cards import CardLine
from affray.ui.figure.pieces import Figure
from affray.ui.figure.scene import Scene
from affray.ui.figure.signs import extent
from affray.ui.kit import theme

_GAP = 6
# Below this size there is no room for cards.
_LEAST_WIDTH, _LEAST_HEIGHT = 330, 240


class Card(NamedTuple):
    box: QRectF
    rows: tuple[CardLine, ...]
    # Where its line to the limb starts.
    anchor: QPointF


class Layout(NamedTuple):
    figure: Figure
    # From the drawing's units to the rectangle's.
    place: QTransform
    # A zone with nothing to say has no card.
    cards: dict[str, Card]
    track: QRectF
    # The height of text, in pixels.
    size: int
    # With no room for cards, each limb bears its armour's number.
    roomy: bool

    def pin(self, zone: str) -> QPointF:
        return self.place.map(self.figure.pin(zone))

    def zone_at(self, point: QPointF) -> str | None:
        for zone, card in self.cards.items():
            if card.box.contains(point):
                return zone
        return self.figure.zone_at(self.place.inverted()[0].map(point))


def lay_out(rect: QRectF, scene: Scene, *, with_cards: bool = True) -> Layout:
    figure = figure_of(scene.likeness)
    box = extent(figure, scene.likeness)
    roomy = with_cards and rect.width() >= _LEAST_WIDTH and rect.height() >= _LEAST_HEIGHT
    if roomy:
        size = round(min(theme.px(min(15, max(11, rect.width() / 42))), rect.width() / 31))
    else:
        size = max(7, round(min(rect.height() / 22, rect.width() / 13)))
    area = rect.adjusted(1, 1, -1, -1)
    track = QRectF(area)
    track.setTop(area.bottom() - (size * (4.4 if roomy else 3.2) if scene.boxes else 0))
    area.setBottom(track.top())
    if not roomy:
        return Layout(figure, fit(box, area), {}, track, size, roomy)
    # The cards' room does not depend on what they say, so the figure keeps still.
    width = round(min(size * 12.5, max(size * 10, area.width() * 0.25)))
    height = min(area.height() * 0.24, size * 8)
    between_columns = fit(box, area.adjusted(width + 2, 0, -width - 2, 0))
    between_rows = fit(box, area.adjusted(0, height + 2, 0, -height - 2))
    if between_columns.m11() >= between_rows.m11():
        layout = Layout(figure, between_columns, {}, track, size, roomy)
        _add_columns(layout, scene, area, between_columns.mapRect(box), width)
    else:
        layout = Layout(figure, between_rows, {}, track, size, roomy)
        _add_rows(layout, scene, area, between_rows.mapRect(box), height)
    return layout


def fit(box: QRectF, area: QRectF) -> QTransform:
    scale = max(0.01, min(area.width() / box.width(), area.height() / box.height()))
    shift = area.center() - box.center() * scale
    return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


def _halves(order: list[str]) -> tuple[list[str], list[str]]:
    return order[: len(order) // 2], order[len(order) // 2 :]


def _rows(scene: Scene, width: float, height: float, size: int) -> dict[str, tuple[CardLine, ...]]:
    lines = {zone.id: cards.rows_for(scene, zone) for zone in scene.sheet.zones}
    return {
        zone: cards.fitted(rows, width, height, size)
        for zone, rows in lines.items()
        if len(rows) > 1 or rows[0].aside
    }


def _add_columns(layout: Layout, scene: Scene, area: QRectF, drawn: QRectF, width: float) -> None:
    size, pins = layout.size, {zone.id: layout.pin(zone.id) for zone in scene.sheet.zones}
    columns = _halves(sorted(pins, key=lambda zone: pins[zone].x()))
    deepest = max(1, len(columns[1]))
    rows = _rows(scene, width, (area.height() - (deepest - 1) * _GAP) / deepest, size)
    reach = min(area.width() / 2, drawn.width() / 2 + width + size * 2)
    for on_right, column in enumerate(columns):
        left = area.center().x() + (reach - width if on_right else -reach)
        column.sort(key=lambda zone: pins[zone].y())
        heights = {zone: cards.height_of(rows[zone], size) for zone in column if zone in rows}
        free, needed = area.top(), sum(heights.values()) + _GAP * (len(heights) - 1)
        for zone, height in heights.items():
            wanted = pins[zone].y() - size * 2.4
            box = QRectF(round(left), round(min(max(free, wanted), area.bottom() - needed)), width, height)
            level = min(max(pins[zone].y(), box.top() + size), box.bottom() - size)
            anchor = QPointF(box.left() if on_right else box.right(), level)
            layout.cards[zone] = Card(box, rows[zone], anchor)
            free, needed = box.bottom() + _GAP, needed - height - _GAP


def _add_rows(layout: Layout, scene: Scene, area: QRectF, drawn: QRectF, room: float) -> None:
    size, pins = layout.size, {zone.id: layout.pin(zone.id) for zone in scene.sheet.zones}
    # The body's card goes below where it can, which keeps the two arms' side by side.
    lowered = {"body": drawn.height() * 0.15}
    lines = _halves(sorted(pins, key=lambda zone: pins[zone].y() + lowered.get(zone, 0)))
    longest = max(1, len(lines[1]))
    width = int(min(size * 14, (area.width() - (longest - 1) * _GAP) / longest))
    rows = _rows(scene, width, room, size)
    step = max(width + _GAP, (drawn.width() - width) / max(1, longest - 1))
    for below, line in enumerate(lines):
        line.sort(key=lambda zone: pins[zone].x())
        for index, zone in enumerate(line):
            if zone in rows:
                height = cards.height_of(rows[zone], size)
                left = area.center().x() + (index - (len(line) - 1) / 2) * step - width / 2
                top = drawn.bottom() if below else drawn.top() - height
                box = QRectF(round(left), round(top), width, height)
                across = min(max(pins[zone].x(), box.left() + size), box.right() - size)
                anchor = QPointF(across, box.top() if below else box.bottom())
                layout.cards[zone] = Card(box, rows[zone], anchor)
