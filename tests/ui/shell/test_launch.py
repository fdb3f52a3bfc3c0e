import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from affray.storage import encounters
from affray.storage.examples import example
from affray.storage.first_file import read_first_file
from affray.ui.panes.roster import frame, view
from affray.ui.shell import appearance
from affray.ui.shell.main_window import MainWindow
from tests.benchmarks.battle import battle

# The key is waiting before the event loop starts, as one typed during the launch would be.
PROGRAM = """
import json, os, sys
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow
from affray.__main__ import main

seen = {}

def show(window):
    verdict = window.header.difficulty
    verdict.start_workers = verdict.follow_opening = verdict.follow_change = lambda *_: None
    window.setVisible(True)
    if os.environ["PRESS"]:
        QApplication.postEvent(window, QKeyEvent(QEvent.KeyPress, Qt.Key_I, Qt.NoModifier, "i"))

def painted(window, _):
    def look():
        seen.setdefault("at first", list(sys.modules))

    def leave():
        seen.update(modules=list(sys.modules), asking=bool(window.controller.view.asking))
        print(json.dumps(seen | {"rows": len(window.roster.view.rows)}), flush=True)
        os._exit(0)

    QTimer.singleShot(0, look)
    if window.is_complete:
        QTimer.singleShot(0, leave)

QMainWindow.show, QMainWindow.paintEvent = show, painted
exec(os.environ["SABOTAGE"])
sys.exit(main())
"""

NOT_BEFORE_THE_FIRST_PAINT = (
    "affray.engine.abilities.running",
    "affray.engine.dice.questions",
    "affray.engine.parts",
    "affray.engine.session.session",
    "affray.engine.turn",
    "affray.forecast",
    "affray.ui.figure",
    "affray.ui.files.open_encounter",
    "affray.ui.kit.rows",
    "affray.ui.panes.actions",
    "affray.ui.panes.figure",
    "affray.ui.panes.log",
    "affray.ui.play.play",
    "affray.ui.shell.controller",
    "affray.ui.shell.menus",
)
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


def start(game, folder, press="", sabotage=""):
    encounters.export(example(game), path := folder / "fight.json")
    env = os.environ | {"AFFRAY_DATA_DIR": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    env |= {"PRESS": press, "SABOTAGE": sabotage}
    command = [sys.executable, "-c", PROGRAM, str(path)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def within(packages, modules):
    return [name for name in modules if f"{name}.".startswith(tuple(f"{each}." for each in packages))]


@pytest.mark.parametrize(("game", "other"), [("wfrp2e", "scarterra"), ("scarterra", "wfrp2e")])
def test_a_launch_imports_only_what_each_paint_needs(game, other, tmp_path):
    seen = json.loads(start(game, tmp_path).stdout)
    own = f"affray.systems.{game}"
    assert within(NOT_BEFORE_THE_FIRST_PAINT, seen["at first"]) == []
    folders = {name.split(".")[3] for name in within([own], seen["at first"]) if name != own}
    assert folders == {"system", "sheet", "state"}
    later = [f"{own}.{part}" for part in ("tactics", "script", "stat_block")]
    assert within((*NOT_AT_LAUNCH, *later, f"affray.systems.{other}"), seen["modules"]) == []
    assert seen["rows"] > 1 and not seen["asking"]


def test_a_key_pressed_during_the_launch_is_played(tmp_path):
    assert json.loads(start("wfrp2e", tmp_path, press="yes").stdout)["asking"]


# Work in the background leaves a cycle, and then makes enough objects to set off a collection.
LITTER = """
import threading
from affray.ui.kit.background import Worker

class Cycle:
    def __init__(self):
        self.itself = self

    def __del__(self):
        print(threading.current_thread().name, flush=True)
        os._exit(0)

def litter(report):
    Cycle()
    seen["kept"] = [[] for _ in range(100_000)]

QMainWindow.paintEvent = lambda window, _: window.is_complete and Worker(window).run(litter, id)
"""


def test_garbage_left_by_background_work_is_collected_on_the_windows_thread(tmp_path):
    assert start("wfrp2e", tmp_path, sabotage=LITTER).stdout.split() == ["MainThread"]


def first_stage(qtbot, path=None):
    """Shown, but the event loop has not run."""
    appearance.apply()
    window = MainWindow(read_first_file(path))
    qtbot.addWidget(window)
    window.show()
    return window


def test_a_shortcut_and_a_name_typed_before_the_rest_is_built_reach_the_add_box(qtbot, tmp_path):
    encounters.export(example("wfrp2e"), path := tmp_path / "fight.json")
    window = first_stage(qtbot, path)
    window.paintEvent = lambda _: None
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    assert not window.is_complete
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(window.windowHandle(), "g")
    assert window.roster.add_box.text() == "g"


def test_enter_on_the_welcome_before_the_rest_is_built_opens_the_example(qtbot):
    window = first_stage(qtbot)
    window.paintEvent = lambda _: None
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    assert not window.is_complete
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Return)
    assert window.controller.fight == example("wfrp2e").fight


def test_closing_before_the_rest_is_built_leaves_the_file_as_it_was(qtbot, tmp_path):
    encounters.export(example("wfrp2e"), path := tmp_path / "fight.json")
    before = path.read_bytes()
    window = first_stage(qtbot, path)
    assert not window.is_complete
    assert window.close()
    assert path.read_bytes() == before


def test_nothing_of_a_damaged_file_is_painted_but_the_reason(qtbot, tmp_path):
    encounters.export(example("wfrp2e"), path := tmp_path / "fight.json")
    path.write_text(path.read_text("utf-8").replace('"round": 0', '"round": -4'), "utf-8")
    window = first_stage(qtbot, path)
    assert window.files.banner.isVisible() and "fight.round" in window.files.banner.message.text()
    assert not window.header.isVisible() and not window.findChildren(frame.FirstRows)


def test_a_fault_after_the_first_paint_ends_the_launch_with_a_message(tmp_path):
    ended = start("wfrp2e", tmp_path, sabotage="sys.modules['affray.ui.panes.log'] = None")
    assert ended.returncode != 0
    assert "unexpected error" in ended.stderr and "Traceback" not in ended.stderr


@pytest.mark.parametrize(
    ("encounter", "zoom"),
    [
        (lambda: example("wfrp2e"), 0),
        (lambda: example("scarterra"), 3),
        (lambda: battle(13), 0),
        (lambda: battle(130), 0),
    ],
)
def test_the_first_paint_shows_the_fight_where_it_will_stay(encounter, zoom, qtbot, tmp_path, monkeypatch):
    encounters.export(encounter(), path := tmp_path / "fight.json")
    appearance.step_zoom(zoom)
    window = MainWindow(read_first_file(path))
    qtbot.addWidget(window)
    window.resize(1366, 768)
    rows = {}

    def note(painter, rect, slot, entry, **_):
        rows[entry.name] = QRect(rect), entry.letter, str(entry.gauge), entry.part == "acting", entry.status

    def shown():
        rows.clear()
        window.grab()
        header = window.header
        parts = (header.title, header.round, header.undo, header.next)
        places = [(QRect(part.mapTo(window, QPoint()), part.size()), part.text()) for part in parts]
        menus = [action.text() for action in window.menuBar().actions()]
        return window.windowTitle(), window.size(), window.splitter.sizes(), menus, places, dict(rows)

    for module in (frame, view):
        monkeypatch.setattr(module, "paint_entry", note)
    window.show()
    first = shown()
    assert len(rows) > 5 and not window.is_complete
    qtbot.waitUntil(lambda: window.is_complete and window.roster.isVisible())
    assert shown() == first
    appearance.step_zoom(0)
