"""Deleted library entries and parties wait in a `deleted` folder beside the others."""

from pathlib import Path

from affray.engine.state.encounter import new_id
from affray.storage import disk, documents
from affray.storage.disk import FileError

_FOLDER = "deleted"


def discard(path: Path) -> None:
    """A running number in the name keeps the order of deletion, whatever the clock says."""
    last = latest(path.parent)
    number = int(last.name.partition("-")[0]) + 1 if last else 1
    disk.move(path, path.parent / _FOLDER / f"{number:06}-{path.name}")


def latest(folder: Path) -> Path | None:
    try:
        paths = documents.listed(folder / _FOLDER)
    except FileError:
        return None
    return max((path for path in paths if path.name.partition("-")[0].isdecimal()), default=None)


def recover(folder: Path) -> Path | None:
    """Put back the file last deleted from a folder. It never takes another's place."""
    last = latest(folder)
    if last is None:
        return None
    home = folder / last.name.partition("-")[2]
    if home.exists():
        home = home.with_stem(new_id())
    disk.move(last, home)
    return home
