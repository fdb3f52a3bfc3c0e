"""Points out a sync tool's conflicted copy of a party or a library entry, and offers what to do with it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Signal

from affray.engine.errors import AffrayError
from affray.storage import disk
from affray.storage.sync_copies import SyncCopy
from affray.ui.files.banner import Banner
from affray.ui.kit.dialog import Dialog


class CopiesBanner(Banner):
    """`describe` says what a file holds. `keep_apart` makes a copy into a party or an entry of its own."""

    settled = Signal()

    def __init__(
        self, dialog: Dialog, describe: Callable[[Path], str], keep_apart: Callable[[SyncCopy], object]
    ) -> None:
        super().__init__(dialog)
        self._dialog, self._describe, self._keep_apart = dialog, describe, keep_apart
        self._copies: Sequence[SyncCopy] = ()

    def show_first(self, copies: Sequence[SyncCopy]) -> None:
        self._copies = copies
        if not copies:
            self.hide()
            return
        self.say(
            "Conflicted copy" if len(copies) == 1 else f"{len(copies)} conflicted copies",
            f"In use, {self._dated(copies[0].original)}.\nA sync tool's copy, {self._dated(copies[0].path)}.",
            {
                "Take the copy": lambda: self._settle(SyncCopy.take, "The copy is now the one in use."),
                "Keep both": lambda: self._settle(self._keep_apart, "Both are kept."),
                "Remove the copy": lambda: self._settle(SyncCopy.remove, "Undo delete brings the copy back."),
            },
        )

    def _dated(self, path: Path) -> str:
        try:
            holds = self._describe(path)
        except AffrayError:
            holds = "cannot be read"
        return f"saved {datetime.fromtimestamp(disk.stamp(path).modified):%Y-%m-%d %H:%M}: {holds}"

    def _settle(self, move: Callable[[SyncCopy], object], news: str) -> None:
        if self._dialog.attempt(lambda: move(self._copies[0])):
            self._dialog.say(news)
        self.settled.emit()
