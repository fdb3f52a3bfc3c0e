"""What every chart shares, and the charts of columns."""

from collections.abc import Sequence
from math import ceil, isclose
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from affray.forecast.odds import Odds
from affray.forecast.percent import percent
from affray.ui.kit import theme
from affray.ui.kit.painting import CENTRE, write
from affray.ui.kit.theme import px

if TYPE_CHECKING:
    from affray.forecast.tally import Tally

SMALL = 0.85
_MOST_CUT = 16


class Plot(QWidget):
    """Its accessible description says in words what it draws."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)

    def redraw(self, description: str) -> None:
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.accessibleDescription():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, QRectF(self.rect()))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


def caption(painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, text: str, ink: QColor) -> None:
    """In the font that the chart has set."""
    write(painter, box.toAlignedRect(), text, painter.font(), ink, align)


def bar(painter: QPainter, box: QRectF, colour: QColor) -> None:
    radius = min(px(2), box.width() / 2, box.height() / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


class Column(NamedTuple):
    label: str
    chance: float
    words: str
    # Drawn grey, and cut to the height of the others.
    aside: bool = False


class ColumnChart(Plot):
    """Chances over whole numbers. Pointing at a column gives its figure."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(name, parent)
        self.columns: Sequence[Column] = ()
        self.setMouseTracking(True)

    def show_columns(self, columns: Sequence[Column]) -> None:
        if columns != self.columns:
            self.columns = columns
            self.setToolTip("")
            self.redraw("; ".join(column.words for column in columns if column.chance))

    def _pitch(self) -> float:
        return min(px(56), self.width() / max(1, len(self.columns)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = int(event.position().x() // self._pitch())
        self.setToolTip(self.columns[index].words if 0 <= index < len(self.columns) else "")

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, pitch = theme.colours(), self._pitch()
        painter.setFont(theme.font(0.78 if area.height() < px(60) else SMALL))
        metrics = painter.fontMetrics()
        line = metrics.ascent() + 1
        floor = area.bottom() - line - px(1)
        peak = max((column.chance for column in self.columns if not column.aside), default=0)
        # A column that is cut to fit must still tower over those that are tiny beside it.
        tallest = max(peak, *(column.chance / _MOST_CUT for column in self.columns)) or 1
        roomy = pitch > metrics.horizontalAdvance("88%")
        widest = max(metrics.horizontalAdvance(f"{column.label} ") for column in self.columns)
        every = ceil(max(widest, metrics.horizontalAdvance("888+")) / pitch)
        # With no room for every figure, the middle one of the tallest columns bears it.
        peaks = [n for n, c in enumerate(self.columns) if not c.aside and isclose(c.chance, peak)]
        for index, column in enumerate(self.columns):
            height = max(1, (floor - line - px(1)) * min(1, column.chance / tallest))
            box = QRectF(index * pitch + pitch * 0.1, floor - height, pitch * 0.8, height)
            shown = column.chance and not column.aside
            bar(painter, box, colours.accent if shown else theme.mix(colours.line, colours.muted, 0.3))
            slot = QRectF(0, floor + px(1), max(widest, metrics.horizontalAdvance("88%+")), line)
            slot.moveCenter(QPointF(box.center().x(), slot.center().y()))
            slot.translate(
                min(0, area.right() - slot.center().x() - metrics.horizontalAdvance(column.label) / 2), 0
            )
            if (len(self.columns) - 1 - index) % every == 0:
                caption(painter, slot, CENTRE, column.label, colours.muted)
            if column.chance >= 0.005 and (roomy or index in peaks[len(peaks) // 2 :][:1]):
                slot.moveBottom(box.top() - px(1))
                caption(painter, slot, CENTRE, percent(column.chance), colours.text)


class DamageChart(ColumnChart):
    """The chance of each amount of damage. No damage, mostly the likeliest by far, is set aside."""

    _MOST_COLUMNS = 16
    _RARE = 0.004

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Chance of each amount of damage", parent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(44))

    def show_odds(self, odds: Odds | None) -> None:
        self.show_columns(self._columns(odds) if odds and odds.mean else [])

    def _columns(self, odds: Odds) -> list[Column]:
        none = odds.damage.get(0, 0.0)
        dealt = {amount: chance for amount, chance in odds.damage.items() if amount > 0}
        least = min(self._RARE, max(dealt.values()) / 4)
        common = [amount for amount, chance in dealt.items() if chance >= least]
        first = min(dealt)
        last = min(max(common) + 1, max(dealt), first + self._MOST_COLUMNS - 2)
        columns = [Column("0", none, f"No damage: {percent(none)}", aside=True)]
        for amount in range(first, last + 1):
            beyond = sum(chance for more, chance in dealt.items() if more > last) if amount == last else 0
            chance, label = dealt.get(amount, 0.0) + beyond, f"{amount}+" if beyond else str(amount)
            columns.append(Column(label, chance, f"{label} damage: {percent(chance)}"))
        return columns


class RoundsChart(ColumnChart):
    _MOST_COLUMNS = 24

    def __init__(self) -> None:
        super().__init__("Round in which the fight ends")
        self.setMinimumHeight(px(80))

    def show_tally(self, tally: "Tally") -> None:
        columns = []
        if tally.rounds:
            first, last = min(tally.rounds), tally.round_by(0.99)
            step = ceil((last - first + 1) / self._MOST_COLUMNS)
            for start in range(first, last + 1, step):
                open_ended = start + step > last and max(tally.rounds) >= start + step
                end = max(tally.rounds) if open_ended else start + step - 1
                chance = sum(tally.rounds[number] for number in range(start, end + 1)) / tally.fights
                label = f"{start}+" if open_ended else str(start) if start == end else f"{start}–{end}"
                span = f"Round {start}" if start == end else f"Rounds {start} to {end}"
                columns.append(Column(label, chance, f"{span}: {percent(chance)}"))
        self.show_columns(columns)
