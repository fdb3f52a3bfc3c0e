"""The JSON Schema of each kind of file, generated from the models that read it."""

from typing import Any

from pydantic import TypeAdapter, create_model

from affray.engine.abilities.record import Ability
from affray.engine.game import AnySystem
from affray.engine.script.format import Script
from affray.storage import documents, encounter_format
from affray.storage.parties import Party
from affray.systems import TITLES, system_for

Schema = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def schemas() -> dict[str, Schema]:
    """By file name."""
    found = {"script.json": _DIALECT | Script.model_json_schema()}
    for system in map(system_for, TITLES):
        for kind, schema in _bodies(system).items():
            fixed = documents.envelope(kind) | {"system": system.id}
            constants = {name: {"const": value} for name, value in fixed.items()}
            schema["title"] = f"Affray {kind} for {system.title}"
            schema["properties"] = constants | schema["properties"] | constants
            schema["required"] = list(dict.fromkeys([*fixed, *schema["required"]]))
            found[f"{kind.replace(' ', '-')}.{system.id}.json"] = _DIALECT | schema
    return found


def _bodies(system: AnySystem) -> dict[str, Schema]:
    party: Any = Party
    item: Any = system.profile_type | Ability
    for catalogue in system.gear.values():
        item |= catalogue.model
    encounter = encounter_format.adapter_for(system).json_schema()
    encounter["properties"]["pictures"] = {"type": "object", "additionalProperties": {"type": "string"}}
    return {
        encounter_format.KIND: encounter,
        "party": TypeAdapter(party[system.fighter_type]).json_schema(),
        "library entry": create_model("Entry", item=(item, ...)).model_json_schema(),
    }
