"""What each blow is worth, as a share of the health that its target has left."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from affray.engine.abilities.record import Ability
from affray.engine.dice.sums import Term
from affray.systems.scarterra.actions.costs import DefenceCost, split_penalty
from affray.systems.scarterra.actions.legal import Way, ways_to_attack
from affray.systems.scarterra.attack.damage import hurts
from affray.systems.scarterra.attack.declared import Declared
from affray.systems.scarterra.attack.defence import Extras, Threat, best_defence
from affray.systems.scarterra.attack.manoeuvres import BY_ID
from affray.systems.scarterra.attack.plan import Moment, Plan, plan_of, wielded
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of, unhurt
from affray.systems.scarterra.tactics import chances
from affray.systems.scarterra.tactics.chances import NO_DICE, Dice, Rolls
from affray.systems.scarterra.tactics.effects import harm_of

_ARMED, _UNARMED = ("strike", "bypass-armor"), ("brawl",)
CLOSE, RANGED = (*_ARMED, *_UNARMED), ("shoot",)
_FIRST_OF_TWO, _SECOND_OF_TWO = split_penalty(2, 0), split_penalty(2, 1)
# A blow that can do nothing is still better than to stand idle.
_LEAST = 1e-9


class Circumstances(NamedTuple):
    """What bears on an attack's plan besides the two snapshots."""

    holder: bool = False
    # The attacker has only this foe, and a weapon or a merit that profits by it.
    single_foe: bool = False
    range: str = "normal"
    scene_dice: tuple[Term, ...] = ()
    scene_difficulty: tuple[Term, ...] = ()


class Duel(NamedTuple):
    """One attacker and one target, as the worth of an attack depends on them."""

    attacker: Snapshot
    target: Snapshot
    boxes: int
    circumstances: Circumstances = Circumstances()
    cost: DefenceCost = DefenceCost()
    # The dice that the attack loses as a part of a split action.
    split: int = 0
    willed: bool = False


class Candidate(NamedTuple):
    share: float
    way: Way


def best_first(options: Iterable[Candidate]) -> list[Candidate]:
    return sorted(options, key=attrgetter("share"), reverse=True)


class Attempt(NamedTuple):
    """A way to attack as it is for an unhurt attacker, so that few plans are ever made."""

    way: Way
    plan: Plan
    attack: Dice | None
    damage: Dice
    soak: Dice
    # Venom and the like.
    on_hit: Sequence[Ability]
    on_wound: Sequence[Ability]


def attempts(duel: Duel, actions: tuple[str, ...]) -> list[tuple[Attempt, Rolls]]:
    """Each way to make one of these attacks that has dice to roll, with its pools as they are now."""
    attacker, target = duel.attacker, duel.target
    lost, weakened = _dice_lost(attacker)
    found = []
    for attempt in _attempts(unhurt(attacker), unhurt(target), duel.circumstances, actions):
        _, plan, attack, damage, soak, _, _ = attempt
        if attack is not None:
            attack = Dice(attack.size - lost - duel.split, attack.difficulty, willed=duel.willed)
            if attack.size <= 0:
                continue
        if not plan.wielded.weapon.fixed_dice:
            damage = damage.plus(-weakened)
        found.append((attempt, Rolls(attack, _defence(target, plan.threat, duel.cost), damage, soak)))
    return found


@lru_cache(maxsize=REMEMBERED)
def _dice_lost(attacker: Snapshot) -> tuple[int, int]:
    """To wounds and fatigue: from an attack, and from its damage."""
    return -sum(term.value for term in attacker.hurts), -sum(term.value for term in hurts(attacker))


@lru_cache(maxsize=REMEMBERED)
def _defence(target: Snapshot, threat: Threat, cost: DefenceCost) -> Dice:
    defence = best_defence(target, threat, cost, Extras(), True)
    return Dice.of(defence.pool) if defence else NO_DICE


