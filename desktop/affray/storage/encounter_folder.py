"""The folder of encounters: what is in it, and what the browser does to it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from affray.engine.errors import AffrayError
from affray.engine.model import Model, Name
from affray.engine.session.session import Session
from affray.engine.state.encounter import AnyEncounter, new_id
from affray.storage import disk, documents
from affray.storage.disk import FileError
from affray.storage.documents import BadFile
from affray.storage.encounters import EncounterFile, load
from affray.storage.paths import data_dir
from affray.systems import system_for

NEW_TITLE = "New encounter"

_LAST_OPENED = "last-opened"
# Leaves room for a remark within a name's limit.
_TITLE_STEM = 105


class EncounterSummary(NamedTuple):
    """One file of the folder. One that does not open has a fault, and its last good copy's title."""

    path: Path
    modified: float
    title: str
    system: str = ""
    round: int = 0
    fighters: int = 0
    fault: BadFile | None = None


class _Titled(Model):
    title: Name


def folder() -> Path:
    return data_dir() / "encounters"


def deleted_folder() -> Path:
    return folder() / "deleted"


def by_age(directory: Path) -> list[Path]:
    """The latest saved first."""
    return sorted(documents.listed(directory), key=_modified, reverse=True)


def describe(path: Path) -> EncounterSummary:
    try:
        encounter = load(path)
    except BadFile as fault:
        good = describe(fault.last_good) if fault.last_good else EncounterSummary(path, 0, path.name)
        return EncounterSummary(path, _modified(path), good.title, good.system, fault=fault)
    fight = encounter.fight
    return EncounterSummary(
        path, _modified(path), fight.title, encounter.system, fight.round, len(fight.fighters)
    )


def survey(directory: Path, known: Mapping[Path, EncounterSummary]) -> dict[Path, EncounterSummary]:
    """Describe a folder's files, reading again only those that have changed since `known`."""
    return {
        path: known[path] if path in known and known[path].modified == _modified(path) else describe(path)
        for path in by_age(directory)
    }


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


def delete(path: Path) -> Path:
    """Move it among the deleted, where it stays until restored."""
    return _move(path, deleted_folder())


def restore(path: Path) -> Path:
    return _move(path, folder())


def last_opened() -> Path | None:
    """The encounter to open at launch: the last one open, or else the latest saved."""
    with suppress(AffrayError):
        path = _remembered()
        if disk.is_file(path):
            return path
    with suppress(AffrayError):
        return next(iter(by_age(folder())), None)
    return None


def remember(path: Path) -> None:
    """Only a convenience, so it replaces whatever is there and never fails."""
    with suppress(AffrayError):
        if _remembered() == path:
            return
    # Relative, so that the data directory can be moved or synced.
    short = path.relative_to(data_dir()) if path.is_relative_to(data_dir()) else path
    content = json.dumps(documents.envelope(_LAST_OPENED) | {"path": short.as_posix()}, indent=2)
    with suppress(AffrayError):
        disk.write_bytes(data_dir() / f"{_LAST_OPENED}.json", content.encode())


def _remembered() -> Path:
    return data_dir() / str(
        documents.read(data_dir() / f"{_LAST_OPENED}.json", _LAST_OPENED, dict).get("path")
    )


def _session(path: Path) -> tuple[EncounterFile, Session]:
    file, encounter = EncounterFile.open(path)
    return file, Session(system_for(encounter.system), encounter)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _move(path: Path, directory: Path) -> Path:
    target, backup = directory / path.name, disk.backup_of(path)
    if disk.is_file(target):
        target = directory / f"{new_id()}.json"
    disk.move(path, target)
    with suppress(FileError):
        disk.move(backup, disk.backup_of(target))
    return target
