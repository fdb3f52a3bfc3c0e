"""Weapons and armour, as they stand on a character sheet."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from affray.engine.abilities.record import Ability
from affray.engine.bundled import Catalogue
from affray.engine.dice.sums import signed
from affray.engine.model import Model, Name
from affray.engine.present.views import GearDrawing
from affray.engine.state.body import ZONES, CommonZone
from affray.systems.wfrp2e.sheet.talents import TALENTS

Layer = Literal["leather", "mail", "plate"]
Craftsmanship = Literal["poor", "common", "good", "best"]
Group = Literal[
    "Ordinary",
    "Cavalry",
    "Crossbow",
    "Engineer",
    "Entangling",
    "Fencing",
    "Flail",
    "Gunpowder",
    "Longbow",
    "Parrying",
    "Sling",
    "Throwing",
    "Two-handed",
]
Quality = Literal[
    "Armour Piercing",
    "Balanced",
    "Defensive",
    "Experimental",
    "Fast",
    "Impact",
    "Precise",
    "Pummelling",
    "Shrapnel",
    "Slow",
    "Snare",
    "Tiring",
    "Unreliable",
]
# The weapons that have a rule of their own. Arrows may be found again after the fight.
Special = Literal["", "shield", "sword-breaker", "choppa", "unarmed", "natural", "arrows"]

Damage = Annotated[int, Field(ge=-20, le=99)]
Yards = Annotated[int, Field(ge=0, le=9999)]
Halves = Annotated[int, Field(ge=0, le=99)]

# Lightest first.
LAYER_POINTS: dict[Layer, int] = {"leather": 1, "mail": 2, "plate": 2}


class SecondUse(Model):
    """Another way to attack with a weapon: a spear thrown, a halberd swung."""

    label: Name
    damage: Damage = 0
    qualities: tuple[Quality, ...] = ()
    short_range: Yards = 0


class Weapon(Model):
    """With only a name it is a hand weapon. A range makes it a missile weapon."""

    name: Name
    group: Group = "Ordinary"
    damage: Damage = 0
    adds_sb: bool = True
    harmless: bool = False
    qualities: tuple[Quality, ...] = ()
    special: Special = ""
    two_handed: bool = False
    shape: Literal["blade", "haft", "pole", "bow", "shield"] = "blade"
    drawing: GearDrawing = Field("", title="Drawn as")
    short_range: Yards = 0
    long_range: Yards = 0
    # In half actions, once all its `shots` are fired.
    reload: Halves = 0
    shots: Annotated[int, Field(ge=1, le=99)] = 1
    fires_in_melee: bool = False
    on_foot: Annotated[int, Field(ge=-100, le=0)] = 0
    second_use: SecondUse | None = None
    untrained_reload: Halves = 0
    # The bundled weapon whose numbers it has in untrained hands.
    untrained_as: str = ""

    craftsmanship: Craftsmanship = "common"
    trained: bool = True
    magical: bool = False
    # None is not counted.
    ammunition: Annotated[int, Field(ge=0, le=9999)] | None = None
    poor_ammunition: bool = False
    # Its own rules, such as a poison on the blade. A bundled one may be given by its name.
    specials: Annotated[
        tuple[Annotated[Ability, BeforeValidator(TALENTS.expand)], ...], Field(max_length=30)
    ] = ()

    @model_validator(mode="after")
    def _ranges_in_order(self) -> Self:
        if self.long_range and not 0 < self.short_range <= self.long_range:
            raise ValueError("long_range: needs a short range that is no longer")
        return self

    @property
    def ranged(self) -> bool:
        return self.short_range > 0

    @property
    def held(self) -> bool:
        """Horns and fists take up no hand."""
        return self.special not in ("unarmed", "natural")

    @property
    def damage_text(self) -> str:
        if self.harmless:
            return "no damage"
        if not self.adds_sb:
            return f"Damage {self.damage}"
        return f"SB{signed(self.damage)}" if self.damage else "SB"

    @property
    def summary(self) -> str:
        """Its numbers in a line: "Damage 3, 30/60 yd, Armour Piercing"."""
        parts = [self.damage_text]
        if self.ranged:
            parts.append(f"{self.short_range}/{self.long_range or '–'} yd")
        parts += [*self.qualities, *(special.label for special in self.specials)]
        marks = {
            "two hands": self.two_handed,
            f"{self.craftsmanship} craftsmanship": self.craftsmanship != "common",
            "magical": self.magical,
            "untrained": not self.trained,
        }
        return ", ".join([*parts, *(mark for mark, applies in marks.items() if applies)])


class Armour(Model):
    name: Name
    layer: Layer
    # Of its own layer.
    points: Annotated[int, Field(ge=0, le=20)]
    covers: Annotated[tuple[CommonZone, ...], Field(min_length=1)]
    # A full suit includes the lighter layers.
    suit: bool = False
    # Whether it brings its layer's penalty to Agility or Movement.
    hinders: bool = True
    craftsmanship: Craftsmanship = "common"

    @property
    def layers(self) -> dict[Layer, int]:
        lighter = list(LAYER_POINTS.items())[: list(LAYER_POINTS).index(self.layer)] if self.suit else []
        return {**dict(lighter), self.layer: self.points}

    @property
    def summary(self) -> str:
        covered = (
            "all over" if len(set(self.covers)) == len(ZONES) else ", ".join(self.covers).replace("_", " ")
        )
        return f"{sum(self.layers.values())} AP, {covered}"


def time_taken(halves: int) -> str:
    return {0: "free", 1: "half", 2: "full"}.get(halves, f"{halves} halves")


WEAPONS = Catalogue("weapon", Weapon, "wfrp2e/weapons.json")
ARMOUR = Catalogue("piece of armour", Armour, "wfrp2e/armour.json")
