"""Armour as pieces, as points, or as both, and never counted twice."""

import re
from functools import lru_cache
from itertools import groupby

from affray.engine.present.views import ZONES
from affray.engine.stat_block import WORD, Draft, bracketed, fold, is_nothing, items, quoted
from affray.systems.wfrp2e.sheet.gear import ARMOUR, Armour
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.stat_block import names
from affray.systems.wfrp2e.stat_block.labels import AND, LOCATIONS
from affray.systems.wfrp2e.stat_block.weapons import craftsmanship

Points = dict[str, int]

_PARTS = re.compile(rf"{WORD}|\d{{1,2}}(?!\d)|\d+|(?<= )[-–—](?= *(?:[,;]|$))")
_BOOK_ORDER = ("head", "right_arm left_arm", "body", "right_leg left_leg")
_MOST_PIECES = 30


def totals(profile: WfrpProfile) -> Points:
    stats = profile.stats
    return {zone: stats.natural_armour[zone] + sum(stats.layers[zone].values()) for zone in ZONES}


def points_text(points: Points) -> str:
    parts = [("Head", points["head"])]
    for limb, after in (("arm", [("Body", points["body"])]), ("leg", [])):
        right, left = points[f"right_{limb}"], points[f"left_{limb}"]
        pair = [(f"Right {limb}", right), (f"Left {limb}", left)]
        parts += [*([(f"{limb.title()}s", right)] if right == left else pair), *after]
    return ", ".join(f"{name} {number}" for name, number in parts)


def located(text: str, *, initials: bool = False) -> list[tuple[str, int]]:
    """Each location with its number: "Head 1, Arms and Body 2", "1 Head", or a row over its values."""
    words = [fold(part) or part for part in _PARTS.findall(text[:2000])]
    parts: list[str | int] = []
    while words:
        word = words.pop(0)
        if words and f"{word} {words[0]}" in LOCATIONS:
            word = f"{word} {words.pop(0)}"
        if word in LOCATIONS and (initials or len(word) > 2):
            parts.append(LOCATIONS[word])
        elif not word[0].isalpha():
            parts.append(int(word) if word.isdecimal() else 0)
    runs = [list(run) for _, run in groupby(parts, key=type)]
    if runs and isinstance(runs[0][0], int):
        # The numbers come first, or else one stands before the locations and is no part of them.
        runs = runs[1:] if len(runs) % 2 else [runs[n ^ 1] for n in range(len(runs))]
    found = []
    for places, numbers in zip(runs[::2], runs[1::2], strict=False):
        each = numbers if len(numbers) == len(places) else numbers[:1] * len(places)
        found += [(z, int(n)) for zones, n in zip(places, each, strict=True) for z in str(zones).split()]
    return found


def piece(item: str) -> Armour | None:
    """The one piece that is named, whatever its craftsmanship."""
    words, made = craftsmanship(_spelt(item))
    words = re.sub(r"^(?:a |an |suit of |studded )+", "", words)
    found = None if words in names.KINDS else ARMOUR.find(names.ARMOUR.get(words, words))
    return found.revised(craftsmanship=made) if found and made != "common" else found


def names_armour(item: str) -> bool:
    """Among trappings, where "leather" or "plate" alone may be something else."""
    return (" " in item and bool(_pieces(item)[0])) or piece(item) is not None


def read_armour(worn: str, points: str, talents: list[str], draft: Draft) -> None:
    """Stated points are the totals. The pieces are kept as far as they fit within those."""
    pieces, guessed, unknown = _pieces(worn)
    scales = _totals([], talents)["body"]
    stated = _stated(points, draft) or _beside_pieces(worn, _totals(pieces, talents), draft)
    if stated and min(stated.values()) < scales:
        draft.doubt("armour_points", "they are below the Scales talent, which was added to them")
        stated = {zone: number + scales for zone, number in stated.items()}
    kept: list[Armour] = []
    for each in pieces:
        given = _totals([*kept, each], talents) if stated else {}
        if all(given[zone] <= number for zone, number in stated.items()):
            kept.append(each)
        elif each in guessed:
            kept += _part_of(each, stated, scales)
        else:
            draft.doubt("armour", f"{each.name} gives more than the stated points, so it was left off")
            draft.notes.append(f"Armour: {each.name}")
    given = _totals(kept, talents)
    extra = {zone: number - given[zone] for zone, number in stated.items() if number > given[zone]}
    draft.fields |= {"armour": kept, "armour_points": extra}
    draft.notes += [f"Armour: {', '.join(unknown)}"] if unknown else []
    if unknown and not stated:
        draft.doubt("armour", f"{quoted(', '.join(unknown))} is not known, so it gives no points")
    if guessed and not stated:
        draft.doubt("armour", f"the text does not say what it covers; {guessed[0].name} was taken")


