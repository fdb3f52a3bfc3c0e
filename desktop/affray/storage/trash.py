"""Deleted encounters, parties and library entries wait in a `deleted` folder beside the others."""

import re
from contextlib import suppress
from pathlib import Path

from affray.engine.state.encounter import new_id
from affray.storage import disk, documents
from affray.storage.disk import FileError

# A running number before the name keeps the order of deletion, whatever the clock says.
_NUMBER = re.compile(r"([0-9]{6})-")


def folder_of(folder: Path) -> Path:
    return folder / "deleted"


def discard(path: Path, *, name: str = "") -> Path:
    """`name` is the one to come back under, if not its own."""
    last = latest(path.parent)
    number = _number(last) + 1 if last else 1
    return _move(path, folder_of(path.parent) / f"{number:06}-{name or path.name}")


def latest(folder: Path) -> Path | None:
    """What was last deleted from a folder."""
    try:
        return max(documents.listed(folder_of(folder)), key=_number, default=None)
    except FileError:
        return None


def restore(path: Path) -> Path:
    """Put a deleted file back. It never takes another's place."""
    home = path.parent.parent / (path.name.partition("-")[2] if _number(path) else path.name)
    return _move(path, home.with_stem(new_id()) if home.exists() else home)


def restore_latest(folder: Path) -> Path | None:
    last = latest(folder)
    return restore(last) if last else None


def _number(path: Path) -> int:
    found = _NUMBER.match(path.name)
    return int(found[1]) if found else 0


def _move(path: Path, target: Path) -> Path:
    backup = disk.backup_of(path)
    disk.move(path, target)
    with suppress(FileError):
        disk.move(backup, disk.backup_of(target))
    return target
