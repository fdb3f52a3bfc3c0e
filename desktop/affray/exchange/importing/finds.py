"""What a pass over the text finds, in the order found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from affray.exchange.importing.markup import SourceLine
from affray.exchange.importing.values import WrittenNumber


class Prose(NamedTuple):
    """Text that was not read: a name, or something for the notes."""

    line: SourceLine
    text: str


class Section(NamedTuple):
    line: SourceLine
    key: str
    text: str
    # Whether the next line may be more of it.
    open: bool = False
    # As written, for a section that goes to the notes.
    label: str = ""


@dataclass(slots=True)
class Record:
    """One row of values, by key."""

    values: dict[str, WrittenNumber] = field(default_factory=dict)
    name: str = ""
    # "start", "advance" or "current", where the row says so.
    stage: str = ""
    doubts: dict[str, str] = field(default_factory=dict)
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


class Numbers(NamedTuple):
    """The rows under one set of labels, a creature each."""

    records: list[Record]


class Skipped(NamedTuple):
    """Something that was left out, in a sentence for the GM."""

    warning: str


Find = Prose | Section | Numbers | Skipped
