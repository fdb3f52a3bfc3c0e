"""Spreadsheets and other tables with separators, where a cell's column says what it is."""

import csv
import re
from collections.abc import Callable, Iterator

from affray.exchange.importing.step1_documents.document import TEXT_LIMIT
from affray.exchange.importing.step2_lines.lines import SourceLine
from affray.exchange.importing.step2_lines.markup import cleaned
from affray.exchange.importing.step3_labels.columns import Columns, columns_of, is_label
from affray.exchange.importing.step3_labels.pieces import Found, NumberTable, Record, Skipped
from affray.exchange.importing.step3_labels.scanner import Reached, scan
from affray.exchange.importing.step3_labels.value_rows import current
from affray.exchange.importing.step3_labels.values import DASHES
from affray.exchange.importing.vocabulary import KnownLabels

# The fewest rows of a table whose labels run down its first column.
_LEAST_LABELS = 3
_NUMBER_CELL = re.compile(r"(?:^|[\t;,|:])[ \"']*\d+ ?%?[ \"]*(?:$|[\t;,|:])")

csv.field_size_limit(max(TEXT_LIMIT, csv.field_size_limit()))


def pieces_in(lines: list[SourceLine], vocabulary: KnownLabels, reached: Reached) -> Iterator[Found]:
    """A spreadsheet's cells are taken as they stand. What is left loses its markup, which turns
    other tables into rows of pipes, and what is left of that goes to the scanner."""

    def scanned(text: list[SourceLine]) -> Iterator[Found]:
        return scan(text, vocabulary, reached)

    def marked_up(text: list[SourceLine]) -> Iterator[Found]:
        return _Tables(cleaned(text), "|", vocabulary, scanned).pieces(reached)

    return _Tables(lines, "\t;,:", vocabulary, marked_up).pieces(reached)


