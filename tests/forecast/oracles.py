"""Attacks as scripts, each beside an icepool model written from the rulebook with the numbers filled in.

The models share nothing with the product. Each gives a die of (landed, damage, effect).
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import icepool
from icepool import Die, d10, d100

from affray.engine.script.format import Script

MISS = (False, 0, False)
# Fury this deep leaves out less than one chance in a billion.
FURY_DEPTH = 8
LOCATION_TOPS = (15, 35, 55, 80, 90, 100)


class Attack(NamedTuple):
    script: Script
    model: Callable[[], Die]


def duel(system, attacker, target, action, options=None, **step):
    return Script.read(
        {
            "system": system,
            "options": options or {},
            "combatants": [
                {"name": "Attacker", "side": "party", **attacker},
                {"name": "Target", "side": "foes", **target},
            ],
            "steps": [{"actor": "Attacker", "action": action, "target": "Target", **step}],
        }
    )


def blow(chance, bonus, soak, *, defence=0, impact=False, confirm=None):
    """`soak` is Toughness Bonus plus armour on the head, arms, body and legs, in the table's order."""
    furious = (d100 <= (confirm or chance)).if_else(10 + d10.explode(depth=FURY_DEPTH), 10)
    dice = (d10.highest(2) if impact else d10).map({10: furious})

    def soak_at(roll):
        swapped = int(f"{roll % 100:02d}"[::-1]) or 100
        return (
            -1
            if roll > chance
            else next(s for top, s in zip(LOCATION_TOPS, soak, strict=True) if swapped <= top)
        )

    def wounds(soaked):
        return MISS if soaked < 0 else dice.map(lambda rolled: (True, max(0, rolled + bonus - soaked), False))

    return (d100 <= defence).if_else(-1, d100.map(soak_at)).map(wounds)


def pool(dice, difficulty=6):
    """Net successes, after the 1s have cancelled."""
    return (dice @ d10.map(lambda face: -1 if face == 1 else int(face >= difficulty))).clip(0, None)


def contest(attack, defence, on_hit):
    """`on_hit` takes the extra damage dice."""
    net = (attack - defence).clip(0, None)
    return net.map(lambda margin: on_hit(margin - 1) if margin else MISS)


def strike(attack, damage, soak, defence=(0,), willpower=0):
    soaked = pool(soak)

    def on_hit(extra):
        return (pool(damage + extra) - soaked).clip(0, None).map(lambda levels: (True, levels, False))

    return contest(pool(*attack) + willpower, pool(*defence), on_hit)


def disarm(attack, damage, strength, defence=(0,)):
    def on_hit(extra):
        return (pool(damage + extra) > strength).map(lambda dropped: (True, 0, dropped))

    return contest(pool(*attack), pool(*defence), on_hit)


def trip(attack, damage, soak, footing, defence=(0,)):
    """For a target whose track no blow can fill, so that it always rolls for its footing."""
    soaked = pool(soak)
    counts = footing @ d10.map(lambda face: icepool.Vector((int(face >= 8), int(face == 1))))
    # Whether it falls, and the level that a botch adds.
    fall = counts.map(lambda highs, ones: (highs <= ones, int(ones > 0 and not highs)), star=True)

    def on_hit(extra):
        levels = (pool(damage + extra) - soaked).clip(0, None)
        return icepool.map(lambda dealt, fell: (True, dealt + fell[1], fell[0]), levels, fall)

    return contest(pool(*attack), pool(*defence), on_hit)


SWORD = {"ws": 45, "s": 35, "weapons": ["Hand weapon"]}
GREAT_WEAPON = {"ws": 52, "s": 41, "weapons": ["Great weapon"]}
SHIELDED = {"ws": 33, "weapons": ["Hand weapon"], "off_hand": "Shield"}
PATCHY = {"t": 42, "armour": ["Leather jack", "Mail shirt"], "armour_points": {"head": 4, "left_leg": 2}}
BARE, PATCHY_SOAK = (3,) * 6, (8, 5, 5, 7, 4, 6)
wfrp = partial(duel, "wfrp2e")

