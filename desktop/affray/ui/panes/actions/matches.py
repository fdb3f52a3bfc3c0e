"""The rows of a list that is being searched by typing."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from affray.ui.kit import painting, theme
from affray.ui.kit.rows import RowList
from affray.ui.kit.theme import px
from affray.ui.play.prompt import Match

_HEIGHT, _SHOWN = 23, 9


class MatchList(RowList):
    rows: Sequence[Match]

    def __init__(self) -> None:
        super().__init__("Matches")
        self.setUniformItemSizes(True)
        self.hide()

    def show_matches(self, matches: Sequence[Match]) -> None:
        if matches != self.rows:
            self.show_rows(matches)
            self.setFixedHeight(px(_HEIGHT) * min(_SHOWN, len(matches)))
            self.setVisible(bool(matches))
            for n in (n for n, match in enumerate(matches) if match.lit):
                self.reveal(n)

    def height_of(self, n: int) -> int:
        return px(_HEIGHT)

    def words(self, n: int) -> str:
        return f"{self.rows[n].label}\n{self.rows[n].note}".strip()

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        colours, match = theme.colours(), self.rows[n]
        if match.lit or hover:
            painting.box(painter, rect, colours.chosen if match.lit else colours.hover, radius=4)
        painting.key_cap(painter, rect.left() + px(3), rect.center().y() + 1, match.number)
        rect = rect.adjusted(px(28), 0, -px(4), 0)
        taken = painting.write(painter, rect, match.label, theme.font(1.0, match.lit), colours.text)
        rect.setLeft(rect.left() + max(taken + px(10), px(170)))
        painting.write(painter, rect, match.note.partition("\n")[0], theme.font(0.85), colours.muted)
