"""Which encounter was open last."""

import json
from contextlib import suppress
from pathlib import Path

from affray.engine.errors import AffrayError
from affray.storage import disk, documents
from affray.storage.paths import data_dir

_KIND = "last-opened"


def path() -> Path:
    """Raises AffrayError if there is no bookmark. The encounter itself may have gone."""
    return data_dir() / str(documents.read(_file(), _KIND, dict).get("path"))


def move_to(encounter: Path) -> None:
    """Only a convenience, so it replaces whatever is there and never fails."""
    with suppress(AffrayError):
        if path() == encounter:
            return
    # Relative, so that the data directory can be moved or synced.
    short = encounter.relative_to(data_dir()) if encounter.is_relative_to(data_dir()) else encounter
    content = json.dumps(documents.envelope(_KIND) | {"path": short.as_posix()}, indent=2)
    with suppress(AffrayError):
        disk.write_bytes(_file(), content.encode())


def _file() -> Path:
    return data_dir() / f"{_KIND}.json"
