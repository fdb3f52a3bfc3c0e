"""Dodge, parry and block: which are open, at what pool, and which is best."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.state.effects import terms
from affray.engine.turn.actions import Refusal
from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.pool import Pool, Score, difficulty, roll
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.profile import ARROW_DEFLECTOR, LIVING_WEAPON, OWN_WEAPON
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFighter, Stance
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot

Threat = Literal["weapon", "unarmed", "missile"]

LABELS = {"dodge": "Dodge", "parry": "Parry", "shield-parry": "Shield parry", "block": "Block"}
# A full defence with parries may use the weapon or the shield.
FAMILY: dict[str, Stance] = {"dodge": "dodge", "parry": "parry", "shield-parry": "parry", "block": "block"}
HELPLESS = "An incapacitated target has no defence"
_ABILITY = {"dodge": "dodge", "parry": "melee", "block": "brawl"}


class Extras(NamedTuple):
    """What the GM declares about a defence."""

    dice: int = 0
    difficulty: int = 0
    specialty: bool = False
    willpower: bool = False
    unaware: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class DefencePool:
    kind: str
    pool: Pool
    # Rolled too when both actions are on defence.
    second: Pool | None
    refusals: tuple[Refusal, ...]
    # Legal, but nothing that the app would choose: a parry with a bow.
    desperate: bool = False

    @property
    def parries(self) -> bool:
        return FAMILY[self.kind] == "parry"


class _Means(NamedTuple):
    """One kind of defence against one threat."""

    base: Term
    modifiers: tuple[Term, ...] = ()
    closed: str = ""
    known: bool = True
    # There is nothing to do it with, so not even the GM can allow it.
    final: bool = False
    desperate: bool = False


_USUAL = Term(6, "as usual")
_GRAPPLING = "In a grapple the only defences are a block, or a parry with a Grappling weapon"
_MISSILE = "Missiles cannot be parried"


def _dodge(form: Snapshot, threat: Threat) -> _Means:
    return _Means(_USUAL, closed=_GRAPPLING if form.has("grappling") else "")


def _parry(form: Snapshot, threat: Threat) -> _Means:
    arsenal = form.profile.arsenal
    ways = [_parry_with(form, threat, arsenal[place], place) for place in hands.in_hand(form)]
    if not ways:
        return _Means(_USUAL, closed="A parry needs a weapon in hand", final=True)
    return min(ways, key=lambda way: (bool(way.closed), way.base.value + sum(t.value for t in way.modifiers)))


def _parry_with(form: Snapshot, threat: Threat, weapon: Weapon, place: int) -> _Means:
    top_heavy = "Top Heavy" in weapon.traits and weapon.difficulty < 9
    modifiers = (
        Term(top_heavy, "Top Heavy"),
        Term(-("Parrying" in weapon.traits and weapon.difficulty + top_heavy > 3), "Parrying"),
        Term(form.doubled and place == form.hand, "doubling up"),
        Term(threat == "unarmed", "against an unarmed attack"),
        *hands.handling(form, weapon, place),
    )
    closed = _MISSILE if threat == "missile" else hands.unwieldy(form, weapon)
    if form.has("grappling") and "Grappling" not in weapon.traits:
        closed = _GRAPPLING
    base = Term(weapon.difficulty, hands.spoken(weapon))
    return _Means(base, modifiers, closed, weapon is not OWN_WEAPON, desperate=weapon.kind == "bow")


def _shield_parry(form: Snapshot, threat: Threat) -> _Means:
    shield = form.profile.shield
    if shield is None and not form.profile.on_paper:
        return _Means(_USUAL, closed="A shield parry needs a shield", final=True)
    closed = _GRAPPLING if form.has("grappling") else _MISSILE if threat == "missile" else ""
    if shield and not shields.works(form):
        closed = f"A {shields.state(form)} shield cannot parry"
    return _Means(Term(shield.parry if shield else 0, "shield"), closed=closed, known=shield is not None)


def _block(form: Snapshot, threat: Threat) -> _Means:
    profile = form.profile
    if threat == "missile" and ARROW_DEFLECTOR not in profile.merits and not profile.on_paper:
        return _Means(_USUAL, closed=f"Blocking a missile needs {ARROW_DEFLECTOR}")
    if threat != "weapon" or LIVING_WEAPON in profile.merits:
        return _Means(_USUAL)
    armoured = profile.on_paper or (profile.armour is not None and profile.armour.blocks_weapons)
    closed = "" if armoured else f"Blocking a weapon needs heavy armour, full plate or {LIVING_WEAPON}"
    return _Means(_USUAL, (Term(1, "against a weapon"),), closed)


_MEANS = {"dodge": _dodge, "parry": _parry, "shield-parry": _shield_parry, "block": _block}


def _guard(kind: str, form: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras) -> DefencePool:
    means, label = _MEANS[kind](form, threat), LABELS[kind]
    lost = [Term(-cost.split, "split action"), Term(-cost.earlier, "earlier defences")]
    size = form.action_pool(
        ("dexterity", _ABILITY[FAMILY[kind]]),
        [*lost, Term(extras.dice, "GM"), *terms(form.effects, "defence dice")],
    )
    halved = form.options.damaged_shield == "also halves parry" and shields.state(form) == "Damaged"
    if kind == "shield-parry" and halved and size.known and size.total > 1:
        half = Term(shields.half(size.total) - size.total, "Damaged shield")
        size = size._replace(modifiers=(*size.modifiers, half), total=size.total + half.value)
    harder = [Term(extras.difficulty, "GM"), *terms(form.effects, "difficulty", "defence difficulty")]
    target = difficulty(means.base, [*means.modifiers, *harder], known=means.known)
    pool = Pool(label, size, target, True, extras.specialty, extras.willpower, form.no_willpower)
    second = None
    if cost.twice and kind != "block":
        second = replace(pool, willed=False, no_willpower="Willpower goes on the first of the two rolls")
    unaware = extras.unaware or form.has("unaware")
    against = (
        Refusal(HELPLESS * form.has("incapacitated"), final=True),
        Refusal("An unaware target has no active defence" * unaware),
        Refusal(means.closed, means.final),
        Refusal(cost.closed),
        Refusal(f"This round's full defence is a {cost.only}" * (cost.only not in ("", FAMILY[kind]))),
        Refusal(pool.spent),
        Refusal(pool.too_large, final=True),
    )
    return DefencePool(kind, pool, second, tuple(r for r in against if r.rule), means.desperate)


@lru_cache(maxsize=REMEMBERED)
def guards(form: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras) -> Mapping[str, DefencePool]:
    return {kind: _guard(kind, form, threat, cost, extras) for kind in LABELS}


@lru_cache(maxsize=REMEMBERED)
def best(
    form: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras, parry_stops: bool
) -> DefencePool | None:
    """The most successes on average, from those that can stop the attack. It never gives up an attack."""
    open_ = [g for g in guards(form, threat, cost, extras).values() if not g.refusals and not g.desperate]
    if cost.dear or not open_:
        return None
    if form.profile.on_paper:
        return open_[0]
    return max(open_, key=lambda guard: (parry_stops or not guard.parries, _mean(guard)))


def _mean(guard: DefencePool) -> float:
    mean = sum(score.successes * chance for score, chance in guard.pool.outcomes())
    return round(mean * (2 if guard.second else 1), 9)


def roll_guard(table: Table, defender: ScarterraFighter, guard: DefencePool) -> Score:
    """Two rolls add up, but a botch on either leaves only a success that was bought."""
    first = roll(table, defender, guard.pool)
    if guard.second is None:
        return first
    second = roll(table, defender, guard.second)
    if first.botch or second.botch:
        return Score(int(first.willed), True, first.willed)
    return Score(first.successes + second.successes, False, first.willed)
