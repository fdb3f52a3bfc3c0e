"""A caster who is wounded in the middle of a long casting."""

from affray.engine.dice.table import Table
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.skills import skill_chance
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of


def disturb(table: Table, fight: WfrpFight, caster: WfrpFighter) -> None:
    """A Channelling test keeps the spell. For another difficulty, the GM gives the verdict."""
    if caster.casting is None or caster.status != "fighting":
        return
    spell = caster.casting[0]
    if fight.options.special_rules == "remind":
        table.note("{} is disturbed, and needs a Channelling test to keep {}", caster, spell)
    elif attempt(
        table,
        caster,
        "Channelling",
        skill_chance(snapshot_of(caster, fight.options), "Channelling"),
        id="channelling",
    ):
        table.note("{} keeps hold of {}", caster, spell)
    else:
        caster.casting = None
        caster.expire("next action")
        table.note("{} is disturbed, and loses {}", caster, spell)
