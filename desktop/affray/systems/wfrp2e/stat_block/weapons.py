"""Pasted weapons: which bundled one each is, and what the text changes about it."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from affray.engine.present.looks import gear_drawing
from affray.engine.stat_block.block import TRAPPINGS, Interpretation
from affray.engine.stat_block.entries import (
    ADJECTIVE,
    FILLER,
    GOODS,
    JOIN,
    NOTE,
    NUMBER,
    QUANTITY,
    UNKNOWN,
    Entry,
    WrittenTerm,
)
from affray.engine.stat_block.gear import nearest
from affray.engine.stat_block.words import quoted
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Armour, Weapon
from affray.systems.wfrp2e.sheet.talents import TALENTS, read_talent
from affray.systems.wfrp2e.stat_block.talents import talent_from

# These say what a weapon counts as, and leave it to their brackets to say what it is.
_GENERIC = ("Hand weapon", "Great weapon", "Natural weapons", "Improvised")
_NAME_WORDS = ("weapon", "armour", "weight", "garment", UNKNOWN, ADJECTIVE, GOODS, NOTE)
_ON_A_BLOW = ("on hit", "on wound")
_HALVES = {"free": 0, "half": 1, "full": 2}
_MOST, _MOST_COPIES = 30, 6


def guards(weapon: Weapon) -> bool:
    return weapon.special == "shield" or weapon.group == "Parrying"


def written(gear: Weapon | Armour) -> str:
    name = gear.name if gear.craftsmanship == "common" else f"{gear.craftsmanship.title()} {gear.name}"
    if isinstance(gear, Armour):
        return name
    like = nearest(gear, WEAPONS)
    details = []
    if WEAPONS.find(gear.name) is not like and "(" not in gear.name:
        details.append(f"as {like.name}")
    if (gear.damage, gear.adds_sb) != (like.damage, like.adds_sb):
        details.append(gear.damage_text)
    details += [quality for quality in gear.qualities if quality not in like.qualities]
    details += [special.label for special in gear.specials]
    if gear.magical:
        details.append("magical")
    if gear.ammunition is not None:
        details.append(f"{gear.ammunition} shots")
    return f"{name} ({', '.join(details)})" if details else name


def is_weapon(entry: Entry) -> bool:
    """Among trappings it must end the name: a "pistol case" is none."""
    words = [term for term in entry.outside if term.kind in _NAME_WORDS]
    if entry.section == TRAPPINGS and words and words[-1].kind != "weapon":
        return any(term.name == "as" for term in entry.terms) and bool(entry.find("weapon", inside=True))
    return bool(entry.find("weapon", "ammunition"))


def read_weapons(
    entries: Sequence[Entry], sb: int | None, found: Interpretation, *, has_off_hand: bool
) -> None:
    """Unless the text has a line for the off hand, a shield goes there when the first weapon allows it."""
    weapons: list[Weapon] = []
    off_hand = None
    # Those of the last entry that named any, which ammunition would be for.
    latest: list[int] = []
    for entry in _whole(sorted(entries, key=lambda entry: entry.section != "weapons")):
        if entry.find("ammunition", inside=False) and not entry.find("weapon"):
            _load(entry, weapons, latest)
            continue
        if len(weapons) >= _MOST:
            found.doubt("weapons", f"only the first {_MOST} were taken")
            break
        in_off_hand = any(term.name == "off hand" for term in entry.terms) or entry.section == "off_hand"
        weapon, copies = _weapon(entry, sb, found)
        is_listed = entry.section == TRAPPINGS and any(_same(weapon, other) for other in (*weapons, off_hand))
        if entry.section == TRAPPINGS and weapons and not weapon.held:
            # Teeth that are carried are a trophy.
            for term in entry.terms:
                term.role = "note" if term.role else None
        elif in_off_hand and off_hand is None:
            off_hand = weapon
        elif not is_listed:
            latest = list(range(len(weapons), len(weapons) + copies))
            weapons += [weapon] * copies
            _load(entry, weapons, latest)
            if entry.joined_by == "or":
                found.doubt(
                    "weapons", f"the text offers a choice, and {quoted(entry.text)} was taken as well"
                )
    if off_hand is None and not has_off_hand:
        guard = next(filter(guards, weapons), None)
        main = next((weapon for weapon in weapons if weapon is not guard), None)
        if guard and main and not main.two_handed:
            weapons.remove(guard)
            off_hand = guard
    found.fields["weapons"] = weapons[:_MOST]
    if off_hand:
        found.fields["off_hand"] = off_hand


def _whole(entries: Sequence[Entry]) -> list[Entry]:
    """An entry that names nothing describes the one before. "Crossbow bolts" are no crossbow."""
    whole: list[Entry] = []
    for entry in entries:
        for term, after in pairwise(entry.outside):
            if (term.kind, after.kind) == ("weapon", "ammunition"):
                term.kind, term.name = after.kind, after.name
        is_detail = not entry.find(*_NAME_WORDS, "ammunition") and whole and whole[-1].source is entry.source
        if is_detail:
            whole[-1].take_over(entry)
        else:
            whole.append(entry)
    return whole


def _same(weapon: Weapon, other: Weapon | None) -> bool:
    return other is not None and nearest(weapon, WEAPONS) is nearest(other, WEAPONS)


def _weapon(entry: Entry, sb: int | None, found: Interpretation) -> tuple[Weapon, int]:
    """With how many of it there are."""
    weapon = _named(entry)
    changes: dict[str, object] = {}
    specials = []
    if made := entry.take_first("weapon", "craftsmanship"):
        changes["craftsmanship"] = made.name
    if qualities := [term.name for term in entry.take("weapon", "quality")]:
        changes["qualities"] = tuple(dict.fromkeys([*weapon.qualities, *qualities]))
    for term in entry.take("weapon", "property"):
        if term.name != "off hand":
            changes[term.name.replace("-", "_")] = True
    entry.take("weapon", "caption")
    poisons = entry.find("talent")
    if len(poisons) > 1 and poisons[0].name == "Venom" and not entry.find("test"):
        # In "poisoned: Black lotus" the first word only leads up to the second.
        poisons[0].role = "weapon"
    for term in entry.find("talent"):
        # A venom or a poison is the weapon's own.
        if (trait := TALENTS.find(term.name)) and (
            trait.when in _ON_A_BLOW or (term.inside and trait.category != "talent")
        ):
            specials.append(read_talent(talent_from(term, entry, found))[0])
    if specials:
        changes["specials"] = [*weapon.specials, *specials]
    weapon = weapon.revised(**changes) if changes else weapon
    weapon = _with_range(entry, _with_damage(entry, weapon, sb, found))
    count = _count(entry, weapon)
    if weapon.group == "Throwing" or (weapon.ranged and weapon.adds_sb):
        return weapon.revised(ammunition=count) if count > 1 else weapon, 1
    return weapon, count if weapon.held else 1


def _named(entry: Entry) -> Weapon:
    """The bundled weapon, under the text's own name for it where that says more."""
    outer, inner = entry.find("weapon", inside=False), entry.find("weapon", inside=True)
    own_words = _name_words(entry, inside=False)
    name = entry.name_from(own_words)
    counts_as = any(term.name == "as" for term in entry.terms)
    if outer and outer[-1].name in _GENERIC and not counts_as and (words := _name_words(entry, inside=True)):
        like = WEAPONS[outer[-1].name]
        is_example = all(WEAPONS.find(term.name) is like for term in inner) and len(own_words) == 1
        name = entry.name_from(words) if is_example else f"{name[:50]} ({entry.name_from(words)[:60]})"
        name = name[:1].upper() + name[1:]
        entry.take("weapon", "weapon", ADJECTIVE, inside=True)
        outer[-1].role = "weapon"
    elif inner or outer:
        chosen = (inner or outer)[-1]
        like = WEAPONS[chosen.name or "Hand weapon"]
        is_varied = not like.held and entry.find("bonus_damage", "quality", "talent")
        if len(own_words) <= 1 and not (inner and own_words) and not chosen.taught and not is_varied:
            name = like.name
        elif is_varied:
            name = name[:1].upper() + name[1:]
        for term in (chosen, *outer[-1:]):
            term.role = "weapon"
        if inner and counts_as:
            # The text itself says what the name means.
            entry.take("weapon", *_NAME_WORDS, inside=False)
    else:
        like = WEAPONS["Hand weapon"]
        name = name or entry.text[:100]
    entry.take("weapon", ADJECTIVE, NOTE, inside=False)
    if any(term.text.lower() in name.lower() for term in entry.find(*_NAME_WORDS)):
        entry.keep("off_hand" if entry.section == "off_hand" else "weapons", f"counts as: {like.name}")
    changes = {} if name == like.name else {"name": name}
    for term in (*outer, *inner):
        # A hand weapon that is an axe is drawn as one, in whatever language it is named.
        drawing = gear_drawing(term.name, shape=like.shape)
        if term.name not in (like.name, *_GENERIC) and drawing != gear_drawing(
            name, like.drawing, like.shape
        ):
            changes["drawing"] = drawing
    return like.revised(**changes) if changes else like


