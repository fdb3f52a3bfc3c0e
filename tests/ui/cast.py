"""Combatants for the window's tests."""

from affray.engine.script import player
from affray.systems import system_for

THARIEL = {"name": "Thariel", "side": "party", "bs": 42, "weapons": [{"like": "Longbow", "ammunition": 12}]}
KLAUS = {
    "name": "Klaus",
    "side": "party",
    "ws": 40,
    "wounds": 12,
    "fate": 2,
    "weapons": ["Hand weapon"],
    "off_hand": "Shield",
    "skills": {"Dodge Blow": 0},
}
# It has no defence: TB 3, and 1 AP on the body.
GOBLIN = {"name": "Goblin", "ws": 25, "wounds": 8, "weapons": ["Hand weapon"], "armour": ["Leather jerkin"]}
GOBLINS = GOBLIN | {"count": 3}
ORC = {"name": "Orc", "ws": 35, "t": 45, "wounds": 12, "weapons": ["Hand weapon"], "off_hand": "Shield"}

KNIGHT = {
    "name": "Knight",
    "side": "party",
    "strength": 3,
    "dexterity": 3,
    "melee": 4,
    "weapons": ["Long sword"],
}
# Its dice are all the app's. It has no skill to defend with.
BRUTE = {"name": "Brute", "dexterity": 1, "weapons": ["Short sword"]}

_BREATH = {"name": "Fire breath", "when": "action", "reach": "one", "do": [{"damage": "lethal", "amount": 3}]}
# For each game, a script with a caster, a monster, a rider, distances and a breaking point.
STAGED = {
    "wfrp2e": {
        "combatants": [
            {"name": "Caster", "like": "Fire wizard", "side": "party"},
            {"name": "Rider", "like": "Orc", "at": 20, "rides": "Mount"},
            {"name": "Mount", "like": "Destrier"},
            {"name": "Monster", "like": "Troll", "at": 2},
            KLAUS,
        ],
        "morale": [{"leader": "Rider"}],
        "format": 2,
    },
    "scarterra": {
        "combatants": [
            {"name": "Caster", "like": "Mage", "side": "party"},
            {"name": "Rider", "like": "Orc", "at": 12, "rides": "Mount"},
            {"name": "Mount", "like": "Warhorse"},
            {"name": "Monster", "like": "Wyvern", "at": 2, "specials": [_BREATH]},
            KNIGHT,
        ],
        "morale": [{"leader": "Rider"}],
        "format": 2,
    },
}


def staged(game):
    return player.prepare(system_for(game), player.Script.read({"system": game, **STAGED[game]}))