@lru_cache(maxsize=REMEMBERED)
def _attempts(
    attacker: Snapshot, target: Snapshot, circumstances: Circumstances, actions: tuple[str, ...]
) -> Sequence[Attempt]:
    holder, single_foe, band, scene_dice, scene_difficulty = circumstances
    declaration, found = Declared(duel=single_foe, range=band), []
    ways = ways_to_attack(attacker, target, holder)
    for way in ways:
        if way.action not in actions or _beneath(attacker, way, ways):
            continue
        moment = Moment(way.weapon, holder=holder, scene_dice=scene_dice, scene_difficulty=scene_difficulty)
        plan = plan_of(BY_ID[way.action], attacker, target, declaration, moment)
        if plan is not None:
            found.append(_attempt(attacker, way.given(duel=True) if single_foe else way, plan))
    return found


def _beneath(attacker: Snapshot, way: Way, ways: Sequence[Way]) -> bool:
    """One who can strike with a weapon uses its fists only in a grapple."""
    using = wielded(BY_ID[way.action], attacker, way.weapon) if way.action == "brawl" else None
    if using is None or using.weapon.kind != "unarmed" or attacker.has("grappling"):
        return False
    return any(each.action == "strike" for each in ways)


def _attempt(attacker: Snapshot, way: Way, plan: Plan) -> Attempt:
    sources = [qualities_of(plan.wielded.weapon).triggered, attacker.standing.triggered]
    if attacker.options.special_rules != "run":
        sources = []
    return Attempt(
        way,
        plan,
        attack=Dice.of(plan.attack) if plan.attack else None,
        damage=Dice.of(plan.damage),
        soak=Dice.of(plan.soak),
        on_hit=[ability for each in sources for ability in each.get("on hit", ())],
        on_wound=[ability for each in sources for ability in each.get("on wound", ())],
    )


def wounds(duel: Duel, attempt: Attempt, rolls: Rolls) -> float:
    """With any venom."""
    share = chances.share_taken(rolls, duel.boxes)
    for ability in attempt.on_hit:
        share += rolls.hits * harm_of(ability, 1, duel.attacker, duel.target, duel.boxes)
    for ability in attempt.on_wound:
        share += rolls.wounds * harm_of(ability, 1, duel.attacker, duel.target, duel.boxes)
    return min(1.0, share)


@lru_cache(maxsize=REMEMBERED)
def blows(duel: Duel, actions: tuple[str, ...], may_split: bool) -> Sequence[Candidate]:
    """The attacks that are meant to wound, best first."""
    found = []
    for attempt, rolls in attempts(duel, actions):
        way = attempt.way.given(willpower=True) if duel.willed else attempt.way
        found.append(Candidate(wounds(duel, attempt, rolls) or _LEAST, way))
        if may_split and rolls.attack and rolls.attack.size > _SECOND_OF_TWO:
            found.append(Candidate(_twice(duel, attempt, rolls, rolls.attack), way.given(split="2")))
    return best_first(found)


def worth(options: Sequence[Candidate]) -> float:
    return options[0].share if options else 0.0


def _twice(duel: Duel, attempt: Attempt, rolls: Rolls, attack: Dice) -> float:
    """Willpower goes on the first part, and the second meets a defence of one die fewer."""
    _, defence, damage, soak = rolls
    unwilled = Dice(attack.size - _SECOND_OF_TWO, attack.difficulty)
    first = wounds(duel, attempt, Rolls(attack.plus(-_FIRST_OF_TWO), defence, damage, soak))
    return first + (1 - first) * wounds(duel, attempt, Rolls(unwilled, defence.plus(-1), damage, soak))


@lru_cache(maxsize=REMEMBERED)
def pace(attacker: Snapshot, willed: bool, target: Snapshot, boxes: int, holder: bool = False) -> float:
    """The share of the target that it takes in a round of plain blows, with its weapon if it has one."""
    duel = Duel(attacker, target, boxes, Circumstances(holder), willed=willed)
    return max(
        (wounds(duel, *each) for each in attempts(duel, _ARMED) or attempts(duel, _UNARMED)), default=0.0
    )
