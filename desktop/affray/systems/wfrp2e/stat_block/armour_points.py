"""Armour points by location, as a stat block states them."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from affray.engine.stat_block.block import Interpretation
from affray.engine.stat_block.entries import FILLER, JOIN, NUMBER, Entry, WrittenTerm
from affray.engine.stat_block.words import key_of, quoted
from affray.engine.state.body import ZONES
from affray.systems.wfrp2e.stat_block.names import lexicon

Points = dict[str, int]

_BOOK_ORDER = ("head", "right_arm left_arm", "body", "right_leg left_leg")


def points_text(points: Points) -> str:
    parts = [("Head", points["head"])]
    for limb, after in (("arm", [("Body", points["body"])]), ("leg", [])):
        right, left = points[f"right_{limb}"], points[f"left_{limb}"]
        if right == left:
            parts += [(f"{limb.title()}s", right), *after]
        else:
            parts += [(f"Right {limb}", right), (f"Left {limb}", left), *after]
    return ", ".join(f"{name} {number}" for name, number in parts)


def stated_points(entries: Sequence[Entry], language: str, found: Interpretation) -> Points:
    """From a line of their own. In "All 1, Body 3" the narrower one comes later."""
    if pairs := located(entries, language, found):
        return dict(pairs)
    numbers = [term for entry in entries for term in entry.find(NUMBER, "dash")]
    orders = {1: (" ".join(ZONES),), len(_BOOK_ORDER): _BOOK_ORDER, len(ZONES): ZONES}
    if len(numbers) not in orders:
        return {}
    if len(numbers) > 1:
        found.doubt("armour_points", "no locations are named; they were read as head, arms, body, legs")
    for term in numbers:
        term.role = "armour"
    places = zip(orders[len(numbers)], numbers, strict=True)
    return {zone: abs(term.number) for zones, term in places for zone in zones.split()}


def located(entries: Iterable[Entry], language: str, found: Interpretation) -> list[tuple[str, int]]:
    """Each location with its number: "Head 1, Arms and Body 2", "1 Head", or a row over its values."""
    terms = []
    for entry in entries:
        entry.take("armour", "caption")
        terms += entry.terms
    _read_letters(terms, language, found)
    pairs: list[tuple[str, int]] = []
    for is_piece, between_pieces in groupby(terms, key=lambda term: term.kind in ("armour", "weight")):
        if not is_piece:
            pairs += _paired(list(between_pieces))
    return pairs


def _read_letters(terms: list[WrittenTerm], language: str, found: Interpretation) -> None:
    """A letter before a number is a location's initial. One in place of a number was scanned."""
    for before, term, after in zip_longest([None, *terms[:-1]], terms, terms[1:]):
        if term is None or term.kind == NUMBER or len(term.text) > 3:
            continue
        initial = lexicon().meaning(key_of(term.text), ["initial"], language)
        if initial and after and after.kind == NUMBER and term.kind != "location":
            term.kind, term.name, term.role = "location", initial.name, None
        elif before and before.kind == "location" and term.kind == "scanned":
            term.kind, term.name = NUMBER, "0" if term.text == "O" else "1"
            found.doubt("armour_points", f"{quoted(term.text)} was taken for {term.name}")


def _paired(terms: list[WrittenTerm]) -> list[tuple[str, int]]:
    """A location that is followed by some other word has no number, and does not borrow the next one's."""
    parts = []
    for term, after in zip_longest(terms, terms[1:]):
        is_unread = after is not None and after.kind not in (
            NUMBER,
            "dash",
            "location",
            "caption",
            FILLER,
            JOIN,
        )
        if term.kind in (NUMBER, "dash") or (term.kind == "location" and not is_unread):
            parts.append(term)
    runs = [list(run) for _, run in groupby(parts, key=lambda term: term.kind == "location")]
    if runs and runs[0][0].kind != "location":
        # The numbers come first, or else one stands before the locations and is no part of them.
        runs = runs[1:] if len(runs) % 2 else [runs[n ^ 1] for n in range(len(runs))]
    pairs = []
    for places, numbers in zip(runs[::2], runs[1::2], strict=False):
        each = numbers if len(numbers) == len(places) else numbers[:1] * len(places)
        for place, number in zip(places, each, strict=True):
            zones = [zone for zone in place.name.split() if zone in ZONES]
            if zones or not number.number:
                place.role = number.role = "armour"
            pairs += [(zone, abs(number.number)) for zone in zones]
    return pairs
