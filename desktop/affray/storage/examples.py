"""The example encounter that ships with each game."""

from affray.engine.bundled import read_json
from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.engine.state.encounter import AnyEncounter
from affray.systems import system_for


def example(system_id: str) -> AnyEncounter:
    """A fresh copy, prepared and not yet started."""
    return prepare(system_for(system_id), Script.read(read_json(f"examples/{system_id}.json")))