def _spelt(item: str) -> str:
    return re.sub(r"\bchain(?: ?mail)?\b", "mail", fold(item[:100])).replace("armor", "armour")


def _totals(pieces: list[Armour], talents: list[str]) -> Points:
    return _worn(tuple(pieces), tuple(talents))


@lru_cache(maxsize=256)
def _worn(pieces: tuple[Armour, ...], talents: tuple[str, ...]) -> Points:
    return totals(WfrpProfile(name="Dummy", armour=pieces, talents=talents))


def _pieces(text: str) -> tuple[list[Armour], list[Armour], list[str]]:
    """The pieces, those of them that are only guessed from a kind, and the words that name none."""
    pieces: list[Armour] = []
    guessed, unknown = [], []
    for item in items(text, (*AND, "with", "over"))[:_MOST_PIECES]:
        outside, inside = bracketed(item.replace(":", " (", 1) if "(" not in item else item)
        whole = piece(outside)
        inner = [] if whole else items(inside, (*AND, "with", "over"))[:_MOST_PIECES]
        named = {part: piece(bracketed(part)[0]) for part in inner if not only_points(part)}
        words = _spelt(outside)
        if whole or any(named.values()):
            pieces += filter(None, [whole, *named.values()])
            unknown += [part for part, found in named.items() if not found]
        elif words in names.KINDS:
            guessed.append(ARMOUR[names.KINDS[words]])
            unknown += named
        elif not only_points(item):
            unknown.append(item)
    guessed = [] if pieces else guessed[:1]
    return [*pieces, *guessed][:_MOST_PIECES], guessed, unknown


def only_points(item: str) -> bool:
    words = fold(item).split()
    return all(
        word in LOCATIONS or word in ("ap", "right", "left", "locations", "on", "and") for word in words
    )


def _part_of(suit: Armour, stated: Points, scales: int) -> list[Armour]:
    """A kind of armour, on the locations whose stated points it explains."""
    covers = [zone for zone in ZONES if stated.get(zone, 0) - scales >= sum(suit.layers.values())]
    return [suit.revised(name=suit.layer.title(), covers=covers)] if covers else []


def _stated(text: str, draft: Draft) -> Points:
    if not text.strip():
        return {}
    if found := located(text, initials=True):
        # "All 1, Body 3": the narrower one comes later.
        return dict(found)
    numbers = [int(number) for number in re.findall(r"\d{1,4}", text[:200])]
    if is_nothing(text) or len(numbers) == 1:
        return dict.fromkeys(ZONES, sum(numbers))
    order = {len(_BOOK_ORDER): _BOOK_ORDER, len(ZONES): ZONES}.get(len(numbers))
    if order is None:
        draft.doubt("armour_points", f"{quoted(text)} could not be read")
        draft.notes.append(f"Armour Points: {text}")
        return {}
    draft.doubt("armour_points", "no locations are named; they were read as head, arms, body, legs")
    return {zone: number for zones, number in zip(order, numbers, strict=True) for zone in zones.split()}


def _beside_pieces(text: str, given: Points, draft: Draft) -> Points:
    """Points written among the pieces. A location that comes twice has two layers, or a running total."""
    if re.fullmatch(r"\s*\d{1,2}\s*(?:AP|\(.*\))?\s*", text, re.I) and not located(text):
        return dict.fromkeys(ZONES, int(re.findall(r"\d+", text)[0]))
    numbers: dict[str, list[int]] = {}
    for zone, number in located(text):
        numbers.setdefault(zone, []).append(number)
    for zone, listed in numbers.items():
        if len(listed) > 1 and given[zone] not in (sum(listed), max(listed)):
            draft.doubt("armour", "a location has points more than once; they were added up")
    return {zone: given[zone] if given[zone] == max(n) else sum(n) for zone, n in numbers.items()}
