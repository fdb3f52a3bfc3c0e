"""Comparing words as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

# The languages that are read. A row of names in the data has one entry for each, in this order.
LANGUAGES = ("en", "pl", "fr", "de", "es")

WORD = r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*"
_WORDS = re.compile(WORD)
_LETTERS = str.maketrans({"ł": "l", "œ": "oe", "ø": "o"} | dict.fromkeys(map(chr, range(0x300, 0x370)), ""))
_NOTHING = ("", "none", "no", "nil", "n a", "brak", "aucun", "aucune", "keine", "ninguna", "ninguno")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Only the words, without case or accents: "Points d’Armure:" is "points d armure"."""
    return unicodedata.normalize("NFKD", " ".join(_WORDS.findall(text)).casefold()).translate(_LETTERS)


@lru_cache(maxsize=8192)
def key_of(text: str) -> str:
    """What a name is looked up by. "Long Bows" and "longbow" have the same key."""
    return "".join(word.removesuffix("s") if len(word) > 3 else word for word in fold(text).split())


def table_of(names: Mapping[str, str]) -> dict[str, str]:
    """From `{"key": "one name, another"}`, each folded name's key."""
    return {fold(name): key for key, listed in names.items() for name in listed.split(",") if name.strip()}


def is_nothing(text: str) -> bool:
    return fold(text[:40]) in _NOTHING and len(text) <= 40 and not any(map(str.isdigit, text))


def quoted(text: str) -> str:
    """A short excerpt for a message."""
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def bracketed(item: str) -> tuple[str, str]:
    """What is outside an item's brackets, and what is in them: "Club (SB)" is "Club" and "SB"."""
    head, _, rest = item.partition("(")
    inside, closed, tail = rest.rpartition(")")
    return (f"{head.strip()} {tail.strip()}".strip(), inside) if closed else (head.strip(), rest)
