"""Scarterra's labels, and the kinds of term in its lists, whose names are in `resources/scarterra/names`."""

from functools import cache
from typing import get_args

from affray.engine.stat_block.block import MIXED, RULES, TRAPPINGS
from affray.engine.stat_block.lexicon import Lexicon
from affray.engine.stat_block.words import LANGUAGES, fold, table_of
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS, Trait
from affray.systems.scarterra.sheet.profile import (
    ATTRIBUTES,
    MERIT_NAMES,
    NUMBERS,
    OTHER_ABILITIES,
    SCHOOLS,
    SPHERES,
)

FILES = ("scarterra/names/gear.json", "scarterra/names/merits.json")

# Each line follows NUMBERS, with a label's other forms after commas.
_NUMBERS = (
    """Strength, Str; Dexterity, Dex; Stamina, Sta, Stam, Stm; Charisma, Cha; Manipulation, Man;
    Appearance, App; Perception, Per, Perc; Intelligence, Int; Wits, Wit;
    Melee; Brawl; Dodge; Athletics, Ath, Athl; Archery; Stealth; Willpower, WP, Will, Will Power""",
    """Siła; Zręczność; Wytrzymałość; Charyzma; Oddziaływanie; Wygląd; Percepcja; Inteligencja; Spryt;
    Walka bronią; Bójka; Uniki; Wysportowanie; Łucznictwo; Skradanie; Siła Woli""",
    """Force; Dextérité; Vigueur; Charisme; Manipulation; Apparence; Perception; Intelligence; Astuce;
    Mêlée; Bagarre; Esquive; Athlétisme; Tir à l'arc; Furtivité; Volonté""",
    """Körperkraft; Geschick; Widerstandsfähigkeit; Charisma; Manipulation; Erscheinungsbild; Wahrnehmung;
    Intelligenz; Geistesschärfe; Nahkampf; Handgemenge; Ausweichen; Sportlichkeit; Bogenschießen;
    Heimlichkeit; Willenskraft""",
    """Fuerza; Destreza; Resistencia; Carisma; Manipulación; Apariencia; Percepción; Inteligencia; Astucia;
    Armas Cuerpo a Cuerpo; Pelea; Esquivar; Atletismo; Tiro con Arco; Sigilo; Fuerza de Voluntad""",
)
NUMBER_LABELS = {
    language: table_of(dict(zip(NUMBERS, names.split(";"), strict=True)))
    for language, names in zip(LANGUAGES, _NUMBERS, strict=True)
}
# The game has no use for these, but in a table they hold a place.
NUMBER_LABELS["en"] |= {"composure": "composure", "resolve": "resolve"}

_SECTION_KEYS = ("track", "weapons", "armour", "shield", "merits", TRAPPINGS)
_SECTIONS = (
    """health track, track, health, health levels; weapons, weapon, attacks, attack;
    armour, armor, armor rating, armour rating; shield; merits, merit;
    equipment, gear, possessions, trappings, inventory""",
    "zdrowie; broń, ataki; pancerz, zbroja; tarcza; zalety; ekwipunek, wyposażenie",
    "santé; armes, attaques; armure; bouclier; atouts; équipement",
    "gesundheit; waffen, angriffe; rüstung; schild; vorzüge; ausrüstung",
    "salud; armas, ataques; armadura; escudo; méritos; equipo",
)
SECTION_LABELS = {
    language: table_of(dict(zip(_SECTION_KEYS, names.split(";"), strict=True)))
    for language, names in zip(LANGUAGES, _SECTIONS, strict=True)
}
SECTION_LABELS["en"] |= table_of(
    {
        "abilities": "other abilities",
        "schools": "arcane schools, schools",
        "spheres": "divine spheres, spheres",
        "spells": "spells",
    }
)
# A spreadsheet may give each of the lesser abilities a column.
ABILITY_COLUMNS = {fold(name): "abilities" for name in (*OTHER_ABILITIES, *SCHOOLS, *SPHERES)}

_PATTERNS = {
    # "Strength +2", "Str+1L" and "+4/+3".
    "bonus": r"\bStr(?:ength)?\b(?: ?[-+−] ?\d\d?[LBA]?\b)?|[+−]\d\d?/[-+−]\d\d?\b",
    "difficulty": r"\bdiff(?:iculty)?\.?:? ?\d\d?\b",
    "damage": r"\b(?:damage|dmg):? \d\d?\b",
    "pool": r"\b(?:pool|attack|to hit):? \d\d?(?: dice)?\b",
    "dots": r"[●•⬤]{1,10}[○◦]{0,10}|[○◦]{1,10}",
}
_OF_GEAR = (
    *("weapon", "limb", "shield", "armour", "hide", "make", "ammunition"),
    *("harm", "venom", "attribute", "weapon_trait", "caption", "bonus", "difficulty", "pool", "damage"),
)
_RATED = ("ability", "school", "sphere", "favoured", "dots")
TERM_KINDS = {
    "track": (),
    "weapons": ("weapon_trait", *_OF_GEAR),
    "armour": ("armour", "hide", "shield", "make", "caption"),
    "shield": ("shield", "make"),
    "merits": ("merit", "toughness"),
    "abilities": _RATED,
    "schools": ("school", *_RATED),
    "spheres": ("sphere", *_RATED),
    "spells": (),
    RULES: ("merit", "toughness", "venom", "attribute", "harm", "caption"),
    TRAPPINGS: _OF_GEAR,
    MIXED: (*_OF_GEAR, "merit", *_RATED),
}


@cache
def lexicon() -> Lexicon:
    known = Lexicon(FILES, _PATTERNS)
    known.add_bundled("weapon", WEAPONS)
    known.add_bundled("armour", ARMOUR)
    known.add_bundled("shield", SHIELDS)
    listed = {
        "merit": MERIT_NAMES,
        "toughness": ["Tough"],
        "ability": OTHER_ABILITIES,
        "school": SCHOOLS,
        "sphere": SPHERES,
        "attribute": ATTRIBUTES,
        "weapon_trait": get_args(Trait),
    }
    for kind, names in listed.items():
        for name in names:
            known.add(kind, name, [name])
    known.add("favoured", "favoured", ["favoured", "favored"])
    return known
