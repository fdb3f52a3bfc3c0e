"""Merits, weapon traits, conditions and venoms as ability records. Their data is in `resources/scarterra`."""

from typing import TypeVar

from affray.engine.abilities.record import Ability
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.bundled import Catalogue

A = TypeVar("A", bound=Ability)

MERITS = Catalogue("merit", Ability, "scarterra/merits.json")
QUALITIES = Catalogue("weapon trait", Ability, "scarterra/qualities.json")
# What each condition does to the numbers. A saved effect holds only the condition's word.
CONDITION_RULES = Catalogue("condition", Ability, "scarterra/conditions.json")

# The ids of the rules that are more than a modifier, a grant or an immunity, and so stay code.
SHIELD_PROFICIENCY, LIVING_WEAPON, ARROW_DEFLECTOR = "shield-proficiency", "living-weapon", "arrow-deflector"
UNDEAD, BRITTLE, SHIELD_BREAKER = "undead", "brittle", "shield-breaker"


def all_known(abilities: tuple[A, ...]) -> tuple[A, ...]:
    """A pydantic validator: every word of each record must be in Scarterra's vocabulary."""
    for ability in abilities:
        vocabulary_of("scarterra").check(ability)
    return abilities


def venom(potency: int, drains: str = "lethal") -> Ability:
    """For a weapon. It costs lethal levels, or the dots of an attribute."""
    clause = {"venom": drains, "amount": "rating"}
    fields = {"name": "Venom", "category": "poison", "when": "on wound", "tags": ["poison"]}
    return Ability.read(fields | {"rating": potency, "do": [clause]})
