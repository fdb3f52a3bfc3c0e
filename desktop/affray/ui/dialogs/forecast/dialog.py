"""The forecast of the whole fight. It starts by itself, and fills in as the workers report."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLayout, QScrollArea, QSpinBox, QTabWidget, QWidget

from affray.engine.errors import AffrayError
from affray.engine.session.edits import Edit
from affray.forecast.lineup import Lineup, foe_kinds, line_up
from affray.forecast.tally import Tally
from affray.forecast.verdict import caveats, grade, headline, not_modelled, verdict
from affray.forecast.what_if import counts_to_try, with_count
from affray.forecast.workers import DEFAULT_FIGHTS, DEFAULT_SEED, MAX_FIGHTS
from affray.ui.dialogs.forecast.bars import RisksChart, WinsChart
from affray.ui.dialogs.forecast.charts import RoundsChart
from affray.ui.dialogs.forecast.forecaster import Forecaster
from affray.ui.dialogs.forecast.make_it_fair import MakeItFair, search
from affray.ui.dialogs.forecast.stand_ins import StandIns
from affray.ui.dialogs.forecast.what_if import WhatIfChart
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.theme import px
from affray.ui.kit.widgets import button, column, label, named, row, tip
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

_SIZES = (200, DEFAULT_FIGHTS, 10_000, 100_000, MAX_FIGHTS)
# Each point of the what-if curve gets this part of the forecast's fights.
_WHAT_IF_PART = 5
# Changes are looked for as soon as the present difficulty is known this well.
_ENOUGH_TO_AIM = 200


class ForecastDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__("Forecast", parent)
        self._controller = controller
        self._lineup: Lineup | None = None
        # The forecast's tally, and one for each number of foes tried.
        self.tally = Tally()
        self.what_ifs: dict[int, Tally] = {}
        self._forecaster = Forecaster(self)
        self._forecaster.finished.connect(self._finished)
        self._forecaster.failed.connect(self._fail)
        # What the workers are at: "forecast", "what if" or "offers".
        self._task = ""
        # The labels of the changes made here. No other step can be undone from here.
        self._applied: set[str] = set()
        self._build()
        self._arrange()
        controller.changed.connect(self._outdated)
        controller.opened.connect(self._outdated)
        controller.updated.connect(self._offer_undo)
        self._offer_undo(controller.view)

    def _build(self) -> None:
        self.headline, self.verdict = label("", "title"), label("", wrap=True)
        self.caveats, self.method = label("", "notice", wrap=True), label("", wrap=True)
        self.fights, self.kind = named(QComboBox(), "Fights"), named(QComboBox(), "Foe to vary")
        for size in _SIZES:
            self.fights.addItem(f"{size:,} fights", size)
        self.fights.setCurrentIndex(_SIZES.index(DEFAULT_FIGHTS))
        self.fights.activated.connect(self.start)
        self.kind.setMinimumWidth(px(170))
        self.kind.setMaximumWidth(px(240))
        self.kind.activated.connect(self._vary)
        self.seed = named(QSpinBox(prefix="Seed ", maximum=999_999, value=DEFAULT_SEED), "Seed")
        self.seed.setToolTip("The same seed rolls the same dice")
        self.go = button("Run", self._run_or_cancel)
        self.go.setMinimumWidth(px(100))
        self.undo_button = self.command("Undo", self._undo, "Ctrl+Z")
        self.wins, self.rounds = WinsChart(), RoundsChart()
        self.risks, self.what_if = RisksChart(), WhatIfChart()
        self.fair, self.stand_ins = MakeItFair(), StandIns()
        self.fair.aimed.connect(self._aim)
        self.fair.chosen.connect(self._apply)
        self.stand_ins.picked.connect(self._apply)

    def _arrange(self) -> None:
        wins = column(label("Who wins, with the margin of error", "heading"), self.wins, None)
        rounds = column(label("The round in which it ends", "heading"), self.rounds)
        halves = row(wins, rounds, spacing=px(20))
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self._what_ifs_page = _page(row(label("With more or fewer of"), self.kind, None), self.what_if)
        self._fair_page = _scrolling(self.fair)
        self.pages = named(QTabWidget(), "Parts of the forecast")
        self.pages.addTab(_page(halves, label("What each character risks", "heading"), self.risks), "Figures")
        self.pages.addTab(self._fair_page, "Make it fair")
        self.pages.addTab(self._what_ifs_page, "More or fewer foes")
        self.pages.addTab(_page(self.method, row(self.fights, self.seed, None), None), "How they fight")
        self.pages.currentChanged.connect(self._page_turned)
        self.turn_by_keys(self.pages.tabBar())
        body = column(self.headline, self.verdict, self.caveats, self.stand_ins, self.pages)
        body.setStretchFactor(self.pages, 1)
        self.lay_out(body, self.go, self.undo_button, button("Close", self.reject), size=(860, 520))
        self.go.setFocus()

    @property
    def running(self) -> bool:
        return self._forecaster.running

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._forecaster.close()
            self.fair.stop()
        super().hideEvent(event)

    def start(self) -> None:
        """Forecast the fight as it now stands."""
        self.stop()
        system, fights, seed = self._controller.system, self.fights.currentData(), self.seed.value()
        self._lineup, self.tally, self.what_ifs = None, Tally(), {}
        left_out = "\n".join(f"• {sentence}" for sentence in not_modelled(system))
        self.method.setText(f"{system.tactic.description}\n\nThe forecast leaves out:\n{left_out}")
        self.fair.clear()
        try:
            lineup = self._lineup = line_up(system, self._controller.fight)
        except AffrayError as error:
            self._fail(str(error))
            return
        chosen = self.kind.currentText()
        self.kind.clear()
        self.kind.addItems(list(foe_kinds(system, lineup)))
        self.kind.setCurrentText(chosen)
        self.headline.setText("Fighting it out…")
        self.verdict.setText("The first results will show in a moment.")
        self.say("")
        self._begin("forecast")
        self._forecaster.run(lambda workers: workers.play([lineup], fights, seed), self._take_tally)
        self._show()

    def stop(self) -> None:
        """The figures so far stay."""
        self._forecaster.stop()
        self._task = ""
        self.go.setText("Run again" if self.tally.fights else "Run")

    def _begin(self, task: str) -> None:
        self._task = task
        self.go.setText("Cancel the run")

    def _run_or_cancel(self) -> None:
        if not self.running:
            self.start()
            return
        self.stop()
        self._forecaster.close()
        self.say(f"Cancelled. {self._played()}")
        if self.fair.offers:
            self.fair.stop()
        else:
            self.fair.clear()
        if not self.tally.fights:
            self.headline.setText("No forecast")
            self.verdict.setText("It was cancelled before any fight was played. Press Run to start it again.")

    def _outdated(self) -> None:
        self.stop()
        self._forecaster.close()
        self._lineup = None
        self.fair.clear()
        self.say("The fight has changed since this forecast. Run it again.", "notice")

    def _apply(self, edit: Edit) -> None:
        self._applied.add(edit.label(self._controller.fight))
        if self.attempt(partial(self._controller.edit_or_raise, edit)):
            self.start()

    def _undo(self) -> None:
        self.go.setFocus()
        self._controller.undo()
        self.start()

    def _offer_undo(self, view: View) -> None:
        self.undo_button.setEnabled(view.undo in self._applied)
        self.undo_button.setToolTip(tip(view.undo if view.undo in self._applied else ""))

    def _take_tally(self, tallies: Sequence[Tally]) -> None:
        (self.tally,) = tallies
        self.say(f"{self.tally.fights:,} of {self.fights.currentData():,} fights")
        self._show()
        if self.fair.aim and self.tally.fights >= _ENOUGH_TO_AIM:
            self._aim()

    def _aim(self) -> None:
        aim, controller = self.fair.aim, self._controller
        if self._lineup is None or not (self.tally.fights or self.running):
            self.start()
            if aim and self._lineup:
                self.fair.aims[aim.id].click()
        elif aim and (self._task != "forecast" or self.tally.fights >= _ENOUGH_TO_AIM):
            seed, progress = self.seed.value(), self.fair.progress
            work = partial(search, controller.system, controller.fight, self.tally, aim, seed, progress)
            self._forecaster.run(work, self.fair.show_offers)
            self._begin("offers")
            self.say(self._played())

    def _vary(self) -> None:
        """While the forecast itself runs, the choice waits for it."""
        system, kind = self._controller.system, self.kind.currentText()
        if self._task == "forecast" or self._lineup is None or not kind:
            return
        counts = counts_to_try(system, self._lineup, kind)
        lineups = [with_count(system, self._lineup, kind, count) for count in counts]
        fights, seed = max(1, self.fights.currentData() // _WHAT_IF_PART), self.seed.value()
        self.what_ifs = {count: Tally() for count in counts}

        def take(tallies: Sequence[Tally]) -> None:
            self.what_ifs = dict(zip(counts, tallies, strict=True))
            self.say(self._played())
            self._show()

        if self._task == "offers":
            self.fair.clear()
        self._forecaster.run(lambda workers: workers.play(lineups, fights, seed), take)
        self._begin("what if")

    def _finished(self) -> None:
        if self.running:
            return
        task = self._task
        self.stop()
        self.say(self._played())
        if task == "offers" and self._lineup:
            self.fair.finish(grade(self._lineup, self.tally))
        if task == "forecast" and self.fair.aim:
            self._aim()
        else:
            self._go_on()

    def _page_turned(self) -> None:
        if self.pages.currentWidget() is self._fair_page and self.fair.aim is None and self._lineup:
            self.fair.aims["fair"].click()
        self._go_on()

    def _go_on(self) -> None:
        """The curve is worked out only when it is looked at."""
        if self.pages.currentWidget() is self._what_ifs_page and not self.what_ifs and not self.running:
            self._vary()

    def _played(self) -> str:
        each = min((tally.fights for tally in self.what_ifs.values()), default=0)
        return f"{self.tally.fights:,} fights" + (f", and {each:,} for each number of foes" if each else "")

    def _fail(self, message: str) -> None:
        self._lineup, self.tally, self.what_ifs = None, Tally(), {}
        self.stop()
        self.fair.clear()
        self.headline.setText("No forecast")
        self.verdict.setText(message)
        self.say("")
        self._show()

    def _show(self) -> None:
        system, lineup, tally = self._controller.system, self._lineup, self.tally
        if lineup and tally.fights:
            self.headline.setText(headline(lineup, tally))
            self.verdict.setText(verdict(lineup, tally))
        self.caveats.setText(caveats(lineup, stand_ins=False) if lineup else "")
        self.caveats.setVisible(bool(self.caveats.text()))
        self.stand_ins.show_lineup(system, lineup)
        self.wins.show_tally(lineup, tally)
        self.rounds.show_tally(tally)
        self.risks.show_tally(system.tactic.risk_labels, lineup, tally)
        self.kind.setEnabled(self.kind.count() > 0)
        side, now = "", 0
        if lineup and self.what_ifs:
            side, now = lineup.sides[0], len(foe_kinds(system, lineup)[self.kind.currentText()])
        self.what_if.show_tallies(system.tactic.risk_labels, side, now, self.what_ifs)


def _page(*parts: QWidget | QLayout | None) -> QScrollArea:
    body, layout = QWidget(), column(*parts, spacing=px(6), margin=px(10))
    layout.setStretch(len(parts) - 1, 1)
    body.setLayout(layout)
    return _scrolling(body)


def _scrolling(body: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(body)
    return area
