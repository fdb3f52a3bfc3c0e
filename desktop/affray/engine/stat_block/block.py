"""One creature as the text has it, and what a game makes of that."""

from dataclasses import dataclass, field
from typing import Any

# The sections that every game has.
NAME, COUNT, NOTES, DETAILS = "name", "count", "notes", "details"
# Special rules, each a name with or without its explanation. The key is the profile's field for them.
RULES = "specials"
# What parts one special rule from the next.
RULE_BREAK = " • "
# Whatever is carried: weapons and armour among other things.
TRAPPINGS = "trappings"
# A list with no label, of things of several kinds.
MIXED = "listed"
# A section that is kept, label and all, in the notes: "Career", "Race".
ASIDE = "aside"

_DOUBT_LENGTH = 300


@dataclass(slots=True)
class Block:
    """The GM corrects this, and the game makes a profile of it."""

    name: str = ""
    language: str = "en"
    numbers: dict[str, int] = field(default_factory=dict)
    # What followed a number in brackets: the 6 of `4(6)`.
    brackets: dict[str, int] = field(default_factory=dict)
    # Numbers given as a dash, as an empty cell, or with a plus sign as in a career's advances.
    dashes: set[str] = field(default_factory=set)
    blanks: set[str] = field(default_factory=set)
    signed: set[str] = field(default_factory=set)
    # Numbers that had no label, and were told by their place in a row.
    by_position: set[str] = field(default_factory=set)
    # The text after each other label, such as skills and weapons, and that label as it was written.
    sections: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    # The sections that the GM has typed anew. Nothing is added to these from another.
    retyped: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    # Those of the notes that had no label, and so may be anything.
    unread: list[str] = field(default_factory=list)
    # Why the name, a number or a section may be wrong or is missing, by its key.
    doubts: dict[str, str] = field(default_factory=dict)

    # Where in a table each number stood: "row 3, column WS".
    places: dict[str, str] = field(default_factory=dict)
    # The line on which each section starts, and the lines that hold the numbers.
    section_lines: dict[str, int] = field(default_factory=dict)
    number_lines: set[int] = field(default_factory=set)
    first_line: int = 0
    last_line: int = 0


@dataclass(slots=True)
class Interpretation:
    """A profile's fields, as far as a block states them."""

    fields: dict[str, Any] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, key: str, item: object) -> None:
        """To a field that is a list."""
        self.fields.setdefault(key, []).append(item)

    def doubt(self, key: str, why: str) -> None:
        """Add a reason to distrust a field. The first few are enough to make the GM look."""
        known = self.doubts.get(key, "")
        if why not in known and len(known) < _DOUBT_LENGTH:
            self.doubts[key] = f"{known}; {why}" if known else why
