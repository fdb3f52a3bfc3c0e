"""Decides which values go with which labels, and which of several rows counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from affray.engine.stat_block import Dialect, Row
from affray.exchange.finds import Record
from affray.exchange.tokens import Token
from affray.exchange.values import Value

BY_POSITION = "read by position, since the labels are missing or unknown"


@dataclass(slots=True)
class Run:
    """Values that follow one another, with any words that led them."""

    values: list[Token] = field(default_factory=list)
    name: str = ""
    stage: str = ""
    doubt: str = ""


def is_advance(values: Sequence[Value]) -> bool:
    return any(v.signed for v in values) and all(v.signed or not v.number for v in values)


def cut(run: Run, width: int) -> list[Run]:
    """Cut values into rows of `width`. A row of another length is left for the caller to doubt."""
    values = run.values
    if len(values) % width and not any(token.value.dash for token in values[::2]):
        between = values[1::2]
        if len(values) == 2 * width - 1 and all(token.value.dash for token in between):
            values = values[::2]
    while len(values) > width and len(values) % width and values[-1].value.dash:
        values = values[:-1]
    rows: list[list[Token]] = []
    for piece in _pieces(values, width):
        short = rows and len(rows[-1]) < width and not is_advance([t.value for t in rows[-1][:width]])
        if short and len(rows[-1]) + len(piece) <= width:
            rows[-1] += piece
        else:
            rows.append(piece)
    if any(len(row) != width for row in rows) and not any(token.value.signed for token in values):
        if len(values) % width == 0 and len(values) <= 2 * width and len(rows) == 1:
            rows = [values[at : at + width] for at in range(0, len(values), width)]
        elif len(rows) == 2 and len(rows[1]) < width == len(rows[0]) and _one_a_line(values):
            return [Run(rows[0], run.name, run.stage, f"{len(values)} values follow {width} labels")]
    named = [Run(row) for row in rows]
    named[0].name, named[0].stage = run.name, run.stage
    return named


def _one_a_line(values: list[Token]) -> bool:
    return len({id(token.line) for token in values}) == len(values)


def _pieces(values: list[Token], width: int) -> list[list[Token]]:
    """By line; a line that holds several whole rows, or advances between two rows, is split too."""
    if _one_a_line(values):
        lines = [values]
    else:
        lines = [list(line) for _, line in groupby(values, key=lambda token: id(token.line))]
    pieces = []
    for line in lines:
        ends = (*line[:width], *line[-width:])
        if len(line) % width == 0:
            pieces += [line[at : at + width] for at in range(0, len(line), width)]
        elif (
            len(line) > 2 * width
            and not any(t.value.signed for t in ends)
            and any(t.value.signed for t in line)
        ):
            pieces += [line[:width], line[width:-width], line[-width:]]
        elif line is values:
            pieces += [line[at : at + width] for at in range(0, len(line), width)]
        else:
            pieces.append(line)
    return pieces


def row_by_size(dialect: Dialect, values: Sequence[Value]) -> Row | None:
    """The game's row that these unlabelled values look like."""
    numbers = [value.number for value in values if value.number]
    middle = int(median(numbers)) if numbers else 0
    return next((row for row in dialect.rows if len(row.keys) == len(values) and middle in row.usual), None)


def current(records: list[Record]) -> list[Record]:
    """Of a character's starting, advance and current rows keep the current. Other rows are creatures."""
    kept: list[Record] = []
    # Whether the last row kept has had advances after it, and so awaits its current row.
    advanced = False
    for record in records:
        last = kept[-1] if kept and kept[-1].values.keys() & record.values.keys() else None
        values = list(record.values.values())
        blank = not any(value.number for value in values)
        if last and record.stage == "current" and not blank or (last and advanced and _follows(record)):
            _supersede(last, record)
            advanced = False
        elif last and not record.name and (record.stage or is_advance(values) or blank):
            advanced = advanced or not blank or record.stage != "current"
            if not blank:
                last.doubts |= dict.fromkeys(record.values, _NO_CURRENT)
        else:
            kept.append(record)
            advanced = False
    return kept


_NO_CURRENT = "there are advances but no current row; the starting value was taken"


def _follows(record: Record) -> bool:
    values = list(record.values.values())
    return not (record.name or record.stage or is_advance(values)) and any(value.number for value in values)


def _supersede(start: Record, now: Record) -> None:
    start.doubts = {key: why for key, why in start.doubts.items() if why != _NO_CURRENT} | now.doubts
    for key, value in now.values.items():
        # A dash in the current row, under a starting value, means that it has not changed.
        if not (value.dash and key in start.values):
            start.values[key] = value
    start.sections |= now.sections
    start.notes += now.notes
    start.last_line = now.last_line
