"""Goes through a text once, and sorts it into numbers, sections and prose."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from affray.engine.stat_block.block import ASIDE
from affray.engine.stat_block.words import fold
from affray.exchange.importing.step2_lines.lines import SourceLine
from affray.exchange.importing.step3_labels.labelled_values import EDGES, HEADER, LabelledValues, LabelMatcher
from affray.exchange.importing.step3_labels.pairing import Pairing
from affray.exchange.importing.step3_labels.pieces import Found, Mention, NumberTable, Prose, Section, Skipped
from affray.exchange.importing.step3_labels.sentences import in_formula, in_sentence
from affray.exchange.importing.step3_labels.tokens import Token, Tokens, tokens_of
from affray.exchange.importing.vocabulary import KnownLabels

# Told the number of each line as it is reached. It may raise, to stop the reading.
Reached = Callable[[int], None]

# A sentence that has this share of a profile's numbers is a stat block after all.
_MOST_OF_A_PROFILE = 0.7
_WORTH_A_WARNING = 4


def scan(lines: list[SourceLine], vocabulary: KnownLabels, reached: Reached) -> Iterator[Found]:
    return _Scanner(lines, vocabulary, reached).pieces()


class _Scanner:
    def __init__(self, lines: list[SourceLine], vocabulary: KnownLabels, reached: Reached) -> None:
        self.vocabulary, self.lines, self.reached = vocabulary, lines, reached
        self.tokens = Tokens()
        for line in lines:
            reached(line.number)
            self.tokens += tokens_of(line, vocabulary)
        self.matcher = LabelMatcher(self.tokens, vocabulary)
        # How far the text has been accounted for: a place in `lines`, and one in that line.
        self.row, self.column = 0, 0
        # The last line that was found to be a sentence.
        self.sentence: SourceLine | None = None

    def pieces(self) -> Iterator[Found]:
        index, tokens = 0, self.tokens
        while index < len(tokens):
            token = tokens[index]
            if token.kind != "word":
                self.reached(token.line.number)
            chain, after = self.matcher.chain(index)
            if chain:
                yield from self._chain(chain)
            elif token.kind == "section" and not self._heads_table(index):
                after = self._section_end(index)
                yield from self._section(index, after)
            elif token.kind == "heading" and self._stands_alone(index):
                yield from self._take(token, token)
            index = after
        yield from self._prose_before(None, 0)

    # Numbers

    def _chain(self, chain: list[LabelledValues]) -> Iterator[Found]:
        tokens, start, end = self.tokens, chain[0].start, chain[-1].end
        count = sum(len(run.values) for group in chain for run in group.runs)
        is_few = 0 < count < _MOST_OF_A_PROFILE * len(self.vocabulary.dialect.needed)
        if is_few and in_formula(tokens, start, end):
            return
        keys = self.vocabulary.keys_of(label.word for group in chain for label in group.labels)
        if is_few and (tokens[start].line is self.sentence or in_sentence(tokens, start, end)):
            yield from self._mention(chain, keys)
        else:
            for group in chain:
                yield from self._numbers(group, keys)

    def _mention(self, chain: list[LabelledValues], keys: Mapping[str, str]) -> Iterator[Found]:
        line = self.sentence = self.tokens[chain[0].start].line
        if self.lines[self.row] is not line:
            yield from self._prose_before(line, 0)
        pairings = ((Pairing(self.vocabulary, keys, group.labels), group.runs) for group in chain)
        records = [record for pairing, runs in pairings for record in pairing.records(runs)]
        values = {key: value for record in records for key, value in record.values.items() if key}
        yield Mention(line, values)
        if len(values) >= _WORTH_A_WARNING:
            yield Skipped(line.number, f"The numbers in the sentence “{line.text[:50]}…” made no creature.")

    def _numbers(self, group: LabelledValues, keys: Mapping[str, str]) -> Iterator[Found]:
        records = Pairing(self.vocabulary, keys, group.labels).records(group.runs)
        if not records:
            return
        records[0].notes += self._remarks(group)
        first, last = self.tokens[group.start], self.tokens[group.end - 1]
        while self.tokens.kind(group.start - 1) == "heading" and not self._ends_name(group.start - 1):
            group.start -= 1
            first = self.tokens[group.start]
        yield from self._take(first, last)
        for record in records:
            record.first_line = record.first_line or first.line.number
            record.language = self.vocabulary.language
        records[0].first_line = first.line.number
        yield NumberTable(records)
        yield from group.skipped

    def _remarks(self, group: LabelledValues) -> Iterator[str]:
        """Words in brackets among the labels and values, unless they only repeat a label."""
        names = " ".join(run.name for run in group.runs)
        for token, following in pairwise(self.tokens[group.start : group.end]):
            gap = token.line.text[token.end : following.start if following.line is token.line else None]
            for remark in re.findall(r"\([^()]+\)", gap):
                if fold(remark) and fold(remark) not in self.vocabulary.phrases and remark not in names:
                    yield f"{token.text} {remark}"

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
        if token.kind != "label":
            return False
        kinds = [self.tokens.kind(index + step) for step in range(4)]
        # Among armour points, the T of "T2" is a location's initial.
        is_small = kinds[1] != "value" or len(self.tokens[index + 1].text) == 1
        if token.word in self.vocabulary.dialect.part_labels and is_small:
            return False
        if (
            kinds[1] == "value"
            and len(token.word) > 2
            and token.line.text[token.end : token.end + 1] in (":", "=")
        ):
            return True
        pairs = kinds[1:] == ["value", "label", "value"] and not self.tokens[index + 1].value.signed
        return (pairs or kinds == ["label"] * 4) and self.tokens.same_line(index, index + 3)

    def _section(self, start: int, end: int) -> Iterator[Found]:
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
        if text and remark:
            # As in "Armour (Light): Leather Jack".
            yield Section(line, ASIDE, remark, label=label.text)
        yield Section(line, label.word, text or remark, open=not more, label=label.text)

    def _stands_alone(self, index: int) -> bool:
        """A heading is dropped, unless it is part of a name or a sentence."""
        token = self.tokens[index]
        before = token.opens_line or self.tokens.kind(index - 1) in ("heading", "value")
        after = not self.tokens.same_line(index, index + 1) or self.tokens.kind(index + 1) != "word"
        return before and (after or token.line.text[token.end : token.end + 1] == ":")

    # The rest

    def _take(self, first: Token, last: Token) -> Iterator[Found]:
        """Mark the text from one token to another as read."""
        yield from self._prose_before(first.line, first.start)
        while self.lines[self.row] is not last.line:
            self.row += 1
        self.column = last.end

    def _prose_before(self, line: SourceLine | None, column: int) -> Iterator[Found]:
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
