"""Combatants for the window's tests."""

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
