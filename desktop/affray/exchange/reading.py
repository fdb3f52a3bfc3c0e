"""Reads the creatures of a text or a spreadsheet, and tells which game they are for."""

import re
from dataclasses import dataclass, field

from affray.engine.errors import AffrayError
from affray.engine.stat_block import WORD, Block, Dialect, fold
from affray.exchange.blocks import block_of
from affray.exchange.creatures import Creature, creature_of
from affray.exchange.decoding import lines_of
from affray.exchange.grouping import grouped
from affray.exchange.markup import Line, numbered
from affray.exchange.tables import finds_in
from affray.exchange.vocabulary import Vocabulary, dialect_for, title_of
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
    attempts: list[_Attempt] = []
    for system in sorted(TITLES, key=lambda system: system != prefer):
        dialect = dialect_for(system)
        if dialect.rows or sum(not words.isdisjoint(_labels(dialect, key)) for key in dialect.numbers) > 1:
            attempts.append(_attempt(lines, dialect))
    best = max(attempts, key=lambda attempt: attempt.score)
    if not best.blocks:
        raise AffrayError(best.refusal or " ".join([NOTHING, *best.skipped[:3]]))
    for other in attempts:
        if other is not best and (stray := _plain_case(other)):
            title = TITLES[other.dialect.system]
            best.skipped.insert(0, f"Line {stray.first_line} starts a {title} block. Import it on its own.")
    return Reading(best.dialect.system, [creature_of(b, best.dialect) for b in best.blocks], best.skipped)


def _labels(dialect: Dialect, key: str) -> list[str]:
    return [label.split()[0] for label, meaning in dialect.labels.items() if meaning == key]


def _attempt(lines: list[Line], dialect: Dialect) -> _Attempt:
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
            f"“{block.name[:50]}” at line {block.first_line}" if block.name else f"Line {block.first_line}"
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
    """A block that is plainly of the other game."""
    needed = attempt.dialect.needed
    return next(
        (b for b in attempt.blocks if sum(key in b.numbers for key in needed) > len(needed) * 0.7), None
    )
