"""Odds for the action panel, worked out while the window is idle."""

from collections.abc import Hashable, Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from affray.engine.errors import AffrayError
from affray.engine.turn.actions import Intent
from affray.forecast.odds import Odds, Reckoning
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

# The first slice waits for the repaint that the key caused.
_AFTER_REPAINT_MS = 8
# The longest that a key can find the window busy; a larger roll goes on in the next slice.
_SLICE_SECONDS = 0.002


class LiveOdds(QObject):
    """Say what is wanted, read what is known, and read again on `ready`."""

    ready = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._view = controller.view
        self._known: dict[Hashable, Odds | None] = {}
        self._wanted: dict[Hashable, Intent] = {}
        self._begun: dict[Hashable, Reckoning] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        controller.updated.connect(self._follow)

    def want(self, intents: Iterable[Intent]) -> None:
        """Replaces the last wish. They are worked out in this order, and nothing is done in this call."""
        self._wanted = {key: intent for intent in intents if (key := _key(intent)) not in self._known}
        self._begun = {key: begun for key, begun in self._begun.items() if key in self._wanted}
        if self._wanted:
            self._timer.start(_AFTER_REPAINT_MS)

    def of(self, intent: Intent) -> Odds | None:
        """None until they are ready, and for an action that has no odds."""
        return self._known.get(_key(intent))

    def _follow(self, view: View) -> None:
        if view.fight is not self._view.fight:
            self._known, self._wanted, self._begun = {}, {}, {}
        self._view = view

    def _work(self) -> None:
        if not self._wanted:
            return
        key, intent = next(iter(self._wanted.items()))
        try:
            if key not in self._begun:
                self._begun[key] = Reckoning(self._view.system, self._view.fight, intent)
            if not self._begun[key].advance(_SLICE_SECONDS):
                self._timer.start(0)
                return
            odds = self._begun.pop(key).odds
        except AffrayError:
            # An action that cannot be planned has no odds, and the panel shows its refusal instead.
            odds = None
        self._known[key] = odds
        del self._wanted[key]
        if self._wanted:
            self._timer.start(0)
        if odds is not None:
            self.ready.emit()


def _key(intent: Intent) -> Hashable:
    return tuple(frozenset(intent.settings.items()) if part is intent.settings else part for part in intent)
