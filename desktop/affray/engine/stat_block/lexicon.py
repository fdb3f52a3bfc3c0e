"""Every name that a game knows, in five languages, and how a list is cut into them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from affray.engine.bundled import Catalogue, read_json
from affray.engine.stat_block.entries import (
    ADJECTIVE,
    FILLER,
    GOODS,
    JOIN,
    NEGATION,
    NOTE,
    NUMBER,
    QUANTITY,
    UNKNOWN,
    Entry,
    WrittenTerm,
)
from affray.engine.stat_block.words import LANGUAGES, WORD, is_nothing, key_of

_COMMON_KINDS = (JOIN, QUANTITY, NEGATION, FILLER, ADJECTIVE)
_LISTED_KINDS = ("skill", "talent", "merit")
MOST_WORDS = 8
_PIECES = (
    r"(?P<number>(?:\+ ?|(?<![\w%])[-−–])?\d+(?: ?%)?)"
    rf"|(?P<word>{WORD})"
    r"|(?P<opens>[(\[])|(?P<closes>[)\]])"
    r"|(?P<parts>[,;•·|\t\n]|(?<=[\w)%]{3})\.(?= [^\W\d]))"
    r"|(?P<explains>:|(?<= )[-–—](?= ))"
    r"|(?P<sign>[&+/])"
)


class Meaning(NamedTuple):
    kind: str
    # The bundled thing that it is, or counts as. It is empty for one of the GM's own.
    name: str = ""


# What the GM has said that words mean, by their `key_of`.
Glossary = Mapping[str, Meaning]


class Lexicon:
    def __init__(self, files: Iterable[str], patterns: Mapping[str, str]) -> None:
        """A file gives, for each kind and English name, what it is called in each of the `LANGUAGES`.

        `patterns` are the kinds of term that hold numbers, such as a weapon's damage.
        """
        self._meanings: dict[str, list[tuple[str, Meaning]]] = {}
        # Every key, and every beginning of one that ends with a word.
        self._beginnings: set[str] = set()
        self._patterns = patterns
        for path in ("common_words.json", *files):
            for kind, rows in read_json(path).items():
                for name, row in rows.items():
                    self.add(kind, name, [name])
                    for language, listed in zip(LANGUAGES, row, strict=True):
                        self.add(kind, name, listed.split(","), language)

    def add(self, kind: str, name: str, called: Iterable[str], language: str = "en") -> None:
        for phrase in called:
            if key := key_of(phrase):
                self._meanings.setdefault(key, []).append((language, Meaning(kind, name)))
                self._beginnings.update(key[:end] for end in range(1, len(key) + 1))

    def add_bundled(self, kind: str, catalogue: Catalogue[Any]) -> None:
        for names, _ in catalogue.with_names():
            for name in names:
                self.add(kind, name, [name])

    def meaning(self, key: str, kinds: Sequence[str], language: str) -> Meaning | None:
        """In the block's own language first, then in English: a French `lance` is a spear."""
        found = [
            (spoken != language, spoken != "en", kinds.index(meaning.kind), place, meaning)
            for place, (spoken, meaning) in enumerate(self._meanings.get(key, ()))
            if meaning.kind in kinds
        ]
        return min(found)[-1] if found else None

    def entries(
        self, section: str, text: str, kinds: Sequence[str], language: str, glossary: Glossary
    ) -> list[Entry]:
        """Every word and number of the text is in one of the entries, but for the words that join them."""
        entries = [Entry(section, text)]
        joins: list[WrittenTerm | None] = [None]
        for term in self._terms(text, (*kinds, *_COMMON_KINDS, GOODS), language, glossary):
            if term is None or (term.kind == JOIN and not term.inside):
                entries.append(Entry(section, text, joined_by=term.name if term else ""))
                joins.append(term)
            else:
                entries[-1].terms.append(term)
        whole: list[Entry] = []
        for entry, join in zip(entries, joins, strict=True):
            if join and whole and _is_foreign(whole[-1]) and _is_foreign(entry):
                # "Hook and Line" is one thing, since neither part is known.
                whole[-1].terms += [join, *entry.terms]
            elif entry.terms and not is_nothing(entry.text):
                whole.append(entry)
        return [part for entry in whole for listed in _run_together(entry) for part in _taught_apart(listed)]

    def _terms(
        self, text: str, kinds: Sequence[str], language: str, glossary: Glossary
    ) -> Iterator[WrittenTerm | None]:
        """None stands for the end of an entry."""
        patterns = [f"(?P<{kind}>{pattern})" for kind, pattern in self._patterns.items() if kind in kinds]
        pieces = list(re.finditer("|".join([*patterns, _PIECES]), text, re.I))
        index, depth, explained = 0, 0, False
        while index < len(pieces):
            piece, length = pieces[index], 1
            kind, inside = piece.lastgroup or UNKNOWN, bool(depth) or explained
            if kind == "opens":
                depth += 1
            elif kind == "closes":
                depth = max(0, depth - 1)
            elif kind == "explains":
                explained = explained or not depth
            elif kind == "parts":
                if not depth:
                    explained = False
                    yield None
            elif kind == "sign":
                yield WrittenTerm(piece[0], *piece.span(), JOIN, "or" if piece[0] == "/" else "and", inside)
            elif kind == "word":
                length, meaning, taught = self._longest(pieces, index, kinds, language, glossary)
                start, end = piece.start(), pieces[index + length - 1].end()
                yield WrittenTerm(
                    text[start:end], start, end, meaning.kind, meaning.name, inside=inside, taught=taught
                )
            else:
                yield WrittenTerm(
                    piece[0], *piece.span(), NUMBER if kind == "number" else kind, inside=inside
                )
            index += length

    def _longest(
        self, pieces: list[re.Match[str]], index: int, kinds: Sequence[str], language: str, glossary: Glossary
    ) -> tuple[int, Meaning, bool]:
        """The longest known phrase from here: its length in pieces, its meaning, and if it was taught."""
        best, key = (1, Meaning(UNKNOWN), False), ""
        for length, piece in enumerate(pieces[index : index + MOST_WORDS], 1):
            if piece.lastgroup == "sign":
                continue
            key += key_of(piece[0])
            if piece.lastgroup != "word" or not (glossary or key in self._beginnings):
                break
            if key in glossary:
                best = length, glossary[key], True
            elif meaning := self.meaning(key, kinds, language):
                best = length, meaning, False
        return best


