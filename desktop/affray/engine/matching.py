"""How well a name matches what the GM has typed. Every list that is searched by typing ranks this way."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from affray.engine.bundled import plain

WHOLE, START, WORD_STARTS, INSIDE, PLURAL, DESCRIBED, SCATTERED = range(7)

_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"))


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """Without letter case, accents or punctuation."""
    return tuple(word for part in unicodedata.normalize("NFKD", text).split() if (word := plain(part)))


def rank(typed: str, name: str, about: str = "", *, scattered: bool = False) -> int | None:
    """Lower is a better match, and None is no match.

    `about` is searched after the name. With `scattered`, the typed letters may lie anywhere in it, in order.
    """
    wanted, words = words_of(typed), words_of(name)
    if not wanted:
        return WHOLE if typed.strip() in name else None
    letters, whole = "".join(wanted), "".join(words)
    if whole.startswith(letters):
        return WHOLE if whole == letters else START
    if _start_words(wanted, words):
        return WORD_STARTS
    if all(part in whole for part in wanted):
        return INSIDE
    if any(singular and whole.endswith(singular) for singular in _singulars(letters)):
        return PLURAL
    if about and _start_words(wanted, words + words_of(about)):
        return DESCRIBED
    rest = iter(whole)
    return SCATTERED if scattered and all(letter in rest for letter in letters) else None


def best_first(typed: str, names: Mapping[str, str]) -> list[str]:
    """The keys of the names that match. Equal matches keep their order."""
    ranks = {key: found for key, name in names.items() if (found := rank(typed, name)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def _start_words(wanted: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in wanted)


def _singulars(letters: str) -> set[str]:
    """A GM says "5 goblins" and "2 wolves"."""
    irregular = {letters.removesuffix(many) + one for many, one in _PLURALS if letters.endswith(many)}
    return {letters.removesuffix("s"), letters.removesuffix("es"), *irregular}
