"""Which spells a caster has, and the pool that casts each."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from affray.engine.bundled import plain
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Refusal
from affray.systems.scarterra.attack.declared import Declared, declared
from affray.systems.scarterra.magic import reserves
from affray.systems.scarterra.pool import Pool, difficulty
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.sheet.spells import INVOCATION, SPELLS, SPHERE_POOLS, Spell
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of


def rating(profile: ScarterraProfile, spell: Spell) -> int:
    """The caster's dots in the spell's school, or level in its sphere."""
    ratings = profile.schools if spell.power == "arcane" else profile.spheres
    return next((dots for name, dots in ratings.items() if plain(name) == plain(spell.school)), 0)


@lru_cache(maxsize=REMEMBERED)
def spells_of(profile: ScarterraProfile) -> Mapping[str, Spell]:
    """By id: the ready spells that its schools and spheres reach, and those written on the sheet."""
    written = [*profile.spells, *(Spell.read(dict(own)) for own in profile.specials if own.when == "spell")]
    if not (profile.schools or profile.spheres):
        return {spell.id: spell for spell in written}
    reached = [spell for spell in SPELLS if rating(profile, spell) >= spell.circle]
    return {spell.id: spell for spell in (*reached, *written)}


def _traits(caster: Snapshot, spell: Spell) -> tuple[str, str]:
    if spell.ability:
        return spell.attribute, spell.ability
    sphere = SPHERE_POOLS.find(spell.school) if spell.power == "divine" else None
    if sphere is None:
        return spell.attribute, spell.school
    return sphere.attribute, max(sphere.abilities, key=caster.dots)


def _base(caster: Snapshot, spell: Spell) -> Term:
    attribute, second = _traits(caster, spell)
    dots = rating(caster.profile, spell) if second == spell.school else caster.dots(second)
    return Term(
        caster.dots(attribute) + dots, f"{attribute.title()} + {second}" if second else attribute.title()
    )


def casting_pool(
    fight: ScarterraFight,
    caster: ScarterraFighter,
    spell: Spell,
    *,
    intent: Intent | None = None,
    split: int = 0,
    harder: Sequence[Term] = (),
) -> Pool:
    """Made before the spell is paid for. With an intent, it takes the GM's settings."""
    priced = spell.id != INVOCATION and not caster.profile.on_paper
    if priced and reserves.left(caster, spell.power) < spell.circle:
        harder = [Term(1, f"too little {reserves.NAMES[spell.power]}", "low-reserve"), *harder]
    return _casting_pool(
        snapshot_of(caster, fight.options),
        spell,
        declared(intent.settings if intent else {}),
        ignored=intent.ignored if intent else frozenset(),
        split=split,
        harder=tuple(harder),
        no_willpower=willpower.barred(caster),
    )


@lru_cache(maxsize=REMEMBERED)
def _casting_pool(
    snapshot: Snapshot,
    spell: Spell,
    declaration: Declared,
    *,
    ignored: frozenset[str],
    split: int,
    harder: tuple[Term, ...],
    no_willpower: str,
) -> Pool:
    profile = snapshot.profile
    dice = [
        Term(-split, "split action", "split-action"),
        Term(declaration.extra_dice, "GM's dice", "gm-dice"),
    ]
    dice += [*snapshot.hurts, *snapshot.terms("dice")]
    size = Sum.of(_base(snapshot, spell), dice, known=not profile.on_paper, ignore=ignored)
    modifiers = []
    if spell.power == "divine" and plain(spell.school) in map(plain, profile.favoured):
        modifiers.append(Term(-1, "favoured sphere", "favoured-sphere"))
    modifiers += [*harder, *snapshot.terms("difficulty"), Term(declaration.difficulty, "GM", "gm-difficulty")]
    return Pool(
        spell.name,
        size,
        difficulty(Term(spell.difficulty, "difficulty"), modifiers, ignore=ignored),
        id=f"cast {spell.id}",
        specialty=declaration.specialty,
        willed=declaration.willpower,
        no_willpower=no_willpower,
    )


def refusals(caster: ScarterraFighter, spell: Spell) -> list[Refusal]:
    against, profile = [], caster.profile
    if spell.circle and not profile.on_paper and not reserves.left(caster, spell.power):
        against.append(Refusal(f"{caster} has no {reserves.NAMES[spell.power]}"))
    if spell.power == "arcane" and profile.shield and hands.in_hand(caster):
        against.append(Refusal("No hand is free to cast: even a buckler's cannot"))
    return against


def pay(table: Table, caster: ScarterraFighter, spell: Spell, points: int) -> None:
    name = reserves.NAMES[spell.power]
    if caster.profile.on_paper:
        if points:
            table.note("{} spends {} {}, for the player to mark", caster, points, name)
    elif points := min(points, reserves.left(caster, spell.power)):
        reserves.spend(caster, spell.power, points)
        table.note("{} spends {} {} ({} left)", caster, points, name, reserves.left(caster, spell.power))


def summary(spell: Spell) -> str:
    """Beside its name in a list."""
    name = reserves.NAMES[spell.power]
    parts = [f"half its successes in {name}" if spell.id == INVOCATION else f"{spell.circle} {name}"]
    if spell.counter != "no":
        parts.append("counters a spell")
    elif spell.resisted != "no":
        parts.append(f"against {spell.resisted.title()}")
    elif spell.reach in ("self", "touch"):
        parts.append("on the caster" if spell.reach == "self" else "touch")
    return ", ".join(parts)
