"""Area effects, against which each success of a dodge removes a level before the soak."""

from affray.engine.dice.table import Table
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.attack.damage import Harm, soaked
from affray.systems.scarterra.attack.defence import Defence, Extras, defences_of, roll_defence
from affray.systems.scarterra.pool import Pool, roll
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of


def dodge_of(fight: ScarterraFight, fighter: ScarterraFighter) -> Defence:
    cost = costs.defence_cost(fight, fighter)
    extras = Extras(no_willpower=willpower.barred(fighter), footing=ground.footing(fight, fighter))
    return defences_of(snapshot_of(fighter, fight.options), "missile", cost, extras)["dodge"]


def would_dodge(fight: ScarterraFight, fighter: ScarterraFighter) -> bool:
    """As with any defence that the app picks, never at the cost of an attack still to come."""
    return not dodge_of(fight, fighter).refusals and not costs.defence_cost(fight, fighter).dear


def dodge(table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> int:
    """Roll it, pay for it, and return its successes."""
    defence = dodge_of(fight, fighter)
    if defence.refusals:
        table.note("{} cannot dodge. {}", fighter, defence.refusals[0].rule)
        return 0
    score = roll_defence(table, fighter, defence)
    costs.spend_defence(fight, fighter)
    table.note("{} dodges: {}", fighter, score)
    willpower.pay_for(table, fighter, score)
    return score.successes


def blast(
    table: Table, source: ScarterraFighter, victim: ScarterraFighter, damage: Pool, soak: Pool, dodged: int
) -> Harm:
    return soaked(table, victim, roll(table, source, damage), soak, dodged)
