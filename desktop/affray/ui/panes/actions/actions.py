"""The actions open to the acting fighter, each with its key, cost, number and odds."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from affray.engine.game import AnySystem
from affray.forecast.odds import Odds
from affray.forecast.percent import percent
from affray.ui.kit import painting, theme
from affray.ui.kit.chips import ChipBar
from affray.ui.kit.hints import KeyHint
from affray.ui.kit.rows import RowList
from affray.ui.kit.theme import px
from affray.ui.kit.widgets import label
from affray.ui.play.panel import ActionRow

ROW_HEIGHT = 24
COLUMN_WIDTH = 50
# Of a narrow row, the labels' column takes no more than this.
_LABEL_SHARE = 0.25


def with_odds(system: AnySystem, row: ActionRow, odds: Odds | None) -> ActionRow:
    if odds is None:
        return row
    effect = system.rules.actions[row.id].effect
    told = f"{percent(odds.hit)} to land, {odds.mean:.1f} {system.present.damage_label} on average"
    told += f", {percent(odds.down)} {system.present.down_label}" + (
        f", {percent(odds.effect)} {effect}" if effect else ""
    )
    harm = (f"{odds.mean:.1f}", percent(odds.down)) if odds.mean else ("", "")
    cells = (percent(odds.hit), *harm)
    summary = f"{percent(odds.effect)} {effect} · {row.summary}" if effect else row.summary
    return row._replace(odds=cells, summary=summary.strip(" ·"), tip=f"{row.tip}\n{told}")


class ActionList(RowList):
    """The few that fit now."""

    rows: list[ActionRow]

    def __init__(self) -> None:
        super().__init__("Actions")

    def height_of(self, n: int) -> int:
        return px(ROW_HEIGHT)

    def words(self, n: int) -> str:
        return self.rows[n].tip

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        colours, row = theme.colours(), self.rows[n]
        rect = rect.adjusted(0, 1, 0, -1)
        fill = colours.hover if hover else colours.card
        painting.box(painter, rect, fill, colours.accent if row.highlighted else None, thick=2)
        painting.key_cap(painter, rect.left() + px(5), rect.center().y() + 1, row.key)
        label_width = min(px(128), round(rect.width() * _LABEL_SHARE))
        rect = rect.adjusted(px(36), 0, -px(8), 0)
        for cell in reversed(row.odds):
            painting.write(painter, rect, cell, theme.font(), colours.text, painting.RIGHT)
            rect.setRight(rect.right() - px(COLUMN_WIDTH))
        ink = colours.muted if row.closed else colours.text
        taken = painting.write(painter, rect, row.label, theme.font(1.0, row.highlighted), ink)
        small = theme.font(0.85)
        small.setItalic(row.closed)
        cost = "" if row.closed else row.cost
        cost_width = painting.width_of(cost, small) + px(8) if cost else 0
        if row.odds:
            rect.setRight(rect.right() + px(8))
        # A long summary leaves its column and moves up to the label, sooner than be cut short.
        spare = rect.width() - cost_width - painting.width_of(row.summary, small) - px(2)
        if spare < taken + px(8):
            # The tooltip has the cost too.
            cost, cost_width, spare = "", 0, spare + cost_width
        rect.setLeft(rect.left() + max(taken + px(8), min(label_width, spare)))
        painting.write(painter, rect, cost, small, colours.muted)
        painting.write(painter, rect.adjusted(cost_width, 0, 0, 0), row.summary, small, ink)


class AllActions(QWidget):
    """Every action, as a button under its heading."""

    # With the Offer.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.groups: Sequence[tuple[str, Sequence[ActionRow]]] = ()
        self._rows: list[ActionRow] = []
        self._lines: list[tuple[QLabel, ChipBar]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)
        self.hide()

    def show_groups(self, groups: Sequence[tuple[str, Sequence[ActionRow]]]) -> None:
        if groups == self.groups:
            return
        self.groups, self._rows = groups, []
        while len(self._lines) < len(groups):
            self._add_line()
        for (heading, bar), (name, rows) in zip(self._lines, groups, strict=False):
            heading.setText(name.upper())
            heading.setFixedHeight(px(26))
            bar.setAccessibleName(name)
            bar.show_keys(
                [
                    KeyHint(str(n), row.label, row.key, row.tip, lit=row.highlighted, closed=row.closed)
                    for n, row in enumerate(rows, len(self._rows))
                ]
            )
            self._rows += rows
        for n, line in enumerate(self._lines):
            for part in line:
                part.setVisible(n < len(groups))
        self.setVisible(bool(groups))

    def _add_line(self) -> None:
        heading, bar = label(role="heading"), ChipBar("")
        bar.pressed.connect(self._pressed)
        self._grid.addWidget(heading, len(self._lines), 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(bar, len(self._lines), 1)
        self._lines.append((heading, bar))

    def _pressed(self, place: str) -> None:
        self.chosen.emit(self._rows[int(place)].offer)
