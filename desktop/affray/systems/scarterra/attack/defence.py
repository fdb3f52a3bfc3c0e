"""Dodge, parry and block: which are open, at what pool, and which is best."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Refusal
from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.pool import Pool, Score, difficulty, roll
from affray.systems.scarterra.sheet.abilities import ARROW_DEFLECTOR, LIVING_WEAPON
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.profile import OWN_WEAPON
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFighter, Stance
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of, unhurt

Threat = Literal["weapon", "unarmed", "missile"]

LABELS = {"dodge": "Dodge", "parry": "Parry", "shield-parry": "Shield parry", "block": "Block"}
# A full defence with parries may use the weapon or the shield.
FAMILY: dict[str, Stance] = {"dodge": "dodge", "parry": "parry", "shield-parry": "parry", "block": "block"}
HELPLESS = "An incapacitated target has no defence"
_ABILITY = {"dodge": "dodge", "parry": "melee", "block": "brawl"}


class Extras(NamedTuple):
    """What the GM declares about a defence, and what the ground adds."""

    dice: int = 0
    difficulty: int = 0
    specialty: bool = False
    willpower: bool = False
    unaware: bool = False
    # Why the defender cannot spend Willpower, if it cannot.
    no_willpower: str = ""
    # Bad ground hinders a dodge.
    footing: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Defence:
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
_EASIEST_BY_TRAIT, _HARDEST_BY_TRAIT = 3, 9
_MISSILE = "Missiles cannot be parried"


def _dodge(snapshot: Snapshot, threat: Threat) -> _Means:
    return _Means(_USUAL, closed=_GRAPPLING if snapshot.has("grappling") else "")


def _parry(snapshot: Snapshot, threat: Threat) -> _Means:
    arsenal = snapshot.profile.arsenal
    choices = [_parry_with(snapshot, threat, arsenal[place], place) for place in hands.in_hand(snapshot)]
    if not choices:
        return _Means(_USUAL, closed="A parry needs a weapon in hand", final=True)
    return min(
        choices,
        key=lambda means: (bool(means.closed), means.base.value + sum(t.value for t in means.modifiers)),
    )


def _parry_with(snapshot: Snapshot, threat: Threat, weapon: Weapon, place: int) -> _Means:
    modifiers = [*_balance(weapon), *hands.handling(snapshot, weapon, place)]
    if snapshot.doubled and place == snapshot.hand:
        modifiers.append(Term(1, "doubling up", "doubling-up"))
    if threat == "unarmed":
        modifiers.append(Term(1, "against an unarmed attack", "against-an-unarmed-attack"))
    closed = _MISSILE if threat == "missile" else hands.unwieldy(snapshot, weapon)
    if snapshot.has("grappling") and not hands.spared(snapshot, weapon, "grapple"):
        closed = _GRAPPLING
    base = Term(weapon.difficulty, hands.spoken(weapon))
    return _Means(
        base, tuple(modifiers), closed, known=weapon is not OWN_WEAPON, desperate=weapon.kind == "bow"
    )


def _balance(weapon: Weapon) -> list[Term]:
    """A weapon's own traits take its parry no further than 9 or 3. The harder ones come first."""
    used, reached = [], weapon.difficulty
    for term in sorted(qualities_of(weapon).terms("parry difficulty"), reverse=True):
        limit = max(reached, _HARDEST_BY_TRAIT) if term.value > 0 else min(reached, _EASIEST_BY_TRAIT)
        step = min(term.value, limit - reached, key=abs)
        used.append(term._replace(value=step))
        reached += step
    return used


def _shield_parry(snapshot: Snapshot, threat: Threat) -> _Means:
    shield = snapshot.profile.shield
    if shield is None and not snapshot.profile.on_paper:
        return _Means(_USUAL, closed="A shield parry needs a shield", final=True)
    closed = _GRAPPLING if snapshot.has("grappling") else _MISSILE if threat == "missile" else ""
    if shield and not shields.works(snapshot):
        closed = f"A {shields.label(snapshot)} shield cannot parry"
    return _Means(Term(shield.parry if shield else 0, "shield"), closed=closed, known=shield is not None)


def _block(snapshot: Snapshot, threat: Threat) -> _Means:
    profile = snapshot.profile
    if threat == "missile" and not snapshot.standing.has(ARROW_DEFLECTOR) and not profile.on_paper:
        return _Means(_USUAL, closed="Blocking a missile needs Arrow Deflector")
    if threat != "weapon" or snapshot.standing.has(LIVING_WEAPON):
        return _Means(_USUAL)
    armoured = profile.on_paper or (profile.armour is not None and profile.armour.blocks_weapons)
    closed = "" if armoured else "Blocking a weapon needs heavy armour, full plate or Living Weapon"
    return _Means(_USUAL, (Term(1, "against a weapon", "against-a-weapon"),), closed)


