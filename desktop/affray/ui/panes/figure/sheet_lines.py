"""A fighter's sheet as the middle pane writes it: the numbers above the figure, and the rest beneath."""

from collections.abc import Sequence
from html import escape
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from affray.engine.abilities.sentence import SpecialRule
from affray.ui.kit import painting, theme
from affray.ui.kit.painting import CENTRE
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import tip

# The cards show armour, the rules apply talents, and most skills have no part in a fight.
_ONLY_IN_THE_TIP = ("Armour", "Also", "Left to you")


class StatLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stats: tuple[tuple[str, str], ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_stats(self, stats: tuple[tuple[str, str], ...]) -> None:
        if stats != self.stats:
            self.stats = stats
            self.setAccessibleName(", ".join(f"{name} {value}" for name, value in stats))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), theme.px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, small, bold = theme.colours(), theme.font(0.8), theme.font(1.05, True)
        widths = [max(painting.width_of(a, small), painting.width_of(b, bold)) for a, b in self.stats]
        gap, left = (self.width() - sum(widths)) / max(1, len(widths)), 0.0
        with QPainter(self) as painter:
            for (name, value), width in zip(self.stats, widths, strict=True):
                top = QRect(round(left), 0, round(width + gap), theme.px(15))
                painting.write(painter, top, name, small, colours.muted, CENTRE)
                painting.write(
                    painter, top.adjusted(0, theme.px(15), 0, theme.px(19)), value, bold, colours.text, CENTRE
                )
                left += width + gap


class SheetLines(QTextBrowser):
    """What bears on the fight, the most pressing first. It scrolls, and the whole sheet is in its tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self.setAccessibleName("Sheet")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setAcceptDrops(False)
        self.setStyleSheet("QTextBrowser { background: transparent; border: none; padding: 0 }")
        self.document().setDocumentMargin(0)
        self.set_rows(4)

    def set_rows(self, rows: int) -> None:
        self.setFixedHeight(rows * ceil(QFontMetricsF(theme.font()).height()))

    def show_sheet(self, lines: Sequence[tuple[str, str]], rules: Sequence[SpecialRule], notes: str) -> None:
        told = dict(lines)
        first = [
            ("Weapons", told.get("Weapons", "")),
            ("Special", " · ".join(name for name, _ in rules)),
            ("Notes", " ".join(notes.split())),
        ]
        rest = [(name, words) for name, words in lines if name not in (*dict(first), *_ONLY_IN_THE_TIP)]
        html = "".join(
            f"<div><b>{escape(for_screen(name))}:</b> {escape(for_screen(words))}</div>"
            for name, words in (*first, *rules, *rest)
            if words
        )
        if html != self._html:
            self._html = html
            self.setHtml(html)
        self.setToolTip(tip("\n".join(f"{name}: {words}" for name, words in (*rules, *lines))))
