"""Applying an attack's outcome to the two fighters."""

from affray.engine.dice.table import Table
from affray.systems.scarterra.abilities import triggers
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.attack.damage import Harm
from affray.systems.scarterra.attack.manoeuvres import BEAR_HUG, SHIELD_BASH, SHIELD_SUNDER, SHOOT, THROW
from affray.systems.scarterra.attack.roll import Attack, Outcome
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.sheet.abilities import BRITTLE
from affray.systems.scarterra.sheet.profile import OWN_WEAPON
from affray.systems.scarterra.state import hands, holds, willpower
from affray.systems.scarterra.state.conditions import DISORIENTED, weapon_bashed
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import qualities_of, standing_of


def apply(table: Table, fight: ScarterraFight, attack: Attack, outcome: Outcome) -> None:
    attacker, target, clash = attack.attacker, attack.target, outcome.clash
    table.record(narration.blow, attack, outcome)
    if clash.attack is not None and attacker.has("jarred"):
        attacker.lose("jarred")
    for fighter, score in ((attacker, clash.attack), (target, clash.defence), (target, outcome.footing)):
        if score is not None and score.willed:
            willpower.spend(table, fighter)
    if outcome.landed:
        _land(table, fight, attack, outcome)
    for bearer, dent in ((attacker, outcome.own_shield), (target, outcome.shield)):
        if dent is not None:
            if attack.plan.manoeuvre is not SHIELD_SUNDER:
                table.record(narration.shield_check, bearer, dent)
            shields.apply_dent(table, fight, bearer, dent)
    _wear(table, attack, outcome)
    if outcome.landed and attack.plan.manoeuvre.harms in ("body", None):
        triggers.after_a_hit(table, fight, attacker, target, attack.plan.wielded.weapon, outcome.harm.levels)


def _land(table: Table, fight: ScarterraFight, attack: Attack, outcome: Outcome) -> None:
    attacker, target, plan, _, zone, _ = attack
    manoeuvre, harm = plan.manoeuvre, outcome.harm
    health.hurt(table, fight, target, harm.levels, plan.deals, zone)
    if outcome.disarmed:
        hands.drop(target, hands.in_hand(target)[0])
    elif manoeuvre.harms == "weapon" and harm.damage.successes:
        _jar(target, harm.damage.successes)
    elif manoeuvre is SHIELD_BASH and target.status != "dead":
        if "disoriented" not in standing_of(target.profile, target.effects).immunities:
            target.gain(DISORIENTED)
    elif manoeuvre.means == "grapple" and not target.has("incapacitated"):
        holds.seize(fight, attacker, target, hug=manoeuvre is BEAR_HUG)
    elif outcome.footing and outcome.footing.verdict != "stands":
        health.fall(target)
        if outcome.footing.verdict == "falls hard":
            health.hurt(table, fight, target, 1, "bashing", "body")


def _jar(target: ScarterraFighter, penalty: int) -> None:
    """Of two penalties the larger is kept."""
    earlier = [value for e in target.effects if "jarred" in e.conditions for _, value in e.modifiers]
    target.gain(weapon_bashed(max([penalty, *earlier])))


def _wear(table: Table, attack: Attack, outcome: Outcome) -> None:
    """What the attack costs its own weapon."""
    attacker, manoeuvre = attack.attacker, attack.plan.manoeuvre
    weapon, _, place = attack.plan.wielded
    if place is None or weapon is OWN_WEAPON:
        return
    if qualities_of(weapon).has(BRITTLE) and outcome.landed and _shatters(outcome):
        hands.shatter(attacker, place)
        table.note("{}'s {} breaks", attacker, weapon.name)
    elif manoeuvre is THROW:
        hands.drop(attacker, place)
    elif manoeuvre is SHOOT and place not in attacker.unloaded:
        attacker.unloaded += (place,)


def _shatters(outcome: Outcome) -> bool:
    harm = Harm(0, outcome.shield.damage) if outcome.shield else outcome.harm
    return harm.damage.botch or (harm.soak is not None and harm.soak.successes >= harm.damage.successes + 2)
