"""Pasted talents, traits and lores."""

import re

from affray.engine.abilities.record import Ability
from affray.engine.abilities.vocabulary import TEST
from affray.engine.stat_block.block import Interpretation
from affray.engine.stat_block.entries import NOTE, NUMBER, TRAIT, UNKNOWN, Entry, WrittenTerm
from affray.engine.stat_block.reminders import keep_explanation
from affray.systems.wfrp2e.sheet.spells import LORES, SPELLS
from affray.systems.wfrp2e.sheet.talents import TALENTS, read_talent

_LORE_TALENTS = ("Lore", "Arcane Lore", "Dark Lore", "Divine Lore", "Lesser Magic", "Petty Magic")
# How a rule's explanation gives its numbers.
_TEST_MODIFIER = re.compile(
    r"([-+−–] ?\d0) ?%?\)? (?:\w+ )?(?:Toughness|T\b)|(?:Toughness|\bT)\D{0,12}?([-+−–] ?\d0)"
)
_RATING = re.compile(r"(?<![\dd])(\d\d?) (?:\w+ )?Wounds?\b|\bDamage (\d\d?)\b", re.I)


def add_talent(entry: Entry, found: Interpretation) -> None:
    head = entry.head("talent", TRAIT)
    if entry.find("lore") and (head is None or head.name in _LORE_TALENTS):
        _add_lores(entry, found)
    elif head is None:
        found.add("talents", entry.name_from([term for term in entry.terms if term.kind != NOTE]))
        entry.keep("talents", "is on the sheet, but no rule acts on it")
    else:
        written = talent_from(head, entry, found)
        found.add("talents", written)
        keep_explanation(entry, read_talent(written)[0], "talents", found)


def talent_from(head: WrittenTerm, entry: Entry, found: Interpretation) -> str:
    """As a sheet writes it, with the details that its rule can use."""
    head.role = "talent"
    known = TALENTS.find(head.name)
    name = known.name if known else head.name or head.text
    details = []
    if name == "Specialist Weapon Group":
        details = [term.name for term in entry.take("talent", "group")]
    elif name == "Lesser Magic":
        details = [term.name for term in entry.take("spell", "spell")]
    elif name == "Flier" and (speed := entry.take_first("talent", NUMBER)):
        found.fields.setdefault("flying", speed.number)
    elif name == "Mutations":
        details = [entry.name_from(numbers)] if (numbers := entry.take("talent", NUMBER)) else []
    elif known and known.rating:
        details = _numbers(known, entry)
    if name in _LORE_TALENTS and not details and entry.find(UNKNOWN, inside=True):
        details = [entry.name_from([term for term in entry.terms if term.inside])]
        entry.keep("talents", "is on the sheet, but brings no spells")
    return f"{name} ({', '.join(details)[:90]})" if details else name


def _numbers(trait: Ability, entry: Entry) -> list[str]:
    """The "T-10" and the "2" of Venom, from its brackets or else from its explanation."""
    details = []
    if trait.do and trait.do[0].verb == TEST:
        modifier = _TEST_MODIFIER.search(entry.explanation)
        if test := entry.take_first("talent", "test", "characteristic"):
            details.append(test.text.rstrip(" %"))
        elif modifier:
            details.append("T" + re.sub("[−–]", "-", modifier[1] or modifier[2]).replace(" ", ""))
    ratings = [
        term for term in entry.find(NUMBER, "total_damage") if re.fullmatch(r"[^-+−–\d]*\d\d?", term.text)
    ]
    if ratings:
        ratings[0].role = "talent"
        details.append(str(ratings[0].number))
    elif rating := _RATING.search(entry.explanation):
        details.append(rating[1] or rating[2])
    return details


def _add_lores(entry: Entry, found: Interpretation) -> None:
    """ "Lore of Fire" is the talent "Arcane Lore (Fire)", which brings its spells."""
    for term in entry.find("talent"):
        if term.name in _LORE_TALENTS:
            term.role = "talent"
    for term in entry.take("talent", "lore"):
        if LORES[term.name].talent not in found.fields.get("talents", ()):
            found.add("talents", LORES[term.name].talent)
    for term in entry.take("spell", "spell"):
        found.add("spells", SPELLS[term.name])
    keep_explanation(entry, None, "talents", found)
