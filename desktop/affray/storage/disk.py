"""Bytes to and from the disk, such that a crash leaves either the old file or the new one."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from affray.engine.errors import AffrayError

MAX_BYTES = 20 * 1024 * 1024
TOO_LARGE = "is over the limit of 20 MB a file"

_STALE_SECONDS = 60
_RETRY_SECONDS = (0.005, 0.02, 0.05)


class FileError(AffrayError):
    """A file could not be read or written."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path, self.cause = path, cause


def reason(error: OSError | ValueError) -> str:
    """The system's own words, without its error number."""
    words = getattr(error, "strerror", None) or str(error)
    return words[:1].lower() + words[1:]


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, never raises."""
    return os.path.isfile(path)  # noqa: PTH113


class Stamp(NamedTuple):
    """Tells cheaply whether a file is still the one that was read."""

    modified_ns: int = 0
    size: int = 0
    inode: int = 0

    @property
    def modified(self) -> float:
        return max(0.0, self.modified_ns / 1e9)


def stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return Stamp()
    return Stamp(found.st_mtime_ns, found.st_size, found.st_ino)


def backup_of(path: Path) -> Path:
    """Where the previous good copy is kept: beside the file itself, if `path` is a link."""
    real = Path(os.path.realpath(path))
    return real.with_name(f"{real.name}.bak")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A read sets aside as much memory as it is asked for, so ask for the limit only if need be.
            expected = min(os.fstat(file.fileno()).st_size, MAX_BYTES)
            content = file.read(expected + 1)
            if expected < len(content) <= MAX_BYTES:
                content += file.read(MAX_BYTES - expected)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read ({reason(error)})") from None
    if len(content) > MAX_BYTES:
        raise FileError(path, TOO_LARGE)
    return content


def write_bytes(
    path: Path,
    content: bytes,
    *,
    backup: bool = False,
    make_folder: bool = True,
    check: Callable[[], object] | None = None,
) -> None:
    """Write a temporary file, sync it and rename it. `check` may raise to stop that at the last moment."""
    try:
        # The rename must not swap a link for a plain file.
        real = Path(os.path.realpath(path))
        if real.exists() and not real.is_file():
            raise FileError(path, "cannot be written (it is not a plain file)")
        if real.exists() and not os.access(real, os.W_OK):
            raise FileError(path, "cannot be written (it is read-only)")
        if make_folder:
            real.parent.mkdir(parents=True, exist_ok=True)
        _replace(real, content, backup, check)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be written ({reason(error)})") from None


def move(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(exist_ok=True)
        _rename(source, target)
    except OSError as error:
        raise FileError(source, f"cannot be moved ({reason(error)})") from None


def sweep(directory: Path) -> None:
    """Remove the temporary files of saves that were cut short."""
    with suppress(OSError):
        for leftover in directory.glob(".affray-*.tmp"):
            if time.time() - leftover.stat().st_mtime > _STALE_SECONDS:
                leftover.unlink()


def _replace(path: Path, content: bytes, backup: bool, check: Callable[[], object] | None) -> None:
    fresh, previous = (path.with_name(f".affray-{uuid4().hex[:12]}.tmp") for _ in range(2))
    try:
        with fresh.open("xb") as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        existed = path.exists()
        if existed:
            # Some file systems have no permissions to copy.
            with suppress(OSError):
                shutil.copymode(path, fresh)
            if backup:
                _twin(path, previous)
        if check:
            check()
        _rename(fresh, path)
        if existed and backup:
            # The save itself has succeeded, whatever becomes of the copy.
            with suppress(OSError):
                previous.replace(backup_of(path))
        _sync_directory(path.parent)
    finally:
        for leftover in (fresh, previous):
            with suppress(OSError):
                leftover.unlink()


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner, or our own reading thread, has either file open for a moment."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def _twin(path: Path, twin: Path) -> None:
    try:
        twin.hardlink_to(path)
    except (OSError, NotImplementedError):
        shutil.copyfile(path, twin)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Some network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_directory(directory: Path) -> None:
    """Make the rename last through a power cut. Windows cannot open a directory, and goes without."""
    with suppress(OSError):
        handle = os.open(directory, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