WFRP = {
    "hand weapon with Fury": Attack(wfrp(SWORD, {}, "standard-attack"), partial(blow, 45, 3, BARE)),
    "Impact": Attack(wfrp(GREAT_WEAPON, {}, "standard-attack"), partial(blow, 52, 4, BARE, impact=True)),
    "shield parry": Attack(
        wfrp(SWORD, SHIELDED, "standard-attack", defence="parry"), partial(blow, 45, 3, BARE, defence=43)
    ),
    "parry left undeclared": Attack(wfrp(SWORD, SHIELDED, "standard-attack"), partial(blow, 45, 3, BARE)),
    "uneven armour": Attack(wfrp(SWORD, PATCHY, "standard-attack"), partial(blow, 45, 3, PATCHY_SOAK)),
    "all out Impact, parry, uneven armour": Attack(
        wfrp(GREAT_WEAPON, SHIELDED | PATCHY, "all-out-attack", defence="parry"),
        partial(blow, 72, 4, PATCHY_SOAK, defence=53, impact=True),
    ),
    "charge against a dodge": Attack(
        wfrp(SWORD, {"ag": 38, "skills": {"Dodge Blow": 10}}, "charge", defence="dodge"),
        partial(blow, 55, 3, BARE, defence=48),
    ),
    "armour-piercing shot": Attack(
        wfrp({"bs": 42, "weapons": ["Longbow"]}, PATCHY, "standard-attack", modifier=-10),
        partial(blow, 32, 3, (7, 4, 4, 6, 4, 5)),
    ),
    "house rule, Fury without a test": Attack(
        wfrp(SWORD, {}, "standard-attack", {"fury_unconfirmed": True}),
        partial(blow, 45, 3, BARE, confirm=100),
    ),
}

KNIGHT = {"strength": 3, "dexterity": 3, "melee": 4, "weapons": ["Long sword"]}
MASTER = {"strength": 3, "dexterity": 5, "melee": 5, "weapons": ["Long sword"]}
RETIARIUS = {"strength": 3, "dexterity": 3, "melee": 3, "weapons": ["Trident"]}
GIANT = {"strength": 4, "dexterity": 7, "melee": 7, "weapons": ["Pike"]}
GUARD = {
    "dexterity": 3,
    "melee": 2,
    "dodge": 3,
    "athletics": 2,
    "weapons": ["Short sword"],
    "armour": "light",
}
TIRELESS = GUARD | {"track": [0] * 30}
scarterra = partial(duel, "scarterra")

SCARTERRA = {
    "strike with cancelled 1s": Attack(scarterra(KNIGHT, {}, "strike"), partial(strike, (7,), 7, 0)),
    "strike against a parry": Attack(
        scarterra(KNIGHT, GUARD, "strike", defence="parry"), partial(strike, (7,), 7, 3, (5,))
    ),
    "10 dice against a dodge and plate": Attack(
        scarterra(MASTER, GUARD | {"armour": "full plate"}, "strike", defence="dodge"),
        partial(strike, (10,), 6, 7, (6,)),
    ),
    "strike with Willpower": Attack(
        scarterra(KNIGHT, GUARD, "strike", willpower=True), partial(strike, (7,), 7, 3, willpower=1)
    ),
    "disarm": Attack(
        scarterra(RETIARIUS, GUARD, "disarm", defence="parry"), partial(disarm, (7, 8), 6, 2, (5,))
    ),
    "trip": Attack(
        scarterra(RETIARIUS, TIRELESS, "trip", defence="dodge"), partial(trip, (7, 8), 6, 5, 5, (6,))
    ),
    "trip with 15 dice": Attack(
        scarterra(GIANT, TIRELESS, "trip", defence="dodge"), partial(trip, (15, 7), 6, 5, 5, (6,))
    ),
}

ATTACKS = WFRP | SCARTERRA
