"""Which encounter is open, and everything the window does with files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from affray.engine.errors import AffrayError
from affray.engine.state.encounter import AnyEncounter
from affray.storage import bookmark, disk, encounter_folder, encounters, house_rules
from affray.storage.documents import BadFile
from affray.storage.encounter_index import EncounterIndex, describe
from affray.storage.encounters import EncounterFile
from affray.storage.first_file import FirstFile
from affray.storage.house_rules import new_encounter_of
from affray.systems import system_for
from affray.ui.files.autosave import Autosave
from affray.ui.files.banner import Banner
from affray.ui.files.welcome import Welcome
from affray.ui.shell.controller import Controller

SAVED, SAVING, UNSAVED = "Saved", "Saving…", "Not saved"
_IDLE_MS = 1000


class OpenEncounter(QObject):
    status = Signal(str)
    example_opened = Signal()

    def __init__(self, controller: Controller, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._window = controller, window
        self.banner = Banner(window)
        self._failure = ""
        # The GM has been warned, and chose to close all the same.
        self._abandoned = False
        self._remembered: Path | None = None
        self._index = EncounterIndex()
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._read_library_ahead)
        self._saver = Autosave(controller.encounter, self)
        self._saver.saved.connect(self._saved)
        self._saver.failed.connect(self._failed)
        self._saver.parted.connect(self._parted)
        self._saver.outdated.connect(self._outdated)
        controller.changed.connect(self._changed)

    @property
    def path(self) -> Path | None:
        return self._saver.file.path if self._saver.file else None

    # Opening

    def start(self, first: FirstFile) -> None:
        if isinstance(first, BadFile):
            self._refused(first)
        elif first is not None:
            self._show(*first)
            self._saved()

    def serve(self, page: Welcome) -> None:
        page.example_wanted.connect(self.open_example)
        page.new_wanted.connect(self.new)
        page.browser_wanted.connect(self.browse)
        page.file_wanted.connect(self.open_file)

    def open_path(self, path: Path) -> None:
        self._leave(partial(self._read, path))

    def new(self, system_id: str) -> None:
        self._leave(lambda: self._adopt(new_encounter_of(system_for(system_id))))

    def open_example(self, system_id: str) -> None:
        from affray.storage.examples import example

        def adopt() -> None:
            self._adopt(example(system_id))
            self.example_opened.emit()

        self._leave(adopt)

    def recover(self, last_good: Path) -> None:
        self._leave(lambda: self._adopt(encounter_folder.recovered(last_good)))

    def browse(self) -> None:
        from affray.ui.files.browser import Browser

        self.flush()
        browser = Browser(self._index, lambda: self.path, self.rework, self._window)
        browser.open_wanted.connect(self.open_path)
        browser.recovery_wanted.connect(self.recover)
        browser.open()

    def open_file(self) -> None:
        from affray.ui.files import dialogs

        dialogs.choose_to_open(self._window, self.open_path)

    def rework(self, path: Path, change: Callable[[Path], Path | None]) -> Path:
        """Do one of the browser's operations to a file, which may be the open one. Gives the file to show."""
        if path != self.path:
            return change(path) or path
        if not self._saver.check():
            raise AffrayError(f"The open encounter is not saved, so this must wait. {self._failure}")
        result = change(path) or path
        if path == self.path:
            if not disk.is_file(path):
                self._open_another()
            elif result == path:
                self._read(path)
        return result

    # Saving

    def flush(self) -> bool:
        """Save now whatever is waiting. Whether all is on disk."""
        return self._saver.check()

    def export(self) -> None:
        self._ask_where("Export the encounter")

    def save_copy(self) -> None:
        self._ask_where("Save a copy")

    def may_close(self) -> bool:
        if self._abandoned or self.flush():
            self._saver.stop()
            self._idle.stop()
            return True
        self._warn(self._abandon)
        return False

    # The works

    def _leave(self, then: Callable[[], None]) -> None:
        """Go on to another encounter, but not silently from one that is unsaved."""

        def go() -> None:
            try:
                then()
            except BadFile as fault:
                self._refused(fault)

        if self.flush():
            go()
        else:
            self._warn(go)

    def _warn(self, leave: Callable[[], None]) -> None:
        from affray.ui.files import dialogs

        text = f"The latest steps of this encounter are not saved.\n\n{self._failure}"
        dialogs.warn_unsaved(self._window, text, partial(self._ask_where, "Save a copy", leave), leave)

    def _abandon(self) -> None:
        self._abandoned = True
        self._window.close()

    def _read(self, path: Path) -> None:
        self._show(*EncounterFile.open(path))
        self._saved()

    def _adopt(self, encounter: AnyEncounter) -> None:
        self._show(None, encounter)
        self._saver.touch()
        self._saver.flush()

    def _open_another(self) -> None:
        latest = next(
            (p for p in encounter_folder.by_age(encounter_folder.folder()) if not describe(p).fault),
            None,
        )
        if latest:
            self._read(latest)
        else:
            self._show(None, new_encounter_of(self._controller.system))
            self.status.emit("")

    def _show(self, file: EncounterFile | None, encounter: AnyEncounter) -> None:
        self._failure, self._abandoned = "", False
        self.banner.hide()
        self._saver.follow(encounter, file)
        self._controller.open(encounter)
        self._idle.start()
        if not encounter.fight.fighters and (fault := house_rules.fault(self._controller.system)):
            self._tell(
                "Your house rules could not be read", f"{fault}. New encounters use the usual ones.", {}
            )

    def _read_library_ahead(self) -> None:
        """So that the first name typed does not wait for thousands of files."""
        from affray.storage.library import Library
        from affray.ui.kit.background import Worker

        library, system = Library(), self._controller.system
        if library.slow_to_search(system):
            worker = Worker(self)
            worker.run(partial(library.load, system), lambda _: worker.deleteLater())

    def _ask_where(self, heading: str, then: Callable[[], None] | None = None) -> None:
        from affray.ui.files import dialogs

        dialogs.choose_to_save(
            self._window, heading, self._controller.fight.title, partial(self._write_copy, then)
        )

    def _write_copy(self, then: Callable[[], None] | None, path: Path) -> None:
        try:
            if path != self.path or not self.flush():
                encounters.export(self._controller.encounter, path)
        except AffrayError as error:
            self._tell("No copy was saved", str(error), {"Try elsewhere…": self.save_copy})
            return
        self._controller.notify(f"Saved a copy as {path}")
        if then:
            then()

    def _changed(self) -> None:
        if self._controller.encounter is not self._saver.encounter:
            self._saver.follow(self._controller.encounter, None)
        self._saver.touch()
        if not self._failure:
            self.status.emit(SAVING)

    def _saved(self) -> None:
        if self._failure:
            self._failure = ""
            self.banner.hide()
        if self.path and self.path != self._remembered:
            self._remembered = self.path
            bookmark.move_to(self.path)
        self.status.emit(SAVED)

    def _failed(self, failure: str) -> None:
        if failure != self._failure:
            self._failure = failure
            self._show_failure()
        self.status.emit(UNSAVED)

    def _show_failure(self) -> None:
        if self._failure:
            text = f"You can play on, and Affray keeps trying. {self._failure}"
            self.banner.say(UNSAVED, text, {"Save a copy…": self.save_copy})
        else:
            self.banner.hide()

    def _tell(self, heading: str, text: str, offers: dict[str, Callable[[], object]]) -> None:
        self.banner.say(heading, text, offers | {"Dismiss": self._show_failure})

    def _refused(self, fault: BadFile) -> None:
        offers: dict[str, Callable[[], object]] = {"Encounters…": self.browse}
        if fault.last_good:
            offers = {"Open the last good copy": partial(self.recover, fault.last_good)}
        self._tell("Not opened", f"{fault.path}: {fault.cause}. The file is left as it is.", offers)

    def _parted(self, theirs: Path) -> None:
        self._controller.refresh()
        self._tell(
            "Two versions",
            "Another program changed this encounter's file, so both versions are kept. "
            f"You are now playing “{self._controller.fight.title}”.",
            {"Open the other version": partial(self.open_path, theirs), "Save a copy…": self.save_copy},
        )

    def _outdated(self) -> None:
        if path := self.path:
            self._tell(
                "Changed elsewhere",
                "Another program changed this encounter's file. If you play on, both versions are kept.",
                {"Open the other version": partial(self.open_path, path), "Save a copy…": self.save_copy},
            )
