"""What a pass over the lines sorts them into, in the order of the text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from affray.exchange.importing.step2_lines.lines import SourceLine
from affray.exchange.importing.step3_labels.values import WrittenNumber


class Prose(NamedTuple):
    """Text with no label: a name, more of a list, or something for the notes."""

    line: SourceLine
    text: str


class Section(NamedTuple):
    line: SourceLine
    key: str
    text: str
    # Whether the next line may be more of it.
    open: bool = False
    # As written. It is empty for text that is given whole, and must not be searched.
    label: str = ""


@dataclass(slots=True)
class Record:
    """One row of values, by key."""

    values: dict[str, WrittenNumber] = field(default_factory=dict)
    name: str = ""
    language: str = "en"
    # "start", "advance" or "current", where the row says so.
    stage: str = ""
    doubts: dict[str, str] = field(default_factory=dict)
    # The keys whose cells are empty.
    blanks: set[str] = field(default_factory=set)
    sections: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    first_line: int = 0
    last_line: int = 0
    # A spreadsheet's row, which is a creature however little it holds.
    whole: bool = False

    @property
    def keys(self) -> set[str]:
        """Also those whose values could not be read."""
        return self.values.keys() | self.doubts.keys()


class NumberTable(NamedTuple):
    """The rows under one set of labels, a creature each."""

    records: list[Record]


class Mention(NamedTuple):
    """Numbers in a sentence. They start no creature, and the sentence stays whole as prose."""

    line: SourceLine
    values: dict[str, WrittenNumber]


class GearRow(NamedTuple):
    """A row of an exported library that is a weapon or a spell, and no creature."""

    row: int
    name: str
    details: str


class Skipped(NamedTuple):
    """Something that was left out, in a sentence for the GM."""

    line: int
    warning: str


Piece = Prose | Section | NumberTable | Mention
Found = Piece | GearRow | Skipped
