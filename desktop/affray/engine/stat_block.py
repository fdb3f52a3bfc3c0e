"""What a game tells the stat block reader, and what passes between the two."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from affray.engine.bundled import Catalogue
from affray.engine.model import Model, Profile

# The sections that every game has.
NAME, NOTES, DETAILS = "name", "notes", "details"
# A section that is kept, label and all, in the notes: "Career", "Special Rules".
ASIDE = "aside"

WORD = r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*"
_WORDS = re.compile(WORD)
_LETTERS = str.maketrans({"ł": "l", "œ": "oe", "ø": "o"} | dict.fromkeys(map(chr, range(0x300, 0x370)), ""))
_DOUBT_LENGTH = 300
_NOTHING = ("", "none", "no", "nil", "n a", "brak", "aucun", "aucune", "keine", "ninguna", "ninguno")
_ITEM_MARKS = re.compile(r"[()\[\],;•·|\t\n]|(?<=[\w)%]{3})\.(?= [A-Z])|(?<= )(?:[^\W\d_]{1,5}|[&/+])(?= \D)")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Only the words, without case or accents: "Points d’Armure:" is "points d armure"."""
    return unicodedata.normalize("NFKD", " ".join(_WORDS.findall(text)).casefold()).translate(_LETTERS)


def table_of(names: Mapping[str, str]) -> dict[str, str]:
    """From `{"key": "one name, another"}`, each folded name's key."""
    return {fold(name): key for key, listed in names.items() for name in listed.split(",")}


def is_nothing(text: str) -> bool:
    return fold(text) in _NOTHING and not any(map(str.isdigit, text))


def items(text: str, joins: Sequence[str] = ()) -> list[str]:
    """Split a list at its commas and joining words, but not inside brackets."""
    found, start, depth = [], 0, 0
    for mark in _ITEM_MARKS.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth and (mark[0] in ".,;•·|\t\n" or mark[0].lower() in joins):
            found.append(text[start : mark.start()])
            start = mark.end()
    found.append(text[start:])
    return [item for part in found if not is_nothing(item := " ".join(part.split()).rstrip(". "))]


def quoted(text: str) -> str:
    """A short excerpt for a message."""
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def bracketed(item: str) -> tuple[str, str]:
    """What is outside an item's brackets, and what is in them: "Club (SB)" is "Club" and "SB"."""
    head, _, rest = item.partition("(")
    inside, closed, tail = rest.rpartition(")")
    return (f"{head.strip()} {tail.strip()}".strip(), inside) if closed else (head.strip(), rest)


def by_name(gear: Model, catalogue: Catalogue[Any]) -> Any:
    """Gear as a script gives it: a bundled piece by its name, and any other by its fields."""
    fields = gear.model_dump(mode="json", exclude_defaults=True)
    return fields["name"] if catalogue.find(fields["name"]) == gear else fields


@dataclass(slots=True)
class Block:
    """One creature as the text has it. The GM corrects this, and the game makes a profile of it."""

    name: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    # What followed a number in brackets: the 6 of `4(6)`.
    brackets: dict[str, int] = field(default_factory=dict)
    # Numbers given as a dash, or with a plus sign as in a career's advances.
    dashes: set[str] = field(default_factory=set)
    signed: set[str] = field(default_factory=set)
    # The text after each other label: skills, weapons.
    sections: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # Why the name, a number or a section may be wrong or is missing, by its key.
    doubts: dict[str, str] = field(default_factory=dict)
    # Where in a table each number stood: "row 3, column WS".
    places: dict[str, str] = field(default_factory=dict)
    first_line: int = 0
    last_line: int = 0


@dataclass(slots=True)
class Draft:
    """A profile's fields, as far as a block states them."""

    fields: dict[str, Any] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def doubt(self, key: str, why: str) -> None:
        """Add a reason to distrust a field. The first few are enough to make the GM look."""
        known = self.doubts.get(key, "")
        if why not in known and len(known) < _DOUBT_LENGTH:
            self.doubts[key] = f"{known}; {why}" if known else why


class NumberRow(NamedTuple):
    """Numbers that the game's books print together, always in this order."""

    keys: tuple[str, ...]
    # The range in which most of them fall, to tell the rows apart when there are no labels.
    usual: range


class Dialect(ABC):
    """One game's way of writing a stat block. Every label here is folded."""

    system: str
    profile_type: type[Profile]
    # The profile's numbers and other sections by key, with the labels that Affray writes.
    numbers: Mapping[str, str]
    sections: Mapping[str, str]
    # The numbers without which a fight would be played on made-up values.
    needed: Sequence[str]
    rows: Sequence[NumberRow] = ()
    # Sections that are read together, so that one cannot change without the others.
    linked: Sequence[Set[str]] = ()
    # Whether a row of dots counts as a number.
    dots: bool = False

    # Label to key. Short labels collide between languages, so each language has its own.
    languages: Sequence[Mapping[str, str]] = ()
    labels: Mapping[str, str]
    section_labels: Mapping[str, str]
    # Headings that say nothing themselves: "Main Profile".
    headings: frozenset[str]
    # Spreadsheet columns that each hold a part of one section: Head, Arms.
    part_labels: Mapping[str, str] = {}

    @abstractmethod
    def likeness(self, block: Block) -> int:
        """How many of the block's numbers speak for this game, to choose between games."""

    @abstractmethod
    def refusal(self, block: Block) -> str:
        """What the block is, if it only looks like a creature of this game; else ""."""

    @abstractmethod
    def unlabelled(self, text: str) -> str:
        """The section that a sentence with no label plainly belongs to, or ""."""

    @abstractmethod
    def interpret(self, block: Block) -> Draft:
        """Match the gear, skills and talents to the game's own."""

    def checks(self, block: Block, profile: Any) -> dict[str, str]:
        """Doubts about numbers that disagree with each other or with the game, by key."""
        return {}

    @abstractmethod
    def cells(self, profile: Any) -> dict[str, str]:
        """The profile's numbers and sections as text, by key."""

    @abstractmethod
    def number_lines(self, cells: Mapping[str, str]) -> Iterator[str]:
        """The numbers as the game's books lay them out."""

    @abstractmethod
    def reported(self, stated: dict[str, Any], profile: Any) -> dict[str, Any]:
        """The stated fields as `affray import` prints them."""
