"""What the classes of a drawing's paths mean: colours to fill with, and pens for lines."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from affray.engine.present.looks import Look
from affray.ui.kit.theme import mix

WHITE, BLACK, STRUCK = QColor("white"), QColor("black"), QColor("#d63a2f")

# Each line's colour and width. With no colour it is the outline's.
LINES = {
    "line": ("", 1.2),
    "bold": ("", 2.4),
    "cord": ("#a39c8e", 1.6),
    "thong": ("#a07d50", 3),
    "gilt": ("#d9ae4e", 3),
    "tongue": ("#d8434b", 3),
    "stitch": ("#90ffffff", 1),
    "gleam": ("#aaffffff", 2.4),
    "wind": ("#9aa4b5", 4),
    "crack": ("#ff5a48", 3.4),
}
# Fills with no outline and no shading.
FLAT = ("clear", "ink", "shade", "blush", "lid", "glow", "iris")

_MATERIALS = {"none": "#96683c", "leather": "#96683c", "mail": "#8496b0", "plate": "#bcc6d4"}
_FIXED = {
    "beak": "#e8b33c",
    "blush": "#40e0504a",
    "brass": "#d2a548",
    # Unseen, but a click between two ribs still finds the body.
    "clear": "#00000000",
    "eye": "#f0c93a",
    "flame": "#f4772a",
    "blood": "#b81f22",
    "glow": "#7fe6ff",
    "gore": "#7c1f24",
    "hide": "#5f4129",
    "hoof": "#453d40",
    "horn": "#ddd0a8",
    "hose": "#6a5b4c",
    "ink": "#17141a",
    "iris": "#4a6a7c",
    "iron": "#7c8490",
    "leaf": "#63b04c",
    "linen": "#e9e1cc",
    "lip": "#bd5552",
    "muzzle": "#c9a08a",
    "night": "#37333f",
    "paint": "#35608f",
    "pink": "#dc9c98",
    "red": "#e0372d",
    "rope": "#d4b56e",
    "shade": "#38000000",
    "steel": "#c9d1dc",
    "tooth": "#f3efe4",
    "white": "#f7f5f0",
    "wood": "#b4874f",
}


def pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


@lru_cache(maxsize=128)
def fills(look: Look, material: str) -> dict[str, QColor]:
    skin, cloth, armour = QColor(look.skin), QColor(look.cloth), QColor(_MATERIALS[material])
    # A person's wings are not the colour of its skin.
    plume = QColor(look.hair) if look.two_legged else skin
    if look.id == "griffon":
        plume = cloth
    return {name: QColor(colour) for name, colour in _FIXED.items()} | {
        "bare": skin,
        "lid": skin,
        "flank": skin,
        "dim": mix(skin, BLACK, 0.28),
        "pale": mix(skin, WHITE, 0.3),
        "hair": QColor(look.hair),
        "cloth": cloth,
        "trim": mix(cloth, BLACK, 0.3),
        "plume": plume,
        "down": mix(plume, WHITE, 0.2),
        "wing": mix(skin, BLACK, 0.1),
        "membrane": mix(skin, cloth, 0.6),
        # Under leather or plate, what shows between the pieces is in shadow.
        "main": armour if material == "mail" else mix(armour, BLACK, 0.25),
        "piece": armour,
        "dark": mix(armour, BLACK, 0.42),
    }
