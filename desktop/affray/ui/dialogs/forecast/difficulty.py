"""The verdict beside the title. It follows each change while the fight is prepared, and rests during play."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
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

# Changes made in quick succession start one forecast. A fight that is opened has none to wait for.
AFTER_A_CHANGE_MS, AFTER_OPENING_MS = 200, 0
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
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._start)
        self._idle = QTimer(self, singleShot=True, interval=_KEEP_WORKERS_MS)
        self._idle.timeout.connect(self.rest)

    def announce(self, encounter: AnyEncounter) -> None:
        """Say whether a verdict is to come, and start nothing."""
        fight, self.estimate = encounter.fight, None
        preparing = not fight.round and len({fighter.side for fighter in fight.fighters.values()}) > 1
        self._wanted = (system_for(encounter.system), fight) if preparing else None
        self.setText("Weighing the fight…")
        self.setToolTip("")
        self.setVisible(preparing)

    def start_workers(self) -> None:
        """At a launch, they load the rules on the other cores while the window does on this one."""
        if self._wanted:
            self._ready().run(partial(_load, self._wanted[0].id), self._show)

    def follow_opening(self, encounter: AnyEncounter) -> None:
        self._weigh(encounter, AFTER_OPENING_MS)

    def follow_change(self, encounter: AnyEncounter) -> None:
        self._weigh(encounter, AFTER_A_CHANGE_MS)

    def _weigh(self, encounter: AnyEncounter, pause_ms: int) -> None:
        """Returns at once: all the work is done later, and elsewhere."""
        self.announce(encounter)
        if not self._wanted:
            self.rest()
            return
        if self._forecaster:
            self._forecaster.stop()
        self._soon.start(pause_ms)

    def rest(self) -> None:
        self._soon.stop()
        if self._forecaster:
            self._forecaster.close()

    def _ready(self) -> "Forecaster":
        from affray.ui.dialogs.forecast.forecaster import Forecaster

        if self._forecaster is None:
            self._forecaster = Forecaster(self, _MOST_JOBS)
            self._forecaster.failed.connect(self._fail)
            self._forecaster.finished.connect(self._finish)
        return self._forecaster

    def _start(self) -> None:
        self._idle.stop()
        if self._wanted:
            self._ready().run(partial(_estimates, *self._wanted), self._show)

    def _finish(self) -> None:
        self._idle.start()
        if self.estimate:
            self.settled.emit()

    def _show(self, estimate: "Estimate") -> None:
        from affray.forecast.verdict import caveats, in_brief, verdict

        self.estimate = estimate
        self.setText(literal(in_brief(*estimate)))
        lines = (verdict(*estimate), caveats(estimate.lineup), "Click for the forecast, and to make it fair.")
        self.setToolTip(tip("\n".join(filter(None, lines))))

    def _fail(self, message: str) -> None:
        self.setText("No verdict")
        self.setToolTip(tip(message))


def _load(system_id: str, workers: "Booking") -> "list[Estimate]":
    workers.load(system_id)
    return []


def _estimates(system: AnySystem, fight: AnyFight, workers: "Booking") -> "Iterator[Estimate]":
    """Even the import is kept off the window's thread."""
    from affray.forecast.difficulty import estimates

    return estimates(system, fight, workers)
