"""Making one attack: roll its plan, and apply what came of it."""

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.session.log import Blow, Line
from affray.systems.wfrp2e.attack import on_hit
from affray.systems.wfrp2e.attack.damage import harm_of, soak_of
from affray.systems.wfrp2e.attack.defence import NONE, PARRY
from affray.systems.wfrp2e.attack.location import BURST, HIT, JAMMED, MISFIRED, MISSED, label
from affray.systems.wfrp2e.attack.plan import DISARM, STUN, Outcome, Plan, roll_attack
from affray.systems.wfrp2e.attack.ulrics_fury import roll_damage
from affray.systems.wfrp2e.harm.fate import Spent, pay
from affray.systems.wfrp2e.harm.wounds import hit, land
from affray.systems.wfrp2e.sheet.tables import MISFIRES
from affray.systems.wfrp2e.state.conditions import STANCE_USED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_TOLD = {
    HIT: "{0} hits {1}",
    MISSED: "{0} misses {1}",
    JAMMED: "{0} aims at {1}, but the weapon jams",
    BURST: "{0} aims at {1}, but the weapon bursts",
    "Parried": "{1} parries {0}'s blow",
    "Dodged": "{1} dodges {0}'s blow",
    "Evaded": "{1} dives clear of {0}'s shot",
}


def strike(table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, plan: Plan) -> str:
    """Returns the verdict."""
    table.begin_attack(target)
    spent: Spent = []
    outcome = roll_attack(table, fight, attacker, target, plan, spent)
    way, verdict = plan.way, outcome.verdict
    if not attacker.first_melee and not way.ranged:
        attacker.first_melee = fight.round
    if outcome.defence == PARRY:
        target.parried = True
        if target.has("parrying stance"):
            target.lose("parrying stance")
            target.gain(STANCE_USED)
    elif outcome.defence != NONE:
        target.dodged = True

    if outcome.harms and plan.harm is not None:
        rolled = table.roll(roll_damage, attacker, plan.harm.dice)
        land(table, fight, attacker, target, way, plan.harm, rolled, outcome.zone)
    else:
        table.record(_line, attacker, target, plan, outcome)
    if spent:
        pay(table, spent)
    if verdict == HIT:
        if target.status == "fighting":
            _after_a_hit(table, fight, attacker, target, way, outcome)
    elif verdict in MISFIRED and way.index is not None:
        _misfire(table, fight, attacker, way, way.index, verdict)
    return verdict


def _after_a_hit(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, way: Wielded, outcome: Outcome
) -> None:
    if outcome.ploy is STUN:
        on_hit.stun(table, fight, attacker, target, way)
    elif outcome.ploy is DISARM:
        on_hit.disarm(table, fight, attacker, target)
    if "Snare" in way.weapon.qualities:
        on_hit.snare(table, target)
    if way.weapon.special == "sword-breaker":
        on_hit.break_blade(table, fight, attacker, target)


def _misfire(
    table: Table, fight: WfrpFight, user: WfrpFighter, way: Wielded, index: int, verdict: str
) -> None:
    if verdict == JAMMED:
        user.change_item(index, jammed=True)
        return
    let_go(user, index, destroyed=True)
    weapon = way.weapon
    risk = next(MISFIRES[quality] for quality in weapon.qualities if quality in MISFIRES)
    damage = Term(risk.get("damage", weapon.damage), "burst")
    soak = soak_of(snapshot_of(user, fight.options).exposure)
    hit(table, fight, None, user, f"{way} bursts", harm_of([damage], soak))


def _line(attacker: WfrpFighter, target: WfrpFighter, plan: Plan, outcome: Outcome) -> Line:
    told, zone = _TOLD[outcome.verdict].format(attacker, target), outcome.zone
    place = label(zone, plan.figure) if zone else ""
    blow = Blow(
        attacker.id, target.id, outcome.verdict, outcome.verdict == HIT, zone, place, aloud=f"{told}."
    )
    return Line(f"{told} ({plan.way})", "blow", blow=blow)
