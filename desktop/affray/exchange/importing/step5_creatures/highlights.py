"""Where in the source each part of a creature came from, to colour the text by what it became."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from affray.engine.stat_block.block import NAME
from affray.engine.stat_block.entries import Role
from affray.engine.stat_block.words import WORD, fold
from affray.exchange.importing.step5_creatures.creatures import Creature

_WORD = re.compile(rf"{WORD}|\d+")
# Of a creature whose text is longer, only so much is coloured.
_MOST_LETTERS, _MOST_PARTS = 12_000, 500
_MOST_NAME_WORDS = 5


class Highlight(NamedTuple):
    # The line counts from 1, and the places in it from 0.
    line: int
    start: int
    end: int
    role: Role
    # For a leftover or an unread line, the words that the GM may explain.
    phrase: str = ""


def highlights(creature: Creature, lines: Sequence[str]) -> list[Highlight]:
    """Places are not kept through markup, so each use is looked for from where its section starts."""
    block = creature.block
    source = _Source(lines, block.first_line, block.last_line)
    source.mark(block.name, "name", block.section_lines.get(NAME, 0))
    for use in creature.uses[:_MOST_PARTS]:
        source.mark(use.text, use.role, block.section_lines.get(use.section, 0), use.phrase)
    unread = set(block.unread)
    for note in block.notes[:_MOST_PARTS]:
        name = note.partition(":")[0]
        is_name = note in unread and len(name.split()) <= _MOST_NAME_WORDS
        source.mark(note, "note", 0, name if is_name else "")
    source.mark_numbers(block.number_lines)
    return sorted(source.found)


class _Source:
    """The letters and digits of some lines, run together so that markup and wrapping do not count."""

    def __init__(self, lines: Sequence[str], first: int, last: int) -> None:
        self.found: list[Highlight] = []
        self._words: list[tuple[int, re.Match[str]]] = []
        letters = 0
        for number in range(max(1, first), min(last, len(lines)) + 1):
            line = lines[number - 1][: max(0, _MOST_LETTERS - letters)]
            self._words += [(number, word) for word in _WORD.finditer(line)]
            letters += len(line)
        spelt = [_letters(word[0]) for _, word in self._words]
        self._text = "".join(spelt)
        self._starts = [0, *accumulate(map(len, spelt))]
        self._marked: set[int] = set()
        self._absent: set[tuple[str, int]] = set()
        # Where the last use's section started, and the word after that use.
        self._last_line = self._reached = 0

    def mark(self, text: str, role: Role, from_line: int, phrase: str = "") -> None:
        """As a whole if it can be found so, or else word by word."""
        words = _WORD.findall(text[:_MOST_LETTERS])
        first = bisect_left(self._words, from_line, key=lambda word: word[0])
        whole = "".join(map(_letters, words))
        # A list's words come in order, so a "2" is likeliest the next one.
        onward = self._reached if self._last_line == from_line and from_line else first
        self._last_line = from_line
        if words and not (self._mark(whole, role, onward, phrase) or self._mark(whole, role, first, phrase)):
            for word in words[:200]:
                self._mark(_letters(word), role, first, phrase)

    def mark_numbers(self, lines: set[int]) -> None:
        for place, (line, word) in enumerate(self._words):
            if line in lines and place not in self._marked and word[0].isdigit():
                self.found.append(Highlight(line, *word.span(), "number"))

    def _mark(self, wanted: str, role: Role, first: int, phrase: str) -> bool:
        if (wanted, first) in self._absent:
            return False
        at = self._text.find(wanted, self._starts[first])
        while at >= 0:
            start, end = (bisect_left(self._starts, place) for place in (at, at + len(wanted)))
            is_whole = (self._starts[start], self._starts[end]) == (at, at + len(wanted))
            if is_whole and self._marked.isdisjoint(range(start, end)):
                self._marked.update(range(start, end))
                self._reached = end
                for line, word in self._words[start:end]:
                    self._add(Highlight(line, *word.span(), role, phrase))
                return True
            at = self._text.find(wanted, at + 1)
        self._absent.add((wanted, first))
        return False

    def _add(self, new: Highlight) -> None:
        """Words that follow one another are coloured as one."""
        last = self.found[-1] if self.found else None
        is_alike = last and (last.line, last.role, last.phrase) == (new.line, new.role, new.phrase)
        if last and is_alike and 0 <= new.start - last.end <= 1:
            self.found[-1] = last._replace(end=new.end)
        else:
            self.found.append(new)


def _letters(word: str) -> str:
    return fold(word) or word
