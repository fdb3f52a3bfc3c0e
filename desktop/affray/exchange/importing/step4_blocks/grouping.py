"""Decides where one creature ends and the next begins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest

from affray.engine.stat_block.block import ASIDE, NAME
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.words import fold
from affray.exchange.importing.step2_lines.lines import SourceLine
from affray.exchange.importing.step3_labels.pieces import Mention, NumberTable, Piece, Prose, Record, Section
from affray.exchange.importing.step4_blocks.names import name_among, rank, tail_of
from affray.exchange.importing.step4_blocks.wrapped_lists import carries_on, may_carry_on, section_for
from affray.exchange.importing.vocabulary import STAGES

# A piece, with each row of a table standing by itself.
Part = Prose | Section | Record | Mention

# A label comes round again within this many records, in any layout.
_LOOK_AHEAD = 40
_UNSURE_ROW = "the table above has several rows, and this one may belong to another of them"


def grouped(found: Iterable[Piece], dialect: Dialect) -> Iterator[list[Part]]:
    """Each creature's parts. One that has a name starts with it, as a section."""
    pieces = _flattened(found)
    places = [n for n, piece in enumerate(pieces) if isinstance(piece, Record)]
    openings = list(_openings(pieces, places))
    creature: list[Part] = []
    for nth, following in pairwise([*openings, len(places)]):
        first, last = places[nth], places[following - 1]
        record = pieces[first]
        assert isinstance(record, Record)
        gap = pieces[places[nth - 1] + 1 if nth else 0 : first]
        before, lead = _split(gap, record, dialect, opens=not nth)
        if creature:
            yield creature + before
        creature = lead + pieces[first : last + 1]
    if creature:
        yield creature + pieces[places[-1] + 1 :]


def _flattened(found: Iterable[Piece]) -> list[Part]:
    """A second table that completes the rows of the first is joined to it."""
    parts: list[Part] = []
    above: list[Record] = []
    for piece in found:
        if not isinstance(piece, NumberTable):
            parts.append(piece)
        elif len(above) > 1 and piece.records and not above[0].keys & piece.records[0].keys:
            parts += _completed(above, piece.records)
        else:
            parts += piece.records
            above = piece.records
    return parts


def _completed(above: list[Record], rows: list[Record]) -> Iterator[Record]:
    """Join rows to those above by name or by order, and give back those that fit none."""
    by_name = {record.name: record for record in above if record.name} if rows[0].name else {}
    in_order = len(rows) == len(above) and (len(by_name) < len(above))
    for n, row in enumerate(rows):
        match = above[n] if in_order else by_name.get(row.name)
        if match is None or match.keys & row.keys:
            row.doubts = row.doubts if row.name else dict.fromkeys(row.values, _UNSURE_ROW) | row.doubts
            yield row
        else:
            match.values |= row.values
            match.doubts |= row.doubts
            match.blanks |= row.blanks
            match.sections |= row.sections
            match.notes += row.notes
            match.last_line = row.last_line


def _openings(pieces: Sequence[Part], places: list[int]) -> Iterator[int]:
    """Which records begin a creature: those from which the labels come round again."""
    records = [piece for piece in pieces if isinstance(piece, Record)]
    keys = [record.keys for record in records]
    seen: set[str] = set()
    first = 0
    for nth, record in enumerate(records):
        gap = pieces[places[nth - 1] + 1 : places[nth]] if nth else ()
        named = any(isinstance(piece, Section) and piece.key == NAME for piece in gap)
        again = keys[nth] & seen
        if not nth or (record.name and records[first].name not in ("", record.name)):
            opens = True
        elif record.whole or record.name or len(again) > 2:
            opens = bool(again) or (record.whole and records[first].whole and not record.name)
        elif again or gap:
            repeated = _ahead(keys, nth) & seen
            adjoins = nth + 1 < len(places) and places[nth + 1] == places[nth] + 1
            likely = bool(again & keys[first]) or adjoins or len(keys[nth]) > 1
            # Under a name, a label that the last creature lacked may be the next one's first.
            titled = any(isinstance(piece, Prose) and rank(piece) > 1 for piece in gap[-3:]) and _run_on(
                keys, places, nth, seen
            )
            opens = bool(named and repeated) or (len(repeated) > 1 and (titled or bool(again and likely)))
        else:
            opens = False
        if opens:
            yield nth
            seen, first = set(), nth
        seen |= keys[nth]


