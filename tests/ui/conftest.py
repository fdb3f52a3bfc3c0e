import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from affray.engine.script import player
from affray.systems import system_for
from affray.ui.shell.app import open_window
from tests.ui.gm import Gm


@pytest.fixture(autouse=True)
def no_verdict(monkeypatch):
    """Or every window on a prepared fight would start worker processes. The verdict's own tests undo this."""
    monkeypatch.setattr("affray.ui.dialogs.forecast.difficulty.AFTER_A_CHANGE_MS", 3_600_000)
    monkeypatch.setattr("affray.ui.dialogs.forecast.difficulty.AFTER_OPENING_MS", 3_600_000)
    monkeypatch.setattr("affray.ui.dialogs.forecast.difficulty.Difficulty.start_workers", lambda _: None)


@pytest.fixture
def launch(qtbot):
    """Opens the real window at the laptop's size, and gives the GM who sits at it."""
    windows = []

    def open_at(path=None):
        window = open_window(path)
        windows.append(window)
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Gm(window)

    yield open_at
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def sit_down(launch):
    """Opens the window on a script's combatants: in round 1 in the order listed, if `started`."""

    def open_on(*combatants, system="wfrp2e", started=True, **fields):
        written = player.Script.read({"system": system, "combatants": combatants, **fields})
        game = system_for(system)
        encounter = player.play(game, written).encounter if started else player.prepare(game, written)
        gm = launch()
        gm.controller.open(encounter)
        gm.settle()
        return gm

    return open_on
