"""The folder of encounters: what is in it, and what the browser does to it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from affray.engine.errors import AffrayError
from affray.engine.model import Model, Name
from affray.engine.state.encounter import AnyEncounter, new_id
from affray.storage import bookmark, disk, documents, sync_copies, trash
from affray.storage.encounters import EncounterFile, load
from affray.storage.paths import data_dir
from affray.systems import system_for

if TYPE_CHECKING:
    from affray.engine.session.session import Session

NEW_TITLE = "New encounter"

# Leaves room for a remark within a name's limit.
_TITLE_STEM = 105


class _Titled(Model):
    title: Name


def folder() -> Path:
    return data_dir() / "encounters"


def deleted_folder() -> Path:
    return trash.folder_of(folder())


def by_age(directory: Path) -> list[Path]:
    """The latest saved first."""
    return sorted(documents.listed(directory), key=disk.stamp, reverse=True)


def place(encounter: AnyEncounter) -> EncounterFile:
    """Give the encounter a fresh id, and a file by that name which is not yet written."""
    encounter.id = new_id()
    return EncounterFile(folder() / f"{encounter.id}.json")


def create(encounter: AnyEncounter) -> Path:
    file = place(encounter)
    file.save(encounter)
    return file.path


def copy_of(encounter: AnyEncounter, remark: str = "copy") -> AnyEncounter:
    """The same fight and history, with the remark after its title."""
    fight = replace(encounter.fight, title=f"{encounter.fight.title[:_TITLE_STEM]} ({remark})")
    return replace(encounter, fight=fight)


def duplicate(path: Path) -> Path:
    return create(copy_of(load(path)))


def recovered(last_good: Path) -> AnyEncounter:
    """A last good copy, to be saved as a new encounter. The damaged file stays as it is."""
    return copy_of(load(last_good), "recovered")


def rename(path: Path, title: str) -> None:
    file, session = _session(path)
    title = _Titled.read({"title": title}).title
    session.do("Rename the encounter", lambda _, fight: setattr(fight, "title", title))
    file.save(session.encounter)


def reset(path: Path) -> None:
    """Back to the prepared encounter, as a step that can be undone."""
    file, session = _session(path)
    session.reset()
    file.save(session.encounter)


def last_opened() -> Path | None:
    """The encounter to open at launch: the last one open, or else the latest saved."""
    with suppress(AffrayError):
        path = bookmark.path()
        if disk.is_file(path):
            return path
    with suppress(AffrayError):
        return next(iter(sync_copies.sort_out(by_age(folder()))[0]), None)
    return None


def _session(path: Path) -> tuple[EncounterFile, "Session"]:
    from affray.engine.session.session import Session

    file, encounter = EncounterFile.open(path)
    return file, Session(system_for(encounter.system), encounter)
