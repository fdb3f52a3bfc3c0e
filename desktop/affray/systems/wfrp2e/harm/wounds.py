"""Losing Wounds, and what follows when they run out."""

from functools import lru_cache

from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.session.log import Blow, Line
from affray.systems.wfrp2e.attack.damage import Harm
from affray.systems.wfrp2e.attack.location import HIT, label, location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled, roll_damage
from affray.systems.wfrp2e.harm.criticals import critical_hit, is_minion
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

HEAVILY_WOUNDED = 3


def land(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: object,
    harm: Harm,
    rolled: Rolled,
    zone: str | None,
) -> None:
    """Apply a hit. One that ignores armour may come with no location, and rolls one only for a critical."""
    lost, left = harm.lost(rolled, zone or "body"), victim.wounds
    victim.wounds = left - lost if left > lost else 0
    if zone:
        victim.mark(zone, lost)
    table.record(_line, attacker, victim, cause, harm, rolled, zone, left)
    if not lost or victim.wounds or victim.status == "dead":
        return
    if fight.options.minions == "drop at 0 Wounds" and is_minion(victim):
        fight.set_status(victim, "out")
        table.note("{} drops", victim)
    elif lost > left:
        roller = attacker or victim
        zone = zone or table.ask(roller, location_roll(victim.profile.figure))
        critical_hit(table, fight, roller, victim, zone, _critical_value(lost - left, harm.deadliness))


@lru_cache(maxsize=256)
def _critical_value(past_zero: int, deadliness: tuple[Term, ...]) -> Sum:
    return Sum.of(Term(past_zero, "past 0"), deadliness)


def hit(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: str,
    harm: Harm,
    zone: str | None = None,
) -> None:
    """A hit that needed no roll to land: its location is rolled, and then its damage."""
    roller = attacker or victim
    zone = zone or table.ask(roller, location_roll(victim.profile.figure))
    land(table, fight, attacker, victim, cause, harm, table.roll(roll_damage, roller, harm.dice), zone)


def _line(
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: object,
    harm: Harm,
    rolled: Rolled,
    zone: str | None,
    before: int,
) -> Line:
    lost, working = harm.lost(rolled, zone or "body"), harm.working(rolled, zone or "body")
    place = label(zone, victim.profile.figure) if zone else ""
    where = f" in the {place.lower()}" if zone else ""
    deed = f"{attacker} hits {victim}{where}" if attacker else f"{victim} is hurt{where}"
    if not harm.soak.known:
        result, aloud = f"{max(0, harm.total(rolled))} damage, for the player to apply", f"{deed}."
    elif not lost:
        result, aloud = (
            "no Wounds lost",
            f"{deed}, but does no harm." if attacker else f"{victim} is unharmed.",
        )
    else:
        working += f", Wounds {before} → {victim.wounds}"
        result = f"{lost} Wound{'s' * (lost > 1)}, {victim.wounds} left"
        aloud = f"{deed}: a terrible wound!" if lost > before else f"{deed}."
    blow = Blow(attacker.id if attacker else None, victim.id, HIT, True, zone, place, working, aloud)
    fury = ", with Ulric's Fury" * rolled.fury
    return Line(f"{deed} ({cause}){fury}: {result}", "blow", (working,), blow)
