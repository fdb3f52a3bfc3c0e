"""Brings a file of format 1 to format 2.

Format 1 kept who is engaged on each fighter, and a grapple as two effects whose `cause` was the other's id.
Format 2 has both among the fight's `relations`. Whatever is not shaped as format 1 wrote it is left
alone here, for validation to name.
"""

from collections.abc import Iterator
from typing import Any

Fields = dict[str, Any]

# The conditions of the two ends of a grapple, in WFRP and in Scarterra.
_HELD = {"grappled", "held"}
_GRAPPLING = {"grappling", *_HELD}


def from_format_1(kind: str, fields: Fields) -> Fields:
    if kind == "encounter":
        for name in ("undo", "redo"):
            _relate_history(fields.get("fight"), fields.get(name))
        for name in ("fight", "prepared"):
            if isinstance(fight := fields.get(name), dict):
                fight["relations"] = _relations(_fighters(fight))
    for fighter in _every_fighter(kind, fields):
        fighter.pop("engaged", None)
        for effect in _objects(fighter.get("effects")):
            if end := _end_of_grapple(effect):
                effect |= {"ends": end, "cause": ""}
    return fields


def _relate_history(fight: object, history: object) -> None:
    """An entry holds only what its step changed, so each state is rebuilt on the way from the present one."""
    fighters = _fighters(fight)
    relations = _relations(fighters)
    for entry in reversed(_objects(history)):
        changes = entry.get("fighters")
        if not isinstance(changes, dict) or not isinstance(entry.get("fight"), dict):
            return
        for key, changed in changes.items():
            if isinstance(changed, dict):
                fighters[key] = fighters.get(key, {}) | changed
            else:
                fighters.pop(key, None)
        if (restored := _relations(fighters)) != relations:
            entry["fight"]["relations"] = relations = restored


def _relations(fighters: dict[str, Fields]) -> list[list[int | str]]:
    found = set()
    for key, fighter in fighters.items():
        if not _is_id(key):
            continue
        one, engaged = int(key), fighter.get("engaged")
        for other in engaged if isinstance(engaged, list) else ():
            if type(other) is int:
                found.add((min(one, other), "engages", max(one, other)))
        for effect in _objects(fighter.get("effects")):
            if (end := _end_of_grapple(effect)) and effect["cause"] in fighters:
                other = int(effect["cause"])
                found.add((one, "holds", other) if end == "while holding" else (other, "holds", one))
    return [list(relation) for relation in sorted(found)]


def _end_of_grapple(effect: Fields) -> str:
    """How long the effect lasts in format 2, if it is one end of a grapple."""
    conditions = effect.get("conditions")
    words = set(map(str, conditions)) if isinstance(conditions, list) else set()
    if not (words & _GRAPPLING and _is_id(effect.get("cause"))):
        return ""
    return "while held" if words & _HELD else "while holding"


def _is_id(text: object) -> bool:
    return isinstance(text, str) and text.isdecimal() and len(text) < 10


def _every_fighter(kind: str, fields: Fields) -> Iterator[Fields]:
    if kind == "party":
        yield from _objects([member.get("fighter") for member in _objects(fields.get("members"))])
    elif kind == "encounter":
        history = (*_objects(fields.get("undo")), *_objects(fields.get("redo")))
        for holder in (fields.get("fight"), fields.get("prepared"), *history):
            yield from _fighters(holder).values()


def _fighters(holder: object) -> dict[str, Fields]:
    fighters = holder.get("fighters") if isinstance(holder, dict) else None
    if not isinstance(fighters, dict):
        return {}
    return {key: fighter for key, fighter in fighters.items() if isinstance(fighter, dict)}


def _objects(listed: object) -> list[Fields]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
