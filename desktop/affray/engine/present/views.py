"""How a game describes a fighter, so that one set of panes serves every game."""

from typing import Literal, NamedTuple

Material = Literal["none", "leather", "mail", "plate"]
# How a weapon or shield is drawn. Left empty, its name suggests one.
GearDrawing = Literal[
    "", "sword", "rapier", "dagger", "axe", "hammer", "mace", "club", "flail", "spear", "halberd", "trident",
    "staff", "lance", "bow", "crossbow", "pistol", "long gun", "sling", "whip", "net",
    "buckler", "wooden shield", "metal shield", "nothing",
]  # fmt: skip


class Box(NamedTuple):
    """One box of a health track."""

    label: str
    penalty: str
    # "", "/", "X" or "*".
    mark: str = ""


class Gauge(NamedTuple):
    label: str
    left: int
    # 0 when the player keeps the count on paper.
    full: int
    # For players: "badly wounded".
    words: str
    boxes: tuple[Box, ...] = ()

    def __str__(self) -> str:
        return f"{self.left} / {self.full}" if self.full else "on paper"


class Badge(NamedTuple):
    text: str
    helpful: bool = False
    tip: str = ""


class Zone(NamedTuple):
    id: str
    label: str
    rolls: str = ""
    armour: str = ""
    material: Material = "none"
    note: str = ""
    dented: bool = False


class Held(NamedTuple):
    """A weapon or shield, as the figure draws it."""

    zone: Literal["right_arm", "left_arm"]
    shape: Literal["blade", "haft", "pole", "bow", "shield"]
    label: str
    state: Literal["held", "dropped", "damaged", "broken"] = "held"
    # Left empty, the label suggests one.
    drawing: GearDrawing = ""
    two_handed: bool = False
    # It is made for use from afar, and the next is at hand once one has flown.
    missile: bool = False


class Sheet(NamedTuple):
    stats: tuple[tuple[str, str], ...]
    zones: tuple[Zone, ...]
    held: tuple[Held, ...] = ()
    # Labelled lines: ("Talents", "Sturdy, Sure Shot").
    lines: tuple[tuple[str, str], ...] = ()
