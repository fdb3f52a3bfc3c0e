"""Affray's own files: JSON objects that name their kind and their format version."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from affray.engine.errors import AffrayError, explain
from affray.storage import disk, format_2, json_text
from affray.storage.disk import FileError

T = TypeVar("T")
Fields = dict[str, Any]

# The first takes a file's kind and fields from format 1 to 2, the next from 2 to 3. Only ever append.
MIGRATIONS: list[Callable[[str, Fields], Fields]] = [format_2.from_format_1]


class BadFile(FileError):
    """Damaged, foreign or too new. `last_good` is its previous copy, if that one opens."""

    def __init__(self, path: Path, cause: str, last_good: Path | None = None) -> None:
        super().__init__(path, cause)
        self.last_good = last_good

    def __str__(self) -> str:
        offer = f". Its last good copy is {self.last_good}" if self.last_good else ""
        return super().__str__() + offer


def version() -> int:
    return 1 + len(MIGRATIONS)


def envelope(kind: str) -> Fields:
    return {"kind": kind, "format": version()}


def read(path: Path, kind: str, build: Callable[[Fields], T]) -> T:
    """Make a value from a file's fields, less `kind` and `format`. Raises BadFile.

    `build` may raise AffrayError, ValueError or pydantic's ValidationError.
    """
    return read_with_content(path, kind, build)[0]


def read_with_content(path: Path, kind: str, build: Callable[[Fields], T]) -> tuple[T, bytes]:
    try:
        content = disk.read_bytes(path)
        return _decode(content, kind, build), content
    except AffrayError as error:
        cause = error.cause if isinstance(error, FileError) else str(error)
        raise BadFile(path, cause, _last_good(path, kind, build)) from None


def write(
    path: Path, kind: str, fields: Mapping[str, object], build: Callable[[Fields], object] = dict
) -> None:
    """Save safely, keeping the previous copy. A file that `read` would refuse is never replaced."""
    write_content(path, kind, encode(kind, fields), build)


def encode(kind: str, fields: Mapping[str, object]) -> bytes:
    content = json.dumps(envelope(kind) | dict(fields), indent=2, ensure_ascii=False) + "\n"
    return content.encode(errors="replace")


def write_content(path: Path, kind: str, content: bytes, build: Callable[[Fields], object]) -> None:
    if len(content) > disk.MAX_BYTES:
        raise FileError(path, disk.TOO_LARGE)
    blank = False
    if disk.is_file(path):
        try:
            read(path, kind, build)
        except BadFile as bad:
            # Scripts and some file dialogs make an empty file to reserve its name.
            blank = bad.cause == json_text.EMPTY and bad.last_good is None
            if not blank:
                raise BadFile(path, f"{bad.cause}. It was not overwritten", bad.last_good) from None
    disk.write_bytes(path, content, backup=not blank)


def listed(directory: Path) -> list[Path]:
    """The documents in a folder, by name, less the hidden files that systems and sync tools leave."""
    try:
        paths = sorted(directory.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FileError(directory, f"cannot be read ({disk.reason(error)})") from None
    return [path for path in paths if path.suffix.lower() == ".json" and not path.name.startswith(".")]


def _decode(content: bytes, kind: str, build: Callable[[Fields], T]) -> T:
    fields = json_text.parse(content)
    found, written_in = fields.pop("kind", None), fields.pop("format", None)
    if found != kind:
        got = "it names none" if found is None else f"got {repr(found)[:40]}"
        raise AffrayError(f"is not an Affray {kind} file (kind: must be {kind!r}, {got})")
    if type(written_in) is not int or written_in < 1:
        raise AffrayError(f"format: must be a whole number from 1 up (got {repr(written_in)[:40]})")
    if written_in > version():
        raise AffrayError(
            f"was saved by a newer Affray (format: {str(written_in)[:40]}, and this one reads up to "
            f"{version()}). Update Affray to open it"
        )
    try:
        for migrate in MIGRATIONS[written_in - 1 :]:
            fields = migrate(kind, fields)
        return build(fields)
    except ValueError as error:
        # Not at the top, since the launch reads a document before it has loaded pydantic.
        from pydantic import ValidationError

        raise AffrayError(explain(error) if isinstance(error, ValidationError) else str(error)) from None


def _last_good(path: Path, kind: str, build: Callable[[Fields], object]) -> Path | None:
    try:
        backup = disk.backup_of(path)
        _decode(disk.read_bytes(backup), kind, build)
    except (AffrayError, ValueError):
        return None
    return backup
