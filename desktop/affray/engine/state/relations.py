"""What can tie one fighter to another. A fight keeps them all in one list."""

from functools import lru_cache
from typing import Literal, NamedTuple

Kind = Literal["engages", "holds", "rides"]


class Relation(NamedTuple):
    """Reads as a sentence: 3 rides 4. Being engaged is mutual, and is listed once, the lower id first."""

    one: int
    kind: Kind
    other: int


@lru_cache(maxsize=1024)
def engagement(one: int, other: int) -> Relation:
    return Relation(min(one, other), "engages", max(one, other))
