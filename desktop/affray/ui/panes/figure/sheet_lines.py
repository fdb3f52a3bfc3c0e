"""A fighter's sheet as the middle pane writes it: the numbers above the figure, and the rest beneath."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from affray.ui.kit import painting, theme
from affray.ui.kit.painting import CENTRE
from affray.ui.kit.widgets import tip

_LINE_HEIGHT = 15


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


class SheetLines(QWidget):
    """Labelled lists that run on from line to line. What does not fit is in the tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: tuple[tuple[str, str], ...] = ()
        self.set_rows(3)

    def set_rows(self, rows: int) -> None:
        self.setFixedHeight(rows * theme.px(_LINE_HEIGHT))

    def show_lines(self, lines: tuple[tuple[str, str], ...]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleName("\n".join(f"{name}: {words}" for name, words in lines))
            self.setToolTip(tip(self.accessibleName()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, plain, bold = theme.colours(), theme.font(0.85), theme.font(0.85, True)
        line = QRect(0, 0, self.width(), theme.px(_LINE_HEIGHT))
        with QPainter(self) as painter:
            for name, words in self.lines:
                items = [f"{item}, " for item in words.split(", ")]
                pieces = [
                    (f"{name} ", bold),
                    *((item, plain) for item in items[:-1]),
                    (items[-1][:-2], plain),
                ]
                for n, (text, font) in enumerate(pieces):
                    # A label stays with its first item.
                    needed = sum(painting.width_of(*piece) for piece in pieces[n : n + 1 + (n == 0)])
                    last = line.bottom() + line.height() > self.height()
                    if needed > line.width() and line.left() and n != 1 and not last:
                        line = QRect(0, line.bottom() + 1, self.width(), line.height())
                    line.setLeft(line.left() + painting.write(painter, line, text, font, colours.muted))
                line.setLeft(line.left() + theme.px(12))
