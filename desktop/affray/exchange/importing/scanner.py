"""Goes through a text once, and sorts it into numbers, sections and prose."""

from collections.abc import Iterator, Mapping

from affray.exchange.importing.finds import Find, Numbers, Prose, Section
from affray.exchange.importing.markup import SourceLine
from affray.exchange.importing.pairing import Pairing
from affray.exchange.importing.stretches import EDGES, HEADER, Stretch, Stretches
from affray.exchange.importing.tokens import Token, Tokens, tokens_of
from affray.exchange.importing.vocabulary import Vocabulary


def scan(lines: list[SourceLine], vocabulary: Vocabulary) -> Iterator[Find]:
    return _Scanner(lines, vocabulary).finds()


class _Scanner:
    def __init__(self, lines: list[SourceLine], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.lines = vocabulary, lines
        self.tokens = Tokens(token for line in lines if line.text for token in tokens_of(line, vocabulary))
        self.stretches = Stretches(self.tokens, vocabulary)
        # How far the text has been accounted for: a place in `lines`, and one in that line.
        self.row, self.column = 0, 0

    def finds(self) -> Iterator[Find]:
        index, tokens = 0, self.tokens
        while index < len(tokens):
            token = tokens[index]
            chain, after = self.stretches.chain(index)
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

    def _numbers(self, stretch: Stretch, language: Mapping[str, str]) -> Iterator[Find]:
        pairing = Pairing(self.vocabulary, language, stretch.labels)
        records = pairing.records(stretch.runs)
        if not records:
            return
        first, last = self.tokens[stretch.start], self.tokens[stretch.end - 1]
        while self.tokens.kind(stretch.start - 1) == "heading" and not self._ends_name(stretch.start - 1):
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
        return (
            " " not in token.word
            and self.tokens.kind(index - 1) == "word"
            and self.tokens.same_line(index - 1, index)
        )

    # Sections

    def _heads_table(self, index: int) -> bool:
        """ "Name" over a column, in a header."""
        return self.tokens.same_line(index, index + HEADER) and all(
            self.tokens.kind(index + step) == "label" for step in range(1, HEADER + 1)
        )

    def _section_end(self, start: int) -> int:
        """A section runs to the end of its line, or to the next thing with a label."""
        index, depth, seen = start + 1, 0, self.tokens[start].end
        text = self.tokens[start].line.text
        while self.tokens.same_line(start, index):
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
            return self.tokens.kind(index + 1) == "label" or token.line.text[token.end : token.end + 1] == ":"
        if token.kind != "label" or token.word in self.vocabulary.dialect.part_labels:
            return False
        kinds = [self.tokens.kind(index + step) for step in range(4)]
        if (
            kinds[1] == "value"
            and len(token.word) > 2
            and token.line.text[token.end : token.end + 1] in (":", "=")
        ):
            return True
        pairs = kinds[1:] == ["value", "label", "value"] and not self.tokens[index + 1].value.signed
        return (pairs or kinds == ["label"] * 4) and self.tokens.same_line(index, index + 3)

    def _section(self, start: int, end: int) -> Iterator[Find]:
        label = self.tokens[start]
        line = label.line
        yield from self._prose_before(line, label.start)
        more = self.tokens.same_line(start, end)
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
        text = text.lstrip(EDGES.replace(".", "") + '"').removeprefix("- ").lstrip("–— ")
        text = text.rstrip(' \t|,"' if line.text.startswith(("{", '"')) else " \t|")
        yield Section(line, label.word, text or remark, not more, label.text)

    def _stands_alone(self, index: int) -> bool:
        """A heading is dropped, unless it is part of a name or a sentence."""
        token = self.tokens[index]
        before = token.opens_line or self.tokens.kind(index - 1) in ("heading", "value")
        after = not self.tokens.same_line(index, index + 1) or self.tokens.kind(index + 1) != "word"
        return before and (after or token.line.text[token.end : token.end + 1] == ":")

    # The rest

    def _take(self, first: Token, last: Token) -> Iterator[Find]:
        """Mark the text from one token to another as read."""
        yield from self._prose_before(first.line, first.start)
        while self.lines[self.row] is not last.line:
            self.row += 1
        self.column = last.end

    def _prose_before(self, line: SourceLine | None, column: int) -> Iterator[Find]:
        if line is not None and line.number < self.lines[self.row].number:
            return
        while self.row < len(self.lines):
            here = self.lines[self.row]
            text = here.text[self.column : column if here is line else None]
            if self.column:
                text = text.lstrip(EDGES + "%)]*")
            if here is line:
                text = text.rstrip(" \t|,;:=•·([{")
            if any(map(str.isalnum, text)) or not (here.text or here is line):
                yield Prose(here, text.strip(" \t|"))
            if here is line:
                return
            self.row, self.column = self.row + 1, 0
