"""Effects counting down, repeating and running out as turns start and end."""

from affray.engine.abilities.running import run_left
from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter


def start_turn(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for bearer, effect in _counted_by(fight, fighter):
        if effect.ends == "next turn":
            _run_out(system, table, fight, bearer, effect)
        elif effect.turns:
            shorter = effect.lasting(effect.turns - 1)
            bearer.effects = tuple([shorter if other is effect else other for other in bearer.effects])


def repeat(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for effect in fighter.effects:
        if effect.each_turn:
            run_left(system.rules.meanings, table, fight, fighter, effect, effect.each_turn)


def end_turn(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for bearer, effect in _counted_by(fight, fighter):
        if effect.ends == "turns" and not effect.turns:
            if bearer.status == "fighting":
                table.note("{}: {} ends", bearer, effect.name)
            _run_out(system, table, fight, bearer, effect)


def _run_out(system: AnySystem, table: Table, fight: AnyFight, bearer: Fighter, effect: Effect) -> None:
    bearer.shed(effect)
    if effect.at_end:
        run_left(system.rules.meanings, table, fight, bearer, effect, effect.at_end)


def _counted_by(fight: AnyFight, fighter: Fighter) -> list[tuple[Fighter, Effect]]:
    counted = []
    for bearer in fight.fighters.values() if fighter.keeps_time else (fighter,):
        for effect in bearer.effects:
            if (
                bearer if effect.counted_by is None else _counter(fight, bearer, effect.counted_by)
            ) is fighter:
                counted.append((bearer, effect))
    return counted


def _counter(fight: AnyFight, bearer: Fighter, chosen: int) -> Fighter:
    """One who has left the fight has no turns, so the bearer's own take over."""
    counter: Fighter | None = fight.fighters.get(chosen)
    if (
        counter is not None
        and counter.keeps_time
        and (counter.status == "fighting" or counter.id == fight.turn)
    ):
        return counter
    return bearer
