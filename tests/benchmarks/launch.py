"""From starting the process to its first paint, beside a bare Qt main window. Unix only, for `resource`."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from affray.storage import encounters
from affray.storage.examples import example
from tests.benchmarks.battle import battle
from tests.benchmarks.row import Row

SAMPLES = 9

# Both programs leave as soon as their window has been painted.
WATCH = """
import os, resource, sys
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def leave():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (2**20 if sys.platform == "darwin" else 2**10), flush=True)
    os._exit(0)

QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, leave)
"""
BARE = """
class Window(QMainWindow):
    pass

app = QApplication([])
window = Window()
window.resize(1366, 768)
window.show()
app.exec()
"""
AFFRAY = """
from affray.__main__ import main
main()
"""
# Y says that the lined-up blow has hit. It is typed at the first paint, and the answer is the next question.
KEY = """
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from affray.__main__ import main

typed = []

def painted(window, _):
    if not typed:
        typed.append(QKeyEvent(QEvent.KeyPress, Qt.Key_Y, Qt.NoModifier, "y"))
        QApplication.postEvent(window, typed[0])
    elif window.is_complete and window.controller.view.asking:
        QTimer.singleShot(0, leave)

QMainWindow.paintEvent = painted
main()
"""
# Counted from the first paint, so it includes the pause after a change and the start of the workers.
VERDICT = """
from time import perf_counter
from affray.__main__ import main

paints = []

def painted(window, _):
    paints.append(perf_counter())
    if len(paints) > 1:
        return

    def look():
        estimate = window.header.difficulty.estimate
        if estimate and estimate.tally.share(estimate.tally.wins["party"]).margin <= 0.05:
            print((perf_counter() - paints[0]) * 1000, flush=True)
            os._exit(0)

    timer = QTimer(window, interval=10)
    timer.timeout.connect(look)
    timer.start()

QMainWindow.paintEvent = painted
main()
"""


def launch(program, *arguments, folder, data=None):
    """The milliseconds until the program prints its figure, and that figure."""
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", WATCH + program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ
        | {"AFFRAY_DATA_DIR": data or folder, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""},
    ) as process:
        figure = float(process.stdout.readline())
        return (perf_counter() - start) * 1000, figure


def run() -> list[Row]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path, scarterra, prepared = (
            Path(folder, f"{name}.json") for name in ("battle", "scarterra", "wfrp2e")
        )
        encounters.export(battle(), path)
        encounters.export(example("scarterra"), scarterra)
        encounters.export(example("wfrp2e"), prepared)
        empty = str(Path(folder, "empty"))
        # The first round only compiles the bytecode.
        _, *samples = [
            (
                *launch(AFFRAY, str(path), folder=folder),
                *launch(BARE, folder=folder),
                launch(AFFRAY, str(scarterra), folder=folder)[0],
                launch(AFFRAY, folder=folder, data=empty)[0],
                launch(KEY, str(path), folder=folder)[0],
            )
            for _ in range(1 + SAMPLES)
        ]
        _, *verdicts = [
            [launch(VERDICT, str(each), folder=folder)[1] for each in (prepared, scarterra)]
            for _ in range(1 + SAMPLES // 2)
        ]
    verdict, scarterra_verdict = map(median, zip(*verdicts, strict=True))
    time, memory, bare_time, bare_memory, scarterra_time, welcome_time, key_time = map(
        median, zip(*samples, strict=True)
    )
    bare = "a bare Qt window"
    return [
        Row("Launch to first paint, 13 fighters", bare, time, bare_time, "ms", at_most=3),
        Row("Memory at first paint", bare, memory, bare_memory, "MB", at_most=2.5),
        Row(
            "First verdict within 5 points, WFRP example",
            "the launch",
            verdict,
            time,
            "ms",
            at_most=3,
        ),
        Row(
            "First verdict within 5 points, Scarterra example",
            "its launch",
            scarterra_verdict,
            scarterra_time,
            "ms",
        ),
        Row("Launch to first paint, Scarterra example", bare, scarterra_time, bare_time, "ms", at_most=3),
        Row("Launch to first paint, with no encounter yet", bare, welcome_time, bare_time, "ms", at_most=3),
        Row("Launch to the whole window and a key answered", bare, key_time, bare_time, "ms"),
    ]
