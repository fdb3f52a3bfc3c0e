"""A folder of encounters as a table."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from affray.storage.encounter_index import EncounterSummary
from affray.systems import TITLES
from affray.ui.kit import theme

Index = QModelIndex | QPersistentModelIndex

_HEADINGS = ("Encounter", "Game", "Stands at", "Fighters", "Saved")
_ROOT = QModelIndex()


class EncounterTable(QAbstractTableModel):
    renamed = Signal(Path, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[EncounterSummary] = ()
        self._open: Path | None = None
        self._copies: set[Path] = set()

    def show(self, rows: Sequence[EncounterSummary], open_now: Path | None, copies: set[Path]) -> None:
        self.beginResetModel()
        self.rows, self._open, self._copies = rows, open_now, copies
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return _HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == 0 else flags

    def data(self, index: Index, role: int = 0) -> Any:
        summary = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self._cells(summary)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and summary.fault:
            return theme.colours().danger
        if role == Qt.ItemDataRole.FontRole and summary.path == self._open:
            return theme.font(bold=True)
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        summary = self.rows[index.row()]
        if value != summary.title:
            self.renamed.emit(summary.path, value)
        return True

    def _cells(self, summary: EncounterSummary) -> tuple[str, ...]:
        saved = f"{datetime.fromtimestamp(summary.stamp.modified):%Y-%m-%d %H:%M}"
        if summary.fault:
            return summary.title, TITLES.get(summary.system, ""), "Does not open", "", saved
        stands = f"Round {summary.round}" if summary.round else "Prepared"
        if summary.path == self._open:
            stands += ", open now"
        if summary.path in self._copies:
            stands += ", conflicted copy"
        return summary.title, TITLES[summary.system], stands, str(summary.fighters), saved


class Roomy(QStyledItemDelegate):
    """Rows that are easy to click, and tall enough for the box in which a title is typed."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(super().sizeHint(option, index).width() + theme.px(12), theme.px(30))
