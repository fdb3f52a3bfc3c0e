"""The abilities that a blow sets off: venom, and whatever the GM has written."""

from affray.engine.abilities.record import Trigger
from affray.engine.abilities.running import Use, fire
from affray.engine.dice.table import Table
from affray.systems.scarterra.abilities.meanings import LEVELS, MEANINGS
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import qualities_of, standing_of


def after_a_hit(
    table: Table,
    fight: ScarterraFight,
    attacker: ScarterraFighter,
    target: ScarterraFighter,
    weapon: Weapon,
    levels: int,
) -> None:
    """The weapon's abilities come before its wielder's."""
    sources = (qualities_of(weapon).triggered, standing_of(attacker.profile, attacker.effects).triggered)

    def set_off(trigger: Trigger, on: ScarterraFighter) -> None:
        for triggered in sources:
            for ability in triggered.get(trigger, ()):
                fire(MEANINGS, Use(table, fight, ability, attacker, on, {LEVELS: levels}))

    if any(sources):
        set_off("on hit", target)
        if levels:
            set_off("on wound", target)
            if target.status == "dead":
                set_off("on kill", attacker)
    when_wounded(table, fight, target, levels)


def when_wounded(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, levels: int) -> None:
    if levels > 0 and fighter.status == "fighting":
        for ability in standing_of(fighter.profile, fighter.effects).triggered.get("when wounded", ()):
            fire(MEANINGS, Use(table, fight, ability, fighter, fighter, {LEVELS: levels}))
