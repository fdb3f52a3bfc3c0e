"""Takes a text through the steps, for each game that it may be of, and keeps the likelier reading."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from affray.engine.errors import AffrayError
from affray.engine.stat_block.block import Block
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.lexicon import Glossary
from affray.engine.stat_block.words import WORD, fold
from affray.exchange.importing.step1_documents.document import (
    TEXT_LIMIT,
    TOO_LONG,
    Document,
    Report,
    unreported,
)
from affray.exchange.importing.step1_documents.json_data import json_document, looks_like_json
from affray.exchange.importing.step2_lines.lines import SourceLine, lines_of
from affray.exchange.importing.step3_labels.pieces import GearRow, Piece, Skipped
from affray.exchange.importing.step3_labels.tables import pieces_in
from affray.exchange.importing.step4_blocks.blocks import block_of
from affray.exchange.importing.step4_blocks.grouping import grouped
from affray.exchange.importing.step4_blocks.lookalikes import is_fragment, why_refused
from affray.exchange.importing.step5_creatures.creatures import Creature, creature_of
from affray.exchange.importing.step5_creatures.lists import usable
from affray.exchange.importing.step5_creatures.loose_gear import LooseGear, loose_gear
from affray.exchange.importing.vocabulary import KnownLabels, dialect_for
from affray.systems import TITLES

NOTHING = (
    "No stat block was found. Affray looks for labels with their numbers, "
    "such as “WS 35, T 30, W 12” or “Strength 3, Dexterity 2, Stamina 3”."
)
# Roughly the share of the time that has gone when the labels have been found, and when the blocks have.
_LABELS_DONE, _BLOCKS_DONE = 0.5, 0.6
_PROGRESS_STEPS = 1000


@dataclass(slots=True)
class Reading:
    document: Document
    system: str
    creatures: list[Creature]
    # What was left out, a sentence each.
    skipped: list[str]
    gear: list[LooseGear]

    @property
    def warnings(self) -> list[str]:
        about = [f"{each.profile.name}: {point}" for each in self.creatures for point in each.to_check]
        return [*self.skipped, *about]


@dataclass(slots=True)
class _Attempt:
    dialect: Dialect
    blocks: list[Block] = field(default_factory=list)
    gear: list[GearRow] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # Why the first block that is no creature was refused.
    refusal: str = ""
    score: int = 0


class _Progress:
    """One bar for all the passes over the lines. It never goes back."""

    def __init__(self, report: Report, lines: int) -> None:
        self._report, self._lines, self._share = report, lines, 0.0

    def reach(self, line: int, start: float = 0, end: float = _LABELS_DONE) -> None:
        self._share = max(self._share, start + (end - start) * line / self._lines)
        self._report(int(self._share * _PROGRESS_STEPS), _PROGRESS_STEPS)


def read(
    source: Document | str,
    prefer: str = "",
    *,
    glossaries: Mapping[str, Glossary] | None = None,
    report: Report = unreported,
) -> Reading:
    """Raises AffrayError, with the reason, if there is no creature. `prefer` is the game that wins a tie."""
    document = _document_of(source if isinstance(source, Document) else Document(source), report)
    lines = lines_of(document)
    progress = _Progress(report, len(lines))
    words = {fold(word) for word in set(re.findall(WORD, document.text))}
    signs = {system: _labels_among(words, dialect_for(system)) for system in TITLES}
    attempts: list[_Attempt] = []
    for system in sorted(TITLES, key=lambda system: -len(signs[system]) / len(dialect_for(system).numbers)):
        dialect = dialect_for(system)
        # Each game takes a pass over the whole text, so one that cannot matter is spared it.
        settled = any(map(_plain_case, attempts)) and not _mostly(signs[system], dialect)
        if not settled and (dialect.rows or len(signs[system]) > 1):
            attempts.append(_attempt(document, lines, dialect, progress))
    best = max(attempts, key=lambda attempt: (attempt.score, attempt.dialect.system == prefer))
    if not (best.blocks or best.gear):
        raise AffrayError(best.refusal or " ".join([NOTHING, *document.warnings, *best.skipped[:3]]))
    skipped = [*document.warnings, *_other_games(document, attempts, best), *best.skipped]
    glossary = usable((glossaries or {}).get(best.dialect.system, {}), best.dialect)
    creatures = []
    for block in best.blocks:
        progress.reach(block.first_line, _BLOCKS_DONE, 1)
        creatures.append(creature_of(block, best.dialect, glossary))
    gear = loose_gear(best.gear, best.dialect.system, skipped)
    return Reading(document, best.dialect.system, creatures, skipped, gear)


def _document_of(given: Document, report: Report) -> Document:
    """Text that was pasted may be JSON too. If it is not whole, it is read as the text that it is."""
    if given.kind != "text":
        return given
    if len(given.text) > TEXT_LIMIT or len(given.text.encode(errors="replace")) > TEXT_LIMIT:
        raise AffrayError(TOO_LONG)
    if looks_like_json(given.text):
        with suppress(AffrayError):
            return replace(json_document(given.text, report), encoding=given.encoding)
    return given


def _labels_among(words: set[str], dialect: Dialect) -> set[str]:
    """The keys of the numbers whose labels are among these words."""
    tables = dialect.number_labels.values()
    found = {key for table in tables for label, key in table.items() if label.split()[0] in words}
    return found & dialect.numbers.keys()


def _mostly(keys: Container[str], dialect: Dialect) -> bool:
    return sum(key in keys for key in dialect.needed) > 0.7 * len(dialect.needed)


def _attempt(document: Document, lines: list[SourceLine], dialect: Dialect, progress: _Progress) -> _Attempt:
    attempt = _Attempt(dialect)
    pieces: list[Piece] = []
    for part in _parts(document, lines):
        for piece in pieces_in(part, KnownLabels(dialect), progress.reach):
            if isinstance(piece, Skipped):
                attempt.skipped.append(_located(piece, document))
            elif isinstance(piece, GearRow):
                attempt.gear.append(piece)
            else:
                pieces.append(piece)
    attempt.score = len(attempt.gear)
    blocks = []
    for parts in grouped(pieces, dialect):
        blocks.append(block_of(parts, dialect, in_book=document.is_book))
        progress.reach(blocks[-1].first_line, _LABELS_DONE, _BLOCKS_DONE)
    among_others = document.is_book or any(_mostly(block.numbers, dialect) for block in blocks)
    for block in blocks:
        likeness, what = dialect.likeness(block), why_refused(block, dialect)
        if what:
            attempt.score += max(1, likeness)
            attempt.refusal = attempt.refusal or f"This is {what}."
        elif is_fragment(block, dialect, among_others=among_others, in_book=document.kind == "pdf"):
            what = "too little for a stat block"
        else:
            attempt.score += likeness
            attempt.blocks.append(block)
            continue
        place = document.place_of(block.first_line)
        subject = f"“{block.name[:50]}” at {place}" if block.name else f"The block at {place}"
        attempt.skipped.append(f"{subject} was left out: it is {what}.")
    attempt.skipped = list(dict.fromkeys(attempt.skipped))
    return attempt


def _parts(document: Document, lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """A stat block runs on from page to page, but a table never runs on to the next sheet."""
    starts = [page.first_line - 1 for page in document.pages] if document.kind == "workbook" else [0]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start:end]


def _located(skipped: Skipped, document: Document) -> str:
    page = document.page_at(skipped.line)
    return f"On {page}: {skipped.warning}" if page else skipped.warning


def _other_games(document: Document, attempts: list[_Attempt], best: _Attempt) -> Iterator[str]:
    for other in attempts:
        if other is not best and (stray := _plain_case(other)):
            place, title = document.place_of(stray.first_line), TITLES[other.dialect.system]
            yield f"There is a {title} block at {place}. Import it on its own."


def _plain_case(attempt: _Attempt) -> Block | None:
    """A block that is plainly of the attempt's game."""
    return next((block for block in attempt.blocks if _mostly(block.numbers, attempt.dialect)), None)
