"""Numbers that carry their reasons, so the panel and the log show what the rule used."""

from collections.abc import Collection, Iterable
from typing import NamedTuple


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


class Term(NamedTuple):
    value: int
    reason: str
    # What a modifier is switched off by. A base has none.
    id: str = ""

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.reason}"


class Sum(NamedTuple):
    """A base and its modifiers. `known` is false when the base is on a player's paper sheet."""

    base: Term
    modifiers: tuple[Term, ...]
    total: int
    known: bool = True
    ignored: tuple[Term, ...] = ()

    @classmethod
    def of(
        cls, base: Term, modifiers: Iterable[Term] = (), *, known: bool = True, ignore: Collection[str] = ()
    ) -> "Sum":
        """Add up. Modifiers of 0 are dropped, and those whose id is in `ignore` are set aside."""
        total = base.value
        used: tuple[Term, ...] = ()
        ignored: tuple[Term, ...] = ()
        for term in modifiers:
            if ignore and term.value and term.id in ignore:
                ignored += (term,)
            elif term.value:
                used += (term,)
                total += term.value
        return cls(base, used, total, known, ignored)

    def __str__(self) -> str:
        first = f"{self.base.value} {self.base.reason}" if self.known else self.base.reason
        return first + chain(self.modifiers)


def chain(terms: Iterable[Term]) -> str:
    """The terms as they continue a written sum: ` + 10 aim − 20 long range`."""
    return "".join(f" {'−' if t.value < 0 else '+'} {abs(t.value)} {t.reason}" for t in terms)
