"""The one reader of labels and values: some labels, then as many values, however they are laid out."""

from dataclasses import dataclass, field

from affray.exchange.importing.step3_labels.pieces import Prose
from affray.exchange.importing.step3_labels.tokens import Token, Tokens
from affray.exchange.importing.step3_labels.value_rows import ValueRun
from affray.exchange.importing.vocabulary import KnownLabels

EDGES = " \t|,;:.=•·"
# A header has at least this many labels; fewer may be chance.
HEADER = 3
_SHORT_LABEL = 5
_ROW_NAME_WORDS = 6


@dataclass(slots=True)
class LabelledValues:
    """Tokens `start` to `end`: labels and their values, or values alone."""

    start: int
    end: int
    labels: list[Token]
    runs: list[ValueRun] = field(default_factory=list)
    # Text between the rows that is no part of them.
    skipped: list[Prose] = field(default_factory=list)


class LabelMatcher:
    def __init__(self, tokens: Tokens, vocabulary: KnownLabels) -> None:
        self.tokens, self.vocabulary = tokens, vocabulary
        self.widths = {len(row.keys) for row in vocabulary.dialect.rows}

    def chain(self, index: int) -> tuple[list[LabelledValues], int]:
        """The groups that follow one another from here, unless they are just words in a sentence."""
        chain: list[LabelledValues] = []
        after = index + 1
        while index < len(self.tokens):
            group = self._group(index)
            if group is None:
                break
            after = index = group.end
            if not group.runs and len(group.labels) < (HEADER + 1 if not chain else HEADER):
                break
            chain.append(group)
            while self.tokens.kind(index) == "heading":
                index += 1
        if len(chain) == 1 and not self._convincing(chain[0]):
            return [], chain[0].end
        if len(chain) == 2 and all(len(t.word) <= 2 and t.text.islower() for s in chain for t in s.labels):
            return (chain if chain[0].labels[0:1] and chain[0].labels[0].opens_line else []), after
        return chain, after

    def _convincing(self, only: LabelledValues) -> bool:
        """A lone "a 10" may be English. "Wounds: 12" is not, and nor is a line that holds only "W 12"."""
        if len(only.labels) != 1:
            return len(only.labels) != 2 or sum(len(run.values) for run in only.runs) == 2
        label, value = only.labels[0], only.runs[0].values[0]
        if label.line is not value.line:
            return label.opens_line
        gap = label.line.text[label.end : value.start]
        if label.opens_line and not self.tokens.same_line(only.end - 1, only.end):
            return True
        # "SB+1" is a weapon's damage.
        if value.value.signed or (len(label.word) <= 2 and not label.text.isupper()):
            return False
        marked = ":" in gap or "=" in gap
        listed = (
            label.opens_line or label.line.text[max(0, label.start - 4) : label.start].strip()[-1:] in EDGES
        )
        if len(label.word) > 2 and self.vocabulary.dialect.dots:
            return marked or listed or label.text[0].isupper()
        closed = value.line.text[value.end : value.end + 3].strip()[:1] in EDGES + "("
        return marked or (listed and closed)

    def _group(self, start: int) -> LabelledValues | None:
        labels, index = self._unknown_header(start)
        if not labels:
            labels, index = self._labels(start)
        if not labels:
            return self._unlabelled(start)
        group = LabelledValues(start, index, labels)
        width = len(labels)
        while True:
            run, first = self._row_lead(index, width, bool(group.runs))
            if run is None:
                return group
            index = first
            while self.tokens.kind(index) == "value" and (
                width > 1 or index == first or self.tokens.same_line(first, index)
            ):
                if len(run.values) >= width and self._starts_name(index):
                    break
                run.values.append(self.tokens[index])
                index += 1
            if width == 1 and self._column_goes_on(index, run):
                run.values += self.tokens[index : index + 2]
                index += 2
            elif (
                width == 1
                and self.tokens.alone(index)
                and (self.tokens.alone(index - 1) or run.values[-1].value.dash)
            ):
                # Either may be a page's number.
                run.values.append(self.tokens[index])
                index += 1
            group.skipped += self._between(group.end, first, run)
            group.runs.append(run)
            group.end = index

    def _starts_name(self, index: int) -> bool:
        """The 2 of "2nd Guard", under a full row."""
        tokens = self.tokens
        return (
            tokens[index].opens_line
            and tokens.same_line(index, index + 1)
            and tokens.kind(index + 1) == "word"
        )

    def _column_goes_on(self, index: int, run: ValueRun) -> bool:
        """A label's starting value, advance and current value, each on its own line."""
        following = self.tokens[index : index + 2]
        return (
            len(run.values) == 1
            and [token.kind for token in following] == ["value", "value"]
            and (following[0].value.signed or following[0].value.dash)
        )

    def _labels(self, index: int) -> tuple[list[Token], int]:
        labels: list[Token] = []
        while self.tokens.kind(index) == "label" or (len(labels) >= HEADER and self._joins_header(index)):
            if self.tokens.kind(index) == "label":
                if labels and len(labels) < HEADER and self._starts_afresh(index, labels):
                    break
                labels.append(self.tokens[index])
            index += 1
        # "Weapon Skill WS 35" says one thing twice.
        if len(labels) == 2 and len(set(self.vocabulary.keys_of(t.word for t in labels).values())) == 1:
            labels.pop()
        return labels, index

    def _starts_afresh(self, index: int, labels: list[Token]) -> bool:
        """Whether the labels so far only end a name ("Goblin A") or have no value, and these stand alone."""
        if self.tokens.kind(index + 1) == "value" and self.tokens.kind(index + 2) != "value":
            return len(set(self.vocabulary.keys_of((labels[-1].word, self.tokens[index].word)).values())) > 1
        return (
            not labels[0].opens_line
            and self.tokens[index].opens_line
            and self.tokens.kind(index - len(labels) - 1) == "word"
        )

    def _joins_header(self, index: int) -> bool:
        return self.tokens.kind(index) == "heading" and self.tokens.kind(index + 1) == "label"

    def _unknown_header(self, start: int) -> tuple[list[Token], int]:
        """A row's worth of short words, not all of them known, and then as many values."""
        for width in self.widths:
            end = start + width
            if self.tokens.kind(end) == "value" and self.tokens.values_from(end, width) == width:
                words = self.tokens[start:end]
                short = all(t.kind in ("word", "label") and len(t.word) <= _SHORT_LABEL for t in words)
                if short and any(t.kind == "word" for t in words) and self._whole_row(words, start):
                    return words, end
        return [], start

    def _whole_row(self, words: list[Token], start: int) -> bool:
        if sum(word.text[0].isupper() for word in words) <= len(words) // 2:
            return False
        # A name may stand between the labels and their values.
        return self.tokens.kind(start - 1) != "label" or not self.tokens.same_line(start - 1, start)

    def _unlabelled(self, start: int) -> LabelledValues | None:
        """Values with no labels: under a heading such as "Secondary Profile", or a whole profile's worth."""
        if (
            not self.widths
            or self.tokens.kind(start) not in ("value", "stage")
            or self.tokens.kind(start - 1) == "value"
        ):
            return None
        first = start + (self.tokens.kind(start) == "stage")
        whole = sum(len(row.keys) for row in self.vocabulary.dialect.rows)
        width = min(self.widths)
        needed = width if self.tokens.kind(start - 1) == "heading" or self.tokens[start].opens_line else whole
        if self.tokens.values_from(first, needed) < needed:
            return None
        group, index = LabelledValues(start, start, []), start
        while self.tokens.kind(index) == "value" or (
            self.tokens.kind(index),
            self.tokens.kind(index + 1),
        ) == (
            "stage",
            "value",
        ):
            if self.tokens.kind(index) == "stage" or not group.runs:
                group.runs.append(ValueRun(stage=self.tokens[index].word))
            if self.tokens.kind(index) == "value":
                group.runs[-1].values.append(self.tokens[index])
            index += 1
        group.end = index
        return group

    def _row_lead(self, index: int, width: int, further: bool) -> tuple[ValueRun | None, int]:
        """Find the next row's first value, past its name or a word such as "Current"."""
        if self.tokens.kind(index) == "value":
            return (None if further else ValueRun()), index
        if (
            width >= HEADER
            and not further
            and (self.tokens.kind(index), self.tokens.kind(index + 1)) == ("heading", "value")
        ):
            return ValueRun(), index + 1
        if self.tokens.kind(index) == "stage":
            stage = self.tokens[index].word
            while self.tokens.kind(index + 1) == "stage":
                index += 1
                stage = self.tokens[index].word
            if self.tokens.kind(index + 1) == "value":
                return ValueRun(stage=stage), index + 1
        if (
            width < HEADER
            or self.tokens.kind(index) not in ("word", "stage")
            or self._unknown_header(index)[0]
        ):
            return None, index
        end = index
        while end - index <= 2 * _ROW_NAME_WORDS and self.tokens.kind(end) in ("word", "label", "stage"):
            end += 1
        lead = [token for token in self.tokens[index:end] if token.line is self.tokens[end - 1].line]
        labels = sum(token.kind == "label" for token in self.tokens[index:end])
        if len(lead) > _ROW_NAME_WORDS or labels > 1 or self.tokens.values_from(end, width) < width - 1:
            return None, index
        if all(token.kind == "stage" for token in lead):
            return ValueRun(stage=lead[-1].word), end
        first, line = lead[0], lead[0].line
        start = 0 if first.opens_line else first.start
        count = self.tokens.values_from(end, width + 2, line)
        if count == width + 1 and self.tokens[end].text.isdigit():
            doubt = f"{count} values follow {width} labels; the first was taken as part of the name"
            return ValueRun(name=line.text[start : self.tokens[end].end].strip(EDGES), doubt=doubt), end + 1
        stop = self.tokens[end].start if count else len(line.text)
        return ValueRun(name=line.text[start:stop].strip(EDGES)), end

    def _between(self, start: int, end: int, run: ValueRun) -> list[Prose]:
        """What follows one row, on lines before the next row's name."""
        passed = [token for token in self.tokens[start:end] if token.line is not self.tokens[end - 1].line]
        if not ((run.name or run.stage) and passed):
            return []
        return [Prose(passed[0].line, " ".join(token.text for token in passed))]
