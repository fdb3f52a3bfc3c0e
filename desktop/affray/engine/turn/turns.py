"""Rounds and turns, and the abilities that they set off."""

from collections.abc import Sequence

from affray.engine.abilities.record import Ability
from affray.engine.abilities.running import Use, fire
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.session.log import Line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn import initiative, mending, timers


def begin(system: AnySystem, table: Table, fight: AnyFight, *, roll: bool = True) -> None:
    """Open round 1, by initiative or in the order listed."""
    for fighter in fight.fighters.values():
        if fighter.status == "waiting" and fighter.arrives == 1:
            fighter.status = "fighting"
    if not fight.present():
        raise Illegal("Add someone to the fight first")
    if roll:
        initiative.roll_for_all(system, table, fight)
    _start_round(system, table, fight)
    next_turn(system, table, fight)


def next_turn(system: AnySystem, table: Table, fight: AnyFight) -> None:
    """End this turn and open the next, if anyone is left to take one."""
    rules, fighters = system.rules, fight.fighters
    if fight.turn is not None:
        if fight.has_bonds or fight.breaking_points:
            mending.mend(system, table, fight)
        acting = fighters[fight.turn]
        for fighter in fight.pair(acting) if fight.has_bonds else (acting,):
            rules.end_turn(table, fight, fighter)
            if fighter.effects or fighter.keeps_time:
                timers.end_turn(system, table, fight, fighter)
            if fighter.rider is not None or fighter.altitude != "ground":
                rules.scene.end_turn(table, fight, fighter)
            fighter.moved = False
        fight.turn = None
    new_round = False
    while fight.turn is None:
        if fight.to_act:
            acting, fight.to_act = fighters[fight.to_act[0]], fight.to_act[1:]
            if acting.status == "fighting" and acting.rider is None:
                fight.turn = acting.id
        elif new_round:
            return
        else:
            _end_round(system, table, fight)
            _start_round(system, table, fight)
            new_round = True
    for fighter in fight.pair(acting) if fight.has_bonds else (acting,):
        if fighter.effects or fighter.keeps_time:
            timers.start_turn(system, table, fight, fighter)
        rules.start_turn(table, fight, fighter)
        if fighter.effects or fighter.profile.stirs:
            rules.upkeep(table, fight, fighter)
            timers.repeat(system, table, fight, fighter)
            if abilities := rules.triggered(fight, fighter, "turn start"):
                _set_off(system, table, fight, fighter, abilities)
    if acting.mount is not None:
        rules.scene.start_turn(table, fight, acting)


def _end_round(system: AnySystem, table: Table, fight: AnyFight) -> None:
    rules, fighters = system.rules, fight.fighters
    for key in fight.order:
        fighter = fighters[key]
        if fighter.status == "fighting" and (fighter.effects or fighter.profile.stirs):
            rules.end_round(table, fight, fighter)
            if abilities := rules.triggered(fight, fighter, "round end"):
                _set_off(system, table, fight, fighter, abilities)


def pass_idle(system: AnySystem, table: Table, fight: AnyFight) -> None:
    """Pass over those who can do nothing. Their timers still run. Stops after a lap if all are idle."""
    for _ in range(len(fight.order) + 1):
        fighter = fight.acting
        if fighter is None:
            return
        if fighter.status == "fighting" and not system.rules.scene.only_carries(fighter):
            condition = system.rules.idle(fighter)
            if not condition:
                return
            table.note("{} is {} and loses the turn", fighter, condition)
        next_turn(system, table, fight)


def enter(system: AnySystem, table: Table, fight: AnyFight, fighters: Sequence[Fighter]) -> None:
    """Bring latecomers in. One whose slot has passed waits for the next round."""
    for fighter in fighters:
        fight.set_status(fighter, "fighting")
    if not fight.round:
        return
    if any(other.initiative is not None for other in fight.fighters.values()):
        initiative.roll(system, table, fight, fighters)
    for fighter in fighters:
        initiative.slot_in(fight, fighter)
        system.rules.start_round(table, fight, [fighter])
        table.note("{} enters the fight", fighter)
    passed = fight.order[: fight.order.index(fight.turn) + 1] if fight.turn is not None else ()
    due = {*fight.to_act} - {fighter.id for fighter in fighters}
    due |= {fighter.id for fighter in fighters if fighter.id not in passed}
    fight.to_act = tuple(key for key in fight.order if key in due)


def _set_off(
    system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter, abilities: Sequence[Ability]
) -> None:
    for ability in abilities:
        if fighter.status == "fighting":
            fire(system.rules.meanings, Use(table, fight, ability, fighter, fighter))


def _round_line(number: int) -> Line:
    return Line(f"Round {number}", "round")


def _start_round(system: AnySystem, table: Table, fight: AnyFight) -> None:
    fight.round += 1
    table.record(_round_line, fight.round)
    arriving = []
    for fighter in fight.fighters.values():
        for effect in fighter.effects:
            if effect.ends == "round" and fight.round > 1:
                fighter.shed(effect)
        if fighter.status == "waiting" and 0 < fighter.arrives <= fight.round:
            arriving.append(fighter)
    if fight.round > 1 and fight.options.initiative == "every round":
        for fighter in arriving:
            fight.set_status(fighter, "fighting")
            table.note("{} enters the fight", fighter)
        initiative.roll_for_all(system, table, fight)
    elif arriving:
        enter(system, table, fight, arriving)
    system.rules.start_round(table, fight, fight.fighters.values())
    fight.to_act = fight.order