def _name_words(entry: Entry, *, inside: bool) -> list[WrittenTerm]:
    """With the small words between them."""
    terms = [
        term for term in entry.terms if term.inside == inside and term.kind in (*_NAME_WORDS, FILLER, JOIN)
    ]
    places = [n for n, term in enumerate(terms) if term.kind in _NAME_WORDS]
    return terms[places[0] : places[-1] + 1] if places else []


def _with_damage(entry: Entry, weapon: Weapon, sb: int | None, found: Interpretation) -> Weapon:
    for term in entry.find("bonus_damage")[:1]:
        damage = _last_signed(term.text)
        if damage >= -20:
            term.role = "weapon"
            weapon = weapon.revised(damage=damage, adds_sb=True)
    if printed := entry.take_first("weapon", "total_damage"):
        total = _last_signed(printed.text) if re.match(r"\d?\w10", printed.text) else printed.number
        own = total - (sb or 0) if weapon.adds_sb else total
        # A printed total may include a talent, which the rules would add again.
        if own != weapon.damage:
            found.doubt("weapons", f"{quoted(entry.text)} differs from {weapon.damage_text}, which was kept")
    return weapon


def _last_signed(text: str) -> int:
    signed = re.search(r"([-+−–]) ?(\d+)$", text)
    if signed is None:
        return 0
    return int(signed[2]) if signed[1] == "+" else -int(signed[2])


