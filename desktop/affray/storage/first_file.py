"""The encounter that a launch opens."""

from pathlib import Path

from affray.engine.state.encounter import AnyEncounter
from affray.storage import disk, encounter_folder
from affray.storage.documents import BadFile
from affray.storage.encounters import EncounterFile

# What a launch finds: an encounter, a file that cannot be opened, or nothing.
FirstFile = tuple[EncounterFile, AnyEncounter] | BadFile | None


def read_first_file(path: Path | None) -> FirstFile:
    """The one named, or else the last one open. Read ahead of the window, so that only its game is loaded."""
    disk.sweep(encounter_folder.folder())
    path = path or encounter_folder.last_opened()
    try:
        return EncounterFile.open(path) if path else None
    except BadFile as fault:
        return fault
