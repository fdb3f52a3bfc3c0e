"""Where a fight stands and how it got there, as JSON and as text."""

from typing import Any

from affray.engine.game import AnySystem
from affray.engine.present.looks import look_of
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.systems import system_for


def report(encounter: AnyEncounter) -> tuple[dict[str, Any], str]:
    system, fight = system_for(encounter.system), encounter.fight
    combatants = [_combatant(system, fight, fighter) for fighter in fight.fighters.values()]
    data = {
        "system": system.id,
        "title": fight.title,
        "round": fight.round,
        "turn": fight.acting.name if fight.acting else None,
        "log": [line.text for line in encounter.log],
        "details": [list(line.details) for line in encounter.log],
        "combatants": combatants,
    }
    return data, "\n".join([*_story(system, encounter), "", *_table(system, fight, combatants)])


def _combatant(system: AnySystem, fight: AnyFight, fighter: Fighter) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "look": look_of(fighter.profile).id,
        "side": fighter.side,
        "status": fighter.status,
        "dead": fighter.status == "dead",
        "conditions": fighter.conditions,
        "engaged": [other.name for other in fight.engaged_with(fighter)],
        "at": fighter.at,
        "cover": fighter.cover,
        "altitude": fighter.altitude,
        "rides": mount.name if (mount := fight.mount_of(fighter)) else None,
    } | system.script.report(fight, fighter)


def _story(system: AnySystem, encounter: AnyEncounter) -> list[str]:
    fight = encounter.fight
    stands = f"round {fight.round}" if fight.round else "not started"
    lines = [
        f"{fight.title} ({system.title}), {stands}" + (f", {fight.acting} to act" if fight.acting else "")
    ]
    for line in encounter.log:
        lines += ["", line.text] if line.kind == "round" else [f"  {line.text}"]
        lines += [f"      {detail}" for detail in line.details]
    return lines


def _table(system: AnySystem, fight: AnyFight, combatants: list[dict[str, Any]]) -> list[str]:
    rows = []
    for fighter, reported in zip(fight.fighters.values(), combatants, strict=True):
        gauge = system.present.gauge(fighter)
        states = reported["conditions"]
        if fighter.status != "fighting":
            states = [fighter.status, *states]
        rows.append((fighter.name, fighter.side, f"{gauge.label} {gauge}", ", ".join(dict.fromkeys(states))))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
