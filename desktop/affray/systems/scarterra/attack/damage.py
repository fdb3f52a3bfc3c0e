"""Damage pools, and soaking what they score."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.systems.scarterra.pool import NOTHING, USUAL, Pool, Score, brought_to, roll
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.state.fighter import ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot

# How much of the armour counts in a soak.
ArmourShare = Literal["whole", "halved", "ignored"]


@dataclass(slots=True, unsafe_hash=True)
class Harm:
    """Rolls that leave the same levels are equal, so that exact odds can merge them."""

    levels: int
    damage: Score = field(default=NOTHING, compare=False)
    # None if there was nothing to soak, or nothing to soak it with.
    soak: Score | None = field(default=None, compare=False)
    # The levels that a dodge took from an area's damage.
    dodged: int = field(default=0, compare=False)


def damage_pool(name: str, snapshot: Snapshot, size: Sum, target: Sum = USUAL, *, id: str) -> Pool:
    return _damage_pool(name, size, target, id, snapshot.options.ones_on_damage_soak)


@lru_cache(maxsize=REMEMBERED)
def _damage_pool(name: str, size: Sum, target: Sum, id: str, ones_cancel: bool) -> Pool:
    """Many plans have the same pool, and then share what `with_extra` makes of it."""
    return Pool(name, size, target, id=id, counts_levels=True, ones_cancel=ones_cancel)


def hurts(snapshot: Snapshot) -> list[Term]:
    """What wounds and fatigue take from a pool that rests on Strength."""
    return snapshot.hurts if snapshot.options.wounds_reduce_damage else []


@lru_cache(maxsize=REMEMBERED)
def with_extra(pool: Pool, extra: int) -> Pool:
    """The pool as it is rolled: with the attack's extra successes, and never under one die."""
    size = pool.size
    if extra:
        size = size._replace(
            modifiers=(*size.modifiers, Term(extra, "extra", "extra")), total=size.total + extra
        )
    return replace(pool, size=brought_to(size, max(1, size.total)), swollen=extra > 0)


@lru_cache(maxsize=REMEMBERED)
def soak_pool(snapshot: Snapshot, kind: DamageType, *, armour: ArmourShare = "whole", more: int = 0) -> Pool:
    """Reflexive, so wounds never reduce it."""
    profile, options = snapshot.profile, snapshot.options
    bare = ("unarmoured",) if profile.armour is None else ()
    modifiers = [Term(more, "GM", "gm-soak-dice"), *snapshot.terms("soak dice", circumstances=bare)]
    stamina_counts = (
        kind == "bashing"
        or (kind == "lethal" and profile.tough)
        or (options.lethal_soak == "armour and stamina" and profile.armour_dice > 0)
    )
    dice = {"whole": profile.armour_dice, "halved": profile.armour_dice // 2, "ignored": 0}[armour]
    worn = Term(dice, "half of armour" if armour == "halved" else "armour", "armour")
    if profile.on_paper:
        share = {"whole": "", "halved": " with half of armour", "ignored": " without armour"}[armour]
        size = Sum.of(Term(0, f"soak against {kind}{share}"), modifiers, known=False)
    elif stamina_counts:
        size = Sum.of(Term(snapshot.dots("stamina"), "Stamina"), [worn, *modifiers])
    else:
        size = Sum.of(worn, modifiers)
    return damage_pool("Soak", snapshot, size, id="soak")


def soaked(table: Table, target: ScarterraFighter, damage: Score, soak: Pool | None, dodged: int = 0) -> Harm:
    levels = max(0, damage.successes - dodged)
    if not levels or soak is None or soak.empty:
        return Harm(levels, damage, None, dodged)
    absorbed = roll(table, target, soak)
    return Harm(max(0, levels - absorbed.successes), damage, absorbed, dodged)


def damage_less_soak(
    table: Table, attacker: ScarterraFighter, target: ScarterraFighter, damage: Pool, soak: Pool
) -> Harm:
    return soaked(table, target, roll(table, attacker, damage), soak)
