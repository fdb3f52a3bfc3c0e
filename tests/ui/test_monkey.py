"""Random keys and clicks. A Qt warning or an exception in a slot fails any test."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from affray.storage.encounters import EncounterFile
from affray.storage.paths import log_dir
from affray.systems import TITLES

EVENTS = 5000
DIGITS = [*"0123456789"] * 4 + [*"=,/!+-."]
LETTERS = [f"{shift}{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for shift in ("", "", "Shift+")]
PLAY = (
    ["Enter"] * 30
    + ["Space", "Esc Esc Space"] * 14
    + ["Ctrl+Enter", "Shift+Enter", "Esc", "Backspace", "Down", "R", "Y"] * 4
)
# Left out: what opens a file chooser, starts the forecast's workers, or quits.
COMMANDS = [
    *("Up", "Left", "Right", "Tab", "Ctrl+Up", "Ctrl+Down", "Alt+Up", "Alt+Down", "F2", "F9", "Del"),
    *(f"Ctrl+{letter}" for letter in "ZZZYDDBRLTUIJNA"),
    *(f"Ctrl+Shift+{letter}" for letter in "ZHRJD"),
]
# Spells with their targets, tests for everyone, and the full list of actions.
PHRASES = [
    *("Q Enter", "Q 2 E F", "Q Down Enter F F Shift+G R", "Q f Enter G Enter", "Q 3 A R"),
    *("Ctrl+G Enter", "Ctrl+G Enter C R", "Ctrl+G , - 3", "Ctrl+G / Enter E Enter", ". Right Right Enter"),
]
KEYS = DIGITS + LETTERS + PLAY + COMMANDS + PHRASES


@pytest.mark.parametrize("game", TITLES)
def test_a_monkey_breaks_nothing(launch, game):
    gm, chance = launch(), Random(game)
    window, files = gm.window, gm.window.files
    rounds, steps = 0, []
    gm.controller.changed.connect(lambda _: steps.append(gm.controller.view.undo))
    for event in range(EVENTS):
        if event % 500 == 0:
            files.open_example(game)
        if event % 500 == 30 and not gm.fight.round:
            gm.controller.begin_in_order()
        modal = QApplication.activeModalWidget()
        if modal is not None:
            gm.run_on(chance.choice(["Enter", "Esc", "Tab", "Down", "3"]))
        elif chance.random() < 0.25:
            click(window, chance)
        else:
            gm.now += chance.random()
            gm.run_on(chance.choice(KEYS))
        if event % 100 == 99:
            assert files.flush()
            assert EncounterFile.open(files.path)[1].fight == gm.fight
        if event % 500 == 499:
            rounds += gm.fight.round
    assert not log_dir().exists(), next(log_dir().iterdir()).read_text(encoding="utf-8")
    assert any(label.startswith("Test:") for label in steps)
    assert rounds > 10 and len(steps) > 300, "the monkey must really have played"


def click(window, chance):
    # As a window manager does on a click.
    window.activateWindow()
    area = window.splitter
    point = area.mapTo(window, QPoint(chance.randrange(area.width()), chance.randrange(area.height())))
    modifier = chance.choice([Qt.NoModifier] * 6 + [Qt.ControlModifier, Qt.ShiftModifier])
    QTest.mouseClick(window.windowHandle(), Qt.LeftButton, modifier, point)
    QApplication.processEvents()
