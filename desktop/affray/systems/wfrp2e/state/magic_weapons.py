"""Conjured and enchanted weapons, from the clauses that a spell has left on their bearer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from affray.engine.abilities.record import Clause
from affray.systems.wfrp2e.sheet.gear import Quality, Weapon

# The verbs. In each such clause that is in force, `text` is the weapon's name.
CONJURE, ENCHANT = "weapon", "enchant"
# How the id of a conjured weapon starts.
CONJURED = "conjured"
_EXTRAS = {"+10 WS": {"mod": "attack", "amount": 10}, "fire": {"grant": "flaming"}}


def _qualities(clause: Clause) -> list[str]:
    return [tag for tag in clause.tags if tag in get_args(Quality)]


@lru_cache(maxsize=64)
def conjured(clause: Clause) -> Weapon:
    """Its amount is its whole Damage, unless it adds SB."""
    name = clause.text or "Conjured weapon"
    extras = [extra for tag, extra in _EXTRAS.items() if tag in clause.tags]
    return Weapon.read(
        {
            "name": name,
            "damage": max(-20, min(99, clause.amount.base)),
            "adds_sb": "adds SB" in clause.tags,
            "qualities": _qualities(clause),
            "magical": True,
            "specials": [{"name": name, "do": extras}] if extras else [],
        }
    )


def enchanted(weapon: Weapon, clauses: Sequence[Clause]) -> Weapon:
    own = [clause for clause in clauses if clause.verb == ENCHANT and clause.text in ("", weapon.name)]
    if not own:
        return weapon
    added = [quality for clause in own for quality in _qualities(clause)]
    return weapon.revised(magical=True, qualities=tuple(dict.fromkeys([*weapon.qualities, *added])))
