"""Skills, talents and spells."""

import re
from functools import lru_cache

from affray.engine.stat_block import Draft, bracketed, fold, items, quoted
from affray.systems.wfrp2e.sheet.gear import SPELLS
from affray.systems.wfrp2e.sheet.talents import SKILLS, TALENTS, read_talent
from affray.systems.wfrp2e.stat_block import names
from affray.systems.wfrp2e.stat_block.labels import AND, LANGUAGES, MAIN

_NUMBER = re.compile(r"(?:([-+−]) ?|(?<![\w.]))(\d{1,3})(?!\d)(?: ?%)?")
_TAKEN = re.compile(r" ?\(?[x×]([23])\)?$")
_CHARACTERISTICS = {
    label for language in LANGUAGES for label, key in language.items() if key in MAIN and len(label) <= 3
}
_LONGEST = 120


@lru_cache(maxsize=1024)
def skill_of(item: str) -> tuple[str, int, str]:
    """The name, the bonus and any doubt, from "Dodge Blow (Ag) +10%"."""
    bonus, doubt = 0, ""
    if taken := _TAKEN.search(item):
        item, bonus = item[: taken.start()], 10 * (int(taken[1]) - 1)
    elif number := _NUMBER.search(item):
        if int(number[2]) <= 100 and (number[1] or int(number[2]) in (0, 10, 20)):
            bonus = int(number[2]) * (-1 if number[1] in ("-", "−") else 1)
        else:
            doubt = f"{quoted(item)} gives a total, so no bonus was taken"
        item = item[: number.start()] + item[number.end() :]
    outside, inside = bracketed(item.strip(" :*"))
    outside = outside.strip(" :*")
    known = SKILLS.find(names.SKILLS.get(fold(outside), outside))
    if known and (known.name == "Dodge Blow" or not _says_more(inside)):
        return known.name, bonus, doubt
    return (f"{outside} ({inside.strip()})" if _says_more(inside) else outside).strip(), bonus, doubt


def _says_more(inside: str) -> bool:
    return bool(fold(inside)) and fold(inside) not in _CHARACTERISTICS


def is_skill(item: str) -> bool:
    return SKILLS.find(skill_of(item)[0]) is not None


@lru_cache(maxsize=1024)
def is_talent(item: str) -> bool:
    return read_talent(_talent(item))[0] is not None


def read_skills(text: str, talents: list[str], draft: Draft) -> dict[str, int]:
    """A talent that is listed among them is added to `talents`."""
    skills: dict[str, int] = {}
    for item in _entries(text, "skills", draft):
        name, bonus, doubt = skill_of(item)
        if is_talent(item):
            talents.append(_talent(item))
        elif name:
            skills[name[:_LONGEST]] = bonus
        if doubt:
            draft.doubt("skills", doubt)
    # A list that has lost its commas must not lose the one skill that every fight asks for.
    if "Dodge Blow" not in skills and (found := re.search(r"dodge blow(?: ?\(?\+ ?([12]0))?", text, re.I)):
        skills["Dodge Blow"] = int(found[1] or 0)
        draft.doubt("skills", "Dodge Blow was found among other words")
    return skills


def read_talents(text: str, draft: Draft) -> list[str]:
    return [_talent(item) for item in _entries(text, "talents", draft)]


def read_spells(text: str, draft: Draft) -> None:
    listed = _entries(text, "spells", draft)
    draft.fields["spells"] = [spell for item in listed if (spell := SPELLS.find(item))]
    if unknown := [item for item in listed if not SPELLS.find(item)]:
        draft.notes.append(f"Spells: {', '.join(unknown)}")


def _talent(item: str) -> str:
    known = TALENTS.find(names.TALENTS.get(fold(item), item)) if not any(map(str.isdigit, item)) else None
    return known.name if known else item


def _entries(text: str, key: str, draft: Draft) -> list[str]:
    """What is too long for a name goes to the notes. "A and B" is two only if one of them is known."""
    entries = []
    for item in items(text):
        if len(item) > _LONGEST:
            draft.notes.append(item)
            draft.doubt(key, f"{quoted(item)} is too long for a name, and is in the notes")
            continue
        parts = items(item, AND)
        entries += parts if len(parts) > 1 and any(is_skill(p) or is_talent(p) for p in parts) else [item]
    return entries
