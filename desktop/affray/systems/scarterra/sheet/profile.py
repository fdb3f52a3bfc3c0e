"""What is on a Scarterra character sheet."""

import re
from functools import cache, cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from affray.engine.abilities.record import Ability
from affray.engine.abilities.standing import Standing
from affray.engine.bundled import Catalogue, plain
from affray.engine.model import Name
from affray.engine.state.profile import Profile, Specials
from affray.systems.scarterra.sheet.abilities import MERITS, all_known
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS, Armour, Dice, Dots, Shield, Weapon
from affray.systems.scarterra.sheet.spells import SPELLS, Spell

ATTRIBUTES = (
    *("strength", "dexterity", "stamina"),
    *("charisma", "manipulation", "appearance"),
    *("perception", "intelligence", "wits"),
)
COMBAT_ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "perception")
# These have a field each. Any other ability is an entry of `abilities`, where the GM may add more.
COMBAT_ABILITIES = ("melee", "brawl", "dodge", "athletics", "archery", "stealth")
OTHER_ABILITIES = (
    *("Alertness", "Animal Ken", "Crafts", "Enigmas", "Hearth Wisdom", "Intimidation"),
    *("Medicine", "Performance", "Ride", "Spellcraft", "Survival", "Theology"),
)
SCHOOLS = ("Abjuration", "Conjuration", "Invocation", "Necromancy")
SPHERES = (
    *("Animal", "Augmentation", "Crafts", "Divination", "Healing", "Hexing", "Necromancy"),
    *("Plant", "Protection", "Purification", "Spirit", "Weather", "Wrath"),
)
NUMBERS = (*ATTRIBUTES, *COMBAT_ABILITIES, "willpower")

# The names of `merits.json`, for the lists that offer them. Any other merit is kept and shown.
MERIT_NAMES = tuple(merit.name for merit in MERITS)

TRACKS = {
    "important": "0, 0, 0, -1, -1, -2, -2, -3, -5, Inc",
    "expendable": "0, -1, -1, -3, -5",
    "undead": "0, 0, 0, 0, -2, Inc",
    "large": "0, 0, 0, 0, -1, -1, -1, -2, -2, -3, -5, Inc",
}
MAX_BOXES = 40

# Stands in for whatever a character kept on paper fights with, when the profile does not say.
OWN_WEAPON = Weapon.model_construct(name="Weapon")

_TRACK_FORM = "must be important, expendable, undead, large, or each box's penalty, such as 0, 0, -1, -2, Inc"


@cache
def boxes_of(track: str) -> tuple[int | None, ...]:
    """The dice lost at each box. None is an Incapacitated box, which can only come last."""
    words = re.findall(r"[^\s,;/]+", TRACKS.get(track, track))
    last: tuple[None, ...] = (
        (None,) if words and words[-1].rstrip(".") in ("Inc", "inc", "incapacitated") else ()
    )
    numbers = words[: len(words) - len(last)]
    if not words or not all(re.fullmatch(r"[-−–]?(10|[0-9])", word) for word in numbers):
        raise ValueError(_TRACK_FORM)
    if len(words) > MAX_BOXES:
        raise ValueError(f"a health track has at most {MAX_BOXES} boxes")
    return (*(int(word.lstrip("-−–")) for word in numbers), *last)


def _track(given: Any) -> str:
    text = ", ".join(map(str, given)) if isinstance(given, list | tuple) else given
    if not isinstance(text, str):
        raise ValueError(_TRACK_FORM)
    text = text.strip().lower()
    if text in TRACKS:
        return text
    return ", ".join("Inc" if box is None else str(-box) for box in boxes_of(text))


def _merit(given: object) -> object:
    merit = MERITS.find(given) if isinstance(given, str) else None
    return merit.name if merit else given


def _spelt_as(known: tuple[str, ...]) -> BeforeValidator:
    """A known name is spelt as we spell it. Any other stays as the GM wrote it."""
    names = {plain(name): name for name in known}
    return BeforeValidator(lambda given: names.get(plain(given), given) if isinstance(given, str) else given)


def _no_field_of_its_own(name: str) -> str:
    if plain(name) in NUMBERS:
        raise ValueError(f"{name} has a field of its own, {plain(name)}")
    return name


def _or_none(catalogue: Catalogue[Any]) -> BeforeValidator:
    def expand(given: Any) -> Any:
        return None if isinstance(given, str) and plain(given) in ("", "none") else catalogue.expand(given)

    return BeforeValidator(expand)


