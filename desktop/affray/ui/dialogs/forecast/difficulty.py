"""The verdict beside the title. It follows each change while the fight is prepared, and rests during play."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton

from affray.engine.game import AnySystem
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.systems import system_for
from affray.ui.kit.widgets import literal, tip

if TYPE_CHECKING:
    from affray.forecast.difficulty import Estimate
    from affray.forecast.workers import Booking
    from affray.ui.dialogs.forecast.forecaster import Forecaster

# Changes made in quick succession start one forecast.
AFTER_A_CHANGE_MS = 200
# Idle workers hold memory, so they go when the GM has stopped changing things.
_KEEP_WORKERS_MS = 180_000
_MOST_JOBS = 4


class Difficulty(QPushButton):
    settled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Difficulty")
        self.hide()
        self.estimate: Estimate | None = None
        self._wanted: tuple[AnySystem, AnyFight] | None = None
        self._forecaster: Forecaster | None = None
        self._awaits_paint = False
        self._soon = QTimer(self, singleShot=True, interval=AFTER_A_CHANGE_MS)
        self._soon.timeout.connect(self._start)
        self._idle = QTimer(self, singleShot=True, interval=_KEEP_WORKERS_MS)
        self._idle.timeout.connect(self.rest)

    def follow(self, encounter: AnyEncounter) -> None:
        """Returns at once: all the work is done later, and elsewhere."""
        fight, self.estimate = encounter.fight, None
        if fight.round or len({fighter.side for fighter in fight.fighters.values()}) < 2:
            self.rest()
            self.hide()
            return
        if self._forecaster:
            self._forecaster.stop()
        self._wanted = system_for(encounter.system), fight
        self.setText("Weighing the fight…")
        self.setToolTip("")
        self.show()
        # At a launch the pause counts from the first paint, which the forecast must not hold up.
        self._awaits_paint = not self.isVisible()
        if not self._awaits_paint:
            self._soon.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._awaits_paint:
            self._awaits_paint = False
            self._soon.start()

    def rest(self) -> None:
        self._awaits_paint = False
        self._soon.stop()
        if self._forecaster:
            self._forecaster.close()

    def _start(self) -> None:
        from affray.ui.dialogs.forecast.forecaster import Forecaster

        if self._forecaster is None:
            self._forecaster = Forecaster(self, _MOST_JOBS)
            self._forecaster.failed.connect(self._fail)
            self._forecaster.finished.connect(self._idle.start)
            self._forecaster.finished.connect(self.settled)
        self._idle.stop()
        if self._wanted:
            self._forecaster.run(partial(_estimates, *self._wanted), self._show)

    def _show(self, estimate: "Estimate") -> None:
        from affray.forecast.percent import percent
        from affray.forecast.verdict import caveats, headline, verdict, wins

        self.estimate = estimate
        won = wins(*estimate)
        self.setText(
            literal(f"{headline(*estimate)} · wins {percent(won.chance)} ± {max(1, won.margin * 100):.0f}")
        )
        lines = (verdict(*estimate), caveats(estimate.lineup), "Click for the forecast, and to make it fair.")
        self.setToolTip(tip("\n".join(filter(None, lines))))

    def _fail(self, message: str) -> None:
        self.setText("No verdict")
        self.setToolTip(tip(message))


def _estimates(system: AnySystem, fight: AnyFight, workers: "Booking") -> "Iterator[Estimate]":
    """Even the import is kept off the window's thread."""
    from affray.forecast.difficulty import estimates

    return estimates(system, fight, workers)
