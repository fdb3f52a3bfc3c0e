"""Which lines are more of the list above them, and which are a list that has no label."""

import re
from functools import lru_cache

from affray.engine.stat_block.block import MIXED, RULES
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.entries import FILLER, UNKNOWN, Entry

_UNFINISHED = re.compile(r"(?:[,;(/&+]|\w-|\b(?:and|or|with|of|the|et|ou|de|und|oder|lub|i|y))$")
_BULLET = re.compile(r"\s*(?:[-*+•·▪◦–]|<li>|\[\*\])")
_LABELLED = re.compile(r"[^:,()]{1,40}:")
_SENTENCE_WORDS = 6
_LONGEST_LIST = 300


@lru_cache(maxsize=256)
def section_for(text: str, dialect: Dialect) -> str:
    """The section that a line with no label plainly belongs to, or ""."""
    name, colon, explanation = text.partition(":")
    if (
        colon
        and len(explanation.split()) > 2
        and dialect.unlabelled(_entries(name, dialect)) in (RULES, "talents")
    ):
        return RULES
    return dialect.unlabelled(_entries(text, dialect))


def is_prose(text: str, dialect: Dialect) -> bool:
    """Whether a line is mostly small words that the game does not know, as no list is."""
    terms = [term for entry in _entries(text[:_LONGEST_LIST], dialect) for term in entry.outside]
    foreign = [term for term in terms if term.kind in (UNKNOWN, FILLER) and term.text.islower()]
    return len(foreign) >= 4 and len(foreign) > 0.6 * len(terms) and text.count(",") < len(foreign) / 3


def breaks_a_name(above: str, text: str, dialect: Dialect) -> bool:
    """Whether the line's end falls within a name that the game knows, as in "Dodge" over "Blow"."""
    before = above.rpartition(",")[2]
    entries = _entries(f"{before} {text.partition(',')[0]}", dialect)
    terms = [term for entry in entries for term in entry.outside]
    is_known = all(term.kind != UNKNOWN for term in terms)
    return is_known and any(term.start < len(before) < term.end for term in terms)


def _entries(text: str, dialect: Dialect) -> list[Entry]:
    if len(text) > _LONGEST_LIST:
        return []
    return dialect.lexicon.entries(MIXED, text, dialect.term_kinds[MIXED], "en", {})


def starts_rule(text: str, raw: str) -> bool:
    return is_bullet(raw) or bool(_LABELLED.match(text) and text[0].isupper())


def carries_on(above: str, text: str) -> bool:
    """Whether a line is plainly more of the list above, even after a blank line."""
    if _LABELLED.match(text):
        return False
    unclosed = above.rfind("(") > above.rfind(")") or (")" in text and "(" not in text.partition(")")[0])
    return bool(unclosed or _UNFINISHED.search(above[-8:]) or text[:1].islower() or text[:1] in "(+")


def may_carry_on(above: str, text: str) -> bool:
    """Whether the very next line reads as more items, and not as a sentence or a label."""
    if _LABELLED.match(text) or above.endswith("."):
        return False
    words = [word for word in text.split() if word.isalpha() or word[:-1].isalpha()]
    if not words or (not re.search(r"[,;(]", text) and len(words) > 3 - text.endswith(".")):
        return False
    return all(len(part.split()) <= _SENTENCE_WORDS for part in re.split(r"[,;()]", text))


def is_bullet(raw: str) -> bool:
    return bool(_BULLET.match(raw))


def mended(lines: list[str], *, one_a_line: bool) -> str:
    """The lines as one, with any word that a hyphen broke made whole."""
    parts: list[str] = []
    for line in filter(None, lines):
        if parts and re.search(r"[^\W\d]-$", parts[-1][-2:]):
            parts[-1] = parts[-1][:-1] if line[:1].islower() else parts[-1]
        elif parts:
            parts.append(", " if one_a_line and not carries_on(parts[-1], line) else " ")
        parts.append(line)
    return "".join(parts)