AbilityName = Annotated[Name, _spelt_as(OTHER_ABILITIES), AfterValidator(_no_field_of_its_own)]
School = Annotated[Name, _spelt_as(SCHOOLS)]
Sphere = Annotated[Name, _spelt_as(SPHERES)]


class ScarterraProfile(Profile):
    specials: Annotated[Specials, AfterValidator(all_known)] = ()
    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    wits: Dots = 2
    perception: Dots = 2
    charisma: Dots = 2
    manipulation: Dots = 2
    appearance: Dots = 2
    intelligence: Dots = 2
    melee: Dots = 0
    brawl: Dots = 0
    dodge: Dots = 0
    athletics: Dots = 0
    archery: Dots = 0
    stealth: Dots = 0
    willpower: Dots = 3
    abilities: dict[AbilityName, Dots] = Field(default_factory=dict, max_length=100)

    schools: dict[School, Dots] = Field(default_factory=dict, max_length=30, title="Arcane schools")
    spheres: dict[Sphere, Dots] = Field(default_factory=dict, max_length=30, title="Divine spheres")
    favoured: tuple[Sphere, ...] = Field((), title="Favoured spheres", description="At −1 difficulty.")
    # Beyond those that the schools and spheres bring.
    spells: Annotated[
        tuple[Annotated[Spell, BeforeValidator(SPELLS.expand)], ...], AfterValidator(all_known)
    ] = Field((), max_length=100)

    track: Annotated[str, BeforeValidator(_track)] = Field(
        "important",
        title="Health track",
        description="important, expendable, undead, large, or 0, 0, -1, -2, Inc",
    )
    # The first is in hand when a fight starts.
    weapons: tuple[Annotated[Weapon, BeforeValidator(WEAPONS.expand)], ...] = Field((), max_length=30)
    armour: Annotated[Armour | None, _or_none(ARMOUR)] = None
    shield: Annotated[Shield | None, _or_none(SHIELDS)] = None
    merits: tuple[Annotated[Name, BeforeValidator(_merit)], ...] = ()
    tough: bool = Field(False, title="Tough", description="Stamina soaks lethal damage too.")
    natural_armour: Dice = Field(0, title="Natural armour dice")
    natural_hard: bool = Field(False, title="Hard hide", description="Stone or heavy shell.")

    def __hash__(self) -> int:
        # A profile keys the rules' caches, and its name tells nearly all of them apart.
        return hash(self.name)

    def dots(self, trait: str) -> int:
        """The rating of any attribute, ability or school, or of Willpower. What is not there is 0."""
        key = trait if trait in NUMBERS else plain(trait)
        if key in NUMBERS:
            return int(getattr(self, key))
        rated = (*self.abilities.items(), *self.schools.items())
        return next((dots for name, dots in rated if plain(name) == key), 0)

    @property
    def quintessence(self) -> int:
        return _reserve(self.willpower, self.schools)

    @property
    def mana(self) -> int:
        return _reserve(self.willpower, self.spheres)

    @cached_property
    def boxes(self) -> tuple[int | None, ...]:
        return boxes_of(self.track)

    def penalty_at(self, levels: int) -> int:
        """That of the last box filled, not a sum."""
        return (self.boxes[levels - 1] or 0) if levels else 0

    @cached_property
    def arsenal(self) -> tuple[Weapon, ...]:
        return self.weapons or ((OWN_WEAPON,) if self.on_paper else ())

    @property
    def records(self) -> list[Ability]:
        """Its special rules and its merits."""
        return [*self.specials, *(MERITS.find(name) or Ability(name=name) for name in self.merits)]

    @cached_property
    def stirs(self) -> bool:
        return bool(Standing(self.records, (), MERITS.find).triggered)

    @property
    def armour_dice(self) -> int:
        return self.natural_armour + (self.armour.soak if self.armour else 0)

    @property
    def hard(self) -> bool:
        """Whether weapons use their hard bonus on this target."""
        return self.natural_hard or (self.armour is not None and self.armour.hard)


def _reserve(willpower: int, ratings: dict[str, int]) -> int:
    dots = sum(ratings.values())
    return 4 * (willpower + dots) if dots else 0


CREATURES = Catalogue("creature", ScarterraProfile, "scarterra/creatures.json")
