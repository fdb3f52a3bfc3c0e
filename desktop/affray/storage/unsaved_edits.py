"""What was typed in an editor and not saved, kept until it is saved or discarded."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from affray.engine.errors import AffrayError
from affray.storage import disk, documents
from affray.storage.paths import data_dir

_KIND = "unsaved edit"


class UnsavedEdit(NamedTuple):
    # The changed fields of each of the editor's forms, valid or not.
    changes: list[dict[str, Any]]
    modified: float


def keep(subject: str, changes: list[dict[str, object]]) -> None:
    """`subject` says what was being edited, in any words that will be the same next time."""
    content = documents.encode(_KIND, {"subject": subject, "changes": changes})
    disk.write_bytes(_path(subject), content)


def find(subject: str) -> UnsavedEdit | None:
    path = _path(subject)
    with suppress(AffrayError):
        changes = documents.read(path, _KIND, dict).get("changes")
        if isinstance(changes, list) and all(isinstance(each, dict) for each in changes):
            return UnsavedEdit(changes, disk.stamp(path).modified)
    return None


def forget(subject: str) -> None:
    with suppress(OSError):
        _path(subject).unlink()


def _path(subject: str) -> Path:
    return data_dir() / "unsaved" / f"{sha256(subject.encode(errors='replace')).hexdigest()[:12]}.json"
