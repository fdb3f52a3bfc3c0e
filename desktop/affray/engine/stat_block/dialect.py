"""One game's way of writing a stat block."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from affray.engine.stat_block.block import Block, Interpretation
from affray.engine.stat_block.entries import Entry
from affray.engine.stat_block.lexicon import Lexicon
from affray.engine.state.profile import Profile


class NumberRow(NamedTuple):
    """Numbers that the game's books print together, always in this order."""

    keys: tuple[str, ...]
    # The range in which most of them fall, to tell the rows apart when there are no labels.
    usual: range


class Dialect(ABC):
    """Every label here is folded."""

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

    # For each language, label to key. Short labels collide between languages.
    number_labels: Mapping[str, Mapping[str, str]]
    section_labels: Mapping[str, Mapping[str, str]]
    # Headings that say nothing themselves: "Main Profile".
    headings: frozenset[str]
    # Spreadsheet columns that each hold a part of one section: Head, Arms.
    part_labels: Mapping[str, str] = {}
    # The kinds of term to look for in each section, the likeliest first. A line with no label is MIXED.
    term_kinds: Mapping[str, Sequence[str]]

    @property
    @abstractmethod
    def lexicon(self) -> Lexicon: ...

    @abstractmethod
    def teachable(self) -> Mapping[str, Sequence[str]]:
        """The kinds of thing that the GM may say a word is, each with the bundled ones that it may count as.

        An empty name stands for one of the GM's own.
        """

    @abstractmethod
    def likeness(self, block: Block) -> int:
        """How many of the block's numbers speak for this game, to choose between games."""

    @abstractmethod
    def refusal(self, block: Block) -> str:
        """What the block is, if it only looks like a creature of this game; else ""."""

    @abstractmethod
    def unlabelled(self, entries: Sequence[Entry]) -> str:
        """The section that a list with no label plainly belongs to, if there is one."""

    @abstractmethod
    def interpret(self, block: Block, entries: Sequence[Entry]) -> Interpretation:
        """Take from the sections' entries the terms that the game can use. The others will be reported."""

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
