"""What the fallen carried, for the players to search."""

import re
from collections import Counter

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY
from affray.engine.turn.roster import stem

# The line of the notes in which a pasted block's gear is kept as it was written.
_LOOSE_GEAR = re.compile(r"^(?:Trappings|Equipment):.+", re.MULTILINE)


def has_fallen(system: AnySystem, fighter: Fighter) -> bool:
    """It is still there and cannot stop a search. Those who fled took their things with them."""
    if fighter.side == PARTY:
        # A character keeps its gear for as long as it lives.
        return fighter.status == "dead"
    if fighter.status == "fighting":
        return not system.rules.still_fights(fighter)
    return fighter.status in ("dead", "out", "surrendered")


def loot(system: AnySystem, fight: AnyFight) -> list[tuple[str, str]]:
    """Who, and what they carried. Those of one kind who carried the same are one row."""
    kinds: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in fight.fighters.values():
        if has_fallen(system, fighter) and (things := _carried(system, fighter)):
            kinds.setdefault((stem(fighter.name), things), []).append(fighter)
    return [
        (fallen[0].name if len(fallen) == 1 else f"{len(fallen)} × {kind}, each", things)
        for (kind, things), fallen in kinds.items()
    ]


def _carried(system: AnySystem, fighter: Fighter) -> str:
    counts = Counter(system.present.belongings(fighter))
    gear = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
    return ". ".join(filter(None, [gear, *_LOOSE_GEAR.findall(fighter.profile.notes)]))