def _is_foreign(entry: Entry) -> bool:
    kinds = {term.kind for term in entry.terms[-MOST_WORDS:]}
    return UNKNOWN in kinds and kinds <= {UNKNOWN, FILLER, JOIN}


def _run_together(entry: Entry) -> Iterator[Entry]:
    """A list of skills or talents that has lost its commas."""
    starts = [n for n, term in enumerate(entry.terms) if term.kind in _LISTED_KINDS and not term.inside]
    for start, end in pairwise([0, *starts[1:], len(entry.terms)]):
        yield replace(entry, terms=entry.terms[start:end]) if len(starts) > 1 else entry


def _taught_apart(entry: Entry) -> Iterator[Entry]:
    """What the GM has called a weapon or a talent is one, even among the words of another."""
    taught = [term for term in entry.terms if term.taught and term.kind != NOTE]
    if not taught:
        yield entry
        return
    modifiers = (*_COMMON_KINDS, NUMBER, NOTE, UNKNOWN)
    named = [term for term in entry.outside if term.kind not in modifiers]
    apart = [term for term in taught if term.inside or term is not named[0]]
    entry.terms = [term for term in entry.terms if term not in apart]
    if entry.terms:
        yield entry
    for term in apart:
        term.inside = False
        yield Entry(entry.section, entry.source, [term])
