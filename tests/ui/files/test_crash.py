import pickle
import subprocess
import sys

import pytest

from affray.storage import encounters
from affray.storage.examples import example
from affray.systems import TITLES
from affray.ui.dialogs.editors.profile_dialog import ProfileDialog
from tests.ui.cast import staged

# Ends three turns, and says whose turn it is once the window shows that as saved.
PLAYER = """
import sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from affray.ui.shell.app import open_window

app = QApplication([])
window = open_window(None)
window.files.open_example(sys.argv[1])
controller = window.controller
controller.begin_in_order()
for _ in range(3):
    controller.press("Space")
while window.saved.text() != "Saved":
    QTest.qWait(1)
print(controller.fight.turn, flush=True)
app.exec()
"""


@pytest.mark.parametrize("game", TITLES)
def test_a_window_that_is_killed_opens_again_on_the_same_turn_with_undo(launch, game):
    with subprocess.Popen([sys.executable, "-c", PLAYER, game], stdout=subprocess.PIPE) as player:
        try:
            turn = int(player.stdout.readline())
        finally:
            player.kill()
    host, prepared = launch(), example(game).fight
    assert host.files.banner.isHidden()
    assert (host.controller.fight.round, host.controller.fight.turn, turn) == (1, turn, prepared.order[3])
    host.controller.undo()
    assert host.controller.fight.turn == prepared.order[2]
    for _ in range(3):
        host.controller.undo()
    assert host.controller.fight == prepared


# Presses the keys given, and sends the fight once the window shows it as saved.
STAGER = """
import pickle, sys
from pathlib import Path
from random import Random
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from affray.ui.shell import commands
from affray.ui.shell.app import open_window

app = QApplication([])
window = open_window(Path(sys.argv[1]))
controller = window.controller
controller.dice = Random(1)
controller.begin_in_order()
for key in sys.argv[2:]:
    controller.press_button(key)
controller.select([fighter.id for fighter in controller.fight.present() if fighter.name == "Rider"])
commands.find(window.menuBar().actions(), "mark_surrendered").trigger()
while window.saved.text() != "Saved":
    QTest.qWait(1)
print(pickle.dumps(controller.fight).hex(), flush=True)
app.exec()
"""
# The caster wards itself, the rider rides up, and the monster uses its special action.
KEYS = {
    "wfrp2e": "Q A Enter 4 , 3 Enter Space M Space Down D Enter X Enter",
    "scarterra": "Shift+C M Enter 3 Enter Space Down Shift+J Space Down Shift+F12 Enter R",
}


@pytest.mark.parametrize(("game", "special"), [("wfrp2e", "Vomit"), ("scarterra", "Fire breath")])
def test_a_window_that_is_killed_keeps_spells_traits_riders_the_line_and_morale(
    launch, tmp_path, game, special
):
    prepared = staged(game)
    encounters.export(prepared, path := tmp_path / "fight.json")
    command = [sys.executable, "-c", STAGER, str(path), *KEYS[game].split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
        try:
            played = pickle.loads(bytes.fromhex(player.stdout.readline()))
        finally:
            player.kill()
    controller = launch().controller
    assert controller.fight == played
    caster, rider, mount, *_ = controller.fight.fighters.values()
    assert any("Armo" in effect.name for effect in caster.effects)
    assert any(special.lower() in line.text.lower() for line in controller.encounter.log)
    assert (rider.status, controller.fight.breaking_points[0].reached) == ("surrendered", True)
    controller.undo()
    rider, mount = (controller.fight.fighters[each.id] for each in (rider, mount))
    assert (rider.mount, controller.fight.breaking_points[0].reached) == (mount.id, False)
    assert rider.at == mount.at < prepared.fight.fighters[rider.id].at
    for _ in list(controller.encounter.undo):
        controller.undo()
    assert controller.fight == prepared.fight


# Types in a dialog, and says so once that has had time to reach the disk.
TYPIST = """
import sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from affray.storage.paths import data_dir
from affray.ui.shell.app import open_window

app = QApplication([])
window = open_window(None)
window.files.new("wfrp2e")
window.windows.encounter()
notes = window.findChild(QDialog)
QTest.keyClicks(notes.notes, "they run")
window.windows.new_fighter(party=False)
QTest.keyClicks(window.findChildren(QDialog)[-1].editor.name, "Grot")
while b"they run" not in window.files.path.read_bytes() or not list(data_dir().glob("unsaved/*.json")):
    QTest.qWait(10)
print(flush=True)
app.exec()
"""


def test_a_window_that_is_killed_keeps_the_notes_and_offers_the_half_written_profile(launch):
    with subprocess.Popen([sys.executable, "-c", TYPIST], stdout=subprocess.PIPE) as typist:
        try:
            assert typist.stdout.readline()
        finally:
            typist.kill()
    host = launch()
    assert host.controller.fight.notes == "they run"
    host.windows.new_fighter(party=False)
    sheet = host.showing(ProfileDialog)
    next(iter(sheet.offer.buttons.values())).click()
    assert sheet.editor.profile().name == "Grot"
