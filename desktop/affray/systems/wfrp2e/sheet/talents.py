"""The skills, talents, traits and poisons that the app knows, and how a sheet names them."""

import re
from functools import lru_cache
from typing import Literal

from affray.engine.abilities.record import Ability
from affray.engine.abilities.vocabulary import TEST
from affray.engine.bundled import Catalogue, plain
from affray.engine.model import Model, Name

Characteristic = Literal["ws", "bs", "s", "t", "ag", "int", "wp", "fel"]

CHARACTERISTICS: dict[str, str] = {
    "ws": "WS",
    "bs": "BS",
    "s": "S",
    "t": "T",
    "ag": "Ag",
    "int": "Int",
    "wp": "WP",
    "fel": "Fel",
}

# The "T-10" of "Venom (T-10, 2)".
_NAMED_TEST = re.compile(rf"\b({'|'.join(CHARACTERISTICS)})(?![a-z]) ?([-+−] ?[0-9]{{1,2}})?", re.IGNORECASE)
_UNBRACKETED = re.compile(rf"\s*(?:\b(?:{'|'.join(CHARACTERISTICS)})\b[-+−0-9, ]*|[0-9]+)$", re.IGNORECASE)


class Skill(Model):
    name: Name
    characteristic: Characteristic
    # An advanced skill cannot be tried untrained.
    advanced: bool = False
    # It is often tested in a fight, so the sheet in the window shows it.
    fights: bool = False


SKILLS = Catalogue("skill", Skill, "wfrp2e/skills.json")
# All that a sheet can name among its talents.
TALENTS = Catalogue("talent", Ability, "wfrp2e/talents.json", "wfrp2e/traits.json", "wfrp2e/poisons.json")
QUALITIES = Catalogue("weapon quality", Ability, "wfrp2e/qualities.json")
# What each condition does to the numbers. Its id is the condition's word.
CONDITION_RULES = Catalogue("condition", Ability, "wfrp2e/conditions.json")


@lru_cache(maxsize=1024)
def _with_id(id: str) -> Ability | None:
    found = (catalogue.find(id) for catalogue in (CONDITION_RULES, TALENTS, QUALITIES))
    return next((ability for ability in found if ability and ability.id == id), None)


def bundled(id: str) -> Ability | None:
    """A GM's own record may grant by name as well."""
    return _with_id(id) or read_talent(id)[0]


def condition_rule(word: str) -> Ability | None:
    rule = _with_id(word)
    return rule if rule and rule.category == "condition" else None


@lru_cache(maxsize=1024)
def read_talent(written: str) -> tuple[Ability | None, str]:
    """The talent with the numbers that are written after it, if the app knows it, and that detail."""
    name, bracket, detail = written.partition("(")
    if not bracket and (trailing := _UNBRACKETED.search(name)):
        name, detail = name[: trailing.start()], trailing[0]
    talent, detail = TALENTS.find(name), detail.strip(" )")
    return _with_detail(talent, detail) if talent and detail else talent, detail


def _with_detail(talent: Ability, detail: str) -> Ability:
    numbers = detail
    if talent.do and talent.do[0].verb == TEST and (named := _NAMED_TEST.search(detail)):
        modifier = int((named[2] or "0").replace("−", "-").replace(" ", ""))
        test = talent.do[0].revised(what=named[1].lower(), modifier=modifier)
        talent, numbers = talent.revised(do=(test, *talent.do[1:])), detail[named.end() :]
    rating = re.search(r"(?<![-+−0-9])[0-9]{1,2}(?![0-9]*d)", numbers)
    return talent.revised(rating=int(rating[0]) if rating else talent.rating, detail=detail)


def automated(written: str) -> bool:
    return read_talent(written)[0] is not None


def skill_key(name: str) -> str:
    """The number that abilities change to help a skill: "heal", "trade"."""
    skill = SKILLS.find(name) or SKILLS.find(name.partition("(")[0])
    return skill.name.lower() if skill else plain(name)
