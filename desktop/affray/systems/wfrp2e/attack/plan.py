"""An attack's plan, and its roll. Neither changes anything: `blows` applies the outcome."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from affray.engine.dice.questions import Choice, Lookup, Test, extra, offer
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Result
from affray.systems.wfrp2e.actions.action_rolls import AGAIN, passes
from affray.systems.wfrp2e.attack.damage import Harm, fury_rule, weapon_harm
from affray.systems.wfrp2e.attack.defence import (
    BY_FORTUNE,
    NONE,
    PARRY,
    Defences,
    Threat,
    defences,
    threat_of,
)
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
from affray.systems.wfrp2e.attack.modifiers import Declared, Manner, chance_to_hit
from affray.systems.wfrp2e.attack.outnumbering import outnumbering
from affray.systems.wfrp2e.attack.ulrics_fury import roll_damage
from affray.systems.wfrp2e.harm.fate import Spent, fortunate, rerolls
from affray.systems.wfrp2e.sheet.tables import MISFIRES, applying
from affray.systems.wfrp2e.state.conditions import cause_of
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import UNARMED, Wielded
from affray.systems.wfrp2e.state.snapshot import Exposure, Snapshot, snapshot_of

STUN = extra("Strike to Stun", "Strike to Stun", "K")
DISARM = extra("Disarm", "Disarm", "Shift+K")
_SOUND = offer("Hit", "The number is on paper. Does that roll hit?", leads_on=True)


# What each attack reads is slotted: the forecast reads a slot several times faster than a named tuple.
@dataclass(frozen=True, slots=True)
class Plan:
    way: Wielded
    chance: Sum
    # The player holds the chance, and says whether a roll hits.
    on_paper: bool
    # None when the attack cannot miss.
    to_hit: ToHit | None
    # Shrapnel has these two in its place.
    misfire: Lookup[str] | None
    evasion: bool
    zone: str | None
    # The roll to hit does not say where the blow lands.
    rolls_location: bool
    figure: str
    threat: Threat
    # What a talent offers in place of damage.
    ploys: tuple[Choice, ...]
    # None when a hit does no damage.
    harm: Harm | None


@dataclass(frozen=True, slots=True)
class Outcome:
    """How an attack went, up to its damage."""

    verdict: str
    zone: str | None = None
    defence: str = NONE
    ploy: Choice | None = None
    # Its damage is to be rolled.
    harms: bool = False


_outcome = cache(Outcome)
_FAILURES = {verdict: Outcome(verdict) for verdict in (MISSED, JAMMED, BURST)}


def wielded(fight: WfrpFight, intent: Intent, manner: Manner) -> Wielded:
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
    way = own.wielded(attacker, UNARMED if manner.purpose else intent.weapon, manner.melee_only)
    if way.ranged:
        crowd = int(
            bool(target.engaged) and not (way.weapon.fires_in_melee and target.id in attacker.engaged)
        )
    else:
        crowd = outnumbering(fight, attacker, target, turns)
    return _plan(
        own.prowess,
        snapshot_of(target, options).exposure,
        way,
        manner,
        Declared.of(intent) if intent.settings or intent.zone or intent.ignored else None,
        crowd,
        way.first_round_counts and attacker.first_melee in (0, fight.round),
        manner.standard and "feinting" in own.conditions and cause_of(attacker, "feinting") == str(target.id),
        attacker.side,
    )


@lru_cache(maxsize=768)
def _plan(
    attacker: Snapshot,
    target: Exposure,
    way: Wielded,
    manner: Manner,
    declared: Declared | None,
    crowd: int,
    fresh: bool,
    feinted: bool,
    side: str,
) -> Plan:
    declared, house = declared or Declared(), attacker.house
    qualities, figure = way.weapon.qualities, target.stats.profile.figure
    helpless, shrapnel = "helpless" in target.conditions, "Shrapnel" in qualities
    chance = chance_to_hit(attacker, target, way, manner, declared, crowd)
    if helpless:
        stat = "bs" if way.ranged else "ws"
        chance = Sum.of(Term(attacker.scores[stat], stat.upper()), known=attacker.known)
    risk = next((MISFIRES[quality] for quality in qualities if quality in MISFIRES), {})
    jams, bursts = risk.get("jams", 101), risk.get("bursts", 101)
    rolls_location = (house.separate_location or helpless or shrapnel) and not manner.purpose
    locates = not (declared.zone or rolls_location or manner.purpose)
    misfires = ((jams - 1, HIT, "it fires"), (bursts - 1, JAMMED, "it jams"), (100, BURST, "it bursts"))
    ploys = (ploy for ploy in (STUN, DISARM) if ploy.name in attacker.talents)
    harmless = way.weapon.harmless or manner.purpose
    return Plan(
        way,
        chance,
        not chance.known,
        None if helpless or shrapnel else ToHit("To hit", chance, figure, locates, jams, bursts),
        Lookup("Misfire", misfires) if shrapnel and risk else None,
        shrapnel and not helpless,
        declared.zone,
        rolls_location,
        figure,
        _threat(attacker, way, manner, declared, feinted),
        () if way.ranged or manner.purpose else tuple(ploys),
        None if harmless else weapon_harm(attacker, target, way, chance, fury_rule(house, side), fresh=fresh),
    )


def _threat(attacker: Snapshot, way: Wielded, manner: Manner, declared: Declared, feinted: bool) -> Threat:
    if way.ranged:
        return threat_of("A ranged attack cannot be parried or dodged: defences answer only melee blows")
    closed = ""
    if declared.unaware:
        closed = "The defender is unaware: a parry or dodge needs awareness of the attack"
    elif feinted:
        closed = "After a feint, the attack cannot be parried or dodged"
    qualities = way.weapon.qualities
    both = applying(
        ("Fast", "Fast" in qualities),
        ("Slow", "Slow" in qualities),
        ("touch spell", manner.purpose == "touch"),
    )
    parry = applying(("Unstoppable Blows", "Unstoppable Blows" in attacker.talents))
    return threat_of(closed, tuple(both), tuple(parry))


def defences_against(fight: WfrpFight, target: WfrpFighter, threat: Threat) -> Defences:
    return defences(
        snapshot_of(target, fight.options), threat, target.parried, target.dodged, fortunate(target)
    )


def roll_attack(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, plan: Plan, spent: Spent
) -> Outcome:
    struck = HIT
    if plan.to_hit is not None:
        struck = _to_hit(table, attacker, plan.to_hit) if plan.on_paper else table.ask(attacker, plan.to_hit)
        if struck in _FAILURES and rerolls(table, attacker, spent):
            struck = _to_hit(table, attacker, replace(plan.to_hit, name=plan.to_hit.name + AGAIN))
    elif plan.misfire is not None:
        struck = table.ask(attacker, plan.misfire)
    if struck in _FAILURES:
        return _FAILURES[struck]
    if plan.evasion:
        agility = snapshot_of(target, fight.options).chance("ag", kinds=("legs",))
        if passes(table, target, Test("Evade", agility), spent):
            return Outcome("Evaded")
    zone = _locate(table, attacker, plan, struck)

    choice, tests = defences_against(fight, target, plan.threat)
    defence = table.ask(target, choice)
    if defence != NONE:
        test = tests[defence]
        if defence.startswith(BY_FORTUNE):
            spent.append(target)
            defence = defence.removeprefix(BY_FORTUNE)
        if passes(table, target, test, spent):
            return _outcome("Parried" if defence == PARRY else "Dodged", zone, defence)

    for ploy in plan.ploys:
        if table.ask(attacker, ploy) == "yes":
            return Outcome(HIT, zone, defence, ploy)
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
        struck = table.ask(attacker, location_choice(plan.figure))
    if plan.rolls_location or struck == ROLL_IT:
        return table.ask(attacker, location_roll(plan.figure))
    return struck


def result_of(
    table: Table, attacker: WfrpFighter, target: WfrpFighter, plan: Plan, outcome: Outcome
) -> Result:
    """The rest of the roll, as odds count it."""
    harm, zone = plan.harm, outcome.zone
    if not (outcome.harms and harm and zone):
        return Result(True, 0, zone) if outcome.verdict == HIT else Result()
    soaks = harm.soak.totals
    alike = next(other for other in soaks if soaks[other] == soaks[zone])
    return table.lands_on(zone, _wounding, attacker, harm, alike, target.wounds)


def _wounding(table: Table, attacker: WfrpFighter, harm: Harm, zone: str, wounds: int) -> Result:
    lost = harm.lost(table.roll(roll_damage, attacker, harm.dice), zone)
    return Result(True, lost, None, lost > wounds)
