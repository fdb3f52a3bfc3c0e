"""What a table's header makes of each cell below it."""

import re

from affray.engine.stat_block.block import ASIDE, DETAILS, NAME, RULE_BREAK, RULES
from affray.engine.stat_block.words import bracketed, fold, quoted
from affray.exchange.importing.step3_labels.pieces import GearRow, Record, Skipped
from affray.exchange.importing.step3_labels.values import BLANK, WrittenNumber, cell_value
from affray.exchange.importing.vocabulary import STAGES, KnownLabels

# A spreadsheet would take these for the start of a formula, so a written cell hides them behind a quote.
FORMULA = re.compile(r"'*[-=+@]")
# How the exact details of a piece of loose gear begin.
_GEAR = '{"gear":'
_TOTALS = ("total", "totals", "grand total", "sum", "subtotal", "average", "mean", "summe", "suma", "razem")
_LONGEST_HEADING, _MOST_COLUMNS = 60, 300


def is_label(cell: str, vocabulary: KnownLabels) -> bool:
    return bool(_phrase(cell, vocabulary))


def columns_of(cells: list[str], vocabulary: KnownLabels) -> "Columns | None":
    """None unless the cells are a header."""
    if len(cells) > _MOST_COLUMNS:
        cells = cells[: max((n + 1 for n, cell in enumerate(cells) if cell.strip()), default=0)]
        if len(cells) > _MOST_COLUMNS:
            return None
    phrases = [_phrase(cell, vocabulary) for cell in cells]
    labels = [phrase for phrase in phrases if phrase in vocabulary.labels]
    named = any(vocabulary.sections.get(phrase) == NAME for phrase in phrases)
    unknown = sum(bool(cell.strip()) and not phrase for cell, phrase in zip(cells, phrases, strict=True))
    if len(labels) < (2 if named else 3) or (not named and unknown > len(labels)):
        return None
    return Columns(cells, phrases, vocabulary)


def _phrase(cell: str, vocabulary: KnownLabels) -> str:
    """The known label that a heading is: "WS %", "Weapon Skill (WS)", "weapon_skill"."""
    if len(cell) > _LONGEST_HEADING:
        return ""
    if any(map(str.isdigit, cell)):
        # "Weapon 1" and "Weapon 2" are parts of one list.
        listed = vocabulary.headers.get(fold(cell).replace(" ", ""), "")
        is_list = vocabulary.sections.get(listed) in vocabulary.dialect.term_kinds
        is_numbered = re.fullmatch(r"\s*[^\W\d]+ ?#?\d\s*", cell) and listed not in vocabulary.labels
        return listed if is_list and is_numbered else ""
    choices = (vocabulary.headers.get(fold(part).replace(" ", "")) for part in (cell, *bracketed(cell)))
    return next(filter(None, choices), "")


def _unguarded(cell: str) -> str:
    text = cell.replace("\xa0", " ").strip()
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


