"""Countering a spell as it is cast. Each success takes one from the caster."""

from affray.engine.dice.questions import offer
from affray.engine.dice.table import Table
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.magic import spellbook
from affray.systems.scarterra.pool import roll
from affray.systems.scarterra.sheet.spells import Spell
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter


def _slot(fight: ScarterraFight, counter: Spell) -> costs.Slot:
    return "b" if counter.counter == "B action" and not costs.simple(fight) else "a"


def _ready(fight: ScarterraFight, fighter: ScarterraFighter) -> Spell | None:
    """One that takes the B action comes first, since it leaves the attack."""
    counters = [spell for spell in spellbook.spells_of(fighter.profile).values() if spell.counter != "no"]
    for counter in sorted(counters, key=lambda spell: spell.counter != "B action"):
        closed = costs.refusals(fight, fighter, _slot(fight, counter)) or spellbook.refusals(fighter, counter)
        if not closed and not fighter.has("unaware"):
            return counter
    return None


def answer(
    table: Table, fight: ScarterraFight, caster: ScarterraFighter, spell: Spell, successes: int
) -> int:
    """Offer the counter to each of the caster's foes who has one. Returns the successes that are left."""
    for foe in fight.fighters.values():
        if not successes or foe.side == caster.side or foe.status != "fighting":
            continue
        counter = _ready(fight, foe)
        if counter is None:
            continue
        slot = _slot(fight, counter)
        split = costs.next_split_penalty(foe, slot)
        pool = spellbook.casting_pool(fight, foe, counter, split=split)
        why = f"{counter.name} against {spell.name}, {pool.brief}, for the {costs.named(fight, slot)}"
        if pool.empty or table.ask(foe, offer("Counter", why, id="counter")) != "yes":
            continue
        costs.spend(foe, slot)
        spellbook.pay(table, foe, counter, counter.circle)
        score = roll(table, foe, pool)
        cancelled = min(successes, score.successes)
        table.note("{}'s {} cancels {} of {} successes", foe, counter.name, cancelled, successes)
        willpower.pay_for(table, foe, score)
        successes -= cancelled
    return successes
