"""The GM's own creatures and gear, one file each, searched together with the bundled ones."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from affray.engine import matching
from affray.engine.abilities.record import Ability
from affray.engine.bundled import Catalogue
from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.model import Model, suffixed
from affray.engine.state.encounter import new_id
from affray.storage import disk, documents, sync_copies, trash
from affray.storage.paths import data_dir

# The sections of profiles, and of traits, poisons and special attacks.
# The others are the keys of `GameSystem.gear`.
CREATURES = "creatures"
ABILITIES = "abilities"

MY_VERSION = " (my version)"

_KIND = "library entry"
_QUICKLY_READ = 200


class LibraryEntry(NamedTuple):
    # A profile, or a piece of gear.
    item: Any
    section: str = CREATURES
    path: Path | None = None

    @property
    def bundled(self) -> bool:
        return self.path is None


def catalogue(system: AnySystem, section: str) -> Catalogue[Any]:
    if section == ABILITIES:
        return system.abilities
    return system.creatures if section == CREATURES else system.gear[section]


class Library:
    """Reads nothing until it is searched, and then only the files that have changed."""

    # Shared, so that each window and search box does not read a large library over again.
    _read: ClassVar[dict[Path, tuple[disk.Stamp, LibraryEntry]]] = {}

    def __init__(self) -> None:
        self._copies: dict[Path, list[sync_copies.SyncCopy]] = {}
        self._faults: dict[Path, list[str]] = {}

    @property
    def faults(self) -> list[str]:
        """A sentence for each file that the searches so far could not read."""
        return [fault for faults in self._faults.values() for fault in faults]

    def copies(self, system: AnySystem, section: str = CREATURES) -> list[sync_copies.SyncCopy]:
        """What sync tools had left beside the section's files at its last search. They are not entries."""
        return self._copies.get(_folder(system, section), [])

    def slow_to_search(self, system: AnySystem) -> bool:
        """Whether so many creatures are still unread that `load` had better run in the background."""
        return sum(path not in self._read for path in self._paths(system, CREATURES)) > _QUICKLY_READ

    def load(self, system: AnySystem, report: Callable[[int, int], None]) -> None:
        """Read the creatures ahead of the first search."""
        paths = self._paths(system, CREATURES)
        for done, path in enumerate(paths):
            report(done, len(paths))
            with suppress(AffrayError):  # A search names it.
                self.read(system, CREATURES, path)

    def search(self, system: AnySystem, text: str = "", section: str = CREATURES) -> list[LibraryEntry]:
        """The best match first. Between equal matches, the GM's own comes before the bundled."""
        bundled = catalogue(system, section)
        found = []
        other_names = {names[0]: names[1:] for names, _ in bundled.with_names()}
        for entry in [*self._own(system, section), *(LibraryEntry(item, section) for item in bundled)]:
            name = matching.words_of(entry.item.name)
            rank: float | None = matching.rank(text, entry.item.name)
            for other in other_names[entry.item.name] if entry.bundled else ():
                # Just behind a like match of an own name: "sword" is a hand weapon before a sword-breaker.
                if (also := matching.rank(text, other)) in (matching.WHOLE, matching.START, matching.PLURAL):
                    rank = also + 0.5 if rank is None else min(rank, also + 0.5)
            if rank is not None:
                found.append(
                    ((rank, len(name) if matching.words_of(text) else 0, name, entry.bundled), entry)
                )
        return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]

    def add(self, system: AnySystem, item: Model, section: str = CREATURES) -> LibraryEntry:
        """Store a new entry. Adding the very same thing again stores nothing more."""
        digest = sha256(item.model_dump_json().encode()).hexdigest()[:12]
        path = _folder(system, section) / f"{digest}.json"
        if os.path.lexists(path):
            with suppress(AffrayError):
                if (known := self.read(system, section, path)).item == item:
                    return known
            path = path.with_stem(new_id())
        return self._write(system, LibraryEntry(item, section, path))

    def add_all(
        self, system: AnySystem, profiles: Sequence[Model], report: Callable[[int, int], None]
    ) -> None:
        """If `report` stops it, those stored so far stay, and a second try stores only the rest."""
        for done, profile in enumerate(profiles):
            report(done, len(profiles))
            self.add(system, profile)

    def replace(self, system: AnySystem, entry: LibraryEntry, item: Model) -> LibraryEntry:
        """Change one of the GM's own entries. A bundled one stays, and gains a changed copy.

        So does one that another window has changed since `entry` was read: both versions are kept.
        """
        if entry.path is None:
            return self.add(system, item, entry.section)
        now = self.fresh(system, entry)
        if item == entry.item != now.item:
            return now
        if now.item not in (entry.item, item):
            name: str = item.model_dump()["name"]
            return self.add(system, item.revised(name=suffixed(name, MY_VERSION)), entry.section)
        return self._write(system, entry._replace(item=item))

    def fresh(self, system: AnySystem, entry: LibraryEntry) -> LibraryEntry:
        """The entry as its file now has it, if that can still be read."""
        with suppress(AffrayError):
            if entry.path:
                return self.read(system, entry.section, entry.path)
        return entry

    def keep_apart(self, system: AnySystem, section: str, copy: sync_copies.SyncCopy) -> None:
        """Make an entry of its own from a sync tool's copy."""
        item = self.read(system, section, copy.path).item
        self.add(system, item.revised(name=suffixed(item.name, " (copy)")), section)
        copy.remove()

    def delete(self, entry: LibraryEntry) -> None:
        """Set it aside, so that `restore` can bring it back."""
        if entry.path is None:
            raise AffrayError(f"{entry.item.name} comes with Affray and cannot be deleted")
        sync_copies.discard_with_copies(entry.path)

    def restore(self, system: AnySystem, section: str = CREATURES) -> LibraryEntry | None:
        """Bring back what was last deleted from a section."""
        path = trash.restore_latest(_folder(system, section))
        return self.read(system, section, path) if path else None

    def can_restore(self, system: AnySystem, section: str = CREATURES) -> bool:
        return trash.latest(_folder(system, section)) is not None

    def read(self, system: AnySystem, section: str, path: Path) -> LibraryEntry:
        stamp, known = disk.stamp(path), self._read.get(path)
        if known is None or known[0] != stamp:
            item = documents.read(path, _KIND, _builder(system, section))
            known = self._read[path] = (stamp, LibraryEntry(item, section, path))
        return known[1]

    def _write(self, system: AnySystem, entry: LibraryEntry) -> LibraryEntry:
        assert entry.path is not None
        fields = {"system": system.id, "item": entry.item.model_dump(mode="json")}
        documents.write(entry.path, _KIND, fields, _builder(system, entry.section))
        return self.read(system, entry.section, entry.path)

    def _paths(self, system: AnySystem, section: str) -> list[Path]:
        folder = _folder(system, section)
        self._faults[folder] = []
        try:
            paths, self._copies[folder] = sync_copies.sort_out(documents.listed(folder))
        except AffrayError as error:
            self._faults[folder].append(str(error))
            return []
        return paths

    def _own(self, system: AnySystem, section: str) -> Iterator[LibraryEntry]:
        for path in self._paths(system, section):
            try:
                yield self.read(system, section, path)
            except AffrayError as error:
                self._faults[_folder(system, section)].append(str(error))


def _folder(system: AnySystem, section: str) -> Path:
    return data_dir() / "library" / system.id / section


def _builder(system: AnySystem, section: str) -> Callable[[documents.Fields], Any]:
    def build(fields: documents.Fields) -> object:
        if fields.get("system") != system.id:
            raise AffrayError(f"system: must be {system.id!r} in this folder")
        if not isinstance(fields.get("item"), dict):
            raise AffrayError("item: must be an object with at least a name")
        item = catalogue(system, section).model.read(fields["item"])
        if isinstance(item, Ability):
            system.vocabulary.check(item)
        return item

    return build