class Columns:
    def __init__(self, cells: list[str], phrases: list[str], vocabulary: KnownLabels) -> None:
        self.dialect, self.width = vocabulary.dialect, len(cells)
        self.titles = [" ".join(cell.split()) for cell in cells]
        keys = vocabulary.keys_of(phrase for phrase in phrases if phrase in vocabulary.labels)
        self.language = vocabulary.language
        self.numbers = {n: keys[phrase] for n, phrase in enumerate(phrases) if phrase in keys}
        rest = {n: phrase for n, phrase in enumerate(phrases) if n not in self.numbers}
        self.sections = {n: vocabulary.sections[p] for n, p in rest.items() if p in vocabulary.sections}
        self.parts = {
            n: p for n, p in rest.items() if p in self.dialect.part_labels and n not in self.sections
        }
        # "Name" outranks "Creature", which may then hold its kind.
        names = sorted((n for n, key in self.sections.items() if key == NAME), key=lambda n: rest[n] != NAME)
        self.sections = {n: key for n, key in self.sections.items() if key not in (NAME, ASIDE)}
        self.name = names[0] if names else None
        self.named = bool(names)
        # Affray's own file, where every row is a creature whatever its name.
        self.own = DETAILS in self.sections.values()

    def needed_for(self, cells: list[str], separator: str) -> bool:
        """Whether a first row can be read only by column, since it has text or gaps among its values."""
        if len(cells) != self.width or not any(self._value(cells[n]) for n in self.numbers):
            return False
        lined_up = not any(self._value(cells[n]) is None for n in self.numbers)
        filled = [sum(bool(cell.strip()) for cell in row) for row in (cells, self.titles)]
        exact = all(cells[n].strip() for n in self.numbers)
        spaced = separator == "\t" and filled[0] == filled[1] and not exact
        plain = exact and filled[0] == len(self.numbers) == filled[1] and separator in "\t|"
        return not (spaced or plain) and (lined_up or separator != "\t")

    def record(
        self, cells: list[str], line: int, row: int, separator: str = "", *, sideways: bool = False
    ) -> Record | GearRow | Skipped | None:
        """None for a line that is no row of this table. In a table on its side, `row` is the column."""
        if separator == "\t" and len(cells) != self.width:
            cells = self._closed_up(cells)
        values = {n: self._value(cells[n]) for n in self.numbers if n < len(cells)}
        read = sum(value is not None and value is not BLANK for value in values.values())
        details = (
            next((cell for cell in cells if cell.startswith(_GEAR)), "") if self.own and not read else ""
        )
        if details and self.name is not None and self.name < len(cells):
            return GearRow(row, _unguarded(cells[self.name]), details)
        if not read or (2 * len(cells) < self.width and read < 2):
            return None
        if read < sum(value is None for value in values.values()) and len(cells) < self.width:
            return None
        record = Record(language=self.language, first_line=line, last_line=line, whole=True)
        for n, value in values.items():
            title = self.titles[n]
            place = f"column {row}, row {title}" if sideways else f"row {row}, column {title}"
            self._number(record, self.numbers[n], value, cells[n], place)
        self._texts(record, cells)
        self._count_cells(record, cells, row)
        word = fold(record.name) if len(record.name) < _LONGEST_HEADING and not self.own else ""
        if word in _TOTALS and self.named:
            return Skipped(line, f"Row {row} ({quoted(record.name)}) looks like a total, and was left out.")
        if word in STAGES and not any(map(str.isdigit, record.name)):
            record.name, record.stage = "", STAGES[word]
        elif word in self.dialect.headings and not self.named:
            # "Main", under the creature's name in the corner.
            record.name = self.titles[0]
        record.whole = self.named or bool(record.name)
        return record

    def _value(self, cell: str) -> WrittenNumber | None:
        return cell_value(cell, self.dialect.dots)

    def _closed_up(self, cells: list[str]) -> list[str]:
        """Tabs typed to line a table up by eye are no empty cells."""
        filled = [cell for cell in cells if cell.strip()]
        headed = [n for n, title in enumerate(self.titles) if title]
        if len(filled) != len(headed):
            return cells
        placed = dict(zip(headed, filled, strict=True))
        return [placed.get(n, "") for n in range(self.width)]

    def _number(self, record: Record, key: str, value: WrittenNumber | None, cell: str, place: str) -> None:
        if value is None or (value.number is None and value is not BLANK):
            record.doubts[key] = f"{place}: {quoted(cell.strip())} is not a whole number, so it was left out"
        elif value is BLANK:
            record.blanks.add(key)
        else:
            kept = record.values.setdefault(key, value._replace(place=place))
            if kept.number != value.number:
                record.doubts[key] = f"{place} says {value.number}, but an earlier column was taken"

    def _texts(self, record: Record, cells: list[str]) -> None:
        name = self.name
        if name is None:
            spare = (n for n in range(min(*self.numbers, len(cells), self.width)) if n not in self.sections)
            name = next((n for n in spare if self._value(cells[n]) is None), None)
        for n, cell in enumerate(cells):
            text = _unguarded(cell)
            if not text or n in self.numbers:
                continue
            title = self.titles[n] if n < self.width else ""
            if n == name:
                record.name = text
            elif n in self.sections or n in self.parts:
                key = self.sections.get(n) or self.dialect.part_labels[self.parts[n]]
                text = text if n in self.sections else f"{title} {text}"
                between = RULE_BREAK if key == RULES else ", "
                record.sections[key] = between.join(filter(None, [record.sections.get(key), text]))
            else:
                record.notes.append(f"{title}: {text}" if title else text)

    def _count_cells(self, record: Record, cells: list[str], row: int) -> None:
        """A separator too many or too few moves every value after it."""
        lost = [key for n, key in self.numbers.items() if n >= len(cells)]
        extra = any(map(str.strip, cells[self.width :]))
        last = self.width - 1
        if extra and last in self.sections and not record.doubts and self._value(cells[last]) is None:
            # An unquoted list in the last column.
            more = [cell.strip() for cell in cells[self.width :] if cell.strip()]
            record.sections[self.sections[last]] = ", ".join([cells[last].strip(), *more])
            del record.notes[-len(more) :]
        elif extra or any(key in self.dialect.needed for key in lost):
            why = f"row {row} has {len(cells)} cells under {self.width} headings, so values may have slipped"
            record.doubts = dict.fromkeys(record.values, why) | record.doubts
