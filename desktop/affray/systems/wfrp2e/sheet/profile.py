"""The character sheet, and what follows from it alone."""

import re
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field

from affray.engine.abilities.record import Ability
from affray.engine.abilities.standing import Standing
from affray.engine.bundled import Catalogue, plain
from affray.engine.model import Name
from affray.engine.present.looks import gear_drawing, look_of
from affray.engine.state.body import ZONES, CommonZone, chart_of
from affray.engine.state.profile import Profile
from affray.systems.wfrp2e.sheet.gear import (
    ARMOUR,
    LAYER_POINTS,
    WEAPONS,
    Armour,
    Layer,
    Weapon,
)
from affray.systems.wfrp2e.sheet.spells import SPELLS, Spell
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, TALENTS, bundled, read_talent


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


def _weapon(given: object) -> object:
    """A "Great axe" has a great weapon's name and numbers, but is still drawn as an axe."""
    weapon = WEAPONS.expand(given)
    if isinstance(given, str) and not weapon.drawing:
        drawing = gear_drawing(given, shape=weapon.shape)
        if drawing != gear_drawing(weapon.name, shape=weapon.shape):
            return weapon.revised(drawing=drawing)
    return weapon


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Percent = Annotated[Whole, Field(ge=0, le=200)]
Small = Annotated[Whole, Field(ge=0, le=99)]
Adjustment = Annotated[Whole, Field(ge=-20, le=20)]
Carried = Annotated[Weapon, BeforeValidator(_weapon)]
Worn = Annotated[Armour, BeforeValidator(ARMOUR.expand)]
Known = Annotated[Spell, BeforeValidator(SPELLS.expand)]

# The traits that `traits/rounds.py` and `harm/reactions.py` run by their ids.
_RULES_OF_THE_ROUND = ("blademaster", "tail-sting")
_ANSWERS_TO_A_HIT = ("storm-rage", "topple")
_GREENSKIN = re.compile(r"\b(orc|goblin|hobgoblin)s?\b", re.IGNORECASE)


