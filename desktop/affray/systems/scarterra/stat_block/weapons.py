"""Pasted weapons and natural attacks: which bundled one each is, and what the text changes about it."""

import re
from collections.abc import Sequence
from typing import Any

from affray.engine.stat_block.block import RULES, TRAPPINGS, Interpretation
from affray.engine.stat_block.entries import ADJECTIVE, GOODS, NOTE, NUMBER, QUANTITY, UNKNOWN, Entry
from affray.engine.stat_block.gear import nearest
from affray.engine.stat_block.reminders import keep_explanation, read_reminder
from affray.systems.scarterra.sheet.abilities import venom
from affray.systems.scarterra.sheet.gear import WEAPONS, Weapon

_NAME_WORDS = ("weapon", "limb", "make", "armour", "hide", UNKNOWN, ADJECTIVE, GOODS, NOTE)
_MOST, _MOST_COPIES = 30, 6
_USUAL_POTENCY, _MOST_POTENCY = 2, 20
_BONUSES, _DIFFICULTIES = range(-10, 31), range(2, 11)


def written(weapon: Weapon) -> str:
    like = nearest(weapon, WEAPONS)
    details = []
    if WEAPONS.find(weapon.name) is not like and "(" not in weapon.name:
        details.append(f"as {like.name}")
    if (weapon.soft, weapon.hard) != (like.soft, like.hard):
        same = weapon.soft == weapon.hard
        details.append(f"Strength {weapon.soft:+d}" if same else f"{weapon.soft:+d}/{weapon.hard:+d}")
    if weapon.damage != like.damage:
        details.append(weapon.damage)
    if weapon.difficulty != like.difficulty:
        details.append(f"difficulty {weapon.difficulty}")
    if weapon.attack_dice:
        details.append(f"pool {weapon.attack_dice}")
    for special in weapon.specials:
        details += [
            f"venom {special.rating} {clause.what}" for clause in special.do if clause.verb == "venom"
        ]
    return f"{weapon.name} ({', '.join(details)})" if details else weapon.name


def is_weapon(entry: Entry) -> bool:
    """Among equipment it must end the name: a "sword belt" is none."""
    words = [term for term in entry.outside if term.kind in _NAME_WORDS]
    if entry.section == TRAPPINGS and words and words[-1].kind not in ("weapon", "limb"):
        return False
    return bool(entry.find("weapon", "limb"))


def read_weapons(entries: Sequence[Entry], strength: int | None, found: Interpretation) -> None:
    weapons: list[Weapon] = []
    # Those that "claw or bite for 5 dice" gives the same numbers.
    alike: list[int] = []
    for entry in _whole(sorted(entries, key=lambda entry: entry.section != "weapons")):
        if len(weapons) >= _MOST:
            found.doubt("weapons", f"only the first {_MOST} were taken")
            break
        is_named = bool(entry.find(*_NAME_WORDS, inside=False) or entry.find("weapon"))
        if not is_named and entry.section == RULES:
            # A venom that is listed by itself is the bite's, or else any natural weapon's.
            natural = [n for n, weapon in enumerate(weapons) if weapon.kind == "natural"]
            alike = [n for n in natural if weapons[n].name == "Bite"] or natural
            if not alike:
                read_reminder(entry, found)
                continue
            keep_explanation(entry, None, "weapons", found)
        elif not (is_named or weapons):
            continue
        if is_named:
            weapon = _named(entry)
            if entry.section == TRAPPINGS and weapon in weapons:
                continue
            copies = _copies(entry, weapon)
            is_alike = entry.joined_by == "or" and all(weapons[n] in WEAPONS for n in alike)
            alike = [*(alike if is_alike else ()), *range(len(weapons), len(weapons) + copies)]
            weapons += [weapon] * copies
        changes = _venom(entry, found) | _changes(entry, strength)
        for place in alike if changes else ():
            traits = tuple(dict.fromkeys([*weapons[place].traits, *changes.get("traits", ())]))
            weapons[place] = weapons[place].revised(**changes | {"traits": traits})
    found.fields["weapons"] = weapons[:_MOST]


def _whole(entries: Sequence[Entry]) -> list[Entry]:
    """An entry that names nothing describes the one before: "Bite: 10 dice, damage 15"."""
    whole: list[Entry] = []
    for entry in entries:
        follows = whole and whole[-1].source is entry.source and entry.section != RULES
        if follows and not entry.find(*_NAME_WORDS):
            whole[-1].take_over(entry)
        else:
            whole.append(entry)
    return whole


