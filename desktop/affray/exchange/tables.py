"""Spreadsheets and other tables with separators, where a cell's column says what it is."""

import csv
import re
from collections.abc import Iterator

from affray.exchange.columns import Columns, columns_of, is_label
from affray.exchange.decoding import LIMIT
from affray.exchange.finds import Find, Numbers, Record, Skipped
from affray.exchange.markup import Line
from affray.exchange.rows import current
from affray.exchange.scanner import scan
from affray.exchange.values import cell_value
from affray.exchange.vocabulary import Vocabulary

_SEPARATORS = "\t;,|:"
# The fewest rows of a table whose labels run down its first column.
_LEAST_LABELS = 3

csv.field_size_limit(max(LIMIT, csv.field_size_limit()))


def finds_in(raw: list[str], lines: list[Line], vocabulary: Vocabulary) -> Iterator[Find]:
    """Tables are read by column, and the text around them by the scanner."""
    return _Tables(raw, lines, vocabulary).finds()


class _Tables:
    def __init__(self, raw: list[str], lines: list[Line], vocabulary: Vocabulary) -> None:
        self.raw, self.lines, self.vocabulary = raw, lines, vocabulary
        self.index = 0
        self.text: list[Line] = []
        self.records: list[Record] = []
        self.columns: Columns | None = None
        self.separator = ""
        # Whether the last table's rows open with a separator, as Markdown's do.
        self.framed = False
        # The lines up to here have been searched in vain for a closing quote.
        self.searched = 0

    def finds(self) -> Iterator[Find]:
        while self.index < len(self.lines):
            line = self.lines[self.index]
            if not line.text and self.records:
                self.index += 1
            elif not line.text or line.verbatim:
                yield from self._as_text(line)
            elif header := self._header(line):
                yield from self._rows()
                if not self._opens_table(*header):
                    self.columns = None
                    yield from self._as_text(line)
            elif records := self._on_its_side(line):
                yield from self._rows()
                yield from self._scanned()
                self.records, self.columns = records, None
            elif self.columns and self.separator in self._source(line):
                yield from self._row(line, self.columns)
            else:
                yield from self._as_text(line)
        yield from self._rows()
        yield from self._scanned()

    def _as_text(self, line: Line) -> Iterator[Find]:
        yield from self._rows()
        self.text.append(line)
        self.index += 1

    def _scanned(self) -> Iterator[Find]:
        text, self.text = self.text, []
        if text:
            yield from scan(text, self.vocabulary)

    def _rows(self) -> Iterator[Find]:
        records, self.records = self.records, []
        if records:
            yield Numbers(current(records))

    def _header(self, line: Line) -> tuple[Columns, str] | None:
        for separator in _SEPARATORS:
            # One number is enough to rule a header out, and most lines of a spreadsheet stop here.
            if line.text.count(separator) >= 2 and not _has_number(line.text, separator):
                cells = _split(self._source(line, separator), separator)
                if columns := columns_of(cells, self.vocabulary):
                    return columns, separator
        return None

    def _opens_table(self, columns: Columns, separator: str) -> bool:
        """A plain row of labels over a full row of values is left to the scanner, however it is spaced."""
        header = self.lines[self.index]
        below = next((n for n in range(self.index + 1, len(self.lines)) if self.lines[n].text), None)
        if below is None:
            return False
        if not columns.named:
            cells = _split(self._source(self.lines[below], separator), separator)
            if not columns.needed_for(cells, separator):
                return False
        self.columns, self.separator = columns, separator
        self.framed = separator == "|" and header.text.startswith("|")
        self.index = below
        return True

    def _row(self, line: Line, columns: Columns) -> Iterator[Find]:
        cells, last = self._cells(line)
        if self.separator == "|" and self.framed != line.text.startswith("|") and len(cells) != columns.width:
            cells = ["", *cells] if self.framed else cells[1:]
        found = columns.record(cells, line.number, self.separator)
        if found is None:
            self.searched = max(self.searched, last)
            if self._source(line).count(self.separator) >= columns.width - 1 and any(map(str.strip, cells)):
                yield Skipped(f"Row {line.number} has no numbers under the headings, and was left out.")
            elif any(map(str.strip, cells)):
                yield from self._as_text(line)
                return
            self.index += 1
            return
        yield from self._scanned()
        if isinstance(found, Skipped):
            yield found
        else:
            found.last_line = last
            self.records.append(found)
        self.index += 1
        while last > line.number and self.index < len(self.lines) and self.lines[self.index].number <= last:
            self.index += 1
        if self.separator != "|":
            while self.index < len(self.lines) and self.lines[self.index].number == line.number:
                self.index += 1

    def _cells(self, line: Line) -> tuple[list[str], int]:
        """A row's cells and its last line: a cell in quotes may hold line breaks."""
        source = self._source(line)
        if '"' in source and self.separator != "|" and line.number > self.searched:
            following = (f"{self.raw[n]}\n" for n in range(line.number - 1, len(self.raw)))
            rows = csv.reader(following, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                return next(rows), line.number + rows.line_num - 1
            except csv.Error:
                self.searched = line.number + rows.line_num - 2
        return _split(source, self.separator), line.number

    def _source(self, line: Line, separator: str = "") -> str:
        """Only a table of pipes has markup to take off."""
        return line.text if (separator or self.separator) == "|" else self.raw[line.number - 1]

    def _on_its_side(self, line: Line) -> list[Record]:
        """A table with a creature to a column: "Name, Goblin, Orc" over "WS, 25, 35"."""
        separator = next((mark for mark in _SEPARATORS[:-1] if mark in line.text), "")
        if not separator or self.index + _LEAST_LABELS >= len(self.lines):
            return []
        names = self._unframed(line, separator)
        if len(names) < 2 or not (self.vocabulary.names_column(names[0]) or not names[0].strip()):
            return []
        if not any(map(str.strip, names)) or any(is_label(name, self.vocabulary) for name in names[1:]):
            return []
        rows, end = [names], self.index + 1
        while end < len(self.lines):
            if self.lines[end].text:
                row = self._unframed(self.lines[end], separator)
                if not 1 < len(row) <= len(names) or not is_label(row[0], self.vocabulary):
                    break
                rows.append(row + [""] * (len(names) - len(row)))
            end += 1
        heads, *bodies = map(list, zip(*rows, strict=True))
        columns = columns_of(heads, self.vocabulary) if len(rows) > _LEAST_LABELS else None
        if columns is None:
            return []
        found = [columns.record(body, line.number, across=n) for n, body in enumerate(bodies, 2)]
        records = [record for record in found if isinstance(record, Record)]
        for record in records:
            record.last_line = self.lines[end - 1].number
        self.index = end if records else self.index
        return records

    def _unframed(self, line: Line, separator: str) -> list[str]:
        source = self._source(line, separator)
        return _split(source.removeprefix("|").removesuffix("|"), separator)


def _has_number(text: str, separator: str) -> bool:
    cells = text.split(separator, 40)[:40] if re.search(r"\d", text) else ()
    return any(cell.strip(' "')[:1].isdigit() and cell_value(cell, dots=False) for cell in cells)


def _split(text: str, separator: str) -> list[str]:
    if '"' not in text or text.count('"') % 2:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
