"""Decides which values go with which labels, and which of several rows counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from affray.engine.stat_block.dialect import Dialect, NumberRow
from affray.exchange.importing.step3_labels.pieces import Record
from affray.exchange.importing.step3_labels.tokens import Token
from affray.exchange.importing.step3_labels.values import WrittenNumber

BY_POSITION = "read by position, since the labels are missing or unknown"
_NO_CURRENT = "there are advances but no current row; the starting value was taken"
_ONLY_START = "only the starting value is given"


@dataclass(slots=True)
class ValueRun:
    """Values that follow one another, with any words that led them."""

    values: list[Token] = field(default_factory=list)
    name: str = ""
    stage: str = ""
    doubt: str = ""


def is_advance(values: Sequence[WrittenNumber]) -> bool:
    return any(v.signed for v in values) and all(v.signed or not v.number for v in values)


def cut(run: ValueRun, width: int) -> list[ValueRun]:
    """Cut values into rows of `width`. A row of another length is left for the caller to doubt."""
    values = run.values
    if len(values) % width and not any(token.value.dash for token in values[::2]):
        between = values[1::2]
        if len(values) == 2 * width - 1 and all(token.value.dash for token in between):
            values = values[::2]
    end = len(values)
    while end > width and end % width and values[end - 1].value.dash:
        end -= 1
    if end < len(values) and values[end].line is values[end - 1].line:
        run.doubt = f"{len(values)} values follow {width} labels"
    values = values[:end]
    rows: list[list[Token]] = []
    for piece in _pieces(values, width):
        short = rows and len(rows[-1]) < width and not is_advance([t.value for t in rows[-1][:width]])
        if short and len(rows[-1]) + len(piece) <= width:
            rows[-1] += piece
        else:
            rows.append(piece)
    stray = len(rows) == 2 and len(rows[1]) < width == len(rows[0]) and not rows[1][0].value.signed
    # After a row that has a line to itself, a stray number is a page's. Otherwise any value may be.
    if stray and rows[0][0].line is not rows[0][-1].line:
        return [ValueRun(rows[0], run.name, run.stage, f"{len(values)} values follow {width} labels")]
    named = [ValueRun(row) for row in rows]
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


def row_by_size(dialect: Dialect, values: Sequence[WrittenNumber]) -> NumberRow | None:
    """The game's row that these unlabelled values look like."""
    numbers = [value.number for value in values if value.number]
    middle = int(median(numbers)) if numbers else 0
    return next((row for row in dialect.rows if len(row.keys) == len(values) and middle in row.usual), None)


def current(records: list[Record]) -> list[Record]:
    """Of a character's starting, advance and current rows keep the current. Other rows are creatures."""
    kept: list[Record] = []
    # What has been advanced since the last row kept, and so awaits its current value.
    advanced: set[str] = set()
    for record in records:
        last = kept[-1] if kept and kept[-1].values.keys() & record.values.keys() else None
        values = list(record.values.values())
        blank = not any(value.number for value in values)
        if last and ((record.stage == "current" and not blank) or (advanced and _follows(record))):
            _supersede(last, record, advanced)
            advanced = set()
        elif last and not record.name and (record.stage not in ("", "start") or is_advance(values) or blank):
            # An advance row of dashes alone still says that a current row comes next.
            advanced |= {key for key, value in record.values.items() if value.number} | {""}
            last.doubts |= {} if blank else dict.fromkeys(record.values, _NO_CURRENT)
        elif not (blank and values and not record.name and record is not records[-1]):
            if record.stage == "start":
                record.doubts = dict.fromkeys(record.values, _ONLY_START) | record.doubts
            kept.append(record)
            advanced = set()
    return kept


def _follows(record: Record) -> bool:
    values = list(record.values.values())
    return not (record.name or record.stage or is_advance(values)) and any(value.number for value in values)


def _supersede(start: Record, now: Record, advanced: set[str]) -> None:
    start.doubts = {key: why for key, why in start.doubts.items() if why not in (_NO_CURRENT, _ONLY_START)}
    # A dash in the current row, under a starting value, means that it has not changed.
    given = {key: value for key, value in now.values.items() if not (value.dash and key in start.values)}
    start.doubts |= dict.fromkeys(advanced & start.values.keys() - given.keys(), _NO_CURRENT) | now.doubts
    start.values |= given
    start.blanks -= given.keys()
    start.sections |= now.sections
    start.notes += now.notes
    start.last_line = now.last_line
