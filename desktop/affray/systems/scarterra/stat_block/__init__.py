"""How Scarterra's stat blocks are read and written."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from affray.engine.stat_block import Block, Dialect, Draft, bracketed, by_name, fold, items, quoted, table_of
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS, Armour, Shield, Weapon
from affray.systems.scarterra.sheet.profile import (
    COMBAT_ABILITIES,
    COMBAT_ATTRIBUTES,
    MERITS,
    TRACKS,
    ScarterraProfile,
)

_NUMBERS = (*COMBAT_ATTRIBUTES, *COMBAT_ABILITIES, "willpower")
_SHORT = {
    "strength": "str",
    "dexterity": "dex",
    "stamina": "sta, stam, stm",
    "wits": "wit",
    "perception": "per, perc",
    "athletics": "ath, athl",
    "willpower": "wp, will, will power",
}
# A fight has no use for these, but in a table they hold a place.
_UNUSED = {
    "charisma": "charisma, cha",
    "manipulation": "manipulation, man",
    "appearance": "appearance, app",
    "intelligence": "intelligence, int",
    "composure": "composure",
    "resolve": "resolve",
}
_AND = ("and", "&", "+")
_MOST_DOTS, _MOST_WEAPONS, _LONGEST = 10, 30, 120


class ScarterraDialect(Dialect):
    system = "scarterra"
    profile_type = ScarterraProfile
    numbers = {key: key.title() for key in _NUMBERS}  # noqa: RUF012
    sections = {  # noqa: RUF012
        "track": "Health track",
        "weapons": "Weapons",
        "armour": "Armour",
        "shield": "Shield",
        "merits": "Merits",
    }
    needed = (*COMBAT_ATTRIBUTES, "willpower")
    dots = True
    labels = {key: key for key in _NUMBERS} | table_of(_SHORT | _UNUSED)
    section_labels = table_of(
        {
            "track": "health track, track, health, health levels",
            "weapons": "weapons, weapon, attacks",
            "armour": "armour, armor",
            "shield": "shield",
            "merits": "merits, merit",
            "equipment": "equipment, gear, possessions",
        }
    )
    headings = frozenset(
        ("attributes", "abilities", "physical", "social", "mental", "talents", "skills", "knowledges")
    )

    def likeness(self, block: Block) -> int:
        given = [key for key in _NUMBERS if key in block.numbers]
        dots = [key for key in given if block.numbers[key] <= _MOST_DOTS]
        return len(dots) if 2 * len(dots) > len(given) else 0

    def refusal(self, block: Block) -> str:
        return ""

    def unlabelled(self, text: str) -> str:
        listed = items(text, _AND) if len(text) < 300 else []
        if listed and all(_weapon(item) or _armour(item) or _shield(item) for item in listed):
            return "equipment"
        merits = set(map(fold, MERITS))
        return "merits" if listed and all(fold(item) in merits for item in listed) else ""

    def interpret(self, block: Block) -> Draft:
        draft, sections = Draft(), block.sections
        draft.fields |= {key: number for key, number in block.numbers.items() if key in _NUMBERS}
        if unused := [f"{key.title()} {n}" for key, n in block.numbers.items() if key not in _NUMBERS]:
            draft.notes.append(", ".join(unused))
        draft.notes += [f"{k.title()} {block.numbers.get(k)} ({n})" for k, n in block.brackets.items()]
        if "merits" in sections:
            draft.fields["merits"] = [item[:_LONGEST] for item in items(sections["merits"])]
        if track := sections.get("track"):
            self._track(track, draft)
        for key in ("shield", "armour", "weapons"):
            for item in items(sections.get(key, ""), _AND)[:_MOST_WEAPONS]:
                self._gear(key, item, draft)
        if equipment := sections.get("equipment"):
            carried = Draft()
            for item in items(equipment, _AND)[:100]:
                self._gear("equipment", item, carried)
            for key in carried.fields.keys() - sections.keys() - draft.fields.keys():
                draft.fields[key] = carried.fields[key]
                draft.doubts |= {key: carried.doubts[key]} if key in carried.doubts else {}
            draft.notes.append(f"Equipment: {equipment}")
        return draft

    def _track(self, text: str, draft: Draft) -> None:
        named = next((name for name in TRACKS if name in text.lower()), None)
        boxes = re.sub(r"(?i)\bok\b", "0", re.sub(r"(?i)\bincap\w*", "Inc", text))
        # A lone number counts the levels, and is no box's penalty.
        if named or len(re.findall(r"\d+", boxes)) > 1:
            draft.fields["track"] = named or boxes
        else:
            draft.doubt(
                "track", f"{quoted(text)} does not give each box's penalty, so the usual track is used"
            )
            draft.notes.append(f"Health: {text}")

    def _gear(self, key: str, item: str, draft: Draft) -> None:
        """Gear may be listed under any of the labels: a shield among the weapons, say."""
        fields = draft.fields
        shield = _shield(item if key != "shield" or "shield" in item.lower() else f"{item} shield")
        if shield:
            fields.setdefault("shield", shield)
            if shield.name.lower() != "buckler" and not re.search(r"(?i)wood|metal|steel|iron", item):
                draft.doubt("shield", f"{quoted(item)} was taken as: {shield.name}")
        elif key != "weapons" and (armour := _armour(item)):
            fields.setdefault("armour", armour)
        elif key in ("armour", "shield"):
            draft.doubt(key, f"{quoted(item)} is not known, so it gives no protection")
            draft.notes.append(f"{self.sections[key]}: {item}")
        elif weapon := _weapon(item):
            fields["weapons"] = [*fields.get("weapons", ()), weapon][:_MOST_WEAPONS]
        elif key == "weapons":
            name = (bracketed(item)[0] or item)[:_LONGEST].strip()
            like = (
                _weapon(fold(name).rpartition(" ")[2])
                or WEAPONS["Long sword" if "sword" in name.lower() else "Improvised"]
            )
            fields["weapons"] = [*fields.get("weapons", ()), like.revised(name=name, source="")]
            draft.doubt(key, f"{quoted(name)} is not known, and counts as: {like.name}")

    def checks(self, block: Block, profile: ScarterraProfile) -> dict[str, str]:
        high = [key for key in COMBAT_ABILITIES if 5 < block.numbers.get(key, 0) <= _MOST_DOTS]
        return dict.fromkeys(high, "over 5, so it may be a whole dice pool")

    def cells(self, profile: ScarterraProfile) -> dict[str, str]:
        return {key: str(getattr(profile, key)) for key in _NUMBERS} | {
            "track": profile.track,
            "weapons": ", ".join(weapon.name for weapon in profile.weapons),
            "armour": profile.armour.name if profile.armour else "",
            "shield": profile.shield.name if profile.shield else "",
            "merits": ", ".join(profile.merits),
        }

    def number_lines(self, cells: Mapping[str, str]) -> Iterator[str]:
        for keys in (COMBAT_ATTRIBUTES, COMBAT_ABILITIES, ("willpower",)):
            yield ", ".join(f"{self.numbers[key]} {cells[key]}" for key in keys)

    def reported(self, stated: dict[str, Any], profile: ScarterraProfile) -> dict[str, Any]:
        if "weapons" in stated:
            stated["weapons"] = [by_name(weapon, WEAPONS) for weapon in profile.weapons]
        for key, gear, catalogue in (("armour", profile.armour, ARMOUR), ("shield", profile.shield, SHIELDS)):
            if gear:
                named = by_name(gear, catalogue)
                stated[key] = named.lower() if isinstance(named, str) else named
        return stated


def _weapon(item: str) -> Weapon | None:
    words = fold(bracketed(item)[0])
    return WEAPONS.find(words) or WEAPONS.find(words.removesuffix("s"))


def _armour(item: str) -> Armour | None:
    outside, inside = (re.sub(r"\bchain(?: ?mail)?\b", "mail", fold(part)) for part in bracketed(item))
    return ARMOUR.find(outside) or ARMOUR.find(inside)


def _shield(item: str) -> Shield | None:
    words = fold(item).split()
    if "buckler" in words:
        return SHIELDS["Buckler"]
    if "shield" not in words or len(words) > 6 or "proficiency" in words:
        return None
    metal = any(word in words for word in ("metal", "steel", "iron"))
    return SHIELDS[f"{'Large' if 'large' in words else 'Medium'} {'metal' if metal else 'wood'}"]


DIALECT = ScarterraDialect()
