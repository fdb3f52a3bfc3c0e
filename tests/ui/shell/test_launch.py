import json
import os
import subprocess
import sys

import pytest

from affray.storage import encounters
from affray.storage.examples import example

# The key is waiting before the event loop starts, as one typed during the launch would be.
PROGRAM = """
import json, os, sys
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow
from affray.__main__ import main

def show(window):
    window.setVisible(True)
    if os.environ["PRESS"]:
        QApplication.postEvent(window, QKeyEvent(QEvent.KeyPress, Qt.Key_I, Qt.NoModifier, "i"))

def painted(window, _):
    def leave():
        seen = {"modules": list(sys.modules), "asking": bool(window.controller.view.asking)}
        print(json.dumps(seen | {"rows": len(window.roster.view.rows)}), flush=True)
        os._exit(0)

    QTimer.singleShot(0, leave)

QMainWindow.show, QMainWindow.paintEvent = show, painted
main()
"""

NOT_AT_LAUNCH = (
    "affray.engine.script",
    "affray.engine.stat_block",
    "affray.exchange",
    "affray.forecast.difficulty",
    "affray.forecast.lineup",
    "affray.forecast.tally",
    "affray.forecast.verdict",
    "affray.forecast.workers",
    "affray.storage.examples",
    "affray.ui.dialogs.editors",
    "affray.ui.dialogs.forecast.forecaster",
    "affray.ui.dialogs.help",
    "affray.ui.dialogs.prep",
    "affray.ui.files.browser",
    "affray.ui.files.dialogs",
    "affray.ui.players",
    "chardet",
    "multiprocessing",
)


def first_paint(game, folder, press=""):
    encounters.export(example(game), path := folder / "fight.json")
    env = os.environ | {"AFFRAY_DATA_DIR": str(folder), "QT_QPA_PLATFORM": "offscreen", "PRESS": press}
    command = [sys.executable, "-c", PROGRAM, str(path)]
    return json.loads(subprocess.run(command, env=env, capture_output=True, check=True, timeout=60).stdout)


@pytest.mark.parametrize(("game", "other"), [("wfrp2e", "scarterra"), ("scarterra", "wfrp2e")])
def test_a_launch_imports_only_what_its_first_paint_needs(game, other, tmp_path):
    seen = first_paint(game, tmp_path)
    own = [f"affray.systems.{game}.{part}" for part in ("tactics", "script", "stat_block")]
    unwanted = tuple(f"{name}." for name in (*NOT_AT_LAUNCH, *own, f"affray.systems.{other}"))
    assert [name for name in seen["modules"] if f"{name}.".startswith(unwanted)] == []
    assert seen["rows"] > 1 and not seen["asking"]


def test_a_key_pressed_during_the_launch_is_played(tmp_path):
    assert first_paint("wfrp2e", tmp_path, press="yes")["asking"]
