"""An attack's plan, and its roll. Neither changes anything: `apply` applies the outcome."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from affray.engine.dice.questions import Choice, Lookup, Test, extra, offer, tabled
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.state.body import Chart
from affray.engine.state.sides import PARTY
from affray.engine.turn.actions import Intent, Result
from affray.systems.wfrp2e.actions.action_rolls import again, passes
from affray.systems.wfrp2e.attack.damage import Harm, weapon_harm, where_it_lands, why_intangible
from affray.systems.wfrp2e.attack.defence import (
    NONE,
    PARRY,
    Defences,
    Threat,
    defences,
    threat_of,
)
from affray.systems.wfrp2e.attack.engagement import in_melee, outnumbering
from affray.systems.wfrp2e.attack.ground import in_the_scene
from affray.systems.wfrp2e.attack.location import (
    BURST,
    HIT,
    JAMMED,
    MISSED,
    ROLL_IT,
    ToHit,
    location_choice,
    location_roll,
)
from affray.systems.wfrp2e.attack.modifiers import Attack, Declared, Manner, chance_to_hit
from affray.systems.wfrp2e.attack.ulrics_fury import roll_damage
from affray.systems.wfrp2e.harm.fate import Spent, rerolls
from affray.systems.wfrp2e.sheet.tables import MISFIRES, applying
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import UNARMED, Wielded
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Exposure, snapshot_of

STUN = extra("Strike to Stun", "Strike to Stun", "K", id="strike-to-stun")
DISARM = extra("Disarm", "Disarm", "Shift+K", id="disarm")
_INSTEAD_OF_DAMAGE = {"strike-to-stun": STUN, "disarm": DISARM}
_UNWIELDY = Term(10, "Slow", "slow")
_AS_IT_COMES = Declared()
_SOUND = offer("Hit", "The number is on paper. Does that roll hit?", leads_on=True, id="hit")


# What each attack reads is slotted: the forecast reads a slot several times faster than a named tuple.
@dataclass(frozen=True, slots=True)
class Plan:
    attacker: Numbers
    wielded: Wielded
    chance: Sum
    # The player holds the chance, and says whether a roll hits.
    on_paper: bool
    # None when the attack cannot miss.
    to_hit: ToHit | None
    # Shrapnel has these two in its place.
    misfire: Lookup[str] | None
    evasion: bool
    zone: str | None
    # Where the blow lands takes a roll of its own, or follows from the roll to hit.
    rolls_location: bool
    roll_locates: bool
    chart: Chart
    threat: Threat
    # What a talent offers in place of damage.
    instead_of_damage: tuple[Choice, ...]
    # The weapon snares, or breaks blades.
    entangles: bool
    # None when a hit does no damage.
    harm: Harm | None
    # Why a hit passes through the target and does nothing, if it does.
    intangible: str = ""
    # The attacker or its weapon has abilities that a blow sets off.
    sets_off: bool = False
    # One of the two has an aura, which closing in may bring to bear.
    meets_an_aura: bool = False
    # A blow at one who is feeding, whether or not it lands.
    ends_feeding: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """How an attack went, up to its damage."""

    verdict: str
    zone: str | None = None
    defence: str = NONE
    instead: Choice | None = None
    # Its damage is to be rolled.
    harms: bool = False


_outcome = cache(Outcome)
_FAILURES = {verdict: Outcome(verdict) for verdict in (MISSED, JAMMED, BURST)}


def weapon_for(fight: WfrpFight, intent: Intent, manner: Manner) -> Wielded:
    attacker = fight.fighters[intent.actor]
    weapon = UNARMED if manner.purpose else intent.weapon
    return snapshot_of(attacker, fight.options).wielded(attacker, weapon, melee=manner.melee_only)


def plan_attack(
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    manner: Manner,
    intent: Intent,
    turns: bool = True,
) -> Plan:
    """With `turns`, a blow takes the attacker away from its last target, as any but a free one does."""
    options = fight.options
    own = snapshot_of(attacker, options)
    named = UNARMED if manner.purpose else intent.weapon
    wielded = own.hands.by_id.get(named) or own.obvious_weapon(attacker, manner.melee_only)
    if wielded.ranged:
        point_blank = wielded.weapon.fires_in_melee and target.id in attacker.engaged
        crowd = int(in_melee(fight, target) and not point_blank)
    else:
        crowd = outnumbering(fight, attacker, target, turns)
    declared = Declared.of(intent) if intent.settings or intent.zone or intent.ignored else None
    if (
        (wielded.ranged and (declared or attacker.at is not None or target.cover != "none"))
        or fight.light != "day"
        or fight.footing != "firm"
        or (fight.has_bonds and (len(fight.pair(attacker)) > 1 or target.mount is not None))
    ):
        declared = in_the_scene(fight, attacker, target, wielded, intent, declared or _AS_IT_COMES)
    # By place, as the fields of `Attack`: building one only to look it up slows the forecast by a tenth.
    return _plan(
        own.numbers,
        snapshot_of(target, options).exposure,
        wielded,
        manner,
        declared,
        crowd,
        manner.standard and "aiming" in own.conditions,
        manner.standard and "feinting" in own.conditions and attacker.target == target.id,
        wielded.first_round_counts and attacker.first_melee in (0, fight.round),
        attacker.side == PARTY,
    )


@lru_cache(maxsize=4096)
def _plan(
    attacker: Numbers,
    target: Exposure,
    wielded: Wielded,
    manner: Manner,
    declared: Declared | None,
    *more: Any,
) -> Plan:
    return plan_of(Attack(attacker, target, wielded, manner, declared or _AS_IT_COMES, *more))


def plan_of(attack: Attack) -> Plan:
    attacker, wielded, purpose = attack.attacker, attack.wielded, attack.manner.purpose
    chart, helpless = attack.target.numbers.chart, attack.target.helpless
    shrapnel = attack.has("shrapnel")
    chance = chance_to_hit(attack)
    if helpless:
        stat = "bs" if wielded.ranged else "ws"
        chance = Sum.of(Term(attacker.scores[stat], stat.upper()), known=attacker.known)
    risk = misfires_of(wielded)
    jams, bursts = risk.get("jams", 101), risk.get("bursts", 101)
    rolls_location = (attacker.house.separate_location or helpless or shrapnel) and not purpose
    locates = not (attack.declared.zone or rolls_location or purpose)
    misfires = ((jams - 1, HIT, "it fires"), (bursts - 1, JAMMED, "it jams"), (100, BURST, "it bursts"))
    to_hit = ToHit("To hit", chance, chart, locates, jams, bursts, id="to-hit")
    harmless = wielded.weapon.harmless or purpose
    offers = [choice for id, choice in _INSTEAD_OF_DAMAGE.items() if attacker.has(id)]
    triggers = {*attacker.standing.triggered, *wielded.standing.triggered}
    return Plan(
        attacker=attacker,
        wielded=wielded,
        chance=chance,
        on_paper=not chance.known,
        to_hit=None if helpless or shrapnel else tabled(to_hit),
        misfire=Lookup("Misfire", misfires, id="misfire") if shrapnel and risk else None,
        evasion=shrapnel and not helpless,
        zone=chart.nearest(attack.declared.zone).id if attack.declared.zone else None,
        rolls_location=rolls_location,
        roll_locates=locates and not harmless,
        chart=chart,
        threat=_threat(attack),
        instead_of_damage=() if wielded.ranged or purpose else tuple(offers),
        entangles=wielded.standing.has("snare") or wielded.weapon.special == "sword-breaker",
        harm=None if harmless else weapon_harm(attack, chance),
        meets_an_aura=bool(attacker.auras or attack.target.numbers.auras),
        ends_feeding=attack.target.feeding and not wielded.ranged,
        intangible=why_intangible(attack),
        sets_off=not purpose and not triggers.isdisjoint(("on hit", "on wound", "on kill")),
    )


def misfires_of(wielded: Wielded) -> dict[str, int]:
    return next((risk for id, risk in MISFIRES.items() if wielded.standing.has(id)), {})


def _threat(attack: Attack) -> Threat:
    if attack.wielded.ranged:
        return threat_of("A ranged attack cannot be parried or dodged: defences answer only melee blows")
    closed = ""
    if attack.declared.unaware:
        closed = "The defender is unaware: a parry or dodge needs awareness of the attack"
    elif attack.feinted:
        closed = "After a feint, the attack cannot be parried or dodged"
    both = [*attack.terms("foe's defence"), *applying(("touch spell", attack.manner.purpose == "touch"))]
    if attack.unwieldy and not attack.has("slow"):
        both.append(_UNWIELDY)
    return threat_of(
        closed,
        tuple(both),
        tuple(attack.terms("foe's parry")),
        attack.has("dodge-only"),
        attack.declared.to_dodge,
    )


def defences_against(fight: WfrpFight, target: WfrpFighter, threat: Threat) -> Defences:
    own = snapshot_of(target, fight.options)
    return defences(own, threat, target.parried, target.dodged, target.fortune > 0)


def roll_attack(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, plan: Plan, spent: Spent
) -> Outcome:
    if plan.to_hit is None:
        struck = HIT if plan.misfire is None else table.ask(attacker, plan.misfire)
    elif attacker.fortune or plan.on_paper:
        struck = _to_hit(table, attacker, plan.to_hit)
        if struck in _FAILURES and rerolls(table, attacker, spent, plan.chance.total):
            struck = _to_hit(table, attacker, again(plan.to_hit))
    else:
        struck = table.ask(attacker, plan.to_hit)
    if struck in _FAILURES:
        return _FAILURES[struck]
    if plan.evasion:
        agility = snapshot_of(target, fight.options).chance("ag", kinds=("legs",))
        if passes(table, target, Test("Evade", agility, id="evade"), spent):
            return Outcome("Evaded")
    zone = struck if plan.roll_locates and struck != HIT else _locate(table, attacker, plan, struck)

    choice, tests = defences_against(fight, target, plan.threat)
    defence = table.ask(target, choice)
    if defence != NONE:
        test = tests[defence]
        if test.id != defence:
            # A Fortune Point has bought it.
            spent.append(target)
            defence = test.id
        if passes(table, target, test, spent):
            return _outcome("Parried" if defence == PARRY else "Dodged", zone, defence)

    for instead in plan.instead_of_damage:
        if table.ask(attacker, instead) == "yes":
            return Outcome(HIT, zone, defence, instead)
    return _outcome(HIT, zone, defence, None, plan.harm is not None)


def _to_hit(table: Table, attacker: WfrpFighter, question: ToHit) -> str:
    struck = table.ask(attacker, question)
    if question.chance.known or struck == HIT or struck in _FAILURES:
        return struck
    return struck if table.ask(attacker, _SOUND) == "yes" else MISSED


def _locate(table: Table, attacker: WfrpFighter, plan: Plan, struck: str) -> str | None:
    if plan.zone or plan.harm is None:
        return plan.zone
    if struck == HIT and not plan.rolls_location:
        struck = table.ask(attacker, location_choice(plan.chart))
    if plan.rolls_location or struck == ROLL_IT:
        return table.ask(attacker, location_roll(plan.chart))
    return struck


def result_of(
    table: Table, attacker: WfrpFighter, target: WfrpFighter, plan: Plan, outcome: Outcome
) -> Result:
    """The rest of the roll, as odds count it."""
    harm, zone = plan.harm, outcome.zone
    if not (outcome.harms and harm and zone):
        return Result(True, 0, zone) if outcome.verdict == HIT else Result()
    harm = where_it_lands(table, target, harm, zone)
    soaks = harm.soak.totals
    alike = next(other for other in soaks if soaks[other] == soaks[zone])
    return table.lands_on(zone, _wounding, attacker, harm, alike, target.wounds)


def _wounding(table: Table, attacker: WfrpFighter, harm: Harm, zone: str, wounds: int) -> Result:
    lost = harm.lost(table.roll(roll_damage, attacker, harm.dice), zone)
    return Result(True, lost, None, lost > wounds)
