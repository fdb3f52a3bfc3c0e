"""The one reader of labels and values: some labels, then as many values, however they are laid out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from affray.exchange.finds import Find, Numbers, Prose, Section
from affray.exchange.markup import Line
from affray.exchange.pairing import Pairing
from affray.exchange.rows import Run
from affray.exchange.tokens import Token, tokens_of
from affray.exchange.vocabulary import Vocabulary

_EDGES = " \t|,;:.=•·"
# A header has at least this many labels; fewer may be chance.
_HEADER = 3
_SHORT_LABEL = 5
_ROW_NAME_WORDS = 6


@dataclass(slots=True)
class _Stretch:
    """Tokens `start` to `end`: labels and their values, or values alone."""

    start: int
    end: int
    labels: list[Token]
    runs: list[Run] = field(default_factory=list)
    # Text between the rows that is no part of them.
    skipped: list[Prose] = field(default_factory=list)


def scan(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Find]:
    return _Scanner(lines, vocabulary).finds()


class _Scanner:
    def __init__(self, lines: list[Line], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.lines = vocabulary, lines
        self.tokens = [token for line in lines if line.text for token in tokens_of(line, vocabulary)]
        self.widths = {len(row.keys) for row in vocabulary.dialect.rows}
        # How far the text has been accounted for: a place in `lines`, and one in that line.
        self.row, self.column = 0, 0

    def finds(self) -> Iterator[Find]:
        index, tokens = 0, self.tokens
        while index < len(tokens):
            token = tokens[index]
            chain, after = self._chain(index)
            if chain:
                language = self.vocabulary.language_of(t.word for s in chain for t in s.labels)
                for stretch in chain:
                    yield from self._numbers(stretch, language)
            elif token.kind == "section" and not self._heads_table(index):
                after = self._section_end(index)
                yield from self._section(index, after)
            elif token.kind == "heading" and self._stands_alone(index):
                yield from self._take(token, token)
            index = after
        yield from self._prose_before(None, 0)

    # Labels and values

    def _chain(self, index: int) -> tuple[list[_Stretch], int]:
        """The stretches that follow one another from here, unless they are just words in a sentence."""
        chain: list[_Stretch] = []
        after = index + 1
        while index < len(self.tokens):
            stretch = self._stretch(index)
            if stretch is None:
                break
            after = index = stretch.end
            if not stretch.runs and len(stretch.labels) < (_HEADER + 1 if not chain else _HEADER):
                break
            chain.append(stretch)
            while self._kind(index) == "heading":
                index += 1
        if len(chain) == 1 and not self._convincing(chain[0]):
            return [], chain[0].end
        if len(chain) == 2 and all(len(t.word) <= 2 and t.text.islower() for s in chain for t in s.labels):
            return (chain if chain[0].labels[0:1] and chain[0].labels[0].opens_line else []), after
        return chain, after

    def _convincing(self, only: _Stretch) -> bool:
        """A lone "a 10" may be English. "Wounds: 12" is not, and nor is a line that holds only "W 12"."""
        if len(only.labels) != 1:
            return len(only.labels) != 2 or sum(len(run.values) for run in only.runs) == 2
        label, value = only.labels[0], only.runs[0].values[0]
        if label.line is not value.line:
            return label.opens_line
        gap = label.line.text[label.end : value.start]
        if label.opens_line and not self._same_line(only.end - 1, only.end):
            return True
        if len(label.word) <= 2 and not label.text.isupper():
            return False
        marked = ":" in gap or "=" in gap
        listed = (
            label.opens_line or label.line.text[max(0, label.start - 4) : label.start].strip()[-1:] in _EDGES
        )
        if len(label.word) > 2 and self.vocabulary.dialect.dots:
            return not value.value.signed and (marked or listed or label.text[0].isupper())
        closed = value.line.text[value.end : value.end + 3].strip()[:1] in _EDGES + "("
        return marked or (listed and closed)

    def _stretch(self, start: int) -> _Stretch | None:
        labels, index = self._unknown_header(start)
        if not labels:
            labels, index = self._labels(start)
        if not labels:
            return self._unlabelled(start)
        stretch = _Stretch(start, index, labels)
        width = len(labels)
        while True:
            run, first = self._row_lead(index, width, bool(stretch.runs))
            if run is None:
                return stretch
            index = first
            while self._kind(index) == "value" and (
                width > 1 or index == first or self._same_line(first, index)
            ):
                run.values.append(self.tokens[index])
                index += 1
            if width == 1 and self._column_goes_on(index, run):
                run.values += self.tokens[index : index + 2]
                index += 2
            stretch.skipped += self._between(stretch.end, first, run)
            stretch.runs.append(run)
            stretch.end = index

    def _column_goes_on(self, index: int, run: Run) -> bool:
        """A label's starting value, advance and current value, each on its own line."""
        following = self.tokens[index : index + 2]
        return (
            len(run.values) == 1
            and [token.kind for token in following] == ["value", "value"]
            and (following[0].value.signed or following[0].value.dash)
        )

    def _labels(self, index: int) -> tuple[list[Token], int]:
        labels: list[Token] = []
        while self._kind(index) == "label" or (len(labels) >= _HEADER and self._joins_header(index)):
            if self._kind(index) == "label":
                if labels and len(labels) < _HEADER and self._starts_afresh(index, labels):
                    break
                labels.append(self.tokens[index])
            index += 1
        # "Weapon Skill WS 35" says one thing twice.
        if len(labels) == 2 and len(set(self.vocabulary.language_of(t.word for t in labels).values())) == 1:
            labels.pop()
        return labels, index

    def _starts_afresh(self, index: int, labels: list[Token]) -> bool:
        """Whether the labels so far only end a name ("Goblin A") or have no value, and these stand alone."""
        if self._kind(index + 1) == "value" and self._kind(index + 2) != "value":
            return (
                len(set(self.vocabulary.language_of((labels[-1].word, self.tokens[index].word)).values())) > 1
            )
        return (
            not labels[0].opens_line
            and self.tokens[index].opens_line
            and self._kind(index - len(labels) - 1) == "word"
        )

    def _joins_header(self, index: int) -> bool:
        return self._kind(index) == "heading" and self._kind(index + 1) == "label"

    def _unknown_header(self, start: int) -> tuple[list[Token], int]:
        """A row's worth of short words, not all of them known, and then as many values."""
        for width in self.widths:
            end = start + width
            if self._kind(end) == "value" and self._values_from(end, width) == width:
                words = self.tokens[start:end]
                short = all(t.kind in ("word", "label") and len(t.word) <= _SHORT_LABEL for t in words)
                if short and any(t.kind == "word" for t in words) and self._whole_row(words, start):
                    return words, end
        return [], start

    def _whole_row(self, words: list[Token], start: int) -> bool:
        if sum(word.text[0].isupper() for word in words) <= len(words) // 2:
            return False
        # A name may stand between the labels and their values.
        return self._kind(start - 1) != "label" or not self._same_line(start - 1, start)

    def _unlabelled(self, start: int) -> _Stretch | None:
        """Values with no labels: under a heading such as "Secondary Profile", or a whole profile's worth."""
        if not self.widths or self._kind(start) not in ("value", "stage") or self._kind(start - 1) == "value":
            return None
        first = start + (self._kind(start) == "stage")
        whole = sum(len(row.keys) for row in self.vocabulary.dialect.rows)
        width = min(self.widths)
        needed = width if self._kind(start - 1) == "heading" or self.tokens[start].opens_line else whole
        if self._values_from(first, needed) < needed:
            return None
        stretch, index = _Stretch(start, start, []), start
        while self._kind(index) == "value" or (self._kind(index), self._kind(index + 1)) == (
            "stage",
            "value",
        ):
            if self._kind(index) == "stage" or not stretch.runs:
                stretch.runs.append(Run(stage=self.tokens[index].word))
            if self._kind(index) == "value":
                stretch.runs[-1].values.append(self.tokens[index])
            index += 1
        stretch.end = index
        return stretch

    def _row_lead(self, index: int, width: int, further: bool) -> tuple[Run | None, int]:
        """Find the next row's first value, past its name or a word such as "Current"."""
        if self._kind(index) == "value":
            return (None if further else Run()), index
        if self._kind(index) == "stage":
            stage = self.tokens[index].word
            while self._kind(index + 1) == "stage":
                index += 1
                stage = self.tokens[index].word
            if self._kind(index + 1) == "value":
                return Run(stage=stage), index + 1
        if width < _HEADER or self._kind(index) not in ("word", "stage") or self._unknown_header(index)[0]:
            return None, index
        end = index
        while end - index <= 2 * _ROW_NAME_WORDS and self._kind(end) in ("word", "label", "stage"):
            end += 1
        lead = [token for token in self.tokens[index:end] if token.line is self.tokens[end - 1].line]
        labels = sum(token.kind == "label" for token in self.tokens[index:end])
        if len(lead) > _ROW_NAME_WORDS or labels > 1 or self._values_from(end, width) < width - 1:
            return None, index
        first, line = lead[0], lead[0].line
        start = 0 if first.opens_line else first.start
        count = self._values_from(end, width + 2, line)
        if count == width + 1 and self.tokens[end].text.isdigit():
            doubt = f"{count} values follow {width} labels; the first was taken as part of the name"
            return Run(name=line.text[start : self.tokens[end].end].strip(_EDGES), doubt=doubt), end + 1
        stop = self.tokens[end].start if count else len(line.text)
        return Run(name=line.text[start:stop].strip(_EDGES)), end

    def _between(self, start: int, end: int, run: Run) -> list[Prose]:
        """What follows one row, on lines before the next row's name."""
        passed = [token for token in self.tokens[start:end] if token.line is not self.tokens[end - 1].line]
        if not (run.name and passed):
            return []
        return [Prose(passed[0].line, " ".join(token.text for token in passed))]

    def _numbers(self, stretch: _Stretch, language: Mapping[str, str]) -> Iterator[Find]:
        pairing = Pairing(self.vocabulary, language, stretch.labels)
        records = pairing.records(stretch.runs)
        if not records:
            return
        first, last = self.tokens[stretch.start], self.tokens[stretch.end - 1]
        while self._kind(stretch.start - 1) == "heading" and not self._ends_name(stretch.start - 1):
            stretch.start -= 1
            first = self.tokens[stretch.start]
        yield from self._take(first, last)
        for record in records:
            record.first_line = record.first_line or first.line.number
        records[0].first_line = first.line.number
        yield Numbers(records)
        yield from stretch.skipped

    def _ends_name(self, index: int) -> bool:
        """The last word of "Trial by Combat" is no heading."""
        token = self.tokens[index]
        return " " not in token.word and self._kind(index - 1) == "word" and self._same_line(index - 1, index)

    # Sections

    def _heads_table(self, index: int) -> bool:
        """ "Name" over a column, in a header."""
        return self._same_line(index, index + _HEADER) and all(
            self._kind(index + step) == "label" for step in range(1, _HEADER + 1)
        )

    def _section_end(self, start: int) -> int:
        """A section runs to the end of its line, or to the next thing with a label."""
        index, depth, seen = start + 1, 0, self.tokens[start].end
        text = self.tokens[start].line.text
        while self._same_line(start, index):
            token = self.tokens[index]
            depth += text.count("(", seen, token.start) - text.count(")", seen, token.start)
            seen = token.start
            if depth <= 0 and (token.kind == "section" or self._interrupts(index)):
                break
            index += 1
        return index

    def _interrupts(self, index: int) -> bool:
        token = self.tokens[index]
        if token.kind == "heading":
            return self._kind(index + 1) == "label" or token.line.text[token.end : token.end + 1] == ":"
        if token.kind != "label" or token.word in self.vocabulary.dialect.part_labels:
            return False
        kinds = [self._kind(index + step) for step in range(4)]
        if (
            kinds[1] == "value"
            and len(token.word) > 2
            and token.line.text[token.end : token.end + 1] in (":", "=")
        ):
            return True
        pairs = kinds[1:] == ["value", "label", "value"] and not self.tokens[index + 1].value.signed
        return (pairs or kinds == ["label"] * 4) and self._same_line(index, index + 3)

    def _section(self, start: int, end: int) -> Iterator[Find]:
        label = self.tokens[start]
        line = label.line
        yield from self._prose_before(line, label.start)
        more = self._same_line(start, end)
        self.column = self.tokens[end].start if more else len(line.text)
        if label.verbatim is not None:
            yield Section(line, label.word, label.verbatim)
            return
        text = line.text[label.end : self.column].strip()
        remark = ""
        if text.startswith("(") and ")" in text:
            inside, _, rest = text[1:].partition(")")
            if rest.strip()[:1] in (":", "="):
                remark, text = inside, rest
        text = text.lstrip(_EDGES.replace(".", "")).removeprefix("- ").lstrip("–— ").rstrip(" \t|")
        yield Section(line, label.word, text or remark, not more, label.text)

    def _stands_alone(self, index: int) -> bool:
        """A heading is dropped, unless it is part of a name or a sentence."""
        token = self.tokens[index]
        before = token.opens_line or self._kind(index - 1) in ("heading", "value")
        after = not self._same_line(index, index + 1) or self._kind(index + 1) != "word"
        return before and (after or token.line.text[token.end : token.end + 1] == ":")

    # The rest

    def _take(self, first: Token, last: Token) -> Iterator[Find]:
        """Mark the text from one token to another as read."""
        yield from self._prose_before(first.line, first.start)
        while self.lines[self.row] is not last.line:
            self.row += 1
        self.column = last.end

    def _prose_before(self, line: Line | None, column: int) -> Iterator[Find]:
        if line is not None and line.number < self.lines[self.row].number:
            return
        while self.row < len(self.lines):
            here = self.lines[self.row]
            text = here.text[self.column : column if here is line else None]
            if self.column:
                text = text.lstrip(_EDGES + "%)]*")
            if here is line:
                text = text.rstrip(" \t|,;:=•·([{")
            if any(map(str.isalnum, text)) or not (here.text or here is line):
                yield Prose(here, text.strip(" \t|"))
            if here is line:
                return
            self.row, self.column = self.row + 1, 0

    def _kind(self, index: int) -> str:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else ""

    def _same_line(self, one: int, other: int) -> bool:
        return 0 <= one <= other < len(self.tokens) and self.tokens[one].line is self.tokens[other].line

    def _values_from(self, index: int, most: int, line: Line | None = None) -> int:
        count = 0
        while count < most and self._kind(index + count) == "value":
            if line is not None and self.tokens[index + count].line is not line:
                break
            count += 1
        return count
