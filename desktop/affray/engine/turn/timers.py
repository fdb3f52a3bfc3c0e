"""Effects counting down, repeating and running out as turns start and end."""

from affray.engine.abilities.running import run_left
from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter


def start_turn(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for bearer in [*fight.fighters.values()] if fighter.keeps_time else (fighter,):
        for effect in bearer.effects:
            if effect.ends != "next turn" and not effect.turns:
                continue
            if (bearer if effect.counted_by is None else _counter(fight, bearer, effect)) is not fighter:
                continue
            if effect.ends == "next turn":
                _run_out(system, table, fight, bearer, effect)
            else:
                bearer.swap(effect, effect.lasting(effect.turns - 1))


def repeat(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for effect in fighter.effects:
        if effect.each_turn:
            run_left(system.rules.meanings, table, fight, fighter, effect, effect.each_turn)


def end_turn(system: AnySystem, table: Table, fight: AnyFight, fighter: Fighter) -> None:
    for bearer in [*fight.fighters.values()] if fighter.keeps_time else (fighter,):
        for effect in bearer.effects:
            if effect.ends == "turns" and not effect.turns and _counter(fight, bearer, effect) is fighter:
                if bearer.status == "fighting":
                    table.note("{}: {} ends", bearer, effect.name)
                _run_out(system, table, fight, bearer, effect)


def _run_out(system: AnySystem, table: Table, fight: AnyFight, bearer: Fighter, effect: Effect) -> None:
    bearer.shed(effect)
    if effect.at_end:
        run_left(system.rules.meanings, table, fight, bearer, effect, effect.at_end)


def _counter(fight: AnyFight, bearer: Fighter, effect: Effect) -> Fighter:
    """Whose turns count it down. One who has left the fight has none, so the bearer's own take over."""
    counter: Fighter | None = None if effect.counted_by is None else fight.fighters.get(effect.counted_by)
    if (
        counter is not None
        and counter.keeps_time
        and (counter.status == "fighting" or counter.id == fight.turn)
    ):
        return counter
    return bearer
