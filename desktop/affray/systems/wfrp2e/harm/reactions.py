"""The two traits that answer a hit: Storm rage, and a giant's Topple."""

from affray.engine.abilities.running import reminder
from affray.engine.dice.questions import D10
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.attack.damage import LIGHTNING, harm_of, soak_of
from affray.systems.wfrp2e.attack.location import location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled, roll_damage
from affray.systems.wfrp2e.harm.loss import Loss, reckon, take
from affray.systems.wfrp2e.state.conditions import PRONE
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_RAGING = Effect(
    "Storm rage",
    modifiers=(("s score", 10), ("attacks", 1)),
    helpful=True,
    text="+10 Strength and one more Attack.",
)
_RAGE_LASTS = D10("Storm rage", why=" rounds", id="storm-rage")
_STAGGERING_LOSS, _TOPPLING_LOSS = 6, 2
_CRUSHING = Term(7, "Topple", "topple")


def runs(table: Table, fight: WfrpFight, owner: WfrpFighter, id: str) -> bool:
    """At the moment of a trait that is code: whether to run it. One left to the GM is a reminder."""
    if fight.options.house.runs_traits:
        return snapshot_of(owner, fight.options).has(id)
    if trait := owner.profile.stats.standing.abilities.get(id):
        table.record(reminder, trait.label, trait.text, owner, owner)
    return False


def react(table: Table, fight: WfrpFight, loss: Loss) -> None:
    victim = loss.victim
    if victim.status != "fighting":
        return
    if LIGHTNING in loss.harm.soak.tags and runs(table, fight, victim, "storm-rage"):
        rage = _RAGING.lasting(table.ask(victim, _RAGE_LASTS))
        victim.gain(rage)
        table.note("{} drinks the lightning, and rages {}", victim, rage.duration)
    if loss.lost >= _STAGGERING_LOSS:
        topple(table, fight, victim)


def topple(table: Table, fight: WfrpFight, giant: WfrpFighter) -> bool:
    """True if it falls."""
    if giant.has("prone") or not runs(table, fight, giant, "topple"):
        return False
    if _nimble(table, fight, giant, "Topple", 0, id="topple"):
        table.note("{} sways, but stays upright", giant)
        return False
    beneath = [foe for foe in fight.engaged_with(giant) if foe.side != giant.side]
    giant.gain(PRONE)
    table.note("{} topples, and is prone", giant)
    unsoaked = soak_of(snapshot_of(giant, fight.options).exposure, toughness=False, armour=False)
    fall = Rolled(_TOPPLING_LOSS, whole=True)
    reckon(
        table,
        fight,
        take(
            table,
            attacker=None,
            victim=giant,
            cause="its own fall",
            harm=harm_of([], unsoaked),
            rolled=fall,
            zone=None,
        ),
    )
    for foe in beneath:
        if _nimble(table, fight, foe, "Leap clear", -10, id="leap-clear"):
            table.note("{} leaps clear", foe)
            continue
        own = snapshot_of(foe, fight.options)
        harm = harm_of([_CRUSHING], soak_of(own.exposure))
        zone = table.ask(giant, location_roll(own.chart))
        rolled = table.roll(roll_damage, giant, harm.dice)
        reckon(
            table,
            fight,
            take(table, attacker=giant, victim=foe, cause="Topple", harm=harm, rolled=rolled, zone=zone),
        )
    return True


def _nimble(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, name: str, modifier: int, *, id: str
) -> bool:
    chance = snapshot_of(fighter, fight.options).chance(
        "ag", [Term(modifier, "Topple", "topple")], kinds=("legs",)
    )
    return not fighter.has("helpless") and attempt(table, fighter, name, chance, id=id)