def _with_range(entry: Entry, weapon: Weapon) -> Weapon:
    for term in entry.find("range")[:1]:
        short, long, *_ = [*map(int, re.findall(r"\d+", term.text)), 0]
        if weapon.ranged and short and (not long or short <= long):
            term.role = "weapon"
            weapon = weapon.revised(short_range=short, long_range=long)
    for term in entry.find("reload"):
        times, unit = re.findall(r"(\d*) ?(half|full|free)", term.text.lower())[0]
        # Any other time may allow for a talent, and is left for the GM to look at.
        if int(times or 1) * _HALVES[unit] == weapon.reload:
            term.role = "weapon"
    return weapon


def _count(entry: Entry, weapon: Weapon) -> int:
    """ "2 Daggers", "Dagger x2", "Javelins (3)" and "a pair of pistols"."""
    most = 99 if weapon.ranged and weapon.adds_sb else _MOST_COPIES
    for term, following in zip_longest(entry.terms, entry.terms[1:]):
        if term.role or term.kind not in (NUMBER, QUANTITY, "times"):
            continue
        counts_shots = following and following.kind in ("ammunition", UNKNOWN) and term is not entry.terms[0]
        if not (term.signed or counts_shots or "%" in term.text) and 0 < term.number <= most:
            term.role = "weapon"
            return term.number
    return 1


def _ammunition_of(weapon: Weapon) -> str:
    if weapon.special != "arrows":
        return "bullets"
    return "bolts" if "crossbow" in nearest(weapon, WEAPONS).name.lower() else "arrows"


def _load(entry: Entry, weapons: list[Weapon], places: list[int]) -> None:
    """Ammunition goes to the weapon before it, or else to the last that it fits. A pair shares it."""
    kinds = {term.name for term in entry.find("ammunition")} - {"shots"}
    shooting = [n for n, weapon in enumerate(weapons) if weapon.ranged]
    fitting = [n for n in shooting if _ammunition_of(weapons[n]) in kinds] or shooting
    places = [n for n in places if n in fitting] or fitting[-1:]
    if not entry.take("weapon" if places else "note", "ammunition"):
        return
    number = entry.take_first("weapon" if places else "note", NUMBER, QUANTITY, "times")
    if number and places:
        for share, place in enumerate(places):
            shots = len(range(share, min(abs(number.number), 9999), len(places)))
            weapons[place] = weapons[place].revised(ammunition=shots)
