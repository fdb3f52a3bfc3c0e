"""Go through the window of whichever Affray this Python has: both examples, the manual and a forecast."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

PATIENCE = 120


def wait_until(done: Callable[[], bool], what: str) -> None:
    from PySide6.QtTest import QTest

    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        QTest.qWait(20)


def attack(controller) -> None:
    """The fighter whose turn it is attacks the first foe, the app rolls every die, and the turn ends."""
    from affray.engine.dice.questions import Choice

    controller.click_row(controller.fight.opponents(controller.fight.acting)[0].id)
    for key in ("Ctrl+Enter", "Space"):
        controller.press_button(key)
        while step := controller.view.step:
            question = step.question.question
            controller.press_button(f"option:{question.best}" if isinstance(question, Choice) else "R")
            assert not controller.view.notice, controller.view.notice


def play(window, game: str) -> None:
    from affray.storage import encounters

    window.files.open_example(game)
    controller = window.controller
    controller.dice.seed(1)
    controller.begin_in_order()
    while not any(line.blow and line.blow.landed for line in controller.encounter.log):
        attack(controller)
        assert controller.fight.round < 10, "no blow landed"
    window.grab()
    wait_until(lambda: window.saved.text() == "Saved", "the save")
    assert encounters.load(window.files.path) == controller.encounter


def forecast(window) -> None:
    from affray.ui.dialogs.forecast.dialog import ForecastDialog

    window.windows.forecast()
    [dialog] = [dialog for dialog in window.findChildren(ForecastDialog) if dialog.isVisible()]
    wait_until(lambda: dialog.tally.fights > 0 or not dialog.running, "the forecast")
    assert dialog.tally.fights, dialog.verdict.text()
    dialog.close()


def main(folder: Path) -> None:
    os.environ["AFFRAY_DATA_DIR"] = str(folder)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    import affray
    from affray.systems import TITLES
    from affray.ui.dialogs import manual
    from affray.ui.shell.app import open_window

    for module in walk_packages(affray.__path__, "affray."):
        import_module(module.name)
    # Qt only prints what is raised in a slot or while painting.
    faults = []
    sys.excepthook = lambda *fault: (faults.append(fault), sys.__excepthook__(*fault))
    app = QApplication([])
    window = open_window(None)
    for game in TITLES:
        play(window, game)
        forecast(window)
    assert {"index", "files"} <= manual.pages().keys()
    for page in manual.pages():
        window.windows.manual(page)
    window.files.browse()
    app.processEvents()
    window.close()
    assert not faults
    assert not list(folder.glob("logs/*")), "the window logged a fault"
    print(f"Both examples, their forecasts and {len(manual.pages())} pages of the manual work")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
