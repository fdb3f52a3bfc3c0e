"""The party's risks against the number of one kind of foe."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from affray.forecast.percent import percent
from affray.forecast.tally import Tally
from affray.forecast.verdict import DEAD
from affray.ui.dialogs.forecast.charts import SMALL, Plot, bar, caption
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, LEFT, RIGHT
from affray.ui.kit.theme import px

# Lines differ in their dashes as well as their colour.
_DASHES = (Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
_AXIS = 40


class WhatIfChart(Plot):
    def __init__(self) -> None:
        super().__init__("Risk against the number of foes")
        self._counts: Sequence[int] = ()
        self._now = 0
        self._risks: Mapping[str, str] = {}
        # Defeat, and then each risk to any character: its words, and its chance at each count.
        self._lines: list[tuple[str, list[float]]] = []
        self.setMinimumHeight(px(150))
        self.setMouseTracking(True)

    def show_tallies(
        self, risks: Mapping[str, str], side: str, now: int, tallies: Mapping[int, Tally]
    ) -> None:
        """`tallies` is by the number of foes, and `now` is how many there are."""
        ready = {count: tally for count, tally in tallies.items() if tally.fights}
        self._counts, self._now, self._risks = list(ready), now, risks
        self._lines = [("Defeat", [(t.wins.total() - t.wins[side]) / t.fights for t in ready.values()])]
        self._lines += [
            (words, [t.anyone[risk] / t.fights for t in ready.values()]) for risk, words in risks.items()
        ]
        self.redraw("; ".join(map(self._words, range(len(ready)))))

    def _words(self, index: int) -> str:
        figures = ", ".join(f"{words} {percent(chances[index])}" for words, chances in self._lines)
        return f"With {self._counts[index]}: {figures}"

    def _pitch(self) -> float:
        return (self.width() - px(_AXIS)) / max(1, len(self._counts))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = int((event.position().x() - px(_AXIS)) // self._pitch())
        self.setToolTip(self._words(index) if 0 <= index < len(self._counts) else "")

    def _pens(self) -> list[QPen]:
        colours = theme.colours()
        others = (colours.warning, colours.party, colours.good)
        pens = [QPen(colours.text, px(2.4))]
        for index, risk in enumerate(self._risks):
            colour = colours.danger if risk == DEAD else others[index % len(others)]
            pens.append(QPen(colour, px(2), _DASHES[index % len(_DASHES)]))
        return pens

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, pitch, line = theme.colours(), self._pitch(), px(16)
        plot = area.adjusted(px(_AXIS), line * 2.2, 0, -line * 1.3)
        xs = [plot.x() + (index + 0.5) * pitch for index in range(len(self._counts))]
        painter.setFont(theme.font(SMALL))
        for x, count in zip(xs, self._counts, strict=True):
            now = count == self._now
            if now:
                bar(painter, QRectF(x - pitch / 2, plot.y(), pitch, area.bottom() - plot.y()), colours.card)
            box = QRectF(x - pitch, area.bottom() - line, pitch * 2, line)
            words = f"{count} now" if now else str(count)
            caption(painter, box, CENTRE, words, colours.text if now else colours.muted)
        for chance in (0, 0.25, 0.5, 0.75, 1):
            y = plot.bottom() - chance * plot.height()
            caption(
                painter,
                QRectF(0, y - line / 2, plot.x() - px(5), line),
                RIGHT,
                percent(chance),
                colours.muted,
            )
            painter.setPen(colours.line)
            painter.drawLine(QLineF(plot.x(), y, plot.right(), y))
        left = 0.0
        for (words, chances), pen in zip(self._lines, self._pens(), strict=True):
            points = [QPointF(x, plot.bottom() - c * plot.height()) for x, c in zip(xs, chances, strict=True)]
            painter.setPen(pen)
            painter.drawPolyline(points)
            painter.drawLine(QLineF(left + 1, line / 2, left + px(20), line / 2))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(pen.color())
            for point in points:
                painter.drawEllipse(point, px(2.6), px(2.6))
            width = painter.fontMetrics().horizontalAdvance(words) + 2
            caption(painter, QRectF(left + px(25), 0, width, line), LEFT, words, colours.text)
            left += width + px(38)
        for x, chance in zip(xs, self._lines[0][1], strict=True):
            width = painter.fontMetrics().horizontalAdvance(percent(chance)) + px(4)
            box = QRectF(x - width / 2, plot.bottom() - chance * plot.height() - line * 1.2, width, line)
            # Or the other lines would run through the figure.
            bar(painter, box, colours.pane)
            caption(painter, box, CENTRE, percent(chance), colours.text)
