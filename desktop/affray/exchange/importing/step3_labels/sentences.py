"""Tells labels and numbers that a sentence or a formula only speaks of from those of a stat block."""

import re
from collections.abc import Iterable
from itertools import pairwise

from affray.exchange.importing.step3_labels.tokens import Token, Tokens

_SENTENCE_WORDS = 3
_LOOKED_AT = 12
# What follows a number that is being calculated with.
_ARITHMETIC = re.compile(r" ?(?:[+*×÷=] ?|[-−/x] )\(?(?:\d|[A-Z]\w{0,12}\b(?![ :=]{0,3}[-+\d]))")


def in_sentence(tokens: Tokens, start: int, end: int) -> bool:
    """Whether running words lead up to tokens `start` to `end`, or go on from them."""
    first, last = tokens[start], tokens[end - 1]
    before = [token for token in tokens[max(0, start - _LOOKED_AT) : start] if token.line is first.line]
    after = [token for token in tokens[end : end + _LOOKED_AT] if token.line is last.line]
    if before and re.search(r"[:|\t]", first.line.text[before[-1].end : first.start]):
        before = []
    if after and re.search(r"[,;:.|\t(]", last.line.text[last.end : after[0].start]):
        after = []
    return _small_words(reversed(before)) + _small_words(after) >= _SENTENCE_WORDS


def in_formula(tokens: Tokens, start: int, end: int) -> bool:
    """ "SB = S/10" and "Wounds = 10 + TB" say how to work a number out."""
    for before, token in pairwise(tokens[max(0, start - 1) : end]):
        gap = token.line.text[before.end : token.start] if before.line is token.line else ""
        if before.kind == token.kind == "label" and re.search(r"[=*×÷]", gap):
            return True
    last = tokens[end - 1]
    return last.kind == "value" and _ARITHMETIC.match(last.line.text, last.end) is not None


def _small_words(tokens: Iterable[Token]) -> int:
    """How many words in lower case come before the next number."""
    count = 0
    for token in tokens:
        if token.kind in ("value", "section") and not token.value.dash:
            break
        count += token.text.islower()
    return count
