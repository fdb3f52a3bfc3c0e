"""Spending Willpower."""

from affray.engine.dice.table import Table
from affray.systems.scarterra.pool import Score
from affray.systems.scarterra.state.fighter import ScarterraFighter

ONCE_A_ROUND = "Only one point of Willpower can be spent in a round"


def points(fighter: ScarterraFighter) -> int:
    return max(0, fighter.profile.willpower - fighter.willpower_spent)


def barred(fighter: ScarterraFighter) -> str:
    """Why the fighter cannot spend a point now, or ""."""
    if fighter.willed:
        return ONCE_A_ROUND
    if fighter.willpower_spent >= fighter.profile.willpower and not fighter.profile.on_paper:
        return "There is no Willpower left to spend"
    return ""


def spend(table: Table, fighter: ScarterraFighter) -> None:
    fighter.willed = True
    if fighter.profile.on_paper:
        table.note("{} spends a point of Willpower", fighter)
    else:
        fighter.willpower_spent = min(fighter.profile.willpower, fighter.willpower_spent + 1)
        table.note("{} spends a point of Willpower ({} left)", fighter, points(fighter))


def pay_for(table: Table, fighter: ScarterraFighter, score: Score) -> None:
    """Spend the point, if one bought a success of this roll."""
    if score.willed:
        spend(table, fighter)
