"""Anka as a caster, in a fight whose special rules run."""

from tests.systems.wfrp2e.scene import ANKA, THUG, Scene


def caster(*spells, magic=2, **more):
    return {"magic": magic, "spells": list(spells), "skills": {"Channelling": 0}, **more}


def facing(anka, thug=None, *others, **options):
    return Scene(ANKA | anka, THUG | (thug or {}), *others, **{"special_rules": "run"} | options)


def sure(spell):
    """A bundled spell that the dice 2 and 3 are enough for."""
    return {"like": spell, "casting_number": 1}


def cast(spell, *dice, anka=None, thug=None, others=(), **keys):
    """Anka, with Magic 2, has cast it. The dice are those that follow the casting roll."""
    return facing(caster(sure(spell)) | (anka or {}), thug, *others).do("cast", 2, 3, *dice, **keys)


def like(creature, **more):
    return {"like": creature, **more}
