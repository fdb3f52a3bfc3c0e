"""Undo and redo. An entry holds only what its step changed, as it would be saved."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError, with_config

from affray.engine.errors import AffrayError, explain
from affray.engine.game import AnySystem
from affray.engine.model import STATE_CONFIG, Count
from affray.engine.session.log import Line
from affray.engine.state.fight import AnyFight, Fight
from affray.engine.state.fighter import Fighter

UNDO_DEPTH = 200

_HEADER = tuple(field.name for field in fields(Fight) if field.name != "fighters")


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Change:
    """What to put back to get from one state to its neighbour in the history."""

    label: str
    fight: dict[str, Any]
    # The fields to restore, by fighter. None removes the fighter.
    fighters: dict[int, dict[str, Any] | None]
    # The ids in roster order, if that changed.
    roster: tuple[int, ...] | None = None
    drop_lines: Count = 0
    add_lines: tuple[Line, ...] = ()

    @property
    def empty(self) -> bool:
        return not (self.fight or self.fighters or self.roster or self.drop_lines or self.add_lines)


@cache
def _adapters(system: AnySystem) -> tuple[TypeAdapter[AnyFight], TypeAdapter[Fighter]]:
    fight: Any = Fight
    return TypeAdapter(fight[system.fighter_type, system.options_type]), TypeAdapter(system.fighter_type)


def difference(system: AnySystem, label: str, now: AnyFight, wanted: AnyFight) -> Change:
    """The change that turns `now` into `wanted`."""
    of_fight, of_fighter = _adapters(system)
    header = {name for name in _HEADER if getattr(now, name) != getattr(wanted, name)}
    fighters: dict[int, dict[str, Any] | None] = dict.fromkeys(now.fighters.keys() - wanted.fighters.keys())
    for key, fighter in wanted.fighters.items():
        current = now.fighters.get(key)
        if current is None:
            fighters[key] = of_fighter.dump_python(fighter, mode="json")
        elif current.values() != fighter.values():
            names = {f.name for f in fields(fighter) if getattr(fighter, f.name) != getattr(current, f.name)}
            fighters[key] = of_fighter.dump_python(fighter, mode="json", include=names)
    roster = tuple(wanted.fighters) if list(wanted.fighters) != list(now.fighters) else None
    return Change(label, of_fight.dump_python(wanted, mode="json", include=header), fighters, roster)


def restored(system: AnySystem, fight: AnyFight, change: Change) -> AnyFight:
    """Apply a change, which may have come from a hand-edited file."""
    of_fight, of_fighter = _adapters(system)
    fighters = dict(fight.fighters)
    try:
        for key, changed in change.fighters.items():
            current = fighters.pop(key, None) if changed is None else fighters.get(key)
            if changed is not None:
                kept = {f.name: getattr(current, f.name) for f in fields(current)} if current else {}
                fighters[key] = of_fighter.validate_python(kept | changed)
        if change.roster is not None:
            fighters = {key: fighters[key] for key in change.roster if key in fighters}
        header = of_fight.validate_python({name: getattr(fight, name) for name in _HEADER} | change.fight)
        result = replace(header, fighters=fighters)
        result.check()
    except ValueError as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise AffrayError(f"The saved history of “{change.label}” is damaged ({cause})") from None
    return result
