"""What keeps a spell going, or ends it, as its bearer's turn starts and ends."""

from dataclasses import replace

from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.abilities.reach import beyond
from affray.systems.wfrp2e.abilities.remedies import end_effects
from affray.systems.wfrp2e.abilities.summoning import LEASH, RAISED
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.harm.fate import die
from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# Once its rounds are over, a Will Power test as each turn starts keeps it for one more.
SUSTAINED = "sustained"


def start_turn(table: Table, fight: WfrpFight, bearer: WfrpFighter) -> None:
    for effect in bearer.effects:
        if effect.source is None:
            continue
        source = fight.fighters.get(effect.source)
        if SUSTAINED in effect.tags and effect.ends == "removed":
            _sustain(table, fight, bearer, source, effect)
        elif source is None or bearer.status != "fighting":
            continue
        elif RAISED in effect.tags and beyond(fight, source, bearer, LEASH):
            table.note("{} is more than {} yards from {}, and falls apart", bearer, LEASH, source)
            die(table, fight, bearer)
        elif "while in range" in effect.tags:
            spell = SPELLS.find(effect.name)
            if spell and beyond(fight, source, bearer, spell.yards):
                end_effects(table, bearer, [effect])


def _sustain(
    table: Table, fight: WfrpFight, bearer: WfrpFighter, caster: WfrpFighter | None, effect: Effect
) -> None:
    if caster is not None and caster.status == "fighting":
        chance = snapshot_of(caster, fight.options).chance("wp")
        if attempt(table, caster, f"Keep {effect.name}", chance, id=f"keep {effect.id}"):
            table.note("{} keeps {} for another round", caster, effect.name)
            return
    end_effects(table, bearer, [effect])


def outlast(bearer: WfrpFighter, sustained: Effect) -> None:
    """As a turn ends, so that it does not run out with its rounds."""
    if sustained.ends == "turns" and not sustained.turns:
        bearer.shed(sustained)
        text = f"{sustained.text} A WP test keeps it each turn."
        bearer.gain(replace(sustained, ends="removed", text=text))
