"""Summoned daemons and raised undead: how they arrive, whose side they take, and when they go."""

from functools import cache

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import amount_of, reminder, timed
from affray.engine.dice.questions import pick
from affray.engine.state.effects import Effect
from affray.engine.state.fight import MAX_FIGHTERS
from affray.engine.state.sides import FOES
from affray.engine.turn import roster
from affray.systems.wfrp2e.abilities.use import WfrpMeanings, WfrpUse
from affray.systems.wfrp2e.actions.action_rolls import contest
from affray.systems.wfrp2e.sheet.profile import CREATURES, WfrpProfile
from affray.systems.wfrp2e.state.fighter import WfrpFighter, new_fighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM

RAISED = "raised"
# Raised undead fall apart beyond this many yards from their master.
LEASH = 48
# The rulebook's own lesser daemon is not bundled.
_USUAL_DAEMON = "Bloodletter"
# The side of daemons that turn on one of the foes.
_LOOSE = "daemons"


@cache
def _candidates(what: str) -> dict[str, WfrpProfile]:
    """`what` is "daemon" for any of them, or bundled names: "Zombie or Skeleton"."""
    if what == "daemon":
        found = [each for each in CREATURES if snapshot_of(new_fighter(0, each)).has("daemon")]
        found.sort(key=lambda each: each.name != _USUAL_DAEMON)
    else:
        found = [each for name in what.split(" or ") if (each := CREATURES.find(name))]
    return {each.name: each for each in found}


def summon(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    table, fight, master = use.table, use.fight, use.owner
    count = min(
        amount_of(meanings, use, clause.count, "how many", id="how-many"), MAX_FIGHTERS - len(fight.fighters)
    )
    if count < 1:
        return
    kinds = _candidates(clause.what)
    if not kinds:
        table.record(reminder, use.ability.name, f"add {count} × {clause.what} to the fight", master, master)
        return
    name = next(iter(kinds))
    if len(kinds) > 1:
        name = table.ask(
            master, pick("Creature", {each: each for each in kinds}, "What comes?", id="creature")
        )
    model = new_fighter(0, kinds[name])
    model.side, model.at = master.side, master.at
    table.note("{}: {} calls up {} × {}", use.ability.name, master, count, name)
    if not _obeys(use, clause, model):
        model.side, model.target = _LOOSE if master.side == FOES else FOES, master.id
        table.note("What {} has called up turns on its summoner", master)
    if "next round" in clause.tags:
        model.status, model.arrives = "waiting", fight.round + 1
    if clause.lasts or use.ability.lasts:
        stay = Effect(
            "Summoned", source=master.id, at_end=(Clause(verb="slay"),), text="It goes when this ends."
        )
        model.gain(timed(meanings, use, stay, clause.lasts))
    if snapshot_of(model).has("undead"):
        text = f"Falls apart more than {LEASH} yards from its master."
        model.gain(Effect("Raised", tags=(RAISED,), source=master.id, text=text))
    roster.add(SYSTEM, table, fight, model, count)


def _obeys(use: WfrpUse, clause: Clause, creature: WfrpFighter) -> bool:
    """A daemon obeys only if its summoner wins an opposed WP test."""
    if "hostile" in clause.tags:
        return False
    if "bound" in clause.tags or not snapshot_of(creature).has("daemon"):
        return True
    one, other = ((each, snapshot_of(each, use.fight.options).chance("wp")) for each in (use.owner, creature))
    return contest(use.table, "Control", one, other, id="control")
