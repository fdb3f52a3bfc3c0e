"""A figure once it is put together: its pieces in their places, and which zone each one is."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform

from affray.engine.present.looks import Look
from affray.ui.figure.drawing import PaintedPath, Point
from affray.ui.figure.palette import LINES

# A pin lies at least this far inside its zone where it can, and is looked for on a grid this fine.
_MARGINS, _GRID = (5, 2, 0), 7


@dataclass(eq=False)
class Piece:
    # "head", "left_wing", "tail", or "gear" for what is no part of the body.
    name: str
    look: Look
    shapes: list[PaintedPath]
    material: str = "none"
    pin: QPointF | None = None
    zone: str | None = None
    # "far", "useless" or "dead"; for gear, "damaged" or "broken".
    state: str = ""

    @cached_property
    def solids(self) -> list[tuple[QRectF, QPainterPath]]:
        return [(shape.path.boundingRect(), shape.path) for shape in self.shapes if shape.paint not in LINES]

    @cached_property
    def box(self) -> QRectF:
        box = QRectF()
        for shape in self.shapes:
            box = box.united(shape.path.boundingRect())
        return box

    def contains(self, point: QPointF) -> bool:
        return self.box.contains(point) and any(
            box.contains(point) and path.contains(point) for box, path in self.solids
        )

    def moved(self, move: QTransform) -> "Piece":
        shapes = [PaintedPath(paint, move.map(path)) for paint, path in self.shapes]
        return replace(self, shapes=shapes, pin=None if self.pin is None else move.map(self.pin))


@dataclass(eq=False)
class Figure:
    """The ground is at y = 0."""

    # From the back to the front.
    pieces: list[Piece]
    # "face", "saddle", "seat", "hand".
    places: dict[str, QPointF]
    face_radius: float
    # How many of the drawing's units make a metre.
    metre: float
    _pins: dict[str, QPointF] = field(default_factory=dict, init=False)

    @cached_property
    def box(self) -> QRectF:
        box = QRectF()
        for piece in self.pieces:
            box = box.united(piece.box)
        return box

    def moved(self, move: QTransform, scale: float = 1.0) -> "Figure":
        return Figure(
            [piece.moved(move) for piece in self.pieces],
            {name: move.map(place) for name, place in self.places.items()},
            self.face_radius * scale,
            self.metre * scale,
        )

    def grounded(self, sunk: float = 0) -> "Figure":
        lowest = max(piece.box.bottom() for piece in self.pieces if piece.name != "gear")
        return self.moved(QTransform.fromTranslate(0, sunk - lowest))

    def zone_at(self, point: QPointF) -> str | None:
        """A click goes through what the hands hold."""
        return next((p.zone for p in reversed(self.pieces) if p.zone and p.contains(point)), None)

    def pin(self, zone: str) -> QPointF:
        """A point where the zone can be seen and clicked."""
        if zone not in self._pins:
            self._pins[zone] = self._find_pin(zone)
        return self._pins[zone]

    def _find_pin(self, zone: str) -> QPointF:
        pieces = [piece for piece in self.pieces if piece.zone == zone]
        if not pieces:
            return self.box.center()
        piece = next((each for each in pieces if each.name == zone), pieces[-1])
        box = piece.box
        wanted = box.center() if piece.pin is None else piece.pin
        if self._shows(zone, wanted, _MARGINS[0]):
            return wanted
        across = range(round(box.left()), round(box.right()), _GRID)
        grid = [(x, y) for x in across for y in range(round(box.top()), round(box.bottom()), _GRID)]
        centre = wanted.x(), wanted.y()
        grid.sort(key=lambda point: (point[0] - centre[0]) ** 2 + (point[1] - centre[1]) ** 2)
        for margin in _MARGINS:
            for x, y in grid:
                if piece.contains(point := QPointF(x, y)) and self._shows(zone, point, margin):
                    return point
        return wanted

    def _shows(self, zone: str, point: QPointF, margin: float) -> bool:
        around = ((0, 0), (margin, 0), (-margin, 0), (0, margin), (0, -margin))
        return all(self.zone_at(point + QPointF(x, y)) == zone for x, y in around)


def turned(point: Point, about: Point, degrees: float) -> Point:
    """Anticlockwise on the screen, which lifts a hanging limb to the viewer's right."""
    x, y, angle = point[0] - about[0], point[1] - about[1], radians(degrees)
    return about[0] + x * cos(angle) + y * sin(angle), about[1] - x * sin(angle) + y * cos(angle)


def placed(shapes: list[PaintedPath], move: QTransform) -> list[PaintedPath]:
    return [PaintedPath(paint, move.map(path)) for paint, path in shapes]


def oval(paint: str, centre: QPointF, across: float, down: float) -> PaintedPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addEllipse(centre, across, down)
    return PaintedPath(paint, path)


def shut_eye(centre: QPointF, size: float, *, dead: bool) -> list[PaintedPath]:
    path = QPainterPath()
    if dead:
        for lean in (1, -1):
            path.moveTo(centre - QPointF(lean, 1) * size * 0.7)
            path.lineTo(centre + QPointF(lean, 1) * size * 0.7)
    else:
        path.moveTo(centre - QPointF(size * 0.9, 0))
        path.quadTo(centre + QPointF(0, size * 0.8), centre + QPointF(size * 0.9, 0))
    return [oval("lid", centre, size * 1.15, size * 0.85), PaintedPath("bold", path)]
