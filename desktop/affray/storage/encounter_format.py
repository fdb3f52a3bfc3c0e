"""An encounter to and from the text of its file."""

import json
from dataclasses import fields
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.session.history import Change
from affray.engine.session.log import Line
from affray.engine.state.encounter import AnyEncounter, Encounter
from affray.engine.state.fight import MAX_FIGHTERS, AnyFight
from affray.engine.state.fighter import Fighter
from affray.storage import disk, documents
from affray.systems import TITLES, system_for

KIND = "encounter"
_STRIDE = 64

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def adapter_for(system: AnySystem) -> TypeAdapter[AnyEncounter]:
    generic: Any = Encounter
    return _adapter(generic[system.fighter_type, system.options_type])


def build(given: documents.Fields) -> AnyEncounter:
    if not isinstance(given.get("system"), str):
        raise AffrayError(f"system: must be one of {', '.join(TITLES)}")
    system = system_for(given["system"])
    for name in ("fight", "prepared"):
        # Counted first, so that a huge roster is refused before any of it is validated.
        fighters = given[name].get("fighters") if isinstance(given.get(name), dict) else None
        if isinstance(fighters, dict) and len(fighters) > MAX_FIGHTERS:
            raise AffrayError(f"{name}.fighters: an encounter holds at most {MAX_FIGHTERS} combatants")
    encounter = adapter_for(system).validate_python(given)
    encounter.check()
    for fight in (encounter.fight, encounter.prepared):
        # The roster's order gives the letters, and other JSON tools are free to reorder an object's keys.
        fight.fighters = dict(sorted(fight.fighters.items()))
    if not encounter.fight.round:
        # Until round 1 the two are one, so a hand edit of `fight` must outlast a reset.
        encounter.prepared = encounter.fight
    return encounter


class Encoder:
    """Remembers the text of each fighter, line and undo entry, so a save pays for what its step changed."""

    def __init__(self) -> None:
        self._fight, self._prepared = _FightText(), _FightText()
        self._log, self._undo, self._redo = _Rows(Line), _Rows(Change), _Rows(Change)

    def encode(self, encounter: AnyEncounter) -> bytes:
        head = documents.envelope(KIND) | {"id": encounter.id, "system": encounter.system}
        parts = {name: json.dumps(value).encode() for name, value in head.items()}
        parts["fight"] = self._fight.of(encounter.fight)
        parts["prepared"] = self._prepared.of(encounter.prepared)
        parts["log"] = _bracket(b"[]", self._log.of(encounter.log), 1)
        undo, redo = self._undo.of(encounter.undo), self._redo.of(encounter.redo)
        while True:
            parts["undo"], parts["redo"] = _bracket(b"[]", undo, 1), _bracket(b"[]", redo, 1)
            content = _object(parts, 0) + b"\n"
            if len(content) <= disk.MAX_BYTES or not (undo or redo):
                return content
            # A file past the limit would not open again, so the farthest history gives way.
            undo, redo = undo[len(undo) // 4 + 1 :], redo[len(redo) // 4 + 1 :]


class _Rows(Generic[T]):
    """Frozen values, one to a line of the file."""

    def __init__(self, kind: type[T]) -> None:
        self._kind: Any = kind
        # Holding a value keeps its id from being used again.
        self._values: list[T] = []
        self._texts: list[bytes] = []

    def of(self, values: list[T]) -> list[bytes]:
        old, dump, same = self._values, _adapter(self._kind).dump_json, 0
        # A log changes only at its end, and lists of the very same objects compare at almost no cost.
        while same < len(values) and values[same : same + _STRIDE] == old[same : same + _STRIDE]:
            same += _STRIDE
        known = dict(zip(map(id, old[same:]), self._texts[same:], strict=True))
        self._texts[same:] = [known.get(id(value)) or dump(value) for value in values[same:]]
        self._values = values.copy()
        return self._texts


class _FightText:
    def __init__(self) -> None:
        self._known: dict[int, tuple[tuple[Any, ...], bytes]] = {}

    def of(self, fight: AnyFight) -> bytes:
        self._known = {key: self._fighter(key, fighter) for key, fighter in fight.fighters.items()}
        plain = {f.name: getattr(fight, f.name) for f in fields(fight) if f.name != "fighters"}
        plain["options"] = fight.options.model_dump(mode="json")
        parts = {
            name: json.dumps(value, ensure_ascii=False).encode(errors="replace")
            for name, value in plain.items()
        }
        parts["fighters"] = _object({str(key): text for key, (_, text) in self._known.items()}, 2)
        return _object(parts, 1)

    def _fighter(self, key: int, fighter: Fighter) -> tuple[tuple[Any, ...], bytes]:
        values, known = fighter.values(), self._known.get(key)
        if known and known[0] == values:
            return known
        kind: Any = type(fighter)
        return values, _adapter(kind).dump_json(fighter, indent=2).replace(b"\n", _margin(3))


def _margin(depth: int) -> bytes:
    return b"\n" + b"  " * depth


def _object(parts: dict[str, bytes], depth: int) -> bytes:
    return _bracket(b"{}", [b'"%s": %s' % (name.encode(), text) for name, text in parts.items()], depth)


def _bracket(pair: bytes, items: list[bytes], depth: int) -> bytes:
    if not items:
        return pair
    inner = _margin(depth + 1)
    return b"".join((pair[:1], inner, (b"," + inner).join(items), _margin(depth), pair[1:]))
