"""Keeps the open encounter's file up to date, and keeps trying when it cannot."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from affray.engine.state.encounter import AnyEncounter
from affray.storage import encounter_folder, error_log
from affray.storage.disk import FileError
from affray.storage.encounters import Conflict, EncounterFile

_CHECK_MS = 2000


class Autosave(QObject):
    saved = Signal()
    failed = Signal(str)
    # Another program changed this file, so the fight has gone on in a file of its own.
    parted = Signal(Path)
    # Another program changed the file, and nothing has been played here.
    outdated = Signal()

    def __init__(self, encounter: AnyEncounter, parent: QObject) -> None:
        super().__init__(parent)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._after_paint)
        self._watch = QTimer(self, interval=_CHECK_MS)
        self._watch.timeout.connect(self.check)
        self.follow(encounter, None)

    def follow(self, encounter: AnyEncounter, file: EncounterFile | None) -> None:
        """An encounter with no file gets one at its first change."""
        self.encounter, self.file = encounter, file
        self.unsaved = self._played = self._told = self._logged = False
        self._left: Path | None = None
        self._watch.start()

    def touch(self) -> None:
        self.unsaved = self._played = True
        self._soon.start()

    def stop(self) -> None:
        self._soon.stop()
        self._watch.stop()

    def check(self) -> bool:
        """Look at the file, and save if that is due. Whether all that was played here is on disk."""
        if self.file and not self.unsaved:
            with suppress(FileError):
                if self._played:
                    self.unsaved = not self.file.intact()
                elif not self._told and self.file.changed_elsewhere():
                    self._told = True
                    self.outdated.emit()
        return self.flush()

    def flush(self) -> bool:
        self._soon.stop()
        if not self.unsaved:
            return True
        try:
            self._save()
        except FileError as error:
            self.failed.emit(str(error))
        except Exception as error:
            # Even a fault of Affray's own must not pass for a save.
            if not self._logged:
                self._logged = error_log.record(error) is not None
            self.failed.emit(f"unexpected error ({error!r})")
        else:
            self.unsaved = False
            self.saved.emit()
            if left := self._left:
                self._left = None
                self.parted.emit(left)
        return not self.unsaved

    def _after_paint(self) -> None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.flush()

    def _save(self) -> None:
        if self.file is None:
            self.file = encounter_folder.place(self.encounter)
        try:
            self.file.save(self.encounter)
        except Conflict:
            # Waiting for the GM to choose a version would leave this one unsaved meanwhile.
            self._left, self.file = self.file.path, None
            self.encounter.fight = encounter_folder.copy_of(self.encounter, "my version").fight
            self._save()
