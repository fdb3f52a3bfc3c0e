"""One creature, and ways to look at what was read."""

from affray.exchange.importing.reader import read
from affray.systems.wfrp2e.stat_block.armour import totals

MAIN, MAIN_VALUES = "WS BS S T Ag Int WP Fel", "37 28 41 36 32 24 29 22"
SECOND, SECOND_VALUES = "A W SB TB M Mag IP FP", "2 13 4 3 5 0 0 0"
ROWS = f"{MAIN}\n{MAIN_VALUES}\n{SECOND}\n{SECOND_VALUES}\n"
OTHER_ROWS = f"{MAIN}\n45 30 33 52 27 31 40 18\n{SECOND}\n1 17 3 5 3 0 0 0\n"
KEYS = ("ws", "bs", "s", "t", "ag", "int", "wp", "fel", "attacks", "wounds", "movement")
POACHER = dict(zip(KEYS, (37, 28, 41, 36, 32, 24, 29, 22, 2, 13, 5), strict=True))
OTHER = dict(zip(KEYS, (45, 30, 33, 52, 27, 31, 40, 18, 1, 17, 3), strict=True))


def numbers(creature, keys=KEYS):
    """Only those that the text states."""
    fields = creature.profile.model_dump()
    return {key: fields[key] for key in keys if key in creature.stated}


def only(text):
    (creature,) = read(text).creatures
    return creature


def poacher(lines):
    return only(f"Marsh Poacher\n{ROWS}{lines}")


def points(creature):
    """Head, right arm, left arm, body, right leg, left leg."""
    return tuple(totals(creature.profile).values())


PROSE = [
    "The causeway floods twice a day, and the carters wait it out",
    "at the inn. Anyone who wades across takes 1 hit and must",
    "pass a Toughness Test, or lose 2 Wounds to the cold. Their",
    "weapons, boots and packs are soaked (see page 12), and a",
    "guard who has WS 45 and T 40 laughs at them from the wall.",
    "Skills are of little use here, though Swim may help a bit.",
]


def adventure(foes, prose=3):
    """The lines of a book, with a stat block after each few paragraphs."""
    lines = []
    for n in range(1, foes + 1):
        lines += [
            *PROSE * prose,
            f"Causeway Thug {n}",
            "Main Profile",
            MAIN,
            MAIN_VALUES,
            "Secondary Profile",
        ]
        lines += [
            SECOND,
            SECOND_VALUES,
            "Skills: Consume Alcohol, Gossip, Perception, Dodge",
            "Blow +10%, Row",
        ]
        lines += [
            "Special Rules:",
            "• Mudlark: He moves over mud and shallow water as if it",
            "were firm ground.",
        ]
        lines += ["Armour: Light Armour (Leather Jack)", "Weapons: Spear, Crossbow with 10 bolts"]
    return lines + PROSE
