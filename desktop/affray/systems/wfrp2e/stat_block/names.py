"""The kinds of term in WFRP's lists. Their names in five languages are in `resources/wfrp2e/names`."""

from functools import cache

from affray.engine.stat_block.block import MIXED, RULES, TRAPPINGS
from affray.engine.stat_block.lexicon import Lexicon
from affray.systems.wfrp2e.sheet.gear import ARMOUR, WEAPONS
from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.systems.wfrp2e.sheet.talents import SKILLS, TALENTS

FILES = tuple(f"wfrp2e/names/{kind}.json" for kind in ("weapons", "armour", "skills", "talents", "traits"))

_SIGNED = r" ?[-+−–] ?\d{1,2}(?!\d)"
_PATTERNS = {
    # "SB+1", "1d10+SB", and the Polish "S+1".
    "bonus_damage": rf"\b(?:1?[dkw]10 ?\+ ?)?(?:(?:SB|BF)\b(?:{_SIGNED})?|S{_SIGNED})",
    "total_damage": rf"\b1?[dkw]10(?:{_SIGNED})?(?!\d)"
    r"|\b(?:damage|dmg|obrażenia|dégâts|schaden|daño):? \d\d?\b",
    "range": r"\b\d{1,3} ?/ ?(?:\d{1,3}\b|[-–—])",
    "reload": r"\b(?:reload|rld):? (?:\d\d? )?(?:half|full|free)\b(?: actions?)?",
    "casting_number": r"\b(?:CN|casting number|PM|poziom mocy):? ?\d\d?\b\+?",
    "test": r"\b(?:T|WP|Ag|S) ?[-+−] ?\d0(?: ?%)?",
    "times": r"(?<!\w)[x×] ?\d\d?\b",
    "dash": r"(?<= )(?:[-–—]|none)(?= *(?:[,;)]|$))",
    # What text recognition makes of a 1 or a 0 that stands alone.
    "scanned": r"(?<= )(?-i:[lIO])(?= *(?:[,;)]|$))",
}

# "Weight" is a kind of armour, such as light or mail. A "garment" is a piece without its material.
_OF_WEAPONS = (
    *("weapon", "ammunition", "quality", "property", "craftsmanship", "caption"),
    *("bonus_damage", "total_damage", "range", "reload", "times"),
)
_OF_ARMOUR = ("weight", "armour", "garment", "location", "craftsmanship", "caption", "dash", "scanned")
_OF_SPELLS = ("spell", "lore", "casting", "casting_number", "total_damage", "times")
_OF_TALENTS = ("talent", "skill", "group", "characteristic", "test", *_OF_SPELLS)
TERM_KINDS = {
    "skills": ("skill", "talent", "group", "characteristic", "times"),
    "talents": _OF_TALENTS,
    "weapons": (*_OF_WEAPONS, "armour", "talent", "test"),
    "off_hand": (*_OF_WEAPONS, "talent", "test"),
    "armour": (*_OF_ARMOUR, "weapon", "property", "talent"),
    "armour_points": ("location", "caption", "dash", "scanned"),
    "spells": (*_OF_SPELLS, "talent"),
    RULES: ("talent", "characteristic", "test", *_OF_SPELLS),
    TRAPPINGS: (*_OF_WEAPONS, *_OF_ARMOUR),
    MIXED: ("skill", "weapon", "talent", *_OF_WEAPONS, *_OF_ARMOUR, *_OF_TALENTS),
}


@cache
def lexicon() -> Lexicon:
    known = Lexicon(FILES, _PATTERNS)
    known.add_bundled("weapon", WEAPONS)
    known.add_bundled("armour", ARMOUR)
    known.add_bundled("skill", SKILLS)
    known.add_bundled("talent", TALENTS)
    known.add_bundled("spell", SPELLS)
    return known
