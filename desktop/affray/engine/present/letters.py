"""The letters by which the GM names a row."""

from affray.engine.state.fight import AnyFight

# R is left out: it rolls the open die, also while initiative takes letters.
_LETTERS = "ABCDEFGHIJKLMNOPQSTUVWXYZ"
# Typed before a letter, once for the second 25 rows and twice for the third.
FURTHER = "."
_ROW_KEYS = [FURTHER * page + letter for page in range(3) for letter in _LETTERS]


def letters_of(fight: AnyFight) -> dict[int, str]:
    """Each row's letter. It follows the roster, so initiative and deaths do not shift it."""
    return dict(zip(fight.fighters, _ROW_KEYS, strict=False))
