"""Losing Wounds, and what follows when they run out."""

from dataclasses import dataclass
from functools import lru_cache

from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.session.log import Blow, Line
from affray.systems.wfrp2e.attack.damage import FIRE, Harm
from affray.systems.wfrp2e.attack.location import HIT, location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled
from affray.systems.wfrp2e.harm.criticals import critical_hit, is_minion
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of


@dataclass(slots=True)
class Loss:
    """What one hit has cost its victim."""

    attacker: WfrpFighter | None
    victim: WfrpFighter
    harm: Harm
    zone: str | None
    lost: int
    # The part of that for which the victim had no Wounds left.
    past_zero: int


def take(
    table: Table,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: object,
    harm: Harm,
    rolled: Rolled,
    zone: str | None,
    *,
    struck: bool = True,
) -> Loss:
    """Take the Wounds off, and no more. `struck` is false for a loss that is no blow, such as a poison's."""
    lost, before = harm.lost(rolled, zone or "body"), victim.wounds
    if lost:
        victim.wounds = before - lost if before > lost else 0
        if zone:
            victim.mark(zone, lost)
        if FIRE in harm.soak.tags:
            victim.burnt += before - victim.wounds
        if attacker is not None:
            attacker.drew_blood = True
    table.record(_line, attacker if struck else None, victim, cause, harm, rolled, zone, before)
    if lost and victim.effects and victim.has("asleep"):
        victim.lose("asleep")
        table.note("{} wakes", victim)
    return Loss(attacker, victim, harm, zone, lost, lost - before if lost > before else 0)


def reckon(table: Table, fight: WfrpFight, loss: Loss) -> None:
    """A loss that leaves no Wounds may fell a minion, and one that goes past them is a critical hit."""
    victim = loss.victim
    if not loss.lost or victim.wounds or victim.status == "dead":
        return
    if fight.options.minions == "drop at 0 Wounds" and is_minion(victim):
        fight.set_status(victim, "out")
        table.note("{} drops", victim)
    elif loss.past_zero:
        roller = loss.attacker or victim
        zone = loss.zone or table.ask(roller, location_roll(snapshot_of(victim, fight.options).chart))
        value = _critical_value(loss.past_zero, loss.harm.deadliness)
        critical_hit(table, fight, roller, victim, zone, value, twice=loss.harm.cruel)


@lru_cache(maxsize=256)
def _critical_value(past_zero: int, deadliness: tuple[Term, ...]) -> Sum:
    return Sum.of(Term(past_zero, "past 0"), deadliness)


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
    place = victim.profile.stats.label(zone) if zone else ""
    where = f" in the {place.lower()}" if zone else ""
    told = f"{attacker} hits {victim}{where}" if attacker else f"{victim} is hurt{where}"
    if not harm.soak.known:
        result, aloud = f"{max(0, harm.total(rolled))} damage, for the player to apply", f"{told}."
    elif not lost:
        result = "no Wounds lost"
        aloud = f"{told}, but does no harm." if attacker else f"{victim} is unharmed."
    else:
        working += f", Wounds {before} → {victim.wounds}"
        result = f"{lost} {'Wounds' if lost > 1 else 'Wound'}, {victim.wounds} left"
        aloud = f"{told}: a terrible wound!" if lost > before else f"{told}."
    blow = Blow(
        attacker=attacker.id if attacker else None,
        target=victim.id,
        verdict=HIT,
        landed=True,
        zone=zone,
        caption=place,
        working=working,
        aloud=aloud,
        harm="" if not harm.soak.known else "soaked" if not lost else "critical" if lost > before else "",
    )
    fury = ", with Ulric's Fury" if rolled.fury else ""
    return Line(f"{told} ({cause}){fury}: {result}", "blow", (working,), blow)
