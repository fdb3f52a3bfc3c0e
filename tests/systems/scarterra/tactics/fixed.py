"""Simple fixed tactics for the party, and the fights in which the forecast's own is held against them."""

from typing import NamedTuple
from unittest.mock import patch

from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.engine.state import line
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent
from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.storage.examples import example
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.system import SYSTEM
from affray.systems.scarterra.tactics import take_turn
from tests.systems.scarterra.bout import who


class Fixed(NamedTuple):
    # It takes the first of these that is legal, with Willpower while that lasts.
    actions: tuple[str, ...]
    # Everyone goes for the foe with the least health left. Otherwise each keeps to a foe of its own.
    focused: bool = False
    # How many attacks it makes of its action.
    split: str = "1"


FIXED = {
    "strike": Fixed(("strike",)),
    "focused fire": Fixed(("strike",), focused=True),
    "focused fire, two blows": Fixed(("strike",), focused=True, split="2"),
    "grapple, then Bypass": Fixed(("bypass-armor", "grapple", "strike"), focused=True),
    "grapple, then Bypass twice": Fixed(("bypass-armor", "grapple", "strike"), focused=True, split="2"),
    "grapple, then strike": Fixed(("grapple", "strike"), focused=True),
    "cast": Fixed(("cast", "strike"), focused=True),
    "trip, then Bypass": Fixed(("bypass-armor", "trip", "strike"), focused=True),
}


def fight_of(*combatants, scene=None, **options):
    script = {"system": "scarterra", "format": 2, "combatants": combatants, "options": options}
    return prepare(SYSTEM, Script.read(script | (scene or {}))).fight


def party(*names, **changes):
    return [who(name, side="party", **changes) for name in names]


HEROES = party("Aldric", "Brenna", "Korg", "Nessa")
FIGHTS = {
    "three against plate": lambda: fight_of(*party("Orc", count=3), who("Knight")),
    "three with daggers against plate": lambda: fight_of(
        *party("Bandit", count=3, weapons=["Dagger"], track="important"), who("Knight")
    ),
    "a wrestler against a guard": lambda: fight_of(*party("Guard", brawl=5), who("Guard", name="Foe")),
    "a mage against an orc": lambda: fight_of(*party("Mage"), who("Orc")),
    "four orcs a side": lambda: fight_of(*party("Orc", count=4), who("Orc", name="Foe", count=4)),
    "four heroes against six orcs": lambda: fight_of(*HEROES, who("Orc", count=6)),
    "six orcs against two knights": lambda: fight_of(*party("Orc", count=6), who("Knight", count=2)),
    "the example": lambda: example("scarterra").fight,
}


def wins(fight, fights, fixed=None):
    """The party's share of the wins. Its foes always play by the forecast's tactic."""

    def turn(table, fight, fighter):
        if fixed and fighter.side == "party":
            _play(table, fight, fighter, FIXED[fixed])
        else:
            take_turn(table, fight, fighter)

    with patch.object(type(SYSTEM.tactic), "take_turn", staticmethod(turn)):
        return simulate(line_up(SYSTEM, fight), 1, range(fights)).wins["party"] / fights


def _foe(fight, fighter, tactic):
    """One of those in reach, or else the nearest."""

    def rank(foe):
        far = max(line.ADJACENT, line.distance(fight, fighter, foe) or 0)
        if tactic.focused:
            return far, foe.boxes_left
        return far, foe.id != fighter.target, len(foe.engaged)

    return min(filter(still_fights, fight.opponents(fighter)), key=rank, default=None)


def _play(table, fight, fighter, tactic):
    def did(action, foe=None, **settings):
        intent = Intent(fighter.id, action, foe and foe.id, settings=settings)
        legal = not acting.refusals(SYSTEM, fight, intent)
        if legal:
            acting.act(SYSTEM, table, fight, intent)
        return legal

    did("stand")
    if fighter.hand is None and fighter.dropped:
        did("pick-up")
    for _ in range(int(tactic.split)):
        foe = _foe(fight, fighter, tactic)
        if foe is None:
            return
        for pace in ("walk", "run", "run"):
            if not line.adjacent(fight, fighter, foe):
                did(pace, foe)
        actions = [each for each in tactic.actions if each != "grapple" or not foe.has("held")]
        willed = not willpower.barred(fighter)
        ways = ((each, split) for each in (*actions, "brawl") for split in (tactic.split, "1"))
        for action, split in ways:
            if did(action, foe, willpower=willed, split="1" if action == "grapple" else split):
                break
