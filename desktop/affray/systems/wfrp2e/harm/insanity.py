"""Insanity Points. The app counts them and says when a test is due; disorders are the GM's."""

from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.engine.state.sides import PARTY
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_TESTED_AT, _CERTAIN_AT = 6, 12


def gain_insanity(table: Table, fighter: WfrpFighter, points: int = 1) -> None:
    # Every critical comes here, and only an effect with standing clauses can add an immunity.
    standing = fighter.profile.stats.standing
    for effect in fighter.effects:
        if effect.standing:
            standing = snapshot_of(fighter).standing
    if "insanity" in standing.immunities:
        return
    if points > 0:
        fighter.insanity += points
    if fighter.side == PARTY or fighter.profile.major:
        table.record(_line, fighter, points)


def _line(fighter: WfrpFighter, points: int) -> Line:
    due = insanity_due(fighter)
    gained = "an Insanity Point" if points == 1 else f"{points} Insanity Points"
    return Line(f"{fighter} gains {gained}{due and f'. {due}'}")


def insanity_due(fighter: WfrpFighter) -> str:
    points = fighter.insanity - fighter.profile.stats.standing.total("insanity limit")
    if points >= _CERTAIN_AT:
        return f"With {fighter.insanity} Insanity Points a disorder is certain"
    if points >= _TESTED_AT:
        return f"With {fighter.insanity} Insanity Points a WP test against a disorder is due"
    return ""
