"""Amounts as a GM types them: `2`, `1d10 + 2`, `Magic`, `2 × Magic`, `Magic / 2`."""

import re

from affray.engine.abilities.record import Amount
from affray.engine.abilities.vocabulary import RATING, Vocabulary
from affray.engine.errors import AffrayError

# Stands for a named number while the rest is read, since a name may hold any sign.
_NAMED = "@"
_TERM = re.compile(
    r"(?P<sign>[-+]?)(?:(?P<dice>[0-9]{0,4})d10"
    r"|(?:(?P<times>[0-9]{1,4})[x×*]?)?(?P<named>@)(?:/(?P<over>[0-9]{1,3}))?"
    r"|(?P<base>[0-9]{1,4}))(?=[-+]|$)"
)


def numbers_of(vocabulary: Vocabulary) -> dict[str, str]:
    """The numbers that an amount may name, id to label."""
    return vocabulary.words.get("numbers", {}) | {RATING: "Rating"}


def as_typed(vocabulary: Vocabulary, amount: Amount) -> str:
    terms = []
    if amount.dice:
        terms.append(f"{amount.dice}d10")
    if amount.per:
        name = numbers_of(vocabulary).get(amount.per, amount.per)
        named = {1: name, -1: f"-{name}"}.get(amount.times, f"{amount.times} × {name}")
        terms.append(named if amount.over == 1 else f"{named} / {amount.over}")
    if amount.base or not terms:
        terms.append(str(amount.base))
    return " + ".join(terms).replace("+ -", "- ")


def read_amount(vocabulary: Vocabulary, typed: str) -> Amount:
    """Raises AffrayError, saying what may be typed."""
    numbers = numbers_of(vocabulary)
    text, per = _squeezed(typed), ""
    names = {_squeezed(name): key for key, label in numbers.items() for name in (key, label)}
    if found := max((name for name in names if name in text), key=len, default=""):
        text, per = text.replace(found, _NAMED), names[found]
    terms = list(_TERM.finditer(text))
    whole = text and "".join(term[0] for term in terms) == text
    if not whole or text.count(_NAMED) != bool(per) or re.search(r"[0-9]\s+[0-9]", typed):
        raise AffrayError(
            f"must be a number, d10s or a sum such as 1d10 + 2. It may use {', '.join(numbers.values())}"
        )
    fields = {"base": 0, "dice": 0}
    for term in terms:
        sign = -1 if term["sign"] == "-" else 1
        if term["named"]:
            fields |= {"times": sign * int(term["times"] or 1), "over": int(term["over"] or 1)}
        elif term["base"]:
            fields["base"] += sign * int(term["base"])
        else:
            fields["dice"] += sign * int(term["dice"] or 1)
    return Amount.read({**fields, "per": per})


def _squeezed(text: str) -> str:
    return "".join(text.casefold().replace("−", "-").split())