def _ahead(keys: list[set[str]], start: int) -> set[str]:
    """The labels from here until one of them comes again."""
    found: set[str] = set()
    for more in keys[start : start + _LOOK_AHEAD]:
        if found & more:
            break
        found |= more
    return found


def _run_on(keys: list[set[str]], places: list[int], start: int, seen: set[str]) -> bool:
    """Whether a label comes again before anything interrupts the numbers."""
    for nth in range(start, min(start + _LOOK_AHEAD, len(keys))):
        if places[nth] - places[start] != nth - start:
            break
        if keys[nth] & seen:
            return nth > start
    return False


def _split(
    gap: list[Part], record: Record, dialect: Dialect, *, opens: bool
) -> tuple[list[Part], list[Part]]:
    """Share what lies between two creatures' numbers: the second one's part starts at its name."""
    if record.name or record.whole:
        # What stands above a table is its title.
        return gap, []
    labelled = [n for n, piece in enumerate(gap) if isinstance(piece, Section) and piece.key == NAME]
    if labelled:
        at = 0 if opens else labelled[-1]
        return gap[:at], gap[at:]
    gap = _with_tail(gap, record) if not opens else gap
    lines = list(_possible_names(gap, record, dialect, opens))
    listed = [n for n, piece in enumerate(gap) if isinstance(piece, Section) and piece.key != ASIDE]
    start = listed[-1] + 1 if listed else 0
    choice = name_among([*[None] * start, *lines[start:]])
    if choice is None:
        # The lists may stand between the name and the numbers.
        earlier = name_among(lines[:start])
        if earlier and (opens or _after_break(gap, earlier.place)):
            choice = earlier
    if choice is None:
        return ([], gap) if opens else (gap, [])
    line = gap[choice.place]
    assert isinstance(line, Prose)
    if choice.doubt:
        record.doubts[NAME] = choice.doubt
    lead = [Section(line.line, NAME, choice.name), *gap[choice.place + choice.whole :]]
    return ([], gap[: choice.place] + lead) if opens else (gap[: choice.place], lead)


def _after_break(gap: list[Part], place: int) -> bool:
    above = gap[place - 1] if place else None
    return isinstance(above, Prose) and not above.text


def _with_tail(gap: list[Part], record: Record) -> list[Part]:
    last = gap[-1] if gap else None
    if isinstance(last, Prose | Section) and last.line.number == record.first_line:
        rest, tail = tail_of(last.text)
        if tail and (isinstance(last, Section) or not last.line.text.startswith(last.text)):
            return [*gap[:-1], last._replace(text=rest), Prose(SourceLine(last.line.number, tail), tail)]
    return gap


def _possible_names(gap: list[Part], record: Record, dialect: Dialect, opens: bool) -> Iterator[Prose | None]:
    """Not the rest of a line of numbers, the rest of a list, or a table's own headings."""
    above = ""
    for piece, below in zip_longest(gap, gap[1:]):
        if isinstance(piece, Mention):
            yield None
            continue
        if not (isinstance(piece, Prose) and piece.text):
            above = piece.text or "," if isinstance(piece, Section) and piece.open else ""
            yield None
            continue
        text, line = piece.text, piece.line
        listed = above and isinstance(below, Prose) and ("," in text or section_for(text, dialect))
        continues = above and (carries_on(above, text) or (listed and may_carry_on(above, text)))
        above = text if continues and not line.heading else ""
        alone = opens or line.number == record.first_line or line.text.lstrip(" |").startswith(text)
        words = fold(text[:80]).split()
        headings = (len(words) > 1 or text != line.text) and all(
            word in STAGES or word in dialect.headings for word in words
        )
        is_rated = not text[-1].isalpha() and section_for(text, dialect) in dialect.part_labels.values()
        yield piece if alone and not (above or headings or is_rated) else None
