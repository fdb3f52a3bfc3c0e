"""The creatures that were read, each with a tick and the page that it is on."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from affray.engine.present.likeness import Face, face_of
from affray.exchange.importing.step1_documents.document import Document
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.exchange.batch import Pick
from affray.ui.figure.token import paint_token
from affray.ui.kit import theme
from affray.ui.kit.widgets import button, column, label, row

_ROWS_SHOWN = 5
# Guessing a look takes a moment, which a list of thousands must not wait for.
_MOST_TOKENS = 300
_NAME, _PAGE, _TO_CHECK = range(3)


class CreatureList(QWidget):
    moved = Signal()
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._picks: Sequence[Pick] = ()
        self.rows = ColumnList("Creatures", "Name", "Page", "To check", headed=False)
        self.rows.setUniformRowHeights(True)
        self.heading = label(role="heading")
        self.all_button = button("Tick all", lambda: self._tick_all(wanted=True))
        self.none_button = button("Tick none", lambda: self._tick_all(wanted=False))
        head = row(self.heading, None, self.all_button, self.none_button)
        self.setLayout(column(head, self.rows, spacing=theme.px(4)))
        self.setFocusProxy(self.rows)
        self.rows.currentItemChanged.connect(self.moved)
        self.rows.itemChanged.connect(self._item_changed)

    @property
    def pick(self) -> Pick | None:
        return self._picks[max(0, self.rows.at)] if self._picks else None

    def show_picks(self, picks: Sequence[Pick], document: Document) -> None:
        self._picks, rows = picks, self.rows
        cells = [(pick.title, document.page_at(pick.creature.line), _to_check(pick)) for pick in picks]
        rows.fill(cells, max(0, rows.at))
        self._show_ticks()
        tokens = cache(_token)
        for n, pick in enumerate(picks[:_MOST_TOKENS]):
            if item := rows.topLevelItem(n):
                with QSignalBlocker(rows):
                    item.setIcon(_NAME, tokens(face_of(pick.creature.profile)))
        rows.setColumnWidth(_NAME, theme.px(200))
        rows.setColumnHidden(_PAGE, not document.pages)
        rows.setFixedHeight(rows.sizeHintForRow(0) * min(_ROWS_SHOWN, len(picks)) + theme.px(10))
        self.heading.setText(f"{len(picks)} FOUND")
        self.setVisible(len(picks) > 1 or not all(pick.wishes.wanted for pick in picks))

    def refresh_row(self) -> None:
        if (pick := self.pick) and (item := self.rows.currentItem()):
            self.rows.blockSignals(True)
            item.setText(_NAME, pick.title)
            item.setText(_TO_CHECK, _to_check(pick))
            self.rows.blockSignals(False)

    def _show_ticks(self) -> None:
        self.rows.blockSignals(True)
        for n, pick in enumerate(self._picks):
            if item := self.rows.topLevelItem(n):
                state = Qt.CheckState.Checked if pick.wishes.wanted else Qt.CheckState.Unchecked
                item.setCheckState(_NAME, state)
                item.setForeground(_TO_CHECK, theme.colours().warning)
        self.rows.blockSignals(False)

    def _tick_all(self, *, wanted: bool) -> None:
        for pick in self._picks:
            pick.wishes.wanted = wanted
        self._show_ticks()
        self.ticked.emit()

    def _item_changed(self, item: QTreeWidgetItem) -> None:
        pick = self._picks[self.rows.indexOfTopLevelItem(item)]
        pick.wishes.wanted = item.checkState(_NAME) == Qt.CheckState.Checked
        self.ticked.emit()


def _token(face: Face) -> QIcon:
    """Twice its size, for a sharp screen."""
    picture = QPixmap(theme.px(36), theme.px(36))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_token(painter, picture.rect(), face)
    return QIcon(picture)


def _to_check(pick: Pick) -> str:
    count = len(pick.creature.to_check)
    return f"{count} to check" if count else ""
