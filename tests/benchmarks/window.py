"""From the last key of an attack to the repainted window, beside a plain repaint of all of it."""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.battle import battle
from tests.benchmarks.fresh import in_fresh_process
from tests.benchmarks.row import Row

SAMPLES = 40


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def measure():
    from PySide6.QtCore import QEvent, QObject, Qt
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from affray.ui.shell.app import open_window

    app = QApplication([])
    window = open_window(None)
    window.resize(1366, 768)
    controller = window.controller

    painted = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            painted.append(event.type() == QEvent.Type.Paint)
            return False

    watch = Watch()
    window.figure.working.installEventFilter(watch)

    def last_key():
        # Saving and odds wait on timers, which come after the repaint.
        app.sendEvent(window, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.NoModifier))
        for _ in range(4):
            app.sendPostedEvents()

    def attack():
        for key in "378":
            controller.press(key)
        QTest.qWait(30)
        before = controller.fight
        painted.clear()
        taken = milliseconds(last_key)
        assert controller.fight is not before and any(painted)
        QTest.qWait(30)
        plain = milliseconds(window.repaint)
        controller.undo()
        return taken, plain

    figures = []
    for encounter in (battle(), battle(130, 5000)):
        controller.open(encounter)
        figures.append([median(column) for column in zip(*(attack() for _ in range(SAMPLES)), strict=True)])
    window.close()
    return figures


def run() -> list[Row]:
    with TemporaryDirectory() as folder:
        os.environ["AFFRAY_DATA_DIR"] = folder
        (usual, plain), (crowded, _) = in_fresh_process(measure)
    return [
        Row("Last key of an attack to repaint", "a plain repaint", usual, plain, "ms", at_most=2),
        Row("The same, 130 fighters, 5,000 lines", "13 fighters", crowded, usual, "ms", at_most=2),
    ]
