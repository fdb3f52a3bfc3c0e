"""Blocks that have labels and numbers, and yet are no creature."""

from affray.engine.stat_block.block import NAME, Block
from affray.engine.stat_block.dialect import Dialect
from affray.exchange.importing.vocabulary import title_of

# One number with a label may be chance.
_LEAST_NUMBERS = 2


def why_refused(block: Block, dialect: Dialect) -> str:
    """What the block is, if that can be named: another edition's profile, a career, a torn table."""
    if what := dialect.refusal(block):
        return what
    unread = [key for key in dialect.numbers if key in block.doubts and key not in block.numbers]
    if dialect.likeness(block) >= _LEAST_NUMBERS or len(unread) < _LEAST_NUMBERS:
        return ""
    why = f"{title_of(dialect, unread[0])}: {block.doubts[unread[0]]}"
    return f"a stat block whose numbers cannot be matched to their labels ({why})"


def is_fragment(block: Block, dialect: Dialect, *, among_others: bool, in_book: bool) -> bool:
    """A few numbers are a creature if they were pasted alone, but not if they stand about in other matter."""
    likeness = dialect.likeness(block)
    if block.places:
        return not likeness
    if likeness < _LEAST_NUMBERS:
        return True
    given = [key for key in dialect.needed if key in block.numbers]
    unsure = in_book or not block.name or NAME in block.doubts
    if block.by_position >= block.numbers.keys():
        # Any table may have a row of eight numbers.
        return len(given) < len(dialect.needed) and (among_others or unsure)
    return among_others and unsure and 2 * len(given) < len(dialect.needed)
