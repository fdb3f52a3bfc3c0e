"""What a Mac's menu bar needs: it takes a command's shortcut whatever has the focus."""

from PySide6.QtGui import QAction

from affray.ui.play.shortcuts import SHORTCUTS, Command
from affray.ui.shell import commands
from tests.ui.cast import GOBLIN, KLAUS


def every(gm):
    return list(commands.within(gm.window.menuBar().actions()))


def test_a_key_of_play_is_shown_in_its_menu_but_is_no_shortcut(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    shortcuts = {key.toString() for action in every(gm) for key in action.shortcuts()}
    assert not shortcuts & {"Space", "Ctrl+Return", "Ctrl+Enter", "Ctrl+Up", "S", "Shift+H", "."}
    assert any("Next turn" in action.text() and "Space" in action.text() for action in every(gm))


def test_the_fights_shortcuts_are_off_while_another_window_has_the_keys(sit_down, qtbot):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("F1")
    assert [commands.name_of(action) for action in every(gm) if action.shortcuts()] == ["Quit"]
    gm.keys("Esc Ctrl+F")
    assert gm["Goblin"].status == "fled"


def test_no_command_is_left_for_the_system_to_file_by_its_words(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    assert QAction.MenuRole.TextHeuristicRole not in {action.menuRole() for action in every(gm)}


def test_every_command_has_an_id_of_its_own(sit_down):
    ids = [action.objectName() for action in every(sit_down(KLAUS, GOBLIN))]
    assert all(ids)
    assert len(ids) == len(set(ids))
    assert set(Command) <= set(ids)


def test_a_command_is_found_whatever_its_words_and_key(sit_down, monkeypatch):
    monkeypatch.setitem(SHORTCUTS, Command.NEXT_TURN, "Q")
    gm = sit_down(KLAUS, GOBLIN)
    for action in every(gm):
        action.setText("Reworded")
        action.setProperty("name", "Reworded")
    first = gm.fight.turn
    gm.controller.request(Command.NEXT_TURN)
    assert gm.fight.turn != first
    gm.keys("Q")
    assert gm.fight.turn == first
