"""Accounts for every word of a block's lists: what the game took is a use, and all else is a leftover."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from affray.engine.stat_block.block import TRAPPINGS, Interpretation
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.entries import FILLER, JOIN, NOTE, Entry, Role
from affray.engine.stat_block.lexicon import MOST_WORDS
from affray.engine.stat_block.words import WORD, quoted
from affray.exchange.importing.vocabulary import title_of


class Taken(NamedTuple):
    section: str
    text: str
    role: Role
    # The words that the GM may give a meaning, or has given one.
    phrase: str = ""


class Leftover(NamedTuple):
    section: str
    text: str
    # Its first words, up to any number or mark: what a glossary can hold.
    phrase: str


def account_for(
    entries: Sequence[Entry], found: Interpretation, dialect: Dialect
) -> tuple[list[Taken], list[Leftover]]:
    """Also gives each leftover a doubt, and a place in the notes unless the game has kept it on the sheet."""
    uses: list[Taken] = []
    leftovers: list[Leftover] = []
    noted: dict[str, list[str]] = {}
    for entry in entries:
        if not entry.terms:
            continue
        for_notes = bool(entry.take("note", NOTE)) or any(term.role == "note" for term in entry.terms)
        runs = list(entry.leftovers())
        phrases = {term.start: term.text for term in entry.terms if term.taught}
        for run in runs:
            leftover = Leftover(entry.section, entry.spanning(run), _phrase(entry.spanning(run)))
            for term in run:
                term.role = "unknown"
                phrases[term.start] = leftover.phrase
            leftovers.append(leftover)
            _doubt(entry, leftover, found)
        # A name on the sheet may hold the entry's words, but not what its brackets say.
        for_notes = for_notes or any(not entry.outcome or run[0].inside for run in runs)
        if entry.section == TRAPPINGS or for_notes:
            noted.setdefault(entry.section, []).append(entry.text)
        roles = [term.role for term in entry.terms if term.role not in (None, "unknown")]
        for term in entry.terms:
            if term.role or (roles and term.kind in (FILLER, JOIN)):
                role = term.role or roles[0] or "note"
                uses.append(Taken(entry.section, term.text, role, phrases.get(term.start, "")))
        if entry.explanation:
            uses.append(Taken(entry.section, entry.explanation, "rule"))
    for key, texts in noted.items():
        # The trappings are kept whole, as they were written.
        sources = dict.fromkeys(entry.source for entry in entries if entry.section == key)
        found.notes.append(f"{title_of(dialect, key)}: {', '.join(sources if key == TRAPPINGS else texts)}")
    return uses, leftovers


def _phrase(text: str) -> str:
    words = re.search(rf"{WORD}(?:[ '’-]{WORD}){{0,{MOST_WORDS - 1}}}", text)
    return words[0] if words else ""


def _doubt(entry: Entry, leftover: Leftover, found: Interpretation) -> None:
    """Most trappings are nothing in a fight, so one that is not known puts no field in doubt."""
    if entry.outcome:
        whole = "" if leftover.text == entry.text else f" {quoted(entry.text)}"
        found.doubt(entry.kept_in, f"{quoted(leftover.text)} is not known, and{whole} {entry.outcome}")
    elif entry.section != TRAPPINGS and not entry.is_quiet:
        found.doubt(entry.section, f"{quoted(leftover.text)} was not understood, and is in the notes")
