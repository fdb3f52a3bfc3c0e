"""The forecast of the whole fight. It starts by itself, and fills in as the workers report."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QProgressBar,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from affray.engine.errors import AffrayError
from affray.forecast.lineup import Lineup, counts_to_try, foe_kinds, line_up, named, with_count
from affray.forecast.tally import Tally
from affray.forecast.verdict import headline, not_modelled, verdict
from affray.forecast.workers import DEFAULT_FIGHTS, DEFAULT_SEED, MAX_FIGHTS, RunningForecast, cores
from affray.ui.dialogs.forecast.bars import RisksChart, WinsChart
from affray.ui.dialogs.forecast.charts import RoundsChart
from affray.ui.dialogs.forecast.what_if import WhatIfChart
from affray.ui.kit.theme import px
from affray.ui.kit.widgets import button, column, label, pane, row
from affray.ui.shell.controller import Controller

_SIZES = (200, DEFAULT_FIGHTS, 10_000, 100_000, MAX_FIGHTS)
# Each point of the what-if curve gets this part of the forecast's fights.
_WHAT_IF_PART = 5
_POLL_MS = 60


class ForecastDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self._controller, self._system = controller, controller.system
        self._lineup: Lineup | None = None
        self._run: RunningForecast | None = None
        # The forecast's tally, and one for each number of foes tried. The run adds to them.
        self.tally = Tally()
        self.what_ifs: dict[int, Tally] = {}
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
        self._build()
        self._lay_out()
        room = self.screen().availableSize()
        self.resize(min(px(1080), max(1080, room.width())), min(px(670), max(670, room.height() - 40)))
        controller.changed.connect(self._outdated)
        controller.opened.connect(self._outdated)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.stop)

    def _build(self) -> None:
        self.headline, self.verdict = label("", "title"), label("", wrap=True)
        self.left_out, self.status = label("", "notice", wrap=True), label("", "muted")
        self.method = label("", "muted", wrap=True)
        self.method.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.fights, self.kind = QComboBox(), QComboBox()
        for size in _SIZES:
            self.fights.addItem(f"{size:,} fights", size)
        self.fights.setCurrentIndex(_SIZES.index(DEFAULT_FIGHTS))
        self.fights.activated.connect(self.start)
        self.kind.setMinimumWidth(px(170))
        self.kind.setMaximumWidth(px(240))
        self.kind.activated.connect(self._kind_chosen)
        self.seed = QSpinBox(prefix="Seed ", maximum=999_999, value=DEFAULT_SEED)
        self.seed.setToolTip("The same seed rolls the same dice")
        self.go = button("RunningForecast", self._run_or_cancel, "primary")
        self.go.setDefault(True)
        self.go.setMinimumWidth(px(100))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(px(180), px(8))
        self.wins, self.rounds = WinsChart(), RoundsChart()
        self.risks, self.what_if = RisksChart(), WhatIfChart()
        names = {
            self.fights: "Fights",
            self.kind: "Foe to vary",
            self.seed: "Seed",
            self.progress: "Progress",
        }
        for widget, name in names.items():
            widget.setAccessibleName(name)

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.addWidget(_titled("Who wins, with the margin of error", self.wins), 0, 0)
        grid.addWidget(_titled("Risks", _scrolling(self.risks, "Risks")), 1, 0)
        grid.addWidget(_titled("Round in which it ends", self.rounds), 0, 1)
        grid.addWidget(_titled("What if there were more, or fewer?", self.what_if, self.kind), 1, 1)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        method = _scrolling(self.method, "Tactic, and what is not modelled")
        method.setFixedHeight(92)
        foot = row(
            self.progress, self.status, None, self.fights, self.seed, self.go, button("Close", self.reject)
        )
        layout = column(self.headline, self.verdict, self.left_out, grid, method, foot, margin=px(12))
        layout.setStretchFactor(grid, 1)
        self.setLayout(layout)
        self.go.setFocus()

    @property
    def running(self) -> bool:
        return self._run is not None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()
        super().hideEvent(event)

    def start(self) -> None:
        """Forecast the fight as it now stands."""
        self.stop()
        system = self._system = self._controller.system
        self._lineup, self.tally, self.what_ifs = None, Tally(), {}
        self.method.setText(
            f"Tactic: {system.tactic.description}\nNot modelled: {' '.join(not_modelled(system))}"
        )
        self.left_out.hide()
        chosen = self.kind.currentText()
        self.kind.clear()
        try:
            lineup = self._lineup = line_up(system, self._controller.fight)
            self.kind.addItems(list(foe_kinds(system, lineup)))
            self.kind.setCurrentText(chosen)
            self.left_out.setText(f"Left out: {named(lineup.left_out)}.")
            self.left_out.setVisible(bool(lineup.left_out))
            self.headline.setText("Fighting it out…")
            self.verdict.setText("The first results will show in a moment.")
            (self.tally,) = self._launch([lineup], self.fights.currentData())
        except AffrayError as error:
            self._fail(error)
        self._show()

    def stop(self) -> None:
        """End the workers. The figures so far stay."""
        self._timer.stop()
        if self._run:
            self._run.close()
            self._run = None
        self.go.setText("RunningForecast again" if self.tally.fights else "RunningForecast")

    def _run_or_cancel(self) -> None:
        if not self.running:
            self.start()
            return
        self.stop()
        self.status.setText(f"Cancelled. {self._played()}")
        if not self.tally.fights:
            self.headline.setText("No forecast")
            self.verdict.setText("It was cancelled before any fight was played. Press Run to start it again.")

    def _outdated(self) -> None:
        self.stop()
        self.status.setText("The fight has changed since this forecast. RunningForecast it again.")

    def _launch(self, lineups: Sequence[Lineup], fights: int) -> list[Tally]:
        self._run = RunningForecast(lineups, fights, self.seed.value(), cores())
        self.progress.setRange(0, self._run.total)
        self.progress.setValue(0)
        self.status.setText("Starting the workers…")
        self.go.setText("Cancel")
        self._timer.start()
        return self._run.tallies

    def _kind_chosen(self) -> None:
        """While the forecast itself runs, the choice waits for it."""
        if self.what_ifs or not self.running:
            try:
                self._vary()
            except AffrayError as error:
                self._fail(error)
            self._show()

    def _vary(self) -> None:
        self.stop()
        if self._lineup and (kind := self.kind.currentText()):
            counts = counts_to_try(self._system, self._lineup, kind)
            lineups = [with_count(self._system, self._lineup, kind, count) for count in counts]
            tallies = self._launch(lineups, self.fights.currentData() // _WHAT_IF_PART)
            self.what_ifs = dict(zip(counts, tallies, strict=True))

    def _collect(self) -> None:
        run = self._run
        if run is None:
            return
        try:
            run.collect()
            self.progress.setValue(run.done)
            if run.done:
                self.status.setText(
                    f"{'What if: ' * bool(self.what_ifs)}{run.done:,} of {run.total:,} fights"
                )
            if not run.running:
                self.stop()
                self.status.setText(self._played())
                if not self.what_ifs:
                    self._vary()
        except AffrayError as error:
            self._fail(error)
        self._show()

    def _played(self) -> str:
        each = min((tally.fights for tally in self.what_ifs.values()), default=0)
        return f"{self.tally.fights:,} fights" + (f", and {each:,} for each what-if" if each else "")

    def _fail(self, error: AffrayError) -> None:
        self.tally, self.what_ifs = Tally(), {}
        self.stop()
        self.headline.setText("No forecast")
        self.verdict.setText(str(error))
        self.status.clear()
        self.progress.reset()

    def _show(self) -> None:
        lineup, tally, risks = self._lineup, self.tally, self._system.tactic.risk_labels
        if lineup and tally.fights:
            self.headline.setText(headline(lineup, tally))
            self.verdict.setText(verdict(lineup, tally))
        self.wins.show_tally(lineup, tally)
        self.rounds.show_tally(tally)
        self.risks.show_tally(risks, lineup, tally)
        self.kind.setEnabled(self.kind.count() > 0)
        side, now = "", 0
        if lineup and self.what_ifs:
            side, now = lineup.sides[0], len(foe_kinds(self._system, lineup)[self.kind.currentText()])
        self.what_if.show_tallies(risks, side, now, self.what_ifs)


def _titled(title: str, body: QWidget, *beside: QWidget) -> QWidget:
    frame = pane()
    layout = column(row(label(title, "heading"), None, *beside), body, spacing=px(6), margin=px(10))
    layout.setStretchFactor(body, 1)
    frame.setLayout(layout)
    return frame


def _scrolling(body: QWidget, name: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(body)
    return area
