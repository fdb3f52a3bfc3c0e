"""What happens by itself as rounds and turns begin and end."""

from collections.abc import Iterable
from functools import lru_cache

from affray.engine.dice.questions import Lookup
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.abilities import upkeep
from affray.systems.wfrp2e.actions import fear, grapple
from affray.systems.wfrp2e.actions.costs import FULL, HALF
from affray.systems.wfrp2e.harm import hazards
from affray.systems.wfrp2e.harm.fate import die
from affray.systems.wfrp2e.sheet.tables import applying
from affray.systems.wfrp2e.state.conditions import FRENZIED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import rounds

_BLEEDING = Lookup(
    "Bleeding", ((20, True, "bleeds to death"), (100, False, "holds on")), "01-20 is death", id="bleeding"
)
_FEARS = {"frightened", "terrified", "unsettled"}
_AS_A_TURN_STARTS = {"staggered", "slowed", "bleeding", "burning", *_FEARS}


def initiative_bonus(fight: WfrpFight, fighter: WfrpFighter) -> Sum:
    return _initiative_bonus(snapshot_of(fighter, fight.options).numbers)


@lru_cache(maxsize=128)
def _initiative_bonus(own: Numbers) -> Sum:
    modifiers = [*applying(("armour", own.burden.hinders_agility)), *own.terms("initiative")]
    return Sum.of(Term(own.scores["ag"], "Ag"), modifiers, known=own.known)


def start_round(table: Table, fight: WfrpFight, fighters: Iterable[WfrpFighter]) -> None:
    """The dead start afresh too, since the GM may bring one back."""
    for fighter in fighters:
        fighter.attacked = fighter.parried = fighter.dodged = fighter.has_cast = fighter.quick_drawn = False
        fighter.struck_swiftly = fighter.drew_blood = fighter.wounded_in_melee = False
        fighter.swings = 0
        for effect in fighter.effects:
            if "working up" in effect.conditions and fighter.status != "dead":
                fighter.shed(effect)
                fighter.gain(FRENZIED)
                table.note("{} is in a frenzy", fighter)


def start_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    fighter.halves, fighter.swings = FULL, 0


def keep_up(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    upkeep.start_turn(table, fight, fighter)
    for effect in fighter.effects:
        if not _AS_A_TURN_STARTS.isdisjoint(effect.conditions):
            _suffer_conditions(table, fight, fighter)
            break
    if fighter.status == "fighting":
        rounds.start_turn(table, fight, fighter)


def _suffer_conditions(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    conditions = {word for effect in fighter.effects for word in effect.conditions}
    if "staggered" in conditions or "slowed" in conditions:
        fighter.halves = HALF
    if "bleeding" in conditions and not snapshot_of(fighter, fight.options).immune("bleeding"):
        if table.ask(fighter, _BLEEDING):
            table.note("{} bleeds out", fighter)
            die(table, fight, fighter)
        else:
            table.note("{} is bleeding, but holds on", fighter)
    if "burning" in conditions and fighter.status == "fighting":
        hazards.burn(table, fight, fighter)
    if not conditions.isdisjoint(_FEARS) and fighter.status == "fighting":
        fear.retest(table, fight, fighter)


def end_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    fighter.swings = 0
    if fighter.casting and fighter.halves:
        if fighter.status == "fighting":
            table.note("{} breaks off casting {}", fighter, fighter.casting[0])
        fighter.casting = None
    if fighter.effects:
        if not fighter.attacked:
            grapple.end_of_turn(table, fight, fighter)
        for effect in fighter.effects:
            if upkeep.SUSTAINED in effect.tags:
                upkeep.outlast(fighter, effect)
