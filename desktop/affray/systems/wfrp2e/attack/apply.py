"""Making one attack: roll its plan, and apply what came of it."""

from collections.abc import Sequence

from affray.engine.abilities.record import Ability
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.session.log import Blow, Line
from affray.systems.wfrp2e.attack import on_hit
from affray.systems.wfrp2e.attack.damage import Harm, harm_of, soak_of, where_it_lands
from affray.systems.wfrp2e.attack.defence import DODGE, NONE
from affray.systems.wfrp2e.attack.location import BURST, HIT, JAMMED, MISFIRED, MISSED
from affray.systems.wfrp2e.attack.plan import DISARM, STUN, Outcome, Plan, misfires_of, roll_attack
from affray.systems.wfrp2e.attack.ulrics_fury import roll_damage
from affray.systems.wfrp2e.harm.fate import Spent, pay
from affray.systems.wfrp2e.harm.loss import take
from affray.systems.wfrp2e.harm.wounds import conclude, hit
from affray.systems.wfrp2e.state.conditions import STANCE_USED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import triggers

_TOLD = {
    HIT: "{0} hits {1}",
    MISSED: "{0} misses {1}",
    JAMMED: "{0} aims at {1}, but the weapon jams",
    BURST: "{0} aims at {1}, but the weapon bursts",
    "Parried": "{1} parries {0}'s blow",
    "Dodged": "{1} dodges {0}'s blow",
    "Evaded": "{1} dives clear of {0}'s shot",
}


def strike(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    plan: Plan,
    more: tuple[Ability, ...] = (),
) -> str:
    """Returns the verdict. `more` are abilities that only this attack has."""
    table.begin_attack(target)
    spent: Spent = []
    outcome = roll_attack(table, fight, attacker, target, plan, spent)
    wielded, verdict = plan.wielded, outcome.verdict
    if not attacker.first_melee and not wielded.ranged:
        attacker.first_melee = fight.round
    if outcome.defence != NONE:
        _spend_defence(target, outcome.defence)
    if plan.ends_feeding:
        target.lose("feeding")
        table.note("{} stops feeding", target)

    sets_off = plan.sets_off or more != ()
    if outcome.harms and plan.harm is not None:
        deal(table, fight, attacker, target, wielded, plan.harm, outcome.zone, sets_off, more)
    else:
        table.record(_line, attacker, target, plan, outcome)
        if verdict == HIT and sets_off and not plan.intangible:
            triggers.after_hit(table, fight, attacker, target, wielded, None, more)
    if spent:
        pay(table, spent)
    if verdict == HIT:
        if (outcome.instead or plan.entangles) and target.status == "fighting":
            _after_a_hit(table, fight, attacker, target, plan, outcome)
    elif verdict in MISFIRED and wielded.index is not None:
        _misfire(table, fight, attacker, wielded, wielded.index, verdict)
    return verdict


def _spend_defence(defender: WfrpFighter, defence: str) -> None:
    if defence == DODGE:
        defender.dodged = True
        return
    defender.parried = True
    if defender.effects and defender.has("parrying stance"):
        defender.lose("parrying stance")
        defender.gain(STANCE_USED)


def deal(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    wielded: Wielded,
    harm: Harm,
    zone: str | None,
    sets_off: bool = True,
    more: Sequence[Ability] = (),
    cause: str = "",
) -> None:
    """A weapon's damage, then whatever the blow sets off, and only then its critical."""
    if harm.soak.bare is not None:
        harm = where_it_lands(table, target, harm, zone)
    rolled = roll_damage(table, attacker, harm.dice)
    loss = take(table, attacker, target, cause or wielded, harm, rolled, zone)
    if sets_off and not harm.soak.immune:
        triggers.after_hit(table, fight, attacker, target, wielded, loss, more)
    if loss.lost and not wielded.ranged:
        target.wounded_in_melee = True
    if target.status == "fighting":
        conclude(table, fight, loss)
    if sets_off and target.status == "dead":
        triggers.after_kill(table, fight, attacker, wielded)


def _after_a_hit(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, plan: Plan, outcome: Outcome
) -> None:
    wielded = plan.wielded
    if outcome.instead is STUN:
        on_hit.stun(table, fight, attacker, target, wielded, intangible=plan.intangible)
    elif outcome.instead is DISARM:
        on_hit.disarm(table, fight, attacker, target, intangible=plan.intangible)
    if "snare" in wielded.standing.abilities:
        on_hit.snare(table, target, intangible=plan.intangible)
    if wielded.weapon.special == "sword-breaker":
        on_hit.break_blade(table, fight, attacker, target, intangible=plan.intangible)


def _misfire(
    table: Table, fight: WfrpFight, user: WfrpFighter, wielded: Wielded, index: int, verdict: str
) -> None:
    if verdict == JAMMED:
        user.change_item(index, jammed=True)
        return
    let_go(user, index, destroyed=True)
    damage = Term(misfires_of(wielded).get("damage", wielded.weapon.damage), "burst", "burst")
    soak = soak_of(snapshot_of(user, fight.options).exposure)
    hit(table, fight, None, user, f"{wielded} bursts", harm_of([damage], soak))


def _line(attacker: WfrpFighter, target: WfrpFighter, plan: Plan, outcome: Outcome) -> Line:
    told, zone = _TOLD[outcome.verdict].format(attacker, target), outcome.zone
    place = plan.chart[zone].label if zone else ""
    blow = Blow(
        attacker.id, target.id, outcome.verdict, outcome.verdict == HIT, zone, place, aloud=f"{told}."
    )
    return Line(f"{told} ({plan.wielded})", "blow", blow=blow)
