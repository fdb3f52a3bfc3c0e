"""A hit from its roll to its last consequence, and Wounds that are lost with no hit."""

from affray.engine.dice.table import Table
from affray.systems.wfrp2e.attack.damage import Harm, harm_of, soak_of, where_it_lands
from affray.systems.wfrp2e.attack.location import location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled, roll_damage
from affray.systems.wfrp2e.harm import reactions
from affray.systems.wfrp2e.harm.loss import Loss, reckon, take
from affray.systems.wfrp2e.magic.disturbance import disturb
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of


def conclude(table: Table, fight: WfrpFight, loss: Loss) -> None:
    """Once all of a hit's Wounds are taken: its one critical, and how the victim's nature answers it."""
    if loss.lost and not loss.victim.wounds:
        reckon(table, fight, loss)
    if loss.victim.profile.stats.reacts:
        reactions.react(table, fight, loss)
    if loss.victim.casting and loss.lost:
        disturb(table, fight, loss.victim)


def land(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: object,
    harm: Harm,
    rolled: Rolled,
    zone: str | None,
) -> int:
    """Apply a hit, and return the Wounds lost. One with no location rolls it only for a critical."""
    loss = take(table, attacker, victim, cause, harm, rolled, zone)
    conclude(table, fight, loss)
    return loss.lost


def hit(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: str,
    harm: Harm,
    zone: str | None = None,
) -> int:
    """A hit that needed no roll to land: its location is rolled, and then its damage."""
    # Without the option, the dice are those that a script written for the first release expects.
    if harm.soak.immune and harm.soak.known and fight.options.special_rules == "run":
        return land(table, fight, attacker, victim, cause, harm, Rolled(0, whole=True), None)
    roller, chart = attacker or victim, snapshot_of(victim, fight.options).chart
    zone = chart.nearest(zone).id if zone else table.ask(roller, location_roll(chart))
    harm = where_it_lands(table, victim, harm, zone)
    return land(table, fight, attacker, victim, cause, harm, table.roll(roll_damage, roller, harm.dice), zone)


def lose(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter | None,
    victim: WfrpFighter,
    cause: str,
    wounds: int,
    *,
    tags: frozenset[str] = frozenset(),
    joining: Loss | None = None,
) -> int:
    """Wounds that nothing soaks. A poison's are `joining` the hit that brought it, for one critical."""
    own = snapshot_of(victim, fight.options)
    soak = soak_of(own.exposure, magical=True, toughness=False, armour=False, tags=tags)
    harm = harm_of(
        [], soak, deadliness=snapshot_of(attacker, fight.options).terms("cv dealt") if attacker else ()
    )
    loss = take(table, attacker, victim, cause, harm, Rolled(wounds, whole=True), None, struck=False)
    if joining is not None and joining.victim is victim:
        joining.lost += loss.lost
        joining.past_zero += loss.past_zero
    else:
        conclude(table, fight, loss)
    return loss.lost
