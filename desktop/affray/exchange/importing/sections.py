"""Lists that a page's edge has broken over several lines."""

import re

_UNFINISHED = re.compile(r"(?:[,;(/&+]|\w-|\b(?:and|or|with|of|the|et|ou|de|und|oder|lub|i|y))$")
_BULLET = re.compile(r"\s*(?:[-*+•·▪◦–]|<li>|\[\*\])")
_LABELLED = re.compile(r"[^:,()]{1,40}:")
_SENTENCE_WORDS = 6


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
