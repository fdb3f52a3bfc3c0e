"""An encounter to and from the text of its file."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.session.history import Change
from affray.engine.state.encounter import AnyEncounter, Encounter
from affray.engine.state.fight import MAX_FIGHTERS
from affray.storage import disk, documents, pictures
from affray.systems import TITLES, system_for

KIND = "encounter"
# Finds them in undo entries too.
_PICTURE = re.compile(rb'"picture": ?"([0-9a-f]{32})"')


@cache
def adapter_for(system: AnySystem) -> TypeAdapter[AnyEncounter]:
    generic: Any = Encounter
    return TypeAdapter(generic[system.fighter_type, system.options_type])


def build(given: documents.Fields) -> AnyEncounter:
    if not isinstance(given.get("system"), str):
        raise AffrayError(f"system: must be one of {', '.join(TITLES)}")
    system = system_for(given["system"])
    for name in ("fight", "prepared"):
        # Counted first, so that a huge roster is refused before any of it is validated.
        fighters = given[name].get("fighters") if isinstance(given.get(name), dict) else None
        if isinstance(fighters, dict) and len(fighters) > MAX_FIGHTERS:
            raise AffrayError(f"{name}.fighters: an encounter holds at most {MAX_FIGHTERS} combatants")
    packed = given.get("pictures", {})
    encounter = adapter_for(system).validate_python({k: v for k, v in given.items() if k != "pictures"})
    for name in ("fight", "prepared"):
        for key, fighter in given[name].get("fighters", {}).items():
            # A fighter's own entries are made from the relations, so what was typed here would be lost.
            if misplaced := fighter.keys() & {"engaged", "mount", "rider"}:
                raise AffrayError(f"{name}.fighters.{key}.{min(misplaced)}: belongs in {name}.relations")
    encounter.check()
    pictures.unpack(packed)
    for fight in (encounter.fight, encounter.prepared):
        # The roster's order gives the letters, and other JSON tools are free to reorder an object's keys.
        fight.fighters = dict(sorted(fight.fighters.items()))
    if not encounter.fight.round:
        # Until round 1 the two are one, so a hand edit of `fight` must outlast a reset.
        encounter.prepared = encounter.fight
    return encounter


def encode(encounter: AnyEncounter) -> bytes:
    """Indented for people to read, unless that would take the file past its limit."""
    adapter = adapter_for(system_for(encounter.system))
    content = _enveloped(adapter.dump_json(encounter, indent=2))
    if len(content) > disk.MAX_BYTES:
        content = _enveloped(adapter.dump_json(encounter))
    while len(content) > disk.MAX_BYTES and (encounter.undo or encounter.redo):
        # A file past the limit would not open again, so the farthest history gives way.
        encounter = replace(encounter, undo=_nearest(encounter.undo), redo=_nearest(encounter.redo))
        content = _enveloped(adapter.dump_json(encounter))
    return content


def with_pictures(content: bytes) -> bytes:
    """For a file outside the data directory, which may be opened on another computer."""
    packed = pictures.packed(found.decode() for found in _PICTURE.findall(content))
    if not packed:
        return content
    return (
        content.rstrip().removesuffix(b"}").rstrip()
        + b","
        + to_json({"pictures": packed}, indent=2)[1:]
        + b"\n"
    )


def _nearest(history: list[Change]) -> list[Change]:
    return history[len(history) // 4 + 1 :]


def _enveloped(body: bytes) -> bytes:
    """One object, with the envelope's fields before the body's."""
    return to_json(documents.envelope(KIND), indent=2).removesuffix(b"\n}") + b"," + body[1:] + b"\n"
