"""From starting the process to its first paint, beside a bare Qt main window. Unix only, for `resource`."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from affray.storage import encounters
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


def launch(program, *arguments, folder):
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", WATCH + program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ
        | {"AFFRAY_DATA_DIR": folder, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""},
    ) as process:
        megabytes = float(process.stdout.readline())
        return (perf_counter() - start) * 1000, megabytes


def run() -> list[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "battle.json")
        encounters.export(battle(), path)
        # The first pair only compiles the bytecode.
        _, *samples = [
            (*launch(AFFRAY, str(path), folder=folder), *launch(BARE, folder=folder))
            for _ in range(1 + SAMPLES)
        ]
    time, memory, bare_time, bare_memory = map(median, zip(*samples, strict=True))
    return [
        Row("Launch to first paint, 13 fighters", "a bare Qt window", time, bare_time, "ms", at_most=3),
        Row("Memory at first paint", "a bare Qt window", memory, bare_memory, "MB", at_most=2.5),
    ]
