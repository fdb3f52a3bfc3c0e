"""The game's numbers that are kept as data, in `resources/wfrp2e/tables.json`."""

from affray.engine.bundled import read_json
from affray.engine.dice.sums import Term

_TABLES = read_json("wfrp2e/tables.json")

# The highest roll of each row, and what it gives.
FALLS: tuple[tuple[int, int], ...] = tuple(map(tuple, _TABLES["falls"]))
MISFIRES: dict[str, dict[str, int]] = _TABLES["misfires"]
SCENE: dict[str, dict[str, int]] = _TABLES["scene"]
BASIC_ARMOUR: dict[str, int] = _TABLES["basic armour"]
CASTING_IN_ARMOUR: dict[str, int] = _TABLES["casting in armour"]
MODIFIERS = {id: Term(value, reason, id) for id, (value, reason) in _TABLES["modifiers"].items()}


def applying(*rules: tuple[str, object]) -> list[Term]:
    """The modifiers, by id, whose conditions hold."""
    return [MODIFIERS[id] for id, holds in rules if holds]
