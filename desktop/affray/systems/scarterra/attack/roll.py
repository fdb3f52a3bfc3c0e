"""Rolling an attack, in the order that the dice fall. Nothing here changes a fighter."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from affray.engine.dice.questions import Number
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Result
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.attack.damage import Harm, damage_less_soak, with_extra
from affray.systems.scarterra.attack.defence import Defence, roll_defence
from affray.systems.scarterra.attack.manoeuvres import DISARM, SHIELD_SUNDER, TRIP, WEAPON_BASH
from affray.systems.scarterra.attack.plan import Plan
from affray.systems.scarterra.attack.shields import Dent, roll_dent
from affray.systems.scarterra.pool import NOTHING, Pool, Score, roll
from affray.systems.scarterra.sheet.abilities import SHIELD_BREAKER
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFighter
from affray.systems.scarterra.state.snapshot import qualities_of
from affray.systems.scarterra.state.willpower import ONCE_A_ROUND

_STEALTH = Number("Stealth", "the attacker's dots, which noticing must match", id="stealth")
_STRENGTH = Number("Strength", "the target's dots, which a Disarm must beat", id="strength")


class Attack(NamedTuple):
    """Everything declared: who, at whom, by what plan, against what defence."""

    attacker: ScarterraFighter
    target: ScarterraFighter
    plan: Plan
    defence: Defence | None
    zone: str
    options: ScarterraOptions


@dataclass(slots=True, unsafe_hash=True)
class Clash:
    """Attack against defence. Clashes that lead on to the same rolls are equal, so exact odds merge them."""

    # The extra damage dice of a hit. None is a miss.
    extra: int | None
    tests_own_shield: bool = False
    tests_shield: bool = False
    attack: Score | None = field(default=None, compare=False)
    defence: Score | None = field(default=None, compare=False)


@dataclass(slots=True, unsafe_hash=True)
class Footing:
    verdict: Literal["stands", "falls", "falls hard"]
    willed: bool = field(compare=False)


class Outcome(NamedTuple):
    clash: Clash
    # To the body. A blow at the weapon has its damage roll here, and no levels.
    harm: Harm = Harm(0)
    footing: Footing | None = None
    disarmed: bool = False
    own_shield: Dent | None = None
    shield: Dent | None = None

    @property
    def landed(self) -> bool:
        return self.clash.extra is not None

    @property
    def levels(self) -> int:
        """All that the target takes: the blow, a hard fall, and what comes through a broken shield."""
        fall = 1 if self.footing and self.footing.verdict == "falls hard" else 0
        return self.harm.levels + fall + (self.shield.spill.levels if self.shield else 0)


_HELPLESS = Clash(0)


def roll_attack(table: Table, attack: Attack) -> Outcome:
    attacker, target, plan, defence, _, options = attack
    if plan.attack is None:
        clash = _HELPLESS
    else:
        noticed = plan.notice and table.roll(_notices, attacker, target, plan.notice, plan.stealth)
        pool = plan.noticed if noticed and plan.noticed else plan.attack
        clash = table.roll(_contest, attacker, target, plan, pool, defence)
    if clash.extra is None:
        return _after_a_miss(table, attack, clash)
    harms, damage = plan.manoeuvre.harms, with_extra(plan.damage, clash.extra)
    if harms == "body":
        harm = table.roll(damage_less_soak, attacker, target, damage, plan.soak)
        if plan.footing is None or (harm.levels >= target.boxes_left and not target.profile.on_paper):
            return Outcome(clash, harm)
        footing = plan.footing
        if clash.defence and clash.defence.willed:
            footing = replace(footing, no_willpower=ONCE_A_ROUND)
        return Outcome(clash, harm, table.roll(_footing, target, footing))
    if harms == "shield":
        return Outcome(clash, shield=table.roll(roll_dent, attacker, target, damage, options))
    if harms == "weapon":
        score = roll(table, attacker, damage)
        disarms = plan.manoeuvre is DISARM and bool(hands.in_hand(target))
        disarmed = disarms and score.successes > 0 and score.successes > _grip(table, target, plan)
        return Outcome(clash, Harm(0, score), disarmed=disarmed)
    return Outcome(clash)


def _notices(
    table: Table, attacker: ScarterraFighter, target: ScarterraFighter, notice: Pool, stealth: int
) -> bool:
    successes = roll(table, target, notice).successes
    if not successes:
        return False
    return successes >= (table.ask(attacker, _STEALTH) if attacker.profile.on_paper else stealth)


def _contest(
    table: Table,
    attacker: ScarterraFighter,
    target: ScarterraFighter,
    plan: Plan,
    pool: Pool,
    defence: Defence | None,
) -> Clash:
    """A declared defence is rolled even after a failed attack, since a botched parry may cost the shield."""
    attack = roll(table, attacker, pool)
    defended = None if defence is None else roll_defence(table, target, defence)
    net = attack.successes - (defended.successes if defended else 0)
    if net > 0:
        return Clash(net - 1, attack=attack, defence=defended)
    tests_shield = False
    if defence and plan.manoeuvre is SHIELD_SUNDER:
        if attack.successes and defence.parries:
            return Clash(0, attack=attack, defence=defended)
    elif defence and defence.kind == "shield-parry":
        breaker = qualities_of(plan.wielded.weapon).has(SHIELD_BREAKER)
        tests_shield = breaker if attack.successes else (defended or NOTHING).botch
    fumbled = attack.botch and plan.fumble_check is not None
    return Clash(None, tests_own_shield=fumbled, tests_shield=tests_shield, attack=attack, defence=defended)


def _after_a_miss(table: Table, attack: Attack, clash: Clash) -> Outcome:
    attacker, target, plan, _, _, options = attack
    own = other = None
    if clash.tests_own_shield and plan.fumble_check:
        own = table.roll(roll_dent, attacker, attacker, plan.fumble_check, options)
    if clash.tests_shield:
        other = table.roll(roll_dent, attacker, target, with_extra(plan.shield_check, 0), options)
    return Outcome(clash, own_shield=own, shield=other)


def _footing(table: Table, target: ScarterraFighter, pool: Pool) -> Footing:
    score = roll(table, target, pool)
    return Footing("stands" if score.successes else "falls hard" if score.botch else "falls", score.willed)


def _grip(table: Table, target: ScarterraFighter, plan: Plan) -> int:
    return table.ask(target, _STRENGTH) if target.profile.on_paper else plan.grip


def result_of(attack: Attack, outcome: Outcome) -> Result:
    """The outcome as odds count it."""
    levels, landed, manoeuvre = outcome.levels, outcome.landed, attack.plan.manoeuvre
    down = 0 < levels >= attack.target.boxes_left
    if not landed or not manoeuvre.effect:
        effect = False
    elif manoeuvre is TRIP:
        effect = outcome.footing.verdict != "stands" if outcome.footing else down or not attack.plan.attack
    elif manoeuvre is DISARM:
        effect = outcome.disarmed
    elif manoeuvre is WEAPON_BASH:
        effect = outcome.harm.damage.successes > 0
    elif outcome.shield:
        before = attack.target.shield_damage
        effect = shields.state_at(before + outcome.shield.levels) != shields.state_at(before)
    else:
        effect = not down or manoeuvre.means != "grapple"
    return Result(landed, damage=levels, zone=attack.zone if landed else None, down=down, effect=effect)
