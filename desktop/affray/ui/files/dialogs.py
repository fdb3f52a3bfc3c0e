"""The small questions that files raise. None of them blocks."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)
_STEM_LENGTH = 60


def file_name(title: str, suffix: str = "json") -> str:
    """A suggestion that every system accepts, whatever the title holds."""
    stem = " ".join(re.sub(r"[^\w ()',&-]", " ", title).split())[:_STEM_LENGTH].strip()
    return f"{stem if stem and not _RESERVED.fullmatch(stem) else 'Encounter'}.{suffix}"


def choose_to_open(
    parent: QWidget,
    chosen: Callable[[Path], object],
    heading: str = "Open an encounter file",
    kinds: str = "Encounters (*.json)",
) -> None:
    dialog = _file_dialog(parent, heading, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_to_save(
    parent: QWidget,
    heading: str,
    title: str,
    chosen: Callable[[Path], object],
    suffix: str = "json",
    kinds: str = "",
) -> QFileDialog:
    dialog = _file_dialog(parent, heading, kinds or f"{suffix.upper()} files (*.{suffix})", chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(file_name(title, suffix))
    dialog.open()
    return dialog


def warn_unsaved(
    parent: QWidget, text: str, save_copy: Callable[[], object], leave: Callable[[], object]
) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Not saved", text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    role = QMessageBox.ButtonRole
    copy = box.addButton("Save a copy…", role.AcceptRole)
    abandon = box.addButton("Close without saving", role.DestructiveRole)
    box.setEscapeButton(box.addButton("Keep playing", role.RejectRole))
    box.setDefaultButton(copy)

    def answered() -> None:
        if box.clickedButton() is copy:
            save_copy()
        elif box.clickedButton() is abandon:
            leave()

    box.finished.connect(answered)
    box.open()


def _file_dialog(parent: QWidget, heading: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    home = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    start = home if Path(home).is_dir() else str(Path.home())
    dialog = QFileDialog(parent, heading, start, f"{kinds};;All files (*)")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # For Qt's own chooser, which a desktop without one gets.
    dialog.resize(860, 520)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
