"""The talents and skills that the app knows. Each rule asks for the talents that touch it."""

import re
from typing import Literal

from affray.engine.bundled import Catalogue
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


class Talent(Model):
    name: Name
    text: str
    automated: bool = True


class Skill(Model):
    name: Name
    characteristic: Characteristic
    # An advanced skill cannot be tried untrained.
    advanced: bool = False


TALENTS = Catalogue("talent", Talent, "wfrp2e/talents.json")
SKILLS = Catalogue("skill", Skill, "wfrp2e/skills.json")


def read_talent(written: str) -> tuple[Talent | None, str]:
    """The talent, if the app knows it, and its detail: the 2 of "Scales (2)"."""
    name, bracket, detail = written.partition("(")
    if not bracket and (number := re.search(r"[0-9]+$", name)):
        name, detail = name[: number.start()], number[0]
    return TALENTS.find(name), detail.strip(" )")


def automated(written: str) -> bool:
    talent, _ = read_talent(written)
    return talent is not None and talent.automated
