"""What a spell is: an ability with a pool, a cost and a way to resist it."""

from typing import Literal

from pydantic import Field

from affray.engine.abilities.record import Ability, Category, Reach, Trigger, Word
from affray.engine.bundled import Catalogue
from affray.engine.model import Model, Name

Attribute = Literal[
    "strength",
    "dexterity",
    "stamina",
    "charisma",
    "manipulation",
    "appearance",
    "perception",
    "intelligence",
    "wits",
]
Power = Literal["arcane", "divine"]

# Its successes buy its effect, which no record can say.
INVOCATION = "invocation"


class Spell(Ability):
    category: Category = "spell"
    when: Trigger = "spell"
    reach: Reach = "one"

    power: Power = Field("arcane", title="Magic", description="Arcane spends Quintessence, and divine mana.")
    school: Word = Field(
        "",
        title="School or sphere",
        description="An arcane spell rolls its attribute and the school's dots. A sphere has its own pool.",
    )
    attribute: Attribute = Field("intelligence", title="Attribute")
    ability: Word = Field(
        "",
        title="Ability",
        description="Rolled with the attribute, in place of the school or the sphere's pool.",
    )
    difficulty: int = Field(6, ge=2, le=10, title="Difficulty")
    circle: int = Field(1, ge=0, le=10, title="Circle or level", description="Also what it costs.")
    resisted: Literal["no", "willpower", "stamina", "dodge"] = Field(
        "no", title="Resisted by", description="The target's successes come off the caster's."
    )
    carries: bool = Field(
        False, title="A touch that carries", description="Also at Charisma × 10 yards, for +1 difficulty."
    )
    counter: Literal["no", "saved action", "B action"] = Field(
        "no", title="Counters a spell with", description="It is cast in answer to a foe's spell."
    )

    def __hash__(self) -> int:
        # A spell keys the rules' caches, and its id tells nearly all of them apart.
        return hash(self.id)


class Sphere(Model):
    name: Name
    attribute: Attribute
    # The caster rolls the best of these.
    abilities: tuple[Name, ...]


SPELLS = Catalogue("spell", Spell, "scarterra/spells.json")
SPHERE_POOLS = Catalogue("sphere", Sphere, "scarterra/spheres.json")
