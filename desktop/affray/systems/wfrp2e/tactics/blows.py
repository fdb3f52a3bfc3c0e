"""The Wounds that blows and shots can be expected to cost, from the rules' own plans."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import Use
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import NoDice
from affray.engine.state.body import Chart
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.abilities.damage import harm_from
from affray.systems.wfrp2e.abilities.use import WfrpUse, tags_of
from affray.systems.wfrp2e.actions.action_rolls import degrees
from affray.systems.wfrp2e.actions.attacks import ATTACK_RULES, STANDARD, SWIFT
from affray.systems.wfrp2e.attack.damage import Harm
from affray.systems.wfrp2e.attack.defence import Threat, threat_of
from affray.systems.wfrp2e.attack.plan import Plan, defences_against, plan_attack
from affray.systems.wfrp2e.attack.ulrics_fury import DamageDice, Rolled
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# The mean of a d10 that is rolled again on each 10.
_FURY = 5.5 / 0.9
# With these a fighter does its foe no harm, though it is not idle.
_HARMLESS = ("controlled", "bewildered", "terrified")


def share(chance: Sum, bonus: int = 0) -> float:
    return max(0, min(100, chance.total + bonus)) / 100


@lru_cache(maxsize=512)
def opposed_share(one: int, other: int) -> float:
    """The chance that the first of two target numbers wins an opposed test."""
    replies = sorted((degrees(other, roll), -roll) for roll in range(1, min(100, other) + 1))
    tries = [(degrees(one, roll), -roll) for roll in range(1, min(100, one) + 1)]
    return sum(100 - len(replies) + bisect_left(replies, own) for own in tries) / 100**2


@cache
def _throws(count: int, impact: bool) -> list[tuple[Rolled, float]]:
    return list(DamageDice("Damage", count, impact=impact, id="damage").outcomes())


@lru_cache(maxsize=2048)
def mean_loss(harm: Harm, chart: Chart) -> float:
    """Over every location and every throw of the dice."""
    dice = harm.dice
    if dice.question is None or harm.soak.immune:
        return 0.0
    fury = (share(dice.confirmation.chance) if dice.confirmation else 1.0) if dice.furious else 0.0
    mean = sum(
        (place.highest - place.lowest + 1)
        / 100
        * _through(dice.question.count, dice.question.impact, harm.bonus + harm.soak.totals[place.id], fury)
        for place in chart.locations
    )
    return 2 * mean if harm.soak.doubled_by else mean


@lru_cache(maxsize=4096)
def _through(count: int, impact: bool, net: int, fury: float) -> float:
    mean = 0.0
    for rolled, chance in _throws(count, impact):
        plain, confirmed = max(0, rolled.dice + net), fury if rolled.fury else 0.0
        mean += chance * ((1 - confirmed) * plain + confirmed * max(0.5, rolled.dice + net + _FURY))
    return mean


def guards(fight: WfrpFight, defender: WfrpFighter, threat: Threat) -> list[float]:
    """The chance of each defence that is open, the best first. Each serves once in a round."""
    open = defences_against(fight, defender, threat)
    return sorted((share(open.tests[id].chance) for id in open.open()), reverse=True)


def landing(chance: float, blows: int, stopping: Sequence[float]) -> float:
    """How many of the blows hit and are not stopped. The Nth defence is used if N or more hit."""
    landed, enough = blows * chance, 1.0
    for hits, guard in enumerate(stopping[:blows]):
        enough -= comb(blows, hits) * chance**hits * (1 - chance) ** (blows - hits)
        landed -= enough * guard
    return landed


def to_hit(plan: Plan, bonus: int = 0) -> float:
    if plan.to_hit is None:
        return 0.65 if plan.evasion else 1.0
    return share(plan.chance, bonus)


class Volley(NamedTuple):
    """The blows or shots of one attack action."""

    plan: Plan
    blows: int
    # The chance of each defence that may stop one.
    stopping: list[float]
    # The Wounds that each costs if it lands.
    each: float
    bonus: int = 0

    def helped(self, bonus: int) -> "Volley":
        return self._replace(bonus=bonus)

    def feinted(self, chance: float) -> "Volley":
        """With this chance it meets no defence."""
        return self._replace(stopping=[(1 - chance) * guard for guard in self.stopping])

    def wounds(self, bonus: int = 0, times: int = 1) -> float:
        return landing(to_hit(self.plan, self.bonus + bonus), times * self.blows, self.stopping) * self.each


def volley_of(fight: WfrpFight, intent: Intent) -> Volley:
    attacker, target = fight.fighters[intent.actor], fight.fighters[intent.target or 0]
    rule = ATTACK_RULES[intent.action]
    plan = plan_attack(fight, attacker, target, rule.manner, intent)
    each = 0.0 if plan.harm is None else mean_loss(plan.harm, plan.chart)
    return Volley(plan, rule.blows(plan.attacker, intent), guards(fight, target, plan.threat), each)


def in_a_turn(fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, times: int = 1) -> float:
    """By plain blows of the weapon in hand, from so many attackers of the kind."""
    own = snapshot_of(attacker, fight.options)
    if not own.attacks or idle(attacker) or any(map(attacker.has, _HARMLESS)):
        return 0.0
    weapon = next(each for each in own.hands.ready if not each.ranged and not each.closed)
    action = SWIFT if own.attacks > 1 else STANDARD
    return volley_of(fight, Intent(attacker.id, action.id, target.id, weapon.id)).wounds(times=times)


def taken(
    fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, stance: Effect | None, foes: int
) -> float:
    """Until the fighter's next turn, in this stance."""
    before = fighter.effects
    if stance:
        fighter.gain(stance)
    wounds = max(in_a_turn(fight, foe, fighter, foes), foes * _by_special_action(fight, foe, fighter))
    fighter.effects = before
    return wounds


def of_a_hit(use: WfrpUse, clause: Clause, damage: int) -> float:
    """By one hit or missile of an ability. Some can be dodged, and none parried."""
    victim = use.subject(clause)
    dodge = (
        guards(use.fight, victim, threat_of(dodge_only=True)) if "dodge only" in tags_of(use, clause) else []
    )
    chart = snapshot_of(victim, use.fight.options).chart
    return landing(1.0, 1, dodge) * mean_loss(harm_from(use, clause, damage), chart)


def _by_special_action(fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter) -> float:
    """There is no use in guarding against a troll's club if it will vomit instead."""
    most = 0.0
    for ability in () if idle(attacker) else snapshot_of(attacker, fight.options).triggered("action"):
        use = Use(NoDice(), fight, ability, attacker, target)
        hits = [clause for clause in ability.do if clause.verb == "hit"]
        most = max(most, sum(of_a_hit(use, each, each.amount.base or ability.rating) for each in hits))
    return most
