"""The rules options that the GM last chose for each game. New encounters start from them."""

from contextlib import suppress
from pathlib import Path

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.engine.state.encounter import AnyEncounter, new_encounter
from affray.storage import disk, documents
from affray.storage.encounter_folder import NEW_TITLE
from affray.storage.paths import data_dir

_KIND = "house rules"


def remember(system: AnySystem, options: Model) -> None:
    fields = {"system": system.id, "options": options.model_dump(mode="json")}
    disk.write_bytes(_path(system), documents.encode(_KIND, fields), backup=True)


def new_encounter_of(system: AnySystem) -> AnyEncounter:
    """A new encounter. With no house rules that can be read, it has the game's usual options."""
    encounter = new_encounter(system, NEW_TITLE)
    with suppress(AffrayError):
        encounter.fight.options = _read(system)
    return encounter


def fault(system: AnySystem) -> str:
    """Why house rules that were saved cannot be used, or ""."""
    try:
        if disk.is_file(_path(system)):
            _read(system)
    except AffrayError as error:
        return str(error)
    return ""


def _read(system: AnySystem) -> Model:
    options: Model = documents.read(
        _path(system), _KIND, lambda fields: system.options_type.read(fields.get("options", {}))
    )
    return options


def _path(system: AnySystem) -> Path:
    return data_dir() / "house-rules" / f"{system.id}.json"
