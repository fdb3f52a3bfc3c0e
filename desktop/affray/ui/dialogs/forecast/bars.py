"""The forecast's charts of rows: who wins, and what each character risks."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from affray.forecast.lineup import Lineup
from affray.forecast.percent import percent
from affray.forecast.tally import Share, Tally
from affray.forecast.verdict import DEAD, side_name, with_margin
from affray.ui.dialogs.forecast.charts import SMALL, Plot, bar, caption
from affray.ui.kit import theme
from affray.ui.kit.painting import LEFT, RIGHT
from affray.ui.kit.theme import px

_ROW = 24


def _gauge(painter: QPainter, track: QRectF, chance: float, colour: QColor) -> None:
    colours = theme.colours()
    bar(painter, track, theme.mix(colours.pane, colours.line, 0.7))
    if chance:
        bar(painter, QRectF(track.x(), track.y(), max(2, track.width() * chance), track.height()), colour)


class WinsChart(Plot):
    """A bar a side, with a whisker for the margin of error."""

    def __init__(self) -> None:
        super().__init__("Chance to win")
        self._rows: list[tuple[str, Share]] = []

    def show_tally(self, lineup: Lineup | None, tally: Tally) -> None:
        self._rows = []
        if lineup and tally.fights:
            self._rows = [(side_name(side), tally.share(tally.wins[side])) for side in lineup.sides]
            self._rows.append(("Draw", tally.share(tally.draws)))
        self.setMinimumHeight(px(_ROW) * max(3, len(self._rows)))
        self.redraw("; ".join(f"{name} {with_margin(share)}" for name, share in self._rows))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, height = theme.colours(), px(_ROW)
        names, figures = px(76), px(104)
        for index, (name, share) in enumerate(self._rows):
            top = index * height
            painter.setFont(theme.font(bold=not index))
            caption(painter, QRectF(0, top, names - px(6), height), LEFT, name, colours.text)
            box = QRectF(area.right() - figures, top, figures, height)
            caption(painter, box, RIGHT, with_margin(share), colours.text)
            track = QRectF(names, top + px(5), area.width() - names - figures - px(6), height - px(10))
            last = index == len(self._rows) - 1
            _gauge(
                painter,
                track,
                share.chance,
                colours.muted if last else colours.foe if index else colours.party,
            )
            if 0 < share.chance < 1:
                self._whisker(painter, track, share)

    def _whisker(self, painter: QPainter, track: QRectF, share: Share) -> None:
        low = track.x() + track.width() * max(0, share.chance - share.margin)
        high = track.x() + track.width() * min(1, share.chance + share.margin)
        middle, reach = track.center().y(), px(3)
        painter.setPen(QPen(theme.colours().text, 1.2))
        painter.drawLine(QLineF(low, middle, high, middle))
        for x in (low, high):
            painter.drawLine(QLineF(x, middle - reach, x, middle + reach))


class RisksChart(Plot):
    """A row a character, and a column a risk."""

    def __init__(self) -> None:
        super().__init__("Risks to each character")
        self._labels: Mapping[str, str] = {}
        self._rows: list[tuple[str, list[float]]] = []

    def show_tally(self, labels: Mapping[str, str], lineup: Lineup | None, tally: Tally) -> None:
        self._labels, self._rows = labels, []
        if lineup and tally.fights:
            self._rows = [("Any of them", [tally.anyone[risk] / tally.fights for risk in labels])]
            self._rows += [
                (lineup.fight.fighters[key].name, [tally.risks[key, risk] / tally.fights for risk in labels])
                for key in lineup.characters
            ]
        self.setMinimumHeight(px(_ROW) * (len(self._rows) + 1))
        self.redraw(
            "; ".join(
                f"{name}: " + ", ".join(map("{} {}".format, labels.values(), map(percent, chances)))
                for name, chances in self._rows
            )
        )

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        height = min(px(_ROW * 1.4), area.height() / (len(self._rows) + 1))
        names, figure = px(120), px(50)
        pitch = (area.width() - names) / len(self._labels)
        painter.setFont(theme.font(SMALL))
        for column, words in enumerate(self._labels.values()):
            box = QRectF(names + column * pitch + px(8), 0, pitch - px(8), height)
            caption(painter, box, LEFT, words, colours.muted)
        for index, (name, chances) in enumerate(self._rows, 1):
            top = index * height
            painter.setFont(theme.font(bold=index == 1))
            caption(painter, QRectF(0, top, names, height), LEFT, name, colours.text)
            for column, (risk, chance) in enumerate(zip(self._labels, chances, strict=True)):
                left = names + column * pitch + px(8)
                caption(painter, QRectF(left, top, figure, height), LEFT, percent(chance), colours.text)
                track = QRectF(left + figure, top + height / 2 - px(4), pitch - figure - px(10), px(8))
                _gauge(painter, track, chance, colours.danger if risk == DEAD else colours.warning)
