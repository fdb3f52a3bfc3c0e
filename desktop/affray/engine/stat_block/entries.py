"""An entry of a list, as terms that a game takes one by one. A term that it does not take is reported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from affray.engine.model import NAME_LENGTH

# What a part of the text became.
Role = Literal["name", "number", "weapon", "armour", "skill", "talent", "spell", "rule", "note", "unknown"]

# Kinds of term that every game has. An adjective such as "rusty" is part of a name, and changes no number.
UNKNOWN, NUMBER, JOIN, FILLER = "unknown", "number", "join", "filler"
QUANTITY, NEGATION, ADJECTIVE, GOODS = "quantity", "negation", "adjective", "goods"
# Kinds that the GM can say a word is, with the game's own.
NOTE, TRAIT = "note", "trait"


@dataclass(slots=True)
class WrittenTerm:
    """A known phrase, a number, or one word that is not known."""

    text: str
    start: int
    end: int
    kind: str
    # Our English name for it.
    name: str = ""
    # Whether it is in brackets, or after a colon or a dash.
    inside: bool = False
    # Whether the GM said what it is.
    taught: bool = False
    role: Role | None = None

    @property
    def number(self) -> int:
        """Of a number, or of a quantity such as "a pair"."""
        digits = "".join(filter(str.isdecimal, self.name or self.text))[:9]
        return int(digits or 0) * (-1 if self.text[0] in "-−–" else 1)

    @property
    def signed(self) -> bool:
        return self.text[0] in "+-−–"


@dataclass(slots=True)
class Entry:
    """ "Claws (SB+1, Impact)" is one entry, of three terms."""

    section: str
    # The whole section's text, in which the terms have their places.
    source: str
    terms: list[WrittenTerm] = field(default_factory=list)
    # "and", "or" or "with", if that is what parts it from the entry before.
    joined_by: str = ""
    # What a special rule says, after its name.
    explanation: str = ""
    # Set by the game if words that it does not know are kept on the sheet: the field, and with what result.
    kept_in: str = ""
    outcome: str = ""
    # Set by the game if they can change no number, so that they are reported but put nothing in doubt.
    is_quiet: bool = False

    @property
    def text(self) -> str:
        text = self.spanning(self.terms)
        return text + ")" * (text.count("(") - text.count(")"))

    @property
    def outside(self) -> list[WrittenTerm]:
        return [term for term in self.terms if not term.inside]

    @property
    def is_understood(self) -> bool:
        return all(term.kind != UNKNOWN for term in self.terms)

    @property
    def is_note(self) -> bool:
        """The GM has said so, or it says what is lacking: "no shield"."""
        kinds = {term.kind for term in self.outside} - {FILLER, NUMBER}
        lacks = self.terms[0].kind == NEGATION and len(self.terms) > 1
        return self.is_understood and (kinds == {NOTE} or lacks)

    def spanning(self, terms: Sequence[WrittenTerm]) -> str:
        return " ".join(self.source[terms[0].start : terms[-1].end].split()) if terms else ""

    def name_from(self, terms: Sequence[WrittenTerm]) -> str:
        """Their words as written, without any others that stand between them."""
        wanted = set(map(id, terms))
        runs = groupby(self.terms, key=lambda term: id(term) in wanted)
        name = " ".join(self.spanning(list(run)) for is_wanted, run in runs if is_wanted)
        return (name + ")" * (name.count("(") - name.count(")")))[:NAME_LENGTH].strip()

    def find(self, *kinds: str, inside: bool | None = None) -> list[WrittenTerm]:
        """Those not yet taken."""
        return [
            term
            for term in self.terms
            if term.kind in kinds and term.role is None and inside in (None, term.inside)
        ]

    def take(self, role: Role, *kinds: str, inside: bool | None = None) -> list[WrittenTerm]:
        found = self.find(*kinds, inside=inside)
        for term in found:
            term.role = role
        return found

    def take_first(self, role: Role, *kinds: str, inside: bool | None = None) -> WrittenTerm | None:
        for term in self.find(*kinds, inside=inside):
            term.role = role
            return term
        return None

    def take_all(self, role: Role) -> None:
        for term in self.terms:
            term.role = term.role or role

    def take_over(self, other: "Entry") -> None:
        """The details that a comma has parted from it: "Sword: SB+1, Impact"."""
        for term in other.terms:
            term.inside = True
        self.terms += other.terms
        other.terms = []

    def keep(self, key: str, outcome: str) -> None:
        self.kept_in, self.outcome = key, outcome

    def head(self, *kinds: str) -> WrittenTerm | None:
        """What it names. Beside unknown words, one word is too little: "Fearless Leader" is not Fearless."""
        has_others = bool(self.find(UNKNOWN, inside=False))
        named = self.find(*kinds, inside=False)
        return next((term for term in named if term.taught or " " in term.text or not has_others), None)

    def leftovers(self) -> Iterator[list[WrittenTerm]]:
        """Each run of terms that was not taken. Small words count only between others."""
        for (taken, _), grouped in groupby(self.terms, key=lambda term: (bool(term.role), term.inside)):
            run = list(grouped)
            places = [n for n, term in enumerate(run) if term.kind not in (FILLER, JOIN)]
            if places and not taken:
                yield run[places[0] : places[-1] + 1]
