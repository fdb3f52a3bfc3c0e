"""The left pane's frame, and the rows that stand in it until the game's rules are loaded."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollBar, QSizePolicy, QWidget

from affray.engine.present.letters import letters_of
from affray.engine.state.fight import AnyFight
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import column, label, row
from affray.ui.panes.roster.painter import fitted, paint_entry, paint_heading
from affray.ui.panes.roster.row import plain_entry, row_of


class RosterFrame(QFrame):
    def __init__(self, add_box: QLineEdit, *below: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        add_box.setPlaceholderText(for_screen("Add: 5 gob  (Ctrl+N)"))
        self.setLayout(column(row(label("TURN ORDER", "heading"), add_box), *below, spacing=6, margin=8))


class FirstRows(QWidget):
    """Each row where the real list will have it, with its name, health and turn."""

    def __init__(self, fight: AnyFight) -> None:
        super().__init__()
        self._fight = fight
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        # Never shown. The real list leaves room for one when its rows do not fit.
        self._bar = QScrollBar(Qt.Orientation.Vertical, self)
        self._bar.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        narrow = self.width() - self._bar.sizeHint().width()
        listed, heights = fitted(self._fight, QSize(narrow, self.height()))
        width, top = narrow if sum(heights) > self.height() else self.width(), 0
        entry_of = partial(plain_entry, self._fight, letters_of(self._fight))
        with QPainter(self) as painter:
            for slot, height in zip(listed, heights, strict=True):
                rect = QRect(0, top, width, height)
                if slot.heading:
                    paint_heading(painter, rect, slot.heading)
                else:
                    entry = row_of(self._fight, slot, entry_of)
                    paint_entry(painter, rect, slot, entry, hover=False, typed=None)
                top += height
                if top > self.height():
                    break
