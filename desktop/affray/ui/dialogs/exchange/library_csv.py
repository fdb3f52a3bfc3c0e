"""Saves the library as a CSV file, which for a large library takes a while."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from affray.engine.game import AnySystem
from affray.exchange.exporting.writing import spreadsheet
from affray.exchange.importing.step5_creatures.loose_gear import LooseGear
from affray.storage import disk
from affray.storage.library import Library
from affray.ui.kit import theme
from affray.ui.kit.background import ProgressLine, Report
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.widgets import column

# Excel parts a CSV's columns with a semicolon wherever the decimal mark is a comma.
_SEPARATORS = {
    ",": "CSV with commas, for Excel in English (*.csv)",
    ";": "CSV with semicolons, for Excel in Polish, French, German or Spanish (*.csv)",
}


def kinds() -> str:
    """For the file dialog, with the one that suits this computer first."""
    listed = list(_SEPARATORS.values())
    return ";;".join(reversed(listed) if QLocale().decimalPoint() == "," else listed)


def _write(system: AnySystem, path: Path, separator: str, report: Report) -> None:
    library = Library()
    gear = [
        LooseGear(section, entry.item)
        for section in system.gear
        for entry in library.search(system, section=section)
        if not entry.bundled
    ]
    profiles = [entry.item for entry in library.search(system)]
    text = spreadsheet(system.id, profiles, gear, separator=separator, report=report)
    report(1, 1)
    # Without the byte order mark, Excel takes UTF-8 for a Windows code page.
    disk.write_bytes(path, text.encode("utf-8-sig"), make_folder=False)


class SavingDialog(Dialog):
    """Shows itself only if the GM has to wait."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Library as CSV", parent)
        self.progress = ProgressLine()
        self.setLayout(column(self.progress, margin=theme.px(14)))
        self.setMinimumWidth(theme.px(420))
        self.finished.connect(self.progress.worker.cancel)
        self.progress.worker.stopped.connect(self.close)

    def save(self, system: AnySystem, path: Path, kind: str, tell: Callable[[str, str], object]) -> None:
        """`tell` takes the outcome and its role."""
        separator = ";" if kind == _SEPARATORS[";"] else ","
        worker, saved = self.progress.worker, f"Saved the library as {path.name}."
        worker.failed.connect(lambda why: tell(why, "error"))
        self.progress.run("Saving", partial(_write, system, path, separator), lambda _: tell(saved, "muted"))
        worker.wait(0.25)
        if worker.busy:
            self.progress.show()
            self.open()
