"""Spells, and the lores that teach them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from affray.engine.abilities.record import (
    Ability,
    Amount,
    Category,
    Clause,
    Reach,
    Text,
    Trigger,
    Word,
    every_clause,
    id_for,
)
from affray.engine.abilities.sentence import amount_in_words, sentence
from affray.engine.abilities.vocabulary import COND, MOD, TEST, vocabulary_of
from affray.engine.bundled import Catalogue, plain
from affray.systems.wfrp2e.sheet.gear import time_taken

MISSILE, HIT = "missile", "hit"
_HOSTILE_VERBS = {MISSILE, HIT, TEST, COND, "lose", "slay", "drop", "struggle", "critical"}


class Lore(NamedTuple):
    name: str
    # "" for the spells that follow their caster's kind.
    kind: Literal["arcane", "divine", "dark", ""]
    # As it is written among a sheet's talents.
    talent: str


_ARCANE = ("Beasts", "Death", "Fire", "Heavens", "Life", "Light", "Metal", "Shadow", "Horror")
_DIVINE = (
    *("Manann", "Morr", "Myrmidia", "Ranald", "Shallya", "Sigmar"),
    *("Taal and Rhya", "Ulric", "Verena", "Spirits"),
)
LORES = {
    lore.name: lore
    for lore in (
        Lore("Petty arcane", "arcane", "Petty Magic (Arcane)"),
        Lore("Petty hedge", "arcane", "Petty Magic (Hedge)"),
        Lore("Petty divine", "", "Petty Magic (Divine)"),
        Lore("Lesser", "", "Lesser Magic"),
        *(Lore(name, "arcane", f"Arcane Lore ({name})") for name in _ARCANE),
        *(Lore(name, "divine", f"Divine Lore ({name})") for name in _DIVINE),
        *(Lore(name, "dark", f"Dark Lore ({name})") for name in ("Chaos", "Necromancy")),
    )
}
LORE_TALENTS = tuple(lore.talent for lore in LORES.values())


class Spell(Ability):
    """An ability with a casting roll. With nothing to do, the app makes the roll and the rest is the GM's."""

    category: Category = "spell"
    when: Trigger = "spell"
    halves: Annotated[int, Field(ge=1, le=99)] = 1
    reach: Reach = "one"
    lore: Word = ""
    casting_number: Annotated[int, Field(ge=1, le=99)] = 6
    # What its ingredient adds to the roll.
    ingredient: Annotated[int, Field(ge=0, le=3)] = 0
    # The longest casting, where the caster may spend more time for more effect.
    most_halves: Amount | None = None
    # What must be at hand, which only the GM knows: "bare earth".
    needs: Text = ""

    # The short way to write a plain missile or a hurtful touch. It comes before anything in `do`.
    kind: Literal["other", "missile", "touch"] = "other"
    damage: Annotated[int, Field(ge=0, le=99)] = 0
    missiles: Annotated[int, Field(ge=1, le=20)] = 1

    @model_validator(mode="before")
    @classmethod
    def _known_by_name(cls, given: object) -> object:
        """A renamed copy is a different spell, so it neither renews nor ends the original."""
        if isinstance(given, dict) and isinstance(given.get("name"), str):
            return given | {"id": id_for(given["name"])}
        return given

    @model_validator(mode="after")
    def _in_the_games_words(self) -> Self:
        if self.do:
            vocabulary_of("wfrp2e").check(self)
        return self

    @cached_property
    def whole(self) -> "Spell":
        """With `kind`, `damage` and `missiles` spelt out in `do` and `reach`."""
        if self.kind == "other":
            return self
        damage, missiles = Amount(base=self.damage), Amount(base=self.missiles)
        if self.kind == "missile":
            return self._led_by("one", Clause(verb=MISSILE, amount=damage, count=missiles))
        return self._led_by("touch", *([Clause(verb=HIT, amount=damage)] if self.damage else []))

    def _led_by(self, reach: Reach, *first: Clause) -> "Spell":
        do, tags = (*first, *self.do), (*self.tags, "hostile")
        return self.revised(kind="other", damage=0, missiles=1, reach=reach, do=do, tags=tags)

    @cached_property
    def hostile(self) -> bool:
        """Whether it is meant for a foe."""
        if self.kind != "other" or "hostile" in self.tags:
            return True
        return self.reach not in ("self", "allies") and any(
            clause.verb in _HOSTILE_VERBS or (clause.verb == MOD and _lowers(clause.amount))
            for clause in every_clause(self.do)
        )

    @cached_property
    def missile(self) -> Clause | None:
        return next((clause for clause in self.whole.do if clause.verb == MISSILE), None)

    @property
    def scales_with_magic(self) -> bool:
        clauses = list(every_clause(self.do))
        durations = [lasts.amount for lasts in (self.lasts, *(each.lasts for each in clauses)) if lasts]
        amounts = [*durations, *(each.amount for each in clauses), *(each.count for each in clauses)]
        return any(each.per == "magic" for each in amounts) or any(
            "at least Magic" in c.tags for c in clauses
        )

    @cached_property
    def explanation(self) -> str:
        return f"{self.text} {sentence(vocabulary_of('wfrp2e'), self) if self.do else ''}".strip()

    @property
    def summary(self) -> str:
        """ "CN 12, half, Magic × Damage 3, 48 yd"."""
        spell, time = self.whole, time_taken(self.halves)
        parts = [f"CN {self.casting_number}", f"{time} or more" if self.most_halves else time]
        if self.missile:
            count, damage = (
                amount_in_words(vocabulary_of("wfrp2e"), self, amount)
                for amount in (self.missile.count, self.missile.amount)
            )
            parts.append(f"{count} × Damage {damage}")
        elif spell.reach == "area":
            parts.append(spell.area if spell.area == "cone" else f"{spell.area} area".strip())
        elif spell.reach != "one":
            parts.append(spell.reach)
        if spell.yards and spell.reach != "self":
            parts.append(f"{spell.yards} yd")
        return ", ".join(parts)


