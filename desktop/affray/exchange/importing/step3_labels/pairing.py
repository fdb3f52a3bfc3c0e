"""Gives each value under a set of labels its key, and says where that is a guess."""

from collections.abc import Mapping, Sequence

from affray.exchange.importing.step3_labels.pieces import Record
from affray.exchange.importing.step3_labels.tokens import Token
from affray.exchange.importing.step3_labels.value_rows import (
    BY_POSITION,
    ValueRun,
    current,
    cut,
    is_advance,
    row_by_size,
)
from affray.exchange.importing.step3_labels.values import WrittenNumber
from affray.exchange.importing.vocabulary import KnownLabels


class Pairing:
    def __init__(self, vocabulary: KnownLabels, keys: Mapping[str, str], labels: list[Token]) -> None:
        self.dialect, self.labels = vocabulary.dialect, labels
        self.keys = [keys.get(label.word, "") for label in labels]

    def records(self, runs: list[ValueRun]) -> list[Record]:
        if len(self.labels) == 1:
            return self._single(runs) if self.keys[0] else []
        if not self.labels:
            width = len(self.dialect.rows[0].keys)
            found = [self._by_position(row) for run in runs for row in cut(run, width)]
            return joined([record for record in found if record])
        if not runs:
            return [self._unread(ValueRun(), "no values follow the labels")]
        width = self._width(runs[0])
        records: list[Record] = []
        for run in runs:
            for row in cut(run, width):
                row.doubt = row.doubt or run.doubt
                records += self._row(row, first=not records)
        return joined(records)

    def _single(self, runs: list[ValueRun]) -> list[Record]:
        """One label with its value, or with starting value, advance and current value."""
        tokens = [token for run in runs for token in run.values]
        values = [token.value for token in tokens]
        numbers = [value for value in values if not value.dash] or values[:1]
        value, doubt = numbers[0], ""
        if runs[-1].stage == "current":
            value = runs[-1].values[0].value
        elif len(values) >= 3 and not values[-1].signed and not values[-1].dash and _advances(values):
            value = values[-1]
        elif len(numbers) == 2 and tokens[0].line.text.endswith("(", 0, tokens[0].start):
            value = numbers[1]
        elif len({number.number for number in numbers}) > 1:
            doubt = f"{len(numbers)} values follow the label; the first was taken"
        elif value.signed and self.dialect.dots:
            return []
        elif self._leans_on(tokens[0]):
            doubt = "the number may belong to the label after it"
        return [_record(self.keys, [value], ValueRun(tokens, doubt=doubt))]

    def _leans_on(self, value: Token) -> bool:
        """In "WS, 28 BS" the comma parts the value from the label before it."""
        label, text = self.labels[0], value.line.text
        parted = label.line is value.line and text[label.end : label.end + 1] in (",", ";")
        return parted and text[value.end : value.end + 2].strip().isalpha()

    def _width(self, run: ValueRun) -> int:
        """A whole row's width, where some of its labels were lost but none of its values."""
        for row in self.dialect.rows:
            remaining = iter(row.keys)
            if len(run.values) == len(row.keys) > len(self.keys) and all(
                key in remaining for key in self.keys
            ):
                self.keys = [""] * len(row.keys)
        return len(self.keys)

    def _row(self, row: ValueRun, first: bool) -> list[Record]:
        values = [token.value for token in row.values]
        if len(values) != len(self.keys):
            if is_advance(values) or row.stage == "advance":
                row.stage = "" if first else "advance"
                return [_record(self.keys, values, row)]
            if not first and len(values) <= 2:
                return []
            return [self._unread(row, f"{len(values)} values follow {len(self.keys)} labels")]
        like = row_by_size(self.dialect, values)
        known = [key for key in self.keys if key]
        stray = not (first or row.name or is_advance(values)) and like and not set(like.keys) & set(known)
        if like and known and stray and any(value.number for value in values):
            row.doubt = BY_POSITION
            return [_record(like.keys, values, row)]
        if like and (len(known) < len(self.keys) or len(set(known)) < len(known)):
            agreed = [key for key, place in zip(self.keys, like.keys, strict=True) if key == place]
            if len(known) < len(self.keys) - 2 or len(agreed) >= len(self.keys) // 2:
                row.doubt = BY_POSITION
                return [_record(like.keys, values, row)]
        if len(known) < len(self.keys) // 2:
            return []
        return self._side_by_side(values, row)

    def _side_by_side(self, values: list[WrittenNumber], row: ValueRun) -> list[Record]:
        """A label that comes again starts the creature in the next column of the page."""
        columns: list[dict[str, WrittenNumber]] = [{}]
        for key, value in zip(self.keys, values, strict=True):
            if key in columns[-1]:
                columns.append({})
            if key:
                columns[-1][key] = value
        if len(columns) > 1:
            row.doubt = "two columns of the page have run together"
        return [_record(list(column), list(column.values()), row) for column in columns]

    def _by_position(self, row: ValueRun) -> Record | None:
        values = [token.value for token in row.values]
        if is_advance(values) or row.stage == "advance":
            keys = [key for like in self.dialect.rows for key in like.keys]
            return _record(keys, [values[0]] * len(keys), ValueRun(row.values, stage="advance"))
        like = row_by_size(self.dialect, values)
        row.doubt = BY_POSITION
        return _record(like.keys, values, row) if like and any(value.number for value in values) else None

    def _unread(self, row: ValueRun, why: str) -> Record:
        """Values that cannot be matched are not guessed at: they go to the notes."""
        record = _record([], [], row)
        record.doubts = {key: f"{why}, so none was taken" for key in self.keys if key}
        record.notes = [
            " ".join(token.text for token in part) for part in (self.labels[:40], row.values) if part
        ]
        return record


def _advances(values: list[WrittenNumber]) -> bool:
    start, *middle, now = (value.number or 0 for value in values)
    return all(value.signed or value.dash for value in values[1:-1]) or start + middle[-1] == now


def _record(keys: Sequence[str], values: Sequence[WrittenNumber], row: ValueRun) -> Record:
    record = Record(dict(zip(keys, values, strict=False)), name=row.name, stage=row.stage)
    record.doubts = dict.fromkeys(keys, row.doubt) if row.doubt else {}
    if row.values:
        record.first_line, record.last_line = row.values[0].line.number, row.values[-1].line.number
    return record


def joined(records: list[Record]) -> list[Record]:
    """An unlabelled second row belongs to the creature above it."""
    kept: list[Record] = []
    for record in current(records):
        last = kept[-1] if kept else None
        if (
            last
            and record.values
            and not record.name
            and not last.values.keys() & record.values.keys()
            and last.values
        ):
            last.values |= record.values
            last.doubts |= record.doubts
            last.last_line = record.last_line
        elif record.stage != "advance" or not last:
            kept.append(record)
    return kept
