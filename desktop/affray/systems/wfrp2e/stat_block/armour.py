"""Pasted armour: as pieces, as points, or as both, and never counted twice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from affray.engine.stat_block.block import TRAPPINGS, Interpretation
from affray.engine.stat_block.entries import ADJECTIVE, NUMBER, UNKNOWN, Entry
from affray.engine.state.body import ZONES
from affray.systems.wfrp2e.sheet.gear import ARMOUR, Armour
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.stat_block.armour_points import Points, located

_SUITS = {"light": "Full leather", "medium": "Full mail", "heavy": "Full plate"}
_MOST_PIECES = 30


def totals(profile: WfrpProfile) -> Points:
    stats = profile.stats
    natural: dict[Any, int] = stats.natural_armour
    return {zone: natural[zone] + sum(stats.layers[zone].values()) for zone in ZONES}


def is_armour(entry: Entry) -> bool:
    """Among trappings, "leather" or "plate" alone may be something else."""
    if entry.section != TRAPPINGS:
        return bool(entry.find("armour", "weight", "garment"))
    is_whole = not entry.find(UNKNOWN, inside=False)
    named = [term for term in entry.find("weight") if " " in term.text]
    return bool(entry.find("armour") or (is_whole and (named or (entry.joined_by and entry.find("garment")))))


def read_armour(
    entries: Sequence[Entry], stated: Points, scales: list[str], language: str, found: Interpretation
) -> None:
    """Stated points are the totals. The pieces are kept as far as they fit within those."""
    beside = located(entries, language, found)
    pieces, guess = _pieces(entries, found)
    worn = pieces or ([guess] if guess else [])
    hide = _totals([], scales)["body"]
    stated = stated or _added_up(beside, _totals(worn, scales), found) or _all_over(entries, worn)
    if stated and min(stated.values()) < hide:
        found.doubt("armour_points", "they are below the Scales talent, which was added to them")
        stated = {zone: number + hide for zone, number in stated.items()}
    kept: list[Armour] = []
    for piece in worn:
        given = _totals([*kept, piece], scales) if stated else {}
        if all(given[zone] <= number for zone, number in stated.items()):
            kept.append(piece)
        elif not pieces:
            kept += _on(piece, [z for z in ZONES if stated.get(z, 0) - hide >= sum(piece.layers.values())])
        else:
            found.doubt("armour", f"{piece.name} gives more than the stated points, so it was left off")
            found.notes.append(f"Armour: {piece.name}")
    given = _totals(kept, scales)
    extra = {zone: number - given[zone] for zone, number in stated.items() if number > given[zone]}
    found.fields |= {"armour": kept, "armour_points": extra}
    if guess and not pieces and not stated:
        found.doubt("armour", f"the text does not say what it covers; {guess.name} was taken")
    for entry in entries:
        if stated and all(term.kind in (UNKNOWN, ADJECTIVE) for term in entry.outside):
            # The points say all that the rules need, so its name changes nothing.
            entry.is_quiet = True


def _pieces(entries: Sequence[Entry], found: Interpretation) -> tuple[list[Armour], Armour | None]:
    """The pieces, and the suit that is guessed where the text gives only a weight, such as "light"."""
    pieces: list[Armour] = []
    guess = None
    for entry in entries:
        if len(pieces) >= _MOST_PIECES:
            break
        named = [ARMOUR[term.name] for term in entry.take("armour", "armour")]
        for term in entry.find("garment"):
            # In "leather jack and leggings" the leggings are leather too.
            before = [*pieces, *named][-1:]
            if before and (piece := ARMOUR.find(f"{before[0].layer} {term.name}")):
                term.role = "armour"
                named.append(piece)
        suits = [ARMOUR[_SUITS[term.name]] for term in entry.take("armour", "weight")]
        covers = [zone for term in entry.find("location") for zone in term.name.split() if zone in ZONES]
        if suits and covers and not named:
            named = _on(suits[0], covers)
        if named and set(covers) <= {zone for piece in named for zone in piece.covers}:
            entry.take("armour", "location")
        if named and (made := entry.take_first("armour", "craftsmanship")):
            named = [piece.revised(craftsmanship=made.name) for piece in named]
        if named or suits:
            entry.take("armour", ADJECTIVE)
        for term in entry.find(NUMBER):
            if any(term.number == sum(piece.layers.values()) for piece in named):
                term.role = "armour"
        if named and entry.joined_by == "or":
            found.doubt("armour", f"the text offers a choice, and {named[0].name} was taken as well")
        pieces += named
        guess = guess or next(iter(suits), None)
    return pieces[:_MOST_PIECES], guess


def _on(suit: Armour, zones: Sequence[str]) -> list[Armour]:
    """A weight of armour, on some locations only."""
    return [suit.revised(name=suit.layer.title(), covers=list(dict.fromkeys(zones)))] if zones else []


def _added_up(pairs: list[tuple[str, int]], given: Points, found: Interpretation) -> Points:
    """Points written among the pieces. A location that comes twice has two layers, or a running total."""
    numbers: dict[str, list[int]] = {}
    for zone, number in pairs:
        numbers.setdefault(zone, []).append(number)
    for zone, listed in numbers.items():
        if len(listed) > 1 and given[zone] not in (sum(listed), max(listed)):
            found.doubt("armour", "a location has points more than once; they were added up")
    return {zone: given[zone] if given[zone] == max(n) else sum(n) for zone, n in numbers.items()}


def _all_over(entries: Sequence[Entry], worn: list[Armour]) -> Points:
    """ "Armour: 2" or "Thick hide (2)"."""
    numbers = [term for entry in entries for term in entry.find(NUMBER) if entry.section != TRAPPINGS]
    if len(numbers) != 1 or any(not piece.suit for piece in worn):
        return {}
    numbers[0].role = "armour"
    return dict.fromkeys(ZONES, abs(numbers[0].number))


def _totals(pieces: list[Armour], talents: list[str]) -> Points:
    return _worn(tuple(pieces), tuple(talents))


@lru_cache(maxsize=256)
def _worn(pieces: tuple[Armour, ...], talents: tuple[str, ...]) -> Points:
    return totals(WfrpProfile(name="Dummy", armour=pieces, talents=talents))
