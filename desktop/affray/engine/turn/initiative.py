"""Who acts before whom."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from affray.engine.dice.questions import D10, Initiative, initiative_id, tabled
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter

_ROLL_OFF = D10("Roll-off", why=" to break the tie", id="roll-off")


def slots(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """Those who share a roll: a group that the app rolls for, or one fighter."""
    shared: dict[object, list[Fighter]] = defaultdict(list)
    for fighter in fighters:
        shared[(fighter.side, fighter.group) if fighter.group and fighter.app_rolls else fighter.id].append(
            fighter
        )
    return list(shared.values())


@lru_cache(maxsize=256)
def _question(fighter: int, bonus: Sum) -> Initiative:
    return tabled(Initiative("Initiative", fighter, bonus, id=initiative_id(fighter)))


def roll(system: AnySystem, table: Table, fight: AnyFight, fighters: Sequence[Fighter]) -> None:
    # The app's dice come first, so that it never holds up the players.
    unridden = [fighter for fighter in fighters if fighter.rider is None]
    rolling = sorted(slots(unridden), key=lambda slot: not slot[0].app_rolls)
    tied: dict[tuple[int, int], list[list[Fighter]]] = defaultdict(list)
    for slot in rolling:
        first = slot[0]
        bonus = system.rules.initiative_bonus(fight, first)
        total = table.ask(first, _question(first.id, bonus))
        tiebreak = bonus.total if bonus.known else 0
        for fighter in slot:
            fighter.initiative, fighter.tiebreak = total, (tiebreak,)
        if bonus.known:
            tied[total, tiebreak].append(slot)
    for level in tied.values():
        if system.rules.rolls_off and len(level) > 1:
            for slot in level:
                die = table.ask(slot[0], _ROLL_OFF)
                for fighter in slot:
                    fighter.tiebreak += (die,)
    for fighter in unridden:
        if mount := fight.mount_of(fighter):
            mount.initiative, mount.tiebreak = fighter.initiative, fighter.tiebreak


def _rank(fighter: Fighter) -> tuple[int, ...]:
    return () if fighter.initiative is None else (fighter.initiative, *fighter.tiebreak)


def roll_for_all(system: AnySystem, table: Table, fight: AnyFight) -> None:
    roster = list(fight.fighters.values())
    roll(system, table, fight, [fighter for fighter in roster if fighter.status == "fighting"])
    fight.order = tuple([fighter.id for fighter in sorted(roster, key=_rank, reverse=True)])
    table.note("Initiative is rolled")


def slot_in(fight: AnyFight, fighter: Fighter) -> None:
    """Move one fighter to where its initiative puts it, leaving the others as the GM has them."""
    others = [key for key in fight.order if key != fighter.id]
    rank = _rank(fighter)
    behind = (
        n
        for n, key in enumerate(others)
        if (other := fight.fighters[key]).status == "fighting" and _rank(other) < rank
    )
    others.insert(next(behind, len(others)), fighter.id)
    reorder(fight, others)


def reorder(fight: AnyFight, order: Sequence[int]) -> None:
    """The same fighter stays acting, and no one gains or loses a turn."""
    fight.order = tuple(order)
    due = set(fight.to_act)
    fight.to_act = tuple(key for key in order if key in due)
