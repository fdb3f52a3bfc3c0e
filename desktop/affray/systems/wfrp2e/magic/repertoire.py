"""The spells that a sheet offers, and what kind of caster it makes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.spells import LORES, Spell, taught_by


class Repertoire(NamedTuple):
    # By name: those listed on the sheet, and then those of its lores.
    spells: Mapping[str, Spell]
    # Whether the spells that follow their caster's kind are prayers.
    divine: bool


@lru_cache(maxsize=128)
def repertoire(stats: Stats) -> Repertoire:
    profile = stats.profile
    spells = {spell.name: spell.whole for spell in profile.spells}
    kinds = {LORES[spell.lore].kind for spell in profile.spells if spell.lore in LORES}
    for teaching in filter(None, map(taught_by, profile.talents)):
        kinds |= {"divine" if lore.name == "Petty divine" else lore.kind for lore in teaching.lores}
        for spell in teaching.spells:
            spells.setdefault(spell.name, spell.whole)
    return Repertoire(spells, profile.divine or kinds - {""} == {"divine"})


def kind_of(stats: Stats, spell: Spell) -> str:
    """ "arcane", "divine" or "dark". Whatever a divine caster casts is a prayer."""
    own = LORES[spell.lore].kind if spell.lore in LORES else ""
    if stats.profile.divine or (not own and repertoire(stats).divine):
        return "divine"
    return own or "arcane"
