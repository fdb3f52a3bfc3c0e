"""One encounter's file: opening it, and saving to it without trampling anyone else's change."""

from pathlib import Path

from affray.engine.state.encounter import AnyEncounter
from affray.storage import disk, documents
from affray.storage.disk import FileError
from affray.storage.encounter_format import KIND, build, encode, with_pictures
from affray.storage.paths import data_dir


class Conflict(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "was changed by another program, so it was not overwritten")


class EncounterFile:
    """Knows what the file held when it was last read or written here."""

    def __init__(self, path: Path, seen: bytes | None = None) -> None:
        self.path = path.absolute()
        self._seen = seen

    @classmethod
    def open(cls, path: Path) -> tuple["EncounterFile", AnyEncounter]:
        encounter, content = documents.read_with_content(path, KIND, build)
        return cls(path, content), encounter

    def changed_elsewhere(self) -> bool:
        """By content: clocks are coarse, and sync tools touch files that they leave the same."""
        return disk.is_file(self.path) and disk.read_bytes(self.path) != self._seen

    def intact(self) -> bool:
        return disk.is_file(self.path) and not self.changed_elsewhere()

    def save(self, encounter: AnyEncounter) -> None:
        """Raises Conflict, or FileError if the disk will not take it."""
        ours = self.path.is_relative_to(data_dir())
        content = encode(encounter) if ours else with_pictures(encode(encounter))
        if len(content) > disk.MAX_BYTES:
            raise FileError(self.path, disk.TOO_LARGE)
        # Any other folder that has gone may be a drive that was pulled out, and is not ours to make.
        disk.write_bytes(self.path, content, backup=True, make_folder=ours, check=self._insist_unchanged)
        self._seen = content

    def _insist_unchanged(self) -> None:
        if self.changed_elsewhere():
            raise Conflict(self.path)


def load(path: Path) -> AnyEncounter:
    return documents.read(path, KIND, build)


def export(encounter: AnyEncounter, path: Path) -> None:
    """Write the whole encounter as one file. It replaces another encounter, but nothing else."""
    documents.write_content(path, KIND, with_pictures(encode(encounter)), build)
