"""The GM's own pictures. Each is kept once, under a hash of its content, and profiles hold only that id."""

import base64
import binascii
import hashlib
from collections.abc import Iterable
from pathlib import Path

from affray.engine.errors import AffrayError
from affray.storage import disk
from affray.storage.paths import data_dir

# A picture that has been scaled down is far smaller than this.
MAX_BYTES = 1_000_000


def keep(content: bytes) -> str:
    picture = _id_of(content)
    if not disk.is_file(path_of(picture)):
        disk.write_bytes(path_of(picture), content, make_folder=True)
    return picture


def path_of(picture: str) -> Path:
    return data_dir() / "pictures" / f"{picture}.png"


def packed(pictures: Iterable[str]) -> dict[str, str]:
    """For a file that leaves this computer. A picture that has gone missing is left out."""
    paths = {picture: path_of(picture) for picture in sorted(set(pictures)) if picture}
    return {
        picture: base64.b64encode(disk.read_bytes(path)).decode()
        for picture, path in paths.items()
        if disk.is_file(path)
    }


def unpack(given: object) -> None:
    """Keep the pictures that came in a file."""
    if not isinstance(given, dict):
        raise AffrayError("pictures: must give each picture by its id")
    for picture, text in given.items():
        try:
            content = base64.b64decode(text, validate=True)
        except (binascii.Error, TypeError, ValueError):
            raise AffrayError(f"pictures.{picture}: is not base64 text") from None
        if len(content) > MAX_BYTES or _id_of(content) != picture:
            raise AffrayError(f"pictures.{picture}: is damaged, or is not the picture that this id names")
        keep(content)


def _id_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
