"""Reads the SVG files of resources/figures as paths, which can be tinted, hit-tested and printed.

Each group is one part. A path's first class says how it is painted (see `limbs`), and any further classes
name the armour materials with which it shows. A circle marks a point: `pin` for the callout's line, `grip`
for the hand. Path data is absolute, and uses only M, L, C and Z.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QXmlStreamReader
from PySide6.QtGui import QPainterPath

from affray.engine.bundled import read_bytes

LINES = ("line", "cord", "stitch", "gleam", "crack")


class Stroke(NamedTuple):
    paint: str
    materials: list[str]
    data: str

    @property
    def path(self) -> QPainterPath:
        return _path(self.data)


@dataclass(eq=False, slots=True)
class Part:
    strokes: list[Stroke] = field(default_factory=list)
    points: dict[str, QPointF] = field(default_factory=dict)

    def wearing(self, material: str) -> list[Stroke]:
        return [stroke for stroke in self.strokes if not stroke.materials or material in stroke.materials]

    def shapes(self, material: str) -> list[QPainterPath]:
        return [stroke.path for stroke in self.wearing(material) if stroke.paint not in LINES]


class Drawing(NamedTuple):
    box: QRectF
    # From the back to the front.
    parts: dict[str, Part]


@cache
def drawing(name: str) -> Drawing:
    reader = QXmlStreamReader(read_bytes(f"figures/{name}.svg").decode())
    box, parts, part = QRectF(), {}, Part()
    while not reader.atEnd():
        if reader.readNext() != QXmlStreamReader.TokenType.StartElement:
            continue
        value = reader.attributes().value
        match reader.name():
            case "svg":
                left, top, width, height = map(float, value("viewBox").split())
                box = QRectF(left, top, width, height)
            case "g":
                part = parts[value("id")] = Part()
            case "path":
                paint, *materials = value("class").split()
                part.strokes.append(Stroke(paint, materials, value("d")))
            case "circle":
                part.points[value("class")] = QPointF(float(value("cx")), float(value("cy")))
    return Drawing(box, parts)


@cache
def _path(data: str) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    commands = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo, "Z": path.closeSubpath}
    for letter, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", data):
        commands[letter](*map(float, numbers.replace(",", " ").split()))  # type: ignore[operator]
    return path
