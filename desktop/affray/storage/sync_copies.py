"""The second copies that sync tools leave beside a file. The file named by its id is the real one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from affray.storage import disk, documents, trash

# Every tool keeps the name and adds to it: "ID (conflicted copy)", "ID.sync-conflict-…", "ID-LAPTOP", "ID 2".
_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{12}(?![0-9a-f])")
# For a file that the GM has named, only the word tells a copy from a neighbour.
_CONFLICT = re.compile(r"(.+?)(\s*\(.*[ck]onfli|[._ -]+(sync-)?[ck]onfli)", re.IGNORECASE)


class SyncCopy(NamedTuple):
    path: Path
    original: Path

    def take(self) -> None:
        """The copy becomes the real file. The one that it replaces can be restored, as a copy."""
        trash.discard(self.original, name=f"{self.original.stem} (conflicted copy, replaced).json")
        disk.move(self.path, self.original)

    def remove(self) -> None:
        trash.discard(self.path)


def sort_out(paths: Sequence[Path]) -> tuple[list[Path], list[SyncCopy]]:
    """A folder's real files, and the copies of them. A copy whose original has gone stands for it."""
    originals: dict[str, Path] = {}
    copies = []
    for path in sorted(paths, key=lambda path: len(path.name)):
        original = originals.setdefault(_identity(path.stem), path)
        if original is not path:
            copies.append(SyncCopy(path, original))
    spare = {copy.path for copy in copies}
    return [path for path in paths if path not in spare], copies


def discard_with_copies(path: Path) -> None:
    """Or a copy would take the place of what the GM has just deleted."""
    for copy in sort_out(documents.listed(path.parent))[1]:
        if copy.original == path:
            copy.remove()
    trash.discard(path)


def _identity(stem: str) -> str:
    if found := _ID.search(stem):
        return found[0]
    found = _CONFLICT.match(stem)
    return found[1] if found else stem