_MEANS = {"dodge": _dodge, "parry": _parry, "shield-parry": _shield_parry, "block": _block}


@lru_cache(maxsize=REMEMBERED)
def _means(snapshot: Snapshot, threat: Threat) -> Mapping[str, _Means]:
    """Of the unhurt fighter: wounds cost a defence dice, and change nothing else about it."""
    return {kind: means(snapshot, threat) for kind, means in _MEANS.items()}


def _defence(kind: str, snapshot: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras) -> Defence:
    means, label = _means(unhurt(snapshot), threat)[kind], LABELS[kind]
    circumstances = ("ranged",) if threat == "missile" else ("close",)
    lost = [
        Term(-cost.split, "split action", "split-action"),
        Term(-cost.earlier, "earlier defences", "earlier-defences"),
    ]
    size = snapshot.action_pool(
        ("dexterity", _ABILITY[FAMILY[kind]]),
        [
            *lost,
            Term(extras.dice, "GM", "gm-dice"),
            *snapshot.terms("defence dice", circumstances=circumstances),
        ],
    )
    halved = snapshot.options.damaged_shield == "also halves parry" and shields.state(snapshot) == "damaged"
    if kind == "shield-parry" and halved and size.known and size.total > 1:
        half = Term(shields.half(size.total) - size.total, "Damaged shield", "damaged-shield")
        size = size._replace(modifiers=(*size.modifiers, half), total=size.total + half.value)
    harder = [
        Term(extras.difficulty, "GM", "gm-difficulty"),
        *snapshot.terms("difficulty", "defence difficulty", circumstances=circumstances),
    ]
    if kind == "dodge":
        harder += extras.footing
    elif FAMILY[kind] == "parry":
        harder += snapshot.terms("parry difficulty", circumstances=circumstances)
    target = difficulty(means.base, [*means.modifiers, *harder], known=means.known)
    pool = Pool(
        label,
        size,
        target,
        id=kind,
        specialty=extras.specialty,
        willed=extras.willpower,
        no_willpower=extras.no_willpower,
    )
    second = None
    if cost.twice and kind != "block":
        second = replace(pool, willed=False, no_willpower="Willpower goes on the first of the two rolls")
    against = []
    if snapshot.has("incapacitated"):
        against.append(Refusal(HELPLESS, final=True))
    if extras.unaware or snapshot.has("unaware"):
        against.append(Refusal("An unaware target has no active defence"))
    if means.closed:
        against.append(Refusal(means.closed, means.final))
    if cost.closed:
        against.append(Refusal(cost.closed))
    if cost.only not in ("", FAMILY[kind]):
        against.append(Refusal(f"This round's full defence is a {cost.only}"))
    if pool.empty:
        against.append(Refusal(pool.spent))
    if pool.too_large:
        against.append(Refusal(pool.too_large, final=True))
    return Defence(kind, pool, second, refusals=tuple(against), desperate=means.desperate)


@lru_cache(maxsize=REMEMBERED)
def defences_of(
    snapshot: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras
) -> Mapping[str, Defence]:
    return {kind: _defence(kind, snapshot, threat, cost, extras) for kind in LABELS}


@lru_cache(maxsize=REMEMBERED)
def best_defence(
    snapshot: Snapshot, threat: Threat, cost: DefenceCost, extras: Extras, parry_stops: bool
) -> Defence | None:
    """The most successes on average, from those that can stop the attack. It never gives up an attack."""
    if cost.dear or cost.closed:
        return None
    usable = [
        k for k, means in _means(unhurt(snapshot), threat).items() if not (means.closed or means.desperate)
    ]
    defences = (_defence(kind, snapshot, threat, cost, extras) for kind in usable)
    open_ = [defence for defence in defences if not defence.refusals]
    if not open_:
        return None
    if snapshot.profile.on_paper:
        return open_[0]
    return max(open_, key=lambda defence: (parry_stops or not defence.parries, _mean(defence)))


def _mean(defence: Defence) -> float:
    mean = sum(score.successes * chance for score, chance in defence.pool.outcomes())
    return round(mean * (2 if defence.second else 1), 9)


def roll_defence(table: Table, defender: ScarterraFighter, defence: Defence) -> Score:
    """Two rolls add up, but a botch on either leaves only a success that was bought."""
    first = roll(table, defender, defence.pool)
    if defence.second is None:
        return first
    second = roll(table, defender, defence.second)
    if first.botch or second.botch:
        return Score(int(first.willed), botch=True, willed=first.willed)
    return Score(first.successes + second.successes, willed=first.willed)
