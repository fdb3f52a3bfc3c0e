"""Simple fixed tactics for the party, to hold the forecast's own against."""

from unittest.mock import patch

from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent
from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.system import SYSTEM
from affray.systems.scarterra.tactics import take_turn

# Each takes the first of its actions that is legal.
FIXED = {
    "strike": ("strike",),
    "grapple, then Bypass": ("bypass-armor", "grapple", "strike"),
    "grapple, then strike": ("strike the held", "grapple", "strike"),
    "trip, then Bypass": ("bypass-armor", "trip", "strike"),
}


def fight_of(*combatants):
    return prepare(SYSTEM, Script.read({"system": "scarterra", "format": 2, "combatants": combatants})).fight


def wins(fight, fights, fixed=None):
    """The party's share of the wins. Its foes always play by the forecast's tactic."""

    def turn(table, fight, fighter):
        if fixed and fighter.side == "party":
            _play(table, fight, fighter, FIXED[fixed])
        else:
            take_turn(table, fight, fighter)

    with patch.object(type(SYSTEM.tactic), "take_turn", staticmethod(turn)):
        return simulate(line_up(SYSTEM, fight), 1, range(fights)).wins["party"] / fights


def _play(table, fight, fighter, actions):
    foe = next(iter(fight.opponents(fighter)), None)
    if foe is None:
        return
    for action in ("stand", "pick-up"):
        if not acting.refusals(SYSTEM, fight, Intent(fighter.id, action)):
            acting.act(SYSTEM, table, fight, Intent(fighter.id, action))
    settings = {"willpower": not willpower.barred(fighter)}
    for action in actions:
        if action == "strike the held" and not foe.has("held"):
            continue
        intent = Intent(fighter.id, action.split()[0], foe.id, settings=settings)
        if not acting.refusals(SYSTEM, fight, intent):
            acting.act(SYSTEM, table, fight, intent)
            return
