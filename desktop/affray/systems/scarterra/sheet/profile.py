"""What is on a Scarterra character sheet."""

import re
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from affray.engine.bundled import Catalogue, plain
from affray.engine.model import Name, Profile
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS, Armour, Dice, Dots, Shield, Weapon

ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "perception")
ABILITIES = ("melee", "brawl", "dodge", "athletics", "archery", "stealth")

SHIELD_PROFICIENCY, LIVING_WEAPON, ARROW_DEFLECTOR = "Shield Proficiency", "Living Weapon", "Arrow Deflector"
# The merits that the rules act on. Any other is kept and shown.
MERITS = (SHIELD_PROFICIENCY, LIVING_WEAPON, ARROW_DEFLECTOR)

TRACKS = {"important": "0, 0, 0, -1, -1, -2, -2, -3, -5, Inc", "expendable": "0, -1, -1, -3, -5"}
MAX_BOXES = 40

# Stands in for whatever a character kept on paper fights with, when the profile does not say.
OWN_WEAPON = Weapon.model_construct(name="Weapon")

_MERIT_NAMES = {plain(merit): merit for merit in MERITS}
_TRACK_FORM = "must be important, expendable, or each box's penalty, such as 0, 0, -1, -2, Inc"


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


def _merit(given: Any) -> Any:
    return _MERIT_NAMES.get(plain(given), given) if isinstance(given, str) else given


def _or_none(catalogue: Catalogue[Any]) -> BeforeValidator:
    def expand(given: Any) -> Any:
        return None if isinstance(given, str) and plain(given) in ("", "none") else catalogue.expand(given)

    return BeforeValidator(expand)


class ScarterraProfile(Profile):
    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    wits: Dots = 2
    perception: Dots = 2
    melee: Dots = 0
    brawl: Dots = 0
    dodge: Dots = 0
    athletics: Dots = 0
    archery: Dots = 0
    stealth: Dots = 0
    willpower: Dots = 3

    track: Annotated[str, BeforeValidator(_track)] = Field(
        "important", title="Health track", description="important, expendable, or 0, 0, -1, -2, Inc"
    )
    # The first is in hand when a fight starts.
    weapons: tuple[Annotated[Weapon, BeforeValidator(WEAPONS.expand)], ...] = Field((), max_length=30)
    armour: Annotated[Armour | None, _or_none(ARMOUR)] = None
    shield: Annotated[Shield | None, _or_none(SHIELDS)] = None
    merits: tuple[Annotated[Name, BeforeValidator(_merit)], ...] = ()
    tough: bool = Field(False, title="Tough", description="Stamina soaks lethal damage too.")
    natural_armour: Dice = Field(0, title="Natural armour dice")
    natural_hard: bool = Field(False, title="Hard hide", description="Stone or heavy shell.")

    @property
    def boxes(self) -> tuple[int | None, ...]:
        return boxes_of(self.track)

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        return self.weapons or ((OWN_WEAPON,) if self.on_paper else ())

    @property
    def armour_dice(self) -> int:
        return self.natural_armour + (self.armour.soak if self.armour else 0)

    @property
    def hard(self) -> bool:
        """Whether weapons use their hard bonus on this target."""
        return self.natural_hard or (self.armour is not None and self.armour.hard)


CREATURES = Catalogue("creature", ScarterraProfile, "scarterra/creatures.json")
