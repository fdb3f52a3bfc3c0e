"""Random keys and clicks. A Qt warning or an exception in a slot fails any test."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from affray.storage.encounters import EncounterFile
from affray.storage.paths import log_dir
from affray.systems import TITLES
from affray.ui.kit.chips import Chip
from affray.ui.play.prompt import COMMAND
from tests.ui.cast import staged

EVENTS = 5000
MOST_FIGHTS, CLICKS = 30, 20
FEATURES = {"cast", "special", "mount-attack", "unseated", "moved", "broken"}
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
    *("F3", "F4", "F5", "Shift+F5", "F12", "Shift+F12"),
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


@pytest.mark.parametrize("game", TITLES)
def test_a_monkey_with_a_mouse_casts_rides_and_routs(launch, game):
    """It presses only what the screen offers, and so gets further into a fight than blind keys do."""
    gm, chance, seen, start = launch(), Random(game), set(), staged(game).fight
    gm.controller.changed.connect(lambda _: seen.update(features(gm, start)))
    for fight in range(MOST_FIGHTS):
        gm.controller.open(staged(game))
        gm.controller.begin_in_order()
        # The caster, the rider and the monster take turns to begin.
        gm.keys("Space " * (fight % 3))
        for fallen in ("Mount", "Rider", None):
            for _ in range(CLICKS):
                press_something(gm, chance, seen)
                gm.settle()
                assert not gm.squeezed
            if fallen:
                gm.keys("Esc Esc")
                gm.controller.select([gm[fallen].id])
                gm.command("Mark as dead")
        assert gm.window.files.flush()
        assert EncounterFile.open(gm.window.files.path)[1].fight == gm.fight
        if seen >= FEATURES:
            break
    assert not log_dir().exists(), next(log_dir().iterdir()).read_text(encoding="utf-8")
    assert seen >= FEATURES


def features(gm, start):
    last = gm.controller.view.last
    if last and last.intent:
        yield last.intent.action
    if gm["Rider"].mount is None:
        yield "unseated"
    if any(fighter.at != start.fighters[fighter.id].at for fighter in gm.fight.present()):
        yield "moved"
    if any(point.reached for point in gm.fight.breaking_points):
        yield "broken"


def press_something(gm, chance, seen):
    window, view, luck = gm.window, gm.controller.view, chance.random()
    # Those that open a dialog are left to the other monkey.
    chips = [
        chip
        for chip in window.panel.findChildren(Chip)
        if chip.isVisible() and chip.isEnabled() and not chip.key.key.startswith(COMMAND)
    ]
    onward = [
        chip for chip in chips if chip.key.rolls or (chip.key.lit and window.panel.box.isAncestorOf(chip))
    ]
    lists = [each for each in (window.panel.box.matches, window.panel.list) if each.isVisible() and each.rows]
    untried = [row.id for row in window.panel.list.rows if row.id in FEATURES - seen and not row.closed]
    if QApplication.activeModalWidget() is not None:
        gm.run_on("Esc")
    elif untried and luck > 0.5 and not (view.asking or view.panel.fresh):
        gm.click_action(untried[0])
    elif view.prompt.why == "no target yet" and gm.fight.opponents(view.actor):
        gm.controller.click_row(chance.choice(gm.fight.opponents(view.actor)).id)
    elif luck < 0.06:
        gm.click(window.header.next)
    elif luck < 0.2 and gm.fight.present():
        gm.controller.click_row(chance.choice(gm.fight.present()).id)
    elif lists and (view.aside or (luck < 0.3 and not view.step)):
        gm.click(lists[0].viewport(), lists[0].rect_of(chance.randrange(len(lists[0].rows))).center())
    elif chips:
        gm.click(chance.choice(onward if onward and luck < 0.85 else chips))


def click(window, chance):
    # As a window manager does on a click.
    window.activateWindow()
    area = window.splitter
    point = area.mapTo(window, QPoint(chance.randrange(area.width()), chance.randrange(area.height())))
    modifier = chance.choice([Qt.NoModifier] * 6 + [Qt.ControlModifier, Qt.ShiftModifier])
    QTest.mouseClick(window.windowHandle(), Qt.LeftButton, modifier, point)
    QApplication.processEvents()
