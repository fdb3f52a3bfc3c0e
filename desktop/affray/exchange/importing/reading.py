"""Reads the creatures of a text or a spreadsheet, and tells which game they are for."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from affray.engine.errors import AffrayError
from affray.engine.stat_block import WORD, Block, Dialect, fold
from affray.exchange.importing.blocks import block_of
from affray.exchange.importing.creatures import Creature, creature_of
from affray.exchange.importing.decoding import lines_of
from affray.exchange.importing.grouping import grouped
from affray.exchange.importing.markup import SourceLine, numbered
from affray.exchange.importing.tables import finds_in
from affray.exchange.importing.vocabulary import Vocabulary, dialect_for, title_of
from affray.systems import TITLES

NOTHING = (
    "No stat block was found. Affray looks for labels with their numbers, "
    "such as “WS 35, T 30, W 12” or “Strength 3, Dexterity 2, Stamina 3”."
)
# One number with a label may be chance.
_LEAST_NUMBERS = 2


@dataclass(slots=True)
class Reading:
    system: str
    creatures: list[Creature]
    # What was left out, a sentence each.
    skipped: list[str]

    @property
    def warnings(self) -> list[str]:
        about = [f"{each.profile.name}: {remark}" for each in self.creatures for remark in each.remarks]
        return [*self.skipped, *about]


@dataclass(slots=True)
class _Attempt:
    dialect: Dialect
    blocks: list[Block] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # Why the first block that is no creature was refused.
    refusal: str = ""
    score: int = 0


def read(text: str, prefer: str = "") -> Reading:
    """Raises AffrayError, with the reason, if there is no creature. `prefer` is the game that wins a tie."""
    lines = numbered(lines_of(text))
    words = {fold(word) for word in set(re.findall(WORD, text))}
    signs = {system: _labels_among(words, dialect_for(system)) for system in TITLES}
    attempts: list[_Attempt] = []
    for system in sorted(TITLES, key=lambda system: -len(signs[system]) / len(dialect_for(system).numbers)):
        dialect = dialect_for(system)
        # Each game takes a pass over the whole text, so one that cannot matter is spared it.
        settled = any(map(_plain_case, attempts)) and not _mostly(signs[system], dialect)
        if not settled and (dialect.rows or len(signs[system]) > 1):
            attempts.append(_attempt(lines, dialect))
    best = max(attempts, key=lambda attempt: (attempt.score, attempt.dialect.system == prefer))
    if not best.blocks:
        raise AffrayError(best.refusal or " ".join([NOTHING, *best.skipped[:3]]))
    for other in attempts:
        if other is not best and (stray := _plain_case(other)):
            title = TITLES[other.dialect.system]
            best.skipped.insert(
                0, f"SourceLine {stray.first_line} starts a {title} block. Import it on its own."
            )
    return Reading(best.dialect.system, [creature_of(b, best.dialect) for b in best.blocks], best.skipped)


def _labels_among(words: set[str], dialect: Dialect) -> set[str]:
    """The keys of the numbers whose labels are among these words."""
    tables = (dialect.labels, *dialect.languages)
    found = {key for table in tables for label, key in table.items() if label.split()[0] in words}
    return found & dialect.numbers.keys()


def _mostly(keys: Container[str], dialect: Dialect) -> bool:
    return sum(key in keys for key in dialect.needed) > 0.7 * len(dialect.needed)


def _attempt(lines: list[SourceLine], dialect: Dialect) -> _Attempt:
    attempt = _Attempt(dialect)
    for pieces in grouped(finds_in(lines, Vocabulary(dialect)), dialect, attempt.skipped):
        block = block_of(pieces, dialect)
        likeness = dialect.likeness(block)
        attempt.score += likeness
        what = dialect.refusal(block) or ("" if likeness >= _LEAST_NUMBERS else _torn(block, dialect))
        if not what and (likeness >= _LEAST_NUMBERS or (likeness and block.places)):
            attempt.blocks.append(block)
            continue
        if what:
            attempt.score += not likeness
            attempt.refusal = attempt.refusal or f"This is {what}."
        subject = (
            f"“{block.name[:50]}” at line {block.first_line}"
            if block.name
            else f"SourceLine {block.first_line}"
        )
        attempt.skipped.append(f"{subject} was left out: it is {what or 'too little for a stat block'}.")
    return attempt


def _torn(block: Block, dialect: Dialect) -> str:
    """Why a block whose labels were found has no numbers."""
    unread = [key for key in dialect.numbers if key in block.doubts and key not in block.numbers]
    if len(unread) < _LEAST_NUMBERS:
        return ""
    why = f"{title_of(dialect, unread[0])}: {block.doubts[unread[0]]}"
    return f"a stat block whose numbers cannot be matched to their labels ({why})"


def _plain_case(attempt: _Attempt) -> Block | None:
    """A block that is plainly of the attempt's game."""
    return next((block for block in attempt.blocks if _mostly(block.numbers, attempt.dialect)), None)
