"""Rolling mutations. Each is written onto the mutant's own sheet, so it is saved and undone with it."""

import re
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from affray.engine.abilities.record import Ability, Amount
from affray.engine.bundled import read_json
from affray.engine.dice.questions import D10, Lookup
from affray.engine.dice.table import Table
from affray.engine.model import Model
from affray.engine.state.body import ZONES
from affray.systems.wfrp2e.harm.fate import die
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Weapon
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, TALENTS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter, refit

_HOW_MANY = D10("Mutations", why=": 1-3 one, 4-6 two, 7-9 three, 10 four", id="mutations")
_MORE = D10("More mutations", why=", halved", id="more-mutations")
_MOST = 25
_HIGHEST = {"movement": 99, "flying": 99, "wounds": 9999}
_HIGHEST_SCORE = 200
_LABELS = CHARACTERISTICS | {"movement": "Movement", "flying": "flying Movement", "wounds": "Wound"}


class Mutation(Model):
    # The highest roll that gives it.
    to: int
    # What stays among the sheet's special rules, with a rolled `rating` if it has one.
    record: Ability
    rating: Amount | None = None
    # What is added to the sheet's numbers, and which are halved.
    changes: dict[str, Amount] = {}  # noqa: RUF012 (pydantic copies it)
    halves: tuple[str, ...] = ()
    hide: int = 0
    # It gains the first of these that it lacks.
    talents: tuple[str, ...] = ()
    # The attack that it gives the first time, the second time, and so on.
    weapons: tuple[Annotated[Weapon, BeforeValidator(WEAPONS.expand)], ...] = ()
    # How often one creature can have it.
    most: int = 1
    shows: Literal["", "horns", "tail", "wings"] = ""
    # Half of 1d10 more follow.
    spreads: bool = False


@cache
def mutations() -> tuple[Mutation, ...]:
    return tuple(map(Mutation.read, read_json("wfrp2e/mutations.json")))


@cache
def _table() -> Lookup[int]:
    return Lookup(
        "Mutation", tuple((each.to, n, each.record.name) for n, each in enumerate(mutations())), id="mutation"
    )


def is_mutable(profile: WfrpProfile) -> bool:
    """Whether its kind has mutations that are yet to be rolled."""
    standing = profile.stats.standing
    return (standing.has("mutant") or standing.has("mutations")) and not _had(profile)


def _had(profile: WfrpProfile) -> list[str]:
    return [special.id for special in profile.specials if special.category == "mutation"]


def roll_for(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    """As many as its kind has. Anyone else, or one who has had them rolled, gains one more."""
    count = _count(table, fighter) if is_mutable(fighter.profile) else 1
    if not count:
        table.note("{} has no further mutation", fighter)
    mutate(table, fight, fighter, count)


def _count(table: Table, fighter: WfrpFighter) -> int:
    standing = fighter.profile.stats.standing
    if standing.has("mutant"):
        return (table.ask(fighter, _HOW_MANY) + 2) // 3
    written = standing.abilities["mutations"].detail
    numbers = sorted(int(number) for number in re.findall(r"[0-9]{1,2}", written)) or [1]
    if "%" in written:
        rows = ((numbers[0], 1, "one"), (100, 0, "none"))
        return table.ask(fighter, Lookup("Mutations", rows, f"a {numbers[0]}% chance of one", id="mutations"))
    counts = range(numbers[0], numbers[-1] + 1)
    if len(counts) == 1:
        return counts[0]
    shares = tuple((100 * place // len(counts), n, str(n)) for place, n in enumerate(counts, 1))
    return table.ask(fighter, Lookup("Mutations", shares, f"for {written}", id="mutations"))


def mutate(table: Table, fight: WfrpFight, fighter: WfrpFighter, count: int = 1) -> None:
    """A repeat that can add nothing is rolled again."""
    while count and _is_alive(fighter) and len(had := _had(fighter.profile)) < _MOST:
        mutation = mutations()[table.ask(fighter, _table())]
        times = had.count(mutation.record.id)
        if times < mutation.most:
            _gain(table, fight, fighter, mutation, times)
            count -= 1
            if mutation.spreads and _is_alive(fighter):
                count += (table.ask(fighter, _MORE) + 1) // 2


def _is_alive(fighter: WfrpFighter) -> bool:
    return fighter.status != "dead"


def _gain(table: Table, fight: WfrpFight, fighter: WfrpFighter, mutation: Mutation, times: int) -> None:
    before, record = fighter.profile, mutation.record
    numbers = before.model_dump(include={"int_" if key == "int" else key for key in _LABELS})
    changed = {key: numbers[key] // 2 for key in mutation.halves}
    told = []
    for key, amount in mutation.changes.items():
        by = _rolled(table, fighter, f"{record.name}: {_LABELS[key]}", amount, id=f"{record.id}: {key}")
        changed[key] = max(0, min(_HIGHEST.get(key, _HIGHEST_SCORE), numbers[key] + by))
        told.append(f"{by:+d} {_LABELS[key]}".replace("-", "−"))
    if told:
        record = record.revised(text=f"{record.text} Its {' and '.join(told)} is in the profile.")
    if mutation.rating:
        record = record.rated(_rolled(table, fighter, record.name, mutation.rating, id=record.id))
    fields = {"int_" if key == "int" else key: value for key, value in changed.items()}
    refit(
        fighter,
        before.revised(specials=(*before.specials, record), **fields, **_grown(before, mutation, times)),
    )
    table.note("{} has the mutation {}. {}", fighter, record.label, record.text)
    if any(numbers[key] and not changed[key] for key in mutation.changes if key in CHARACTERISTICS):
        table.note("{} cannot survive that", fighter)
        die(table, fight, fighter)


def _rolled(table: Table, fighter: WfrpFighter, name: str, amount: Amount, *, id: str) -> int:
    dice = table.ask(fighter, D10(name, abs(amount.dice), id=id)) if amount.dice else 0
    return amount.base + (dice if amount.dice > 0 else -dice)


def _grown(profile: WfrpProfile, mutation: Mutation, times: int) -> dict[str, object]:
    """The changes to the sheet besides its numbers."""
    changes: dict[str, Any] = {}
    lacking = [name for name in mutation.talents if not profile.stats.standing.has(TALENTS[name].id)]
    if lacking:
        changes["talents"] = (*profile.talents, lacking[0])
    if mutation.weapons:
        weapon = mutation.weapons[min(times, len(mutation.weapons) - 1)]
        changes["weapons"] = (*(each for each in profile.weapons if each.name != weapon.name), weapon)
    if mutation.hide:
        changes["armour_points"] = {
            zone: profile.armour_points.get(zone, 0) + mutation.hide for zone in ZONES
        }
    if mutation.shows:
        changes["styling"] = profile.styling.revised(**{mutation.shows: True})
    return changes
