"""The GM's own creatures and gear, one file each, searched together with the bundled ones."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from affray.engine import matching
from affray.engine.bundled import Catalogue
from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.engine.state.encounter import new_id
from affray.storage import discards, documents
from affray.storage.paths import data_dir

# The shelf of profiles. The others are the keys of `GameSystem.gear`.
CREATURES = "creatures"

_KIND = "library entry"


class Entry(NamedTuple):
    # A profile, or a piece of gear.
    item: Any
    shelf: str = CREATURES
    path: Path | None = None

    @property
    def bundled(self) -> bool:
        return self.path is None


def catalogue(system: AnySystem, shelf: str) -> Catalogue[Any]:
    return system.creatures if shelf == CREATURES else system.gear[shelf]


class Library:
    """Reads nothing until it is searched, and then only the files that have changed."""

    def __init__(self) -> None:
        self._read: dict[Path, tuple[tuple[int, ...], Entry]] = {}
        self._faults: dict[Path, list[str]] = {}

    @property
    def faults(self) -> list[str]:
        """A sentence for each file that the searches so far could not read."""
        return [fault for faults in self._faults.values() for fault in faults]

    def search(self, system: AnySystem, text: str = "", shelf: str = CREATURES) -> list[Entry]:
        """The best match first. Between equal matches, the GM's own comes before the bundled."""
        bundled = catalogue(system, shelf)
        alias, found = bundled.find(text), []
        for entry in [*self._own(system, shelf), *(Entry(item, shelf) for item in bundled)]:
            name = matching.words_of(entry.item.name)
            rank: float | None = matching.rank(text, entry.item.name)
            if entry.item is alias and rank != matching.WHOLE:
                # "sword" is a hand weapon before it is the start of a sword-breaker.
                rank = matching.WHOLE + 0.5
            if rank is not None:
                found.append(
                    ((rank, len(name) if matching.words_of(text) else 0, name, entry.bundled), entry)
                )
        return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]

    def add(self, system: AnySystem, item: Model, shelf: str = CREATURES) -> Entry:
        """Store a new entry. Adding the very same thing again stores nothing more."""
        digest = sha256(item.model_dump_json().encode()).hexdigest()[:12]
        path = _folder(system, shelf) / f"{digest}.json"
        if os.path.lexists(path):
            with suppress(AffrayError):
                if (known := self._entry(system, shelf, path)).item == item:
                    return known
            path = path.with_stem(new_id())
        return self.replace(system, Entry(item, shelf, path), item)

    def replace(self, system: AnySystem, entry: Entry, item: Model) -> Entry:
        """Change one of the GM's own entries. A bundled one stays, and gains a changed copy."""
        if entry.path is None:
            return self.add(system, item, entry.shelf)
        fields = {"system": system.id, "item": item.model_dump(mode="json")}
        documents.write(entry.path, _KIND, fields, _builder(system, entry.shelf))
        return entry._replace(item=item)

    def delete(self, entry: Entry) -> None:
        """Set it aside, so that `restore` can bring it back."""
        if entry.path is None:
            raise AffrayError(f"{entry.item.name} comes with Affray and cannot be deleted")
        discards.discard(entry.path)

    def restore(self, system: AnySystem, shelf: str = CREATURES) -> Entry | None:
        """Bring back what was last deleted from a shelf."""
        path = discards.recover(_folder(system, shelf))
        return self._entry(system, shelf, path) if path else None

    def can_restore(self, system: AnySystem, shelf: str = CREATURES) -> bool:
        return discards.latest(_folder(system, shelf)) is not None

    def _own(self, system: AnySystem, shelf: str) -> Iterator[Entry]:
        folder = _folder(system, shelf)
        faults = self._faults[folder] = []
        try:
            paths = documents.listed(folder)
        except AffrayError as error:
            faults.append(str(error))
            return
        for path in paths:
            try:
                yield self._entry(system, shelf, path)
            except AffrayError as error:
                faults.append(str(error))

    def _entry(self, system: AnySystem, shelf: str, path: Path) -> Entry:
        state: tuple[int, ...] = ()
        with suppress(OSError):
            found = path.stat()
            state = (found.st_mtime_ns, found.st_size, found.st_ino)
        known = self._read.get(path)
        if known is None or known[0] != state:
            item = documents.read(path, _KIND, _builder(system, shelf))
            known = self._read[path] = (state, Entry(item, shelf, path))
        return known[1]


def _folder(system: AnySystem, shelf: str) -> Path:
    return data_dir() / "library" / system.id / shelf


def _builder(system: AnySystem, shelf: str) -> Callable[[documents.Fields], Any]:
    def build(fields: documents.Fields) -> Any:
        if fields.get("system") != system.id:
            raise AffrayError(f"system: must be {system.id!r} in this folder")
        if not isinstance(fields.get("item"), dict):
            raise AffrayError("item: must be an object with at least a name")
        return catalogue(system, shelf).model.read(fields["item"])

    return build