def _named(entry: Entry) -> Weapon:
    words = [term for term in entry.outside if term.kind in _NAME_WORDS]
    name = entry.name_from(words) or entry.text[:100]
    outer, inner = entry.find("weapon", "limb", inside=False), entry.find("weapon", inside=True)
    for term in (*outer[-1:], *inner[-1:]):
        term.role = "weapon"
    if inner and any(term.name == "as" for term in entry.terms):
        entry.take("weapon", *_NAME_WORDS, inside=False)
    entry.take("weapon", "make", ADJECTIVE, NOTE, inside=False)
    chosen = next(reversed(inner or outer), None)
    if chosen is None:
        like = WEAPONS["Claw" if entry.find("harm", "bonus", "venom") else "Improvised"]
    else:
        like = WEAPONS["Claw" if chosen.kind == "limb" else chosen.name or "Improvised"]
    if entry.find(*_NAME_WORDS, inside=False):
        entry.keep("weapons", f"counts as: {like.name}")
    if chosen and chosen.kind == "weapon" and words in ([chosen], []) and not chosen.taught:
        return like
    return like.revised(name=name[:1].upper() + name[1:], source="")


def _copies(entry: Entry, weapon: Weapon) -> int:
    first = entry.terms[0]
    if first.kind in (NUMBER, QUANTITY) and not first.signed and 0 < first.number <= _MOST_COPIES:
        first.role = "weapon"
        return first.number if weapon.holdable else 1
    return 1


def _venom(entry: Entry, found: Interpretation) -> dict[str, Any]:
    """ "venom 3", or "venom 2, Dexterity" for one that drains an attribute."""
    word = entry.take_first("weapon", "venom")
    if word is None:
        return {}
    potency, drains = None, "lethal"
    for term in entry.terms[entry.terms.index(word) + 1 :]:
        if term.kind == NUMBER and potency is None and 0 < term.number <= _MOST_POTENCY and not term.signed:
            term.role, potency = "weapon", term.number
        elif term.kind == "attribute" or (term.kind == "bonus" and term.text.isalpha()):
            term.role, drains = "weapon", term.name or "strength"
        elif term.name == "lethal":
            term.role = "weapon"
    if potency is None:
        found.doubt("weapons", f"the venom's potency is not given; {_USUAL_POTENCY} was taken")
    return {"specials": [venom(potency or _USUAL_POTENCY, drains)]}


def _changes(entry: Entry, strength: int | None) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    gives_dice = bool(entry.take("weapon", "caption") or entry.find("harm"))
    if harm := entry.take_first("weapon", "harm"):
        changes["damage"] = harm.name
    if traits := entry.take("weapon", "weapon_trait"):
        changes["traits"] = [term.name for term in traits]
    for term in entry.find("difficulty")[:1]:
        if term.number in _DIFFICULTIES:
            term.role, changes["difficulty"] = "weapon", term.number
    for term in entry.find("pool")[:1]:
        if term.number in _BONUSES:
            term.role, changes["attack_dice"] = "weapon", term.number
    damage = entry.find("damage", "bonus")
    for term in entry.find(NUMBER)[:1]:
        if damage and gives_dice and not term.signed and term.number in _BONUSES:
            # In "8 dice, damage 10" the first is the attack's.
            term.role, changes["attack_dice"] = "weapon", term.number
    for term in (damage or entry.find(NUMBER))[:1]:
        numbers = [
            int(re.sub(r"\s", "", n).replace("−", "-")) for n in re.findall(r"[-+−]? ?\d{1,4}", term.text)
        ]
        if term.kind == "damage" or (term.kind == NUMBER and not term.signed):
            if not (damage or gives_dice) or not 0 < numbers[0] <= _BONUSES[-1]:
                continue
            if strength is None:
                term.role, changes["fixed_dice"] = "weapon", numbers[0]
                continue
            # So many dice in all, which Strength is a part of.
            numbers = [numbers[0] - strength]
        soft, hard = (numbers or [0])[0], (numbers or [0])[-1]
        if soft in _BONUSES and hard in _BONUSES:
            term.role = "weapon"
            changes |= {"soft": soft, "hard": hard, "fixed_dice": 0}
            if kind := {"L": "lethal", "B": "bashing", "A": "aggravated"}.get(term.text[-1]):
                changes["damage"] = kind
    return changes
