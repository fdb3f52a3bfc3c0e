import subprocess
import sys

import pytest

from affray.storage.examples import example
from affray.systems import TITLES
from affray.ui.dialogs.editors.profile_dialog import ProfileDialog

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
