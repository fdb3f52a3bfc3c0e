"""Anka meets a bundled creature, which is called Thug, and special rules run."""

from tests.systems.wfrp2e.scene import ANKA, Scene


def meets(creature, anka=None, thug=None, *others, first=False, **options):
    """With `first`, the creature acts before her."""
    pair = [ANKA | (anka or {}), {"name": "Thug", "like": creature} | (thug or {})]
    return Scene(*(reversed(pair) if first else pair), *others, **{"special_rules": "run"} | options)


def strikes(scene, *dice, action="standard-attack", **keys):
    return scene.do(action, *dice, by="Thug", **keys)
