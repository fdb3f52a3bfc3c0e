"""Where the figure, its cards and the health track go in a rectangle."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from affray.ui.figure import cards
from affray.ui.figure.cards import CardLine
from affray.ui.figure.drawing import drawing
from affray.ui.figure.scene import Scene
from affray.ui.kit import theme

# An upright figure has a column of cards on each side; a long one has a row above and a row below.
_COLUMNS = (("head", "right_arm", "right_leg"), ("body", "left_arm", "left_leg"))
_ROWS = (("head", "body", "left_leg"), ("right_arm", "left_arm", "right_leg"))
_GAP = 6
# Below this size there is no room for cards.
_LEAST_WIDTH, _LEAST_HEIGHT = 330, 240


class Card(NamedTuple):
    box: QRectF
    rows: tuple[CardLine, ...]
    # Where its line to the limb starts.
    anchor: QPointF


class Layout(NamedTuple):
    # From the drawing's units to the rectangle's.
    place: QTransform
    cards: dict[str, Card]
    track: QRectF
    # The height of text, in pixels.
    size: int


def lay_out(rect: QRectF, scene: Scene, *, with_cards: bool = True) -> Layout:
    box = drawing(scene.figure).box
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
        return Layout(_fit(box, area), {}, track, size)
    arrange = _in_columns if box.height() > box.width() else _in_rows
    return Layout(*arrange(area, scene, size), track, size)


def zone_at(layout: Layout, scene: Scene, point: QPointF) -> str | None:
    for zone, card in layout.cards.items():
        if card.box.contains(point):
            return zone
    materials = {zone.id: zone.material for zone in scene.sheet.zones}
    point = layout.place.inverted()[0].map(point)
    for zone, part in reversed(drawing(scene.figure).parts.items()):
        if zone in materials and any(shape.contains(point) for shape in part.shapes(materials[zone])):
            return zone
    return None


def _fit(box: QRectF, area: QRectF) -> QTransform:
    scale = max(0.01, min(area.width() / box.width(), area.height() / box.height()))
    shift = area.center() - box.center() * scale
    return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


def _rows(scene: Scene, width: float, height: float, size: int) -> dict[str, tuple[CardLine, ...]]:
    return {z.id: cards.fitted(cards.rows_for(scene, z), width, height, size) for z in scene.sheet.zones}


def _in_columns(area: QRectF, scene: Scene, size: int) -> tuple[QTransform, dict[str, Card]]:
    figure = drawing(scene.figure)
    width = round(min(size * 12.5, max(size * 10.6, area.width() * 0.26)))
    place = _fit(figure.box, area.adjusted(width - _GAP, 0, _GAP - width, 0))
    drawn = place.mapRect(figure.box)
    reach = min(area.width() / 2, drawn.width() / 2 + width + size * 2)
    rows = _rows(scene, width, (area.height() - 2 * _GAP) / 3, size)
    placed = {}
    for on_right, column in enumerate(_COLUMNS):
        left = round(area.center().x() + (reach - width if on_right else -reach))
        heights = {zone: cards.height_of(rows[zone], size) for zone in column if zone in rows}
        free, needed = area.top(), sum(heights.values()) + _GAP * (len(heights) - 1)
        for zone, height in heights.items():
            wanted = drawn.top() + drawn.height() * (0.0, 0.3, 0.64)[column.index(zone)]
            box = QRectF(left, round(min(max(free, wanted), area.bottom() - needed)), width, height)
            level = place.map(figure.parts[zone].points["pin"]).y()
            level = min(max(level, box.top() + size), box.bottom() - size)
            placed[zone] = Card(box, rows[zone], QPointF(box.left() if on_right else box.right(), level))
            free, needed = box.bottom() + _GAP, needed - height - _GAP
    return place, placed


def _in_rows(area: QRectF, scene: Scene, size: int) -> tuple[QTransform, dict[str, Card]]:
    figure = drawing(scene.figure)
    width = round(min(size * 14, (area.width() - 2 * _GAP) / 3))
    # The cards' room does not depend on what they say, so the figure keeps still.
    room = min(area.height() * 0.27, size * 9)
    place = _fit(figure.box, area.adjusted(0, room, 0, -room))
    drawn = place.mapRect(figure.box)
    step = max(width + _GAP, (drawn.width() - width) / 2)
    rows = _rows(scene, width, room, size)
    placed = {}
    for below, row in enumerate(_ROWS):
        for index, zone in enumerate(row):
            if zone in rows:
                height = cards.height_of(rows[zone], size)
                left = area.center().x() + (index - 1) * step - width / 2
                top = drawn.bottom() if below else drawn.top() - height
                box = QRectF(round(left), round(top), width, height)
                across = place.map(figure.parts[zone].points["pin"]).x()
                across = min(max(across, box.left() + size), box.right() - size)
                placed[zone] = Card(box, rows[zone], QPointF(across, box.top() if below else box.bottom()))
    return place, placed
