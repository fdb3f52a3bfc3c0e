"""Encounters for the forecast's tests and benchmarks."""

from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.systems import system_for

SOLDIER = {"ws": 42, "s": 38, "t": 40, "wounds": 13, "fate": 2, "side": "party"}
WFRP_PARTY = [
    SOLDIER
    | {
        "name": "Shieldbearer",
        "attacks": 2,
        "weapons": ["Hand weapon"],
        "off_hand": "Shield",
        "armour": ["Leather jack", "Mail shirt"],
    },
    SOLDIER | {"name": "Slayer", "weapons": ["Great weapon"], "talents": ["Strike Mighty Blow"]},
    SOLDIER | {"name": "Duellist", "weapons": ["Rapier"], "skills": {"Dodge Blow": 10}},
    SOLDIER | {"name": "Archer", "bs": 45, "weapons": ["Longbow", "Hand weapon"], "armour": ["Leather jack"]},
]
PARTIES = {
    "wfrp2e": WFRP_PARTY,
    "scarterra": [{"name": n, "like": n, "side": "party"} for n in ("Aldric", "Brenna", "Korg", "Nessa")],
}
FOES = {"wfrp2e": {"Goblin": 4, "Orc": 2}, "scarterra": {"Bandit": 4, "Guard": 2}}


def encounter(system, *combatants, **options):
    script = Script.read({"system": system, "combatants": combatants, "options": options})
    return prepare(system_for(system), script)


def skirmish(system, *more, times=1):
    """Four against six, or so many times that."""
    party = [member | {"count": times} for member in PARTIES[system]]
    foes = [{"name": name, "like": name, "count": count * times} for name, count in FOES[system].items()]
    return encounter(system, *party, *foes, *more)