def _lowers(amount: Amount) -> bool:
    return amount.base < 0 or amount.dice < 0 or amount.times < 0


SPELLS = Catalogue("spell", Spell, "wfrp2e/spells.json")

_TALENT = re.compile(
    r"(?:(?P<petty>petty) magic|(?P<lesser>lesser) magic"
    r"|(?:arcane |divine |dark |the )?lores?(?: of)?)\b(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
# Other ways that sheets write a lore's name.
_ALSO = {"Beasts": "beast", "Heavens": "heaven", "Shadow": "shadows", "Taal and Rhya": "taal|rhya"}


class Teaching(NamedTuple):
    """What a talent such as "Arcane Lore (Fire)" or "Lesser Magic (Dispel)" gives."""

    lores: tuple[Lore, ...]
    spells: tuple[Spell, ...]


def taught_by(talent: str) -> Teaching | None:
    """None for a talent that names no lore that is bundled."""
    found = _TALENT.match(talent.strip())
    if found is None:
        return None
    rest = found["rest"]
    if found["lesser"]:
        # The talent is taken once for each spell. With none named, the GM gets them all.
        lesser = _spells_of([LORES["Lesser"]])
        named = tuple(
            spell for spell in lesser if plain(spell.name) in plain(rest).replace("armor", "armour")
        )
        return (
            Teaching((LORES["Lesser"],), named)
            if named or plain(rest)
            else Teaching((LORES["Lesser"],), lesser)
        )
    if found["petty"]:
        petty = [lore for name, lore in LORES.items() if name.startswith("Petty")]
        lores = [lore for lore in petty if lore.name.split()[1] in rest.lower()] if plain(rest) else petty[:1]
    else:
        lores = [
            lore
            for name, lore in LORES.items()
            if re.search(rf"\b({name}|{_ALSO.get(name, name)})\b", rest, re.IGNORECASE)
        ]
    return Teaching(tuple(lores), _spells_of(lores)) if lores else None


def _spells_of(lores: Iterable[Lore]) -> tuple[Spell, ...]:
    return tuple(SPELLS[name] for name in SPELLS.names_where("lore", *(lore.name for lore in lores)))
