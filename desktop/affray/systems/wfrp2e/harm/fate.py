"""Fortune Points, and the Fate Point that stands between a character and death."""

from dataclasses import replace
from functools import cache

from affray.engine.dice.questions import Choice, extra, offer
from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

# One entry for each Fortune Point that a roll has used. A roll changes nothing, so they are paid after it.
Spent = list[WfrpFighter]

_REROLL = extra("Fortune", "Fortune: re-roll", "F", id="fortune")
_GOOD_REROLL = replace(_REROLL, eager="yes")
# A forecast's fighter spends no point on a test with less than this chance.
WORTH_A_POINT = 30


def fortunate(fighter: WfrpFighter) -> bool:
    """A player who keeps the sheet also keeps the count."""
    return fighter.fortune > 0 or fighter.profile.on_paper


def rerolls(table: Table, who: WfrpFighter, spent: Spent, chance: int = 0) -> bool:
    owed = _owed(who, spent) if spent else 0
    if who.fortune <= owed and not who.profile.on_paper:
        return False
    if table.ask(who, _GOOD_REROLL if chance >= WORTH_A_POINT else _REROLL) == "yes":
        spent.append(who)
        return True
    return False


def _owed(who: WfrpFighter, spent: Spent) -> int:
    return sum(payer is who for payer in spent)


def pay(table: Table, spent: Spent) -> None:
    for fighter in spent:
        fighter.fortune = max(0, fighter.fortune - 1)
        left = "" if fighter.profile.on_paper else f", and has {fighter.fortune} left"
        table.note("{} spends a Fortune Point{}", fighter, left)


@cache
def _fate_offer(left: int) -> Choice:
    return offer("Fate", "Spend a Fate Point to survive?" + (f" ({left} left)" if left else ""), id="fate")


def die(table: Table, fight: WfrpFight, victim: WfrpFighter) -> None:
    if not victim.profile.on_paper:
        victim.wounds = 0
    if (victim.fate or victim.profile.on_paper) and table.ask(victim, _fate_offer(victim.fate)) == "yes":
        victim.fate = max(0, victim.fate - 1)
        victim.lose("bleeding")
        victim.lose("burning")
        fight.set_status(victim, "out")
        table.record(_grave, victim, "spends a Fate Point, and is out of the fight but alive")
        return
    fight.set_status(victim, "dead")
    table.record(_grave, victim, "is dead")


def _grave(victim: WfrpFighter, words: str) -> Line:
    return Line(f"{victim} {words}", "grave")
