"""A spirit that has vanished, and shows itself for any round in which it attacks."""

from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Refusal
from affray.systems.wfrp2e.state.conditions import VANISHED
from affray.systems.wfrp2e.state.fighter import WfrpFighter

_GLIMPSED = Effect(
    "Glimpsed", ("glimpsed",), text="It can be attacked, and vanishes again as the round ends."
)


def refusals(target: WfrpFighter) -> list[Refusal]:
    return [Refusal(f"{target} has vanished, and cannot be attacked")] if target.has("vanished") else []


def show(attacker: WfrpFighter) -> None:
    attacker.lose("vanished")
    attacker.gain(_GLIMPSED)


def fade(table: Table, spirit: WfrpFighter) -> None:
    spirit.lose("glimpsed")
    spirit.gain(VANISHED)
    table.note("{} vanishes again", spirit)


def appear(table: Table, spirit: WfrpFighter) -> bool:
    """Vanish, used again, ends it. One that has attacked this round stays in view either way."""
    if spirit.has("vanished") or spirit.has("glimpsed"):
        spirit.lose("vanished")
        spirit.lose("glimpsed")
        table.note("{} shows itself", spirit)
        return True
    if spirit.attacked:
        spirit.gain(_GLIMPSED)
        table.note("{} will vanish as the round ends", spirit)
    return spirit.attacked