class _Tables:
    def __init__(
        self,
        lines: list[SourceLine],
        separators: str,
        vocabulary: KnownLabels,
        read_text: Callable[[list[SourceLine]], Iterator[Found]],
    ) -> None:
        self.lines, self.separators, self.vocabulary = lines, separators, vocabulary
        self.read_text = read_text
        self.index = 0
        # What has been passed and not yet given out: either text or rows.
        self.text: list[SourceLine] = []
        self.records: list[Record] = []
        # The last header. Its rows may go on after other lines.
        self.columns: Columns | None = None
        self.separator, self.framed = "", False
        # How far the search for a closing quote, and for a table on its side, has been in vain.
        self.unquoted, self.upright = 0, 0
        # How many line breaks there have been inside cells, by which lines outnumber rows.
        self.broken_cells = 0

    def pieces(self, reached: Reached) -> Iterator[Found]:
        while self.index < len(self.lines):
            line = self.lines[self.index]
            # Text is only being set aside here, so only a table's rows count as progress.
            reached(line.number if self.records else 0)
            if not line.text.strip():
                if not self.records and (not self.text or self.text[-1].text):
                    self.text.append(line)
                self.index += 1
            elif header := self._header(line):
                yield from self._rows()
                if not self._opens_table(*header):
                    yield from self._as_text(line)
            elif records := self._on_its_side(line):
                yield from self._rows()
                yield from self._text()
                self.records, self.columns = records, None
            elif self.columns and (self.separator in line.text or line.text.startswith('"')):
                yield from self._row(line, self.columns)
            else:
                yield from self._as_text(line)
        yield from self._rows()
        yield from self._text()

    def _as_text(self, line: SourceLine) -> Iterator[Found]:
        yield from self._rows()
        self.text.append(line)
        self.index += 1

    def _text(self) -> Iterator[Found]:
        text, self.text = self.text, []
        return self.read_text(text) if text else iter(())

    def _rows(self) -> list[Found]:
        records, self.records = self.records, []
        return [NumberTable(current(records))] if records else []

    def _header(self, line: SourceLine) -> tuple[Columns, str] | None:
        for separator in self.separators:
            if line.text.count(separator) >= 2 and not line.verbatim and not _NUMBER_CELL.search(line.text):
                columns = columns_of(_split(line.text, separator), self.vocabulary)
                if columns:
                    return columns, separator
        return None

    def _opens_table(self, columns: Columns, separator: str) -> bool:
        """A plain row of labels over a full row of values is left to the scanner, however it is spaced."""
        lines, self.columns = self.lines, None
        below = next((n for n in range(self.index + 1, len(lines)) if lines[n].text.strip()), None)
        if below is None:
            return False
        if not (columns.named or columns.needed_for(_split(lines[below].text, separator), separator)):
            return False
        self.columns, self.separator = columns, separator
        self.framed, self.index = lines[self.index].text.startswith("|"), below
        return True

    def _row(self, line: SourceLine, columns: Columns) -> Iterator[Found]:
        cells, count = self._cells(line)
        if self.separator == "|" and self.framed != line.text.startswith("|") and len(cells) != columns.width:
            cells = ["", *cells] if self.framed else cells[1:]
        if not any(cell.strip(f" {DASHES}") for cell in cells):
            self.index += 1
            return
        row = line.row - self.broken_cells if line.row else line.number
        found = columns.record(cells, line.number, row, self.separator)
        if found is None:
            self.unquoted = max(self.unquoted, self.index + count - 1)
            if len(cells) >= columns.width:
                self.index += count
                yield Skipped(line.number, f"Row {row} has no numbers under the headings, and was left out.")
            else:
                yield from self._as_text(line)
            return
        yield from self._text()
        self.index += count
        self.broken_cells += count - 1
        if isinstance(found, Record):
            found.last_line = self.lines[self.index - 1].number
            self.records.append(found)
        else:
            yield found

    def _cells(self, line: SourceLine) -> tuple[list[str], int]:
        """A row's cells and how many lines they take: a cell in quotes may hold line breaks."""
        if '"' in line.text and self.index >= self.unquoted:
            following = (f"{self.lines[n].text}\n" for n in range(self.index, len(self.lines)))
            rows = csv.reader(following, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                return next(rows), rows.line_num
            except csv.Error:
                self.unquoted = self.index + rows.line_num - 1
        return _split(line.text, self.separator), 1

    def _on_its_side(self, line: SourceLine) -> list[Record]:
        """A table with a creature to a column: "Name, Goblin, Orc" over "WS, 25, 35"."""
        separator = next((mark for mark in self.separators if mark in line.text and mark != ":"), "")
        if not separator or line.verbatim or self.index < self.upright:
            return []
        names = _unframed(line, separator)
        if len(names) < 2 or not (self.vocabulary.names_column(names[0]) or not names[0].strip()):
            return []
        if not any(map(str.strip, names)) or _NUMBER_CELL.search(line.text):
            return []
        rows, end = [names], self.index + 1
        while end < len(self.lines):
            row = _unframed(self.lines[end], separator)
            if any(map(str.strip, row)):
                if len(row) != len(names) or not is_label(row[0], self.vocabulary):
                    break
                if self.vocabulary.names_column(row[0]):
                    break
                rows.append(row)
            end += 1
        heads, *bodies = map(list, zip(*rows, strict=True))
        columns = columns_of(heads, self.vocabulary) if len(rows) > _LEAST_LABELS else None
        found = [
            columns.record(body, line.number, n, sideways=True) for n, body in enumerate(bodies, 2) if columns
        ]
        records = [record for record in found if isinstance(record, Record)]
        for record in records:
            record.last_line = self.lines[end - 1].number
        self.index, self.upright = end if records else self.index, end
        return records


def _unframed(line: SourceLine, separator: str) -> list[str]:
    return _split(line.text.removeprefix("|").removesuffix("|"), separator)


def _split(text: str, separator: str) -> list[str]:
    if '"' not in text or text.count('"') % 2:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
