"""What each attack is worth, as a share of the health that its target has left."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.actions.legal import attacks_open
from affray.systems.scarterra.attack.damage import hurts
from affray.systems.scarterra.attack.declared import Declared
from affray.systems.scarterra.attack.defence import Extras, best_defence
from affray.systems.scarterra.attack.manoeuvres import (
    BEAR_HUG,
    BRAWL,
    BYPASS_ARMOR,
    DISARM,
    GRAPPLE,
    SHIELD_BASH,
    SHOOT,
    STRIKE,
    TRIP,
    WEAPON_BASH,
    Manoeuvre,
)
from affray.systems.scarterra.attack.plan import Moment, Plan, plan_of
from affray.systems.scarterra.state.conditions import HELD, HOLDING, PRONE
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of, supposing, unhurt
from affray.systems.scarterra.tactics import chances
from affray.systems.scarterra.tactics.chances import NO_DICE, Dice
from affray.systems.scarterra.tactics.effects import harm_of

_WOUNDING = (STRIKE, BYPASS_ARMOR, BRAWL, SHOOT)
_SETTING_UP = (GRAPPLE, BEAR_HUG, TRIP, DISARM, WEAPON_BASH, SHIELD_BASH)
# With no friend to profit by them, the others never beat a blow.
_ALONE = (GRAPPLE, BEAR_HUG)
_SPLIT_PENALTIES = (2, 3)
# How much of a round of the target's attacks each of these costs it.
_HELD, _PRONE, _DISARMED, _DISORIENTED, _A_POINT_JARRED = 0.6, 0.3, 0.4, 0.3, 0.2
# Someone tripped gets up on its turn, by when about this share of its foes have struck.
_STRIKE_FIRST = 0.6
_LONGEST_HOLD = 2.5


class Duel(NamedTuple):
    """One attacker and one target, as the worth of an attack depends on them."""

    attacker: Snapshot
    target: Snapshot
    boxes: int
    cost: DefenceCost = DefenceCost()
    moment: Moment = Moment()
    declaration: Declared = Declared()
    willed: bool = False


class Worth(NamedTuple):
    share: float
    action: str = ""
    weapon: str | None = None
    split: bool = False


NOTHING = Worth(0.0)


class _Numbers(NamedTuple):
    attack: Dice | None
    defence: Dice
    damage: Dice
    soak: Dice

    @property
    def hits(self) -> float:
        return 1.0 if self.attack is None else 1 - chances.net(self.attack, self.defence)[0]


def _planned(duel: Duel, manoeuvre: Manoeuvre, weapon: str | None) -> tuple[Plan, _Numbers] | None:
    """None for an attack that cannot be attempted.

    The plan is the unhurt attacker's, less the dice that its wounds cost, so that few plans are ever made.
    """
    attacker, moment = duel.attacker, duel.moment._replace(weapon=weapon, split=0)
    plan = plan_of(manoeuvre, unhurt(attacker), duel.target, duel.declaration, moment)
    if plan is None or any(pool.too_large for pool in (plan.attack, plan.damage, plan.soak) if pool):
        return None
    attack = None
    if plan.attack:
        lost = sum(term.value for term in attacker.hurts) - duel.moment.split
        attack = Dice.of(plan.attack).plus(lost)._replace(willed=duel.willed)
        if attack.size <= 0:
            return None
    damage = Dice.of(plan.damage)
    if not plan.wielded.weapon.fixed_dice:
        damage = damage.plus(sum(term.value for term in hurts(attacker)))
    defence = best_defence(duel.target, plan.threat, duel.cost, Extras(), True)
    return plan, _Numbers(attack, Dice.of(defence.pool) if defence else NO_DICE, damage, Dice.of(plan.soak))


def _wounds(duel: Duel, plan: Plan, numbers: _Numbers) -> float:
    """With any venom."""
    spread = chances.levels(*numbers)
    share = chances.share_of_health(spread, duel.boxes)
    for triggered in (qualities_of(plan.wielded.weapon).triggered, duel.attacker.standing.triggered):
        for trigger, abilities in triggered.items():
            if trigger in ("on hit", "on wound") and duel.attacker.options.special_rules == "run":
                chance = numbers.hits if trigger == "on hit" else 1 - spread[0]
                share += chance * sum(
                    harm_of(a, 1, duel.attacker, duel.target, duel.boxes) for a in abilities
                )
    return min(1.0, share)


@lru_cache(maxsize=REMEMBERED)
def best_blow(duel: Duel, *, close: bool = True, may_split: bool = False) -> Worth:
    """The best of the attacks that are meant to wound, at close quarters or with a bow."""
    best = NOTHING
    armed = any(
        manoeuvre is STRIKE for manoeuvre, _ in attacks_open(duel.attacker, duel.target, duel.moment.holder)
    )
    for manoeuvre, using in attacks_open(duel.attacker, duel.target, duel.moment.holder):
        if manoeuvre not in _WOUNDING or manoeuvre.ranged == close:
            continue
        if armed and using.weapon.kind == "unarmed" and not duel.attacker.has("grappling"):
            continue
        planned = _planned(duel, manoeuvre, using.id)
        if planned is None:
            continue
        plan, numbers = planned
        best = max(best, Worth(_wounds(duel, plan, numbers) or 1e-9, manoeuvre.id, using.id))
        if may_split and close and numbers.attack and numbers.attack.size > max(_SPLIT_PENALTIES):
            best = max(
                best, Worth(_twice(duel, plan, numbers, numbers.attack), manoeuvre.id, using.id, split=True)
            )
    return best


def _twice(duel: Duel, plan: Plan, numbers: _Numbers, attack: Dice) -> float:
    """Willpower goes on the first part, and the second meets a defence of one die fewer."""
    first, second = (attack.plus(-lost) for lost in _SPLIT_PENALTIES)
    one = _wounds(duel, plan, numbers._replace(attack=first))
    later = numbers._replace(attack=second._replace(willed=False), defence=numbers.defence.plus(-1))
    return one + (1 - one) * _wounds(duel, plan, later)


def _pace(friends: Sequence[Snapshot], target: Snapshot, boxes: int) -> float:
    """The share of the target that they take in a round."""
    return sum(best_blow(Duel(friend, target, boxes)).share for friend in friends)


def escape_chance(held: Snapshot, holder: Snapshot) -> float:
    tries, resists = (Dice(each.action_pool(("strength", "brawl")).total) for each in (held, holder))
    return 1 - chances.net(tries, resists)[0]


@lru_cache(maxsize=REMEMBERED)
def best_setup(duel: Duel, friends: tuple[Snapshot, ...]) -> Worth:
    """The best of the manoeuvres that help these friends or hinder the target.

    To cost the target a round of its attacks is as good as to end the fight a round sooner.
    """
    best = NOTHING
    pace = min(1.0, _pace((duel.attacker, *friends), duel.target, duel.boxes))
    for manoeuvre, using in attacks_open(duel.attacker, duel.target, duel.moment.holder):
        if manoeuvre in (_SETTING_UP if friends else _ALONE) and (
            planned := _planned(duel, manoeuvre, using.id)
        ):
            plan, numbers = planned
            share = numbers.hits * _after_a_hit(duel, plan, numbers, friends, pace)
            if manoeuvre.harms == "body":
                share += _wounds(duel, plan, numbers)
            best = max(best, Worth(share, manoeuvre.id, using.id or None))
    return best


def _after_a_hit(
    duel: Duel, plan: Plan, numbers: _Numbers, friends: Sequence[Snapshot], pace: float
) -> float:
    manoeuvre, target, boxes = plan.manoeuvre, duel.target, duel.boxes
    if manoeuvre.means == "grapple":
        return 0.0 if target.has("grappling") else _hold(duel, friends, pace)
    if manoeuvre is SHIELD_BASH:
        return 0.0 if target.has("disoriented") else _DISORIENTED * pace
    if manoeuvre is TRIP:
        falls = chances.successes(Dice.of(plan.footing))[0] if plan.footing else 0.0
        gain = _pace(friends, supposing(target, PRONE), boxes) - _pace(friends, target, boxes)
        return falls * (_STRIKE_FIRST * gain + _PRONE * pace)
    if target.has("jarred") or target.has("held"):
        return 0.0
    scored = chances.successes(numbers.damage)
    jars = scored[: plan.grip + 1] if manoeuvre is DISARM else scored
    return pace * (_A_POINT_JARRED * chances.mean(jars, 4) + _DISARMED * (1 - sum(jars)))


def _hold(duel: Duel, friends: Sequence[Snapshot], pace: float) -> float:
    held, holder = supposing(duel.target, HELD), supposing(duel.attacker, HOLDING)
    own = best_blow(Duel(holder, held, duel.boxes, moment=Moment(holder=True))).share
    helped = _pace(friends, held, duel.boxes)
    faster = min(1.0, own + helped)
    rounds = min(_LONGEST_HOLD, 1 / max(escape_chance(duel.target, duel.attacker), faster, 0.01))
    # The holder is as hindered as the held, so only friends profit. Its own blows start a round later.
    return rounds * (faster - pace + _HELD * min(1.0, helped)) - own
