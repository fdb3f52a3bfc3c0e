"""A folder of encounters as a table."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from affray.storage.encounter_folder import EncounterSummary
from affray.systems import TITLES
from affray.ui.kit import theme

Index = QModelIndex | QPersistentModelIndex

_HEADINGS = ("Encounter", "Game", "Stands at", "Fighters", "Saved")
_ROOT = QModelIndex()


class Listings(QAbstractTableModel):
    renamed = Signal(Path, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[EncounterSummary] = ()
        self._open: Path | None = None

    def show(self, rows: Sequence[EncounterSummary], open_now: Path | None) -> None:
        self.beginResetModel()
        self.rows, self._open = rows, open_now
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
        listing = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self._cells(listing)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and listing.fault:
            return theme.colours().danger
        if role == Qt.ItemDataRole.FontRole and listing.path == self._open:
            return theme.font(bold=True)
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        listing = self.rows[index.row()]
        if value != listing.title:
            self.renamed.emit(listing.path, value)
        return True

    def _cells(self, listing: EncounterSummary) -> tuple[str, ...]:
        saved = f"{datetime.fromtimestamp(max(0.0, listing.modified)):%Y-%m-%d %H:%M}"
        if listing.fault:
            return listing.title, TITLES.get(listing.system, ""), "Does not open", "", saved
        stands = f"Round {listing.round}" if listing.round else "Prepared"
        stands += ", open now" * (listing.path == self._open)
        return listing.title, TITLES[listing.system], stands, str(listing.fighters), saved


class Roomy(QStyledItemDelegate):
    """Rows that are easy to click, and tall enough for the box in which a title is typed."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(super().sizeHint(option, index).width() + theme.px(12), theme.px(30))
