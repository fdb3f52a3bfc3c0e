"""Weapons, armour and shields. The numbers are in `resources/scarterra`."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from affray.engine.bundled import Catalogue, plain
from affray.engine.model import Model, Name
from affray.engine.present.views import GearDrawing, Material
from affray.engine.state.profile import Specials
from affray.systems.scarterra.sheet.abilities import all_known

DamageType = Literal["bashing", "lethal", "aggravated"]
Trait = Literal[
    "Brittle",
    "Chain",
    "Convertible",
    "Disarm",
    "Duelist",
    "Grappling",
    "Light",
    "Parrying",
    "Pole",
    "Reach",
    "Shield Breaker",
    "Subdual",
    "Throwable",
    "Top Heavy",
    "Trip",
]
TRAITS: tuple[Trait, ...] = get_args(Trait)

_TRAIT_NAMES = {plain(trait): trait for trait in TRAITS}


def _trait(given: object) -> object:
    return _TRAIT_NAMES.get(plain(given), given) if isinstance(given, str) else given


Difficulty = Annotated[int, Field(ge=2, le=10)]
Dots = Annotated[int, Field(ge=0, le=10)]
Dice = Annotated[int, Field(ge=0, le=30)]
Bonus = Annotated[int, Field(ge=-10, le=30)]
Yards = Annotated[int, Field(ge=0, le=10_000)]


class Gear(Model):
    name: Name
    source: str = Field("", title="Whose numbers")


class Weapon(Gear):
    kind: Literal["melee", "bow", "unarmed", "natural"] = Field("melee", title="Kind")
    difficulty: Difficulty = Field(6, title="Difficulty")
    min_strength: Dots = Field(0, title="Least Strength")
    soft: Bonus = Field(0, title="Damage bonus, soft target")
    hard: Bonus = Field(0, title="Damage bonus, hard target")
    damage: DamageType = Field("lethal", title="Damage type")
    traits: tuple[Annotated[Trait, BeforeValidator(_trait)], ...] = Field((), title="Traits")
    two_handed: bool = Field(False, title="Two-handed")
    one_hand_at: Dots = Field(0, title="One-handed from Strength", description="0 for never.")
    range: Yards = Field(
        10, title="Range in yards", description="A bow's effective range, or the longest throw."
    )
    fixed_dice: Dice = Field(0, title="Fixed damage dice", description="In place of Strength and bonus.")
    attack_dice: Dice = Field(
        0, title="Fixed attack dice", description="In place of Dexterity and the ability."
    )
    bypass: Dots = Field(3, title="Bypass Armor difficulty")
    grapple_only: bool = Field(False, title="Only in a grapple")
    also_attacks: bool = Field(
        False,
        title="Attacks besides the action",
        description="For a natural weapon, such as a tail: once a round.",
    )
    shape: Literal["blade", "haft", "pole", "bow"] = Field("blade", title="General shape")
    drawing: GearDrawing = Field("", title="Drawn as")
    specials: Annotated[Specials, AfterValidator(all_known)] = ()

    def __hash__(self) -> int:
        # A weapon keys the rules' caches, and these two tell nearly all of them apart.
        return hash((self.name, self.fixed_dice))

    @property
    def holdable(self) -> bool:
        return self.kind in ("melee", "bow")

    @property
    def deals(self) -> DamageType:
        return "bashing" if "Subdual" in self.traits else self.damage

    def needs_both_hands(self, strength: int) -> bool:
        return self.two_handed and not 0 < self.one_hand_at <= strength


class Armour(Gear):
    soak: Dice = Field(0, title="Soak dice")
    hard: bool = Field(False, title="Hard")
    blocks_weapons: bool = Field(False, title="Can block a weapon")
    material: Material = Field("leather", title="Drawn as")


class Shield(Gear):
    parry: Difficulty = Field(5, title="Parry difficulty")
    passive_close: Dots = Field(0, title="Passive defence, close")
    passive_ranged: Dots = Field(0, title="Passive defence, ranged")
    bash: Difficulty = Field(7, title="Bash difficulty")
    bash_bonus: Bonus = Field(-1, title="Bash damage bonus")
    soak: Dice = Field(2, title="Soak number")
    min_strength: Dots = Field(0, title="Least Strength")
    hand_free: bool = Field(False, title="Leaves the hand free")
    drawing: GearDrawing = Field("", title="Drawn as")


WEAPONS = Catalogue("weapon", Weapon, "scarterra/weapons.json")
ARMOUR = Catalogue("armour", Armour, "scarterra/armour.json")
SHIELDS = Catalogue("shield", Shield, "scarterra/shields.json")
