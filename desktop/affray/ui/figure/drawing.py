"""Reads the SVG files of resources/figures as points, which can be reshaped, posed, tinted and printed.

Each group is one part. A path's first class says how it is painted (see `palette`), and any further classes
name the armour materials with which it shows. A circle marks a place, such as a joint, and its radius is a
size there. The root's `data-` attributes are settings. Path data is absolute, and uses only M, L, C and Z.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from PySide6.QtCore import Qt, QXmlStreamReader
from PySide6.QtGui import QPainterPath

from affray.engine.bundled import read_bytes

Point = tuple[float, float]
Warp = Callable[[float, float], Point]


class PaintedPath(NamedTuple):
    paint: str
    path: QPainterPath


class Stroke(NamedTuple):
    paint: str
    materials: list[str]
    data: str


class Anchor(NamedTuple):
    x: float
    y: float
    size: float = 1.0


@dataclass(eq=False, slots=True)
class Part:
    strokes: list[Stroke] = field(default_factory=list)
    places: dict[str, Anchor] = field(default_factory=dict)

    def shapes(self, material: str = "none", warp: Warp | None = None) -> list[PaintedPath]:
        return [
            PaintedPath(stroke.paint, _warped(stroke.data, warp) if warp else _path(stroke.data))
            for stroke in self.strokes
            if not stroke.materials or material in stroke.materials
        ]


class Drawing(NamedTuple):
    settings: dict[str, str]
    # From the back to the front.
    parts: dict[str, Part]


@cache
def has_drawing(name: str) -> bool:
    return files("affray.resources").joinpath("figures", *f"{name}.svg".split("/")).is_file()


@cache
def drawing(name: str) -> Drawing:
    reader = QXmlStreamReader(read_bytes(f"figures/{name}.svg").decode())
    settings, parts, part = {}, {}, Part()
    while not reader.atEnd():
        if reader.readNext() != QXmlStreamReader.TokenType.StartElement:
            continue
        value = reader.attributes().value
        match reader.name():
            case "svg":
                settings = {key: value(f"data-{key}") for key in ("build", "wears", "wings", "on")}
            case "g":
                part = parts[value("id")] = Part()
            case "path":
                paint, *materials = value("class").split()
                part.strokes.append(Stroke(paint, materials, value("d")))
            case "circle":
                part.places[value("class")] = Anchor(
                    float(value("cx")), float(value("cy")), float(value("r"))
                )
    return Drawing(settings, parts)


@cache
def _commands(data: str) -> list[tuple[str, list[Point]]]:
    commands = []
    for letter, text in re.findall(r"([A-Z])([^A-Z]*)", data):
        numbers = list(map(float, text.replace(",", " ").split()))
        commands.append((letter, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return commands


@cache
def _path(data: str) -> QPainterPath:
    return _warped(data, lambda x, y: (x, y))


def _warped(data: str, warp: Warp) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for letter, points in _commands(data):
        if letter == "C":
            path.cubicTo(*warp(*points[0]), *warp(*points[1]), *warp(*points[2]))
        elif letter == "L":
            path.lineTo(*warp(*points[0]))
        elif letter == "M":
            path.moveTo(*warp(*points[0]))
        else:
            path.closeSubpath()
    return path