class WfrpProfile(Profile):
    ws: Percent = Field(30, title="WS")
    bs: Percent = Field(30, title="BS")
    s: Percent = Field(30, title="S")
    t: Percent = Field(30, title="T")
    ag: Percent = Field(30, title="Ag")
    int_: Percent = Field(30, title="Int", alias="int")
    wp: Percent = Field(30, title="WP")
    fel: Percent = Field(30, title="Fel")

    attacks: Small = Field(1, title="Attacks")
    wounds: Annotated[Whole, Field(ge=1, le=9999)] = Field(10, title="Wounds")
    movement: Small = Field(4, title="Movement")
    flying: Small = Field(0, title="Flying Movement")
    magic: Annotated[Whole, Field(ge=0, le=10)] = Field(0, title="Magic")
    insanity: Small = Field(0, title="Insanity Points")
    fate: Small = Field(0, title="Fate Points")
    sb_adjust: Adjustment = Field(0, title="Adjust SB")
    tb_adjust: Adjustment = Field(0, title="Adjust TB")

    # The first is in the main hand.
    weapons: Annotated[tuple[Carried, ...], Field(max_length=30)] = ()
    off_hand: Carried | None = None
    armour: Annotated[tuple[Worn, ...], Field(max_length=30)] = ()
    # Hide or magic, on top of the pieces. Never dented.
    armour_points: dict[CommonZone, Small] = Field(default_factory=dict)
    # Name to bonus: 0, 10 or 20.
    skills: dict[Name, Annotated[Whole, Field(ge=-100, le=100)]] = Field(default_factory=dict)
    talents: tuple[Name, ...] = ()
    spells: tuple[Known, ...] = ()

    mindless: bool = Field(False, title="Mindless", description="Never fails Int, WP or Fel, and cannot run.")
    major: bool = Field(False, title="Major character", description="The options for minions do not apply.")
    greenskin: bool = Field(
        False, title="Greenskin", description="Draws Grudge-born Fury, whatever its name."
    )
    divine: bool = Field(False, title="Divine caster", description="Risks the gods' wrath, not the curse.")
    penalties_included: bool = Field(
        False, title="Armour penalties included", description="Ag and Movement already allow for the armour."
    )

    @property
    def sb(self) -> int:
        return max(0, self.s // 10 + self.sb_adjust)

    @property
    def tb(self) -> int:
        return max(0, self.t // 10 + self.tb_adjust)

    @property
    def gear(self) -> tuple[Weapon, ...]:
        return (*self.weapons, self.off_hand) if self.off_hand else self.weapons

    @cached_property
    def stats(self) -> "Stats":
        return Stats(self)

    @cached_property
    def stirs(self) -> bool:
        standing = self.stats.standing
        timely = not standing.triggered.keys().isdisjoint(("turn start", "round end"))
        return timely or self.stats.has_aura or any(map(standing.has, _RULES_OF_THE_ROUND))


class Stats:
    """Worked out once for a profile. Hashed by identity, so it is a cheap key for what is cached."""

    def __init__(self, profile: WfrpProfile) -> None:
        self.profile = profile
        self.scores = {key: getattr(profile, "int_" if key == "int" else key) for key in CHARACTERISTICS}
        self.gear = profile.gear
        self.greenskin = profile.greenskin or bool(_GREENSKIN.search(profile.name))
        self._skills = {plain(name): bonus for name, bonus in profile.skills.items()}

        look = look_of(profile)
        self.body, self.elf, self.orc = look.body, look.id == "elf", look.id == "orc"

        known = [talent for talent, _ in map(read_talent, profile.talents) if talent]
        # The GM's own come first, since of two with one id the first counts.
        self.abilities: tuple[Ability, ...] = (*profile.specials, *known)
        nature = (TALENTS["Mindless"], TALENTS["Shambling"]) if profile.mindless else ()
        # A trait that is always on is then the GM's to apply. One with a trigger stays, to remind them.
        self.abilities_when_reminding = (
            *(each for each in self.abilities if each.category == "talent" or each.when != "always"),
            *nature,
        )
        self.has_traits = any(each.category != "talent" for each in self.abilities)
        self.abilities += nature
        # With no condition or effect: for what is asked outside a fight.
        self.standing = Standing(self.abilities, (), bundled, {"magic": profile.magic})
        self.has_aura = bool(self.standing.lasting("aura"))
        self.reacts = any(map(self.standing.has, _ANSWERS_TO_A_HIT))
        self._groups = plain(" ".join(each.detail for each in known if each.id == "specialist-weapon-group"))

        hide = self.standing.total("natural armour")
        self.natural_armour = {zone: profile.armour_points.get(zone, 0) + hide for zone in ZONES}
        # Only the best piece of each layer counts on a location.
        self.layers: dict[str, dict[Layer, int]] = {zone: {} for zone in ZONES}
        for piece in profile.armour:
            for zone in piece.covers:
                for layer, points in piece.layers.items():
                    self.layers[zone][layer] = max(points, self.layers[zone].get(layer, 0))
        worn = {piece.layer for piece in profile.armour}
        self.heaviest = next((layer for layer in reversed(LAYER_POINTS) if layer in worn), None)

    def label(self, zone: str) -> str:
        """What its body calls a zone of either chart."""
        return chart_of(self.body, zone not in ZONES).nearest(zone).label

    def skill(self, name: str) -> int | None:
        """The skill's bonus, or None if it is untrained."""
        return self._skills.get(plain(name))

    def trained_in(self, weapon: Weapon) -> bool:
        return weapon.trained or weapon.group == "Ordinary" or plain(weapon.group) in self._groups


CREATURES = Catalogue("creature", WfrpProfile, "wfrp2e/creatures.json")
