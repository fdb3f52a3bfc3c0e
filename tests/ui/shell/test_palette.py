from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from affray.ui.shell.commands import command
from affray.ui.shell.palette import Palette

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")


@pytest.fixture
def ran():
    return []


@pytest.fixture
def palette(qtbot, ran):
    menu = QMenu()
    qtbot.addWidget(menu)
    keys = {
        "Open the party": "",
        "Next turn": "Space",
        "Paste foes": "Ctrl+V",
        "Undo": "",
        "Salt & <b>iron</b>": "",
    }
    actions = [command(menu, text, text, partial(ran.append, text), key=key) for text, key in keys.items()]
    actions[3].setEnabled(False)
    made = Palette(actions)
    qtbot.addWidget(made)
    made.show()
    yield made


def listed(palette, column=0):
    return [palette.list.topLevelItem(row).text(column) for row in range(palette.list.topLevelItemCount())]


def test_commands_show_their_keys_and_the_unavailable_come_last(palette):
    assert listed(palette) == ["Open the party", "Next turn", "Paste foes", "Salt & <b>iron</b>", "Undo"]
    assert listed(palette, 2)[:2] == ["", "Space"]
    assert listed(palette, 2)[2].endswith("V")


def test_typing_puts_the_best_match_first_and_enter_runs_it_once(qtbot, palette, ran):
    qtbot.keyClicks(palette.field, "pa")
    assert listed(palette) == ["Paste foes", "Open the party"]
    qtbot.keyClick(palette.field, Qt.Key.Key_Return)
    assert ran == ["Paste foes"]
    assert not palette.isVisible()


def test_the_arrows_choose_without_leaving_the_field(qtbot, palette, ran):
    qtbot.keyClick(palette.field, Qt.Key.Key_Down)
    qtbot.keyClick(palette.field, Qt.Key.Key_Enter)
    assert ran == ["Next turn"]


def test_a_click_runs_a_command(qtbot, palette, ran):
    place = palette.list.visualItemRect(palette.list.topLevelItem(2)).center()
    qtbot.mouseClick(palette.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert ran == ["Paste foes"]


@pytest.mark.parametrize(("typed", "hint"), [("undo", "Not available"), ("zzz", "No command")])
def test_enter_runs_nothing_when_nothing_can_run(qtbot, palette, ran, typed, hint):
    qtbot.keyClicks(palette.field, typed)
    qtbot.keyClick(palette.field, Qt.Key.Key_Return)
    assert ran == []
    assert palette.isVisible()
    assert hint in palette.hint.text()
