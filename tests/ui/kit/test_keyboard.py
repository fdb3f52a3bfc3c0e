"""Keys as X11 reports them under other layouts."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from affray.ui.kit.keyboard import in_latin, key_name
from tests.ui.cast import GOBLIN, GOBLINS, KLAUS

SHIFT, KEYPAD, PLAIN = Qt.ShiftModifier, Qt.KeypadModifier, Qt.NoModifier
AZERTY = dict(zip("1234567890", "&é\"'(-è_çà", strict=True))


@pytest.fixture(autouse=True)
def x11(monkeypatch):
    monkeypatch.setattr("affray.ui.kit.keyboard.sys", type("sys", (), {"platform": "linux"}))


def event(key, text="", modifiers=PLAIN, scan=0, virtual=0):
    code = key if isinstance(key, Qt.Key) else ord(key.upper())
    return QKeyEvent(QEvent.Type.KeyPress, code, modifiers, scan, virtual, 0, text)


def top_row(digit, text, modifiers=PLAIN):
    return event(text, text, modifiers, scan=10 + "1234567890".index(digit))


def send(gm, *events):
    for each in events:
        QApplication.sendEvent(gm.focus, each)


def test_azertys_top_row_is_digits_with_or_without_shift():
    assert [key_name(top_row(digit, sign)) for digit, sign in AZERTY.items()] == list(AZERTY)
    assert [key_name(top_row(digit, digit, SHIFT)) for digit in AZERTY] == list(AZERTY)
    assert key_name(event(")", ")", scan=20)) == "-"


def test_signs_that_need_shift_on_the_top_row_stay_signs():
    german = [top_row("1", "!", SHIFT), top_row("7", "/", SHIFT), top_row("0", "=", SHIFT)]
    assert [key_name(each) for each in german] == ["!", "/", "="]


def test_a_latin_letter_is_itself_wherever_it_lies_and_a_cyrillic_one_is_its_place():
    assert key_name(event("a", "a", scan=24)) == "A"
    assert key_name(event("т", "т", scan=57)) == "N"
    assert key_name(event("Ы", "Ы", SHIFT, scan=39)) == "Shift+S"
    assert key_name(event("б", "б", scan=59)) == ","


@pytest.mark.parametrize(("platform", "place"), [("win32", {"scan": 49}), ("darwin", {"virtual": 45})])
def test_other_systems_number_the_places_their_own_way(monkeypatch, platform, place):
    monkeypatch.setattr("affray.ui.kit.keyboard.sys.platform", platform)
    assert key_name(event("т", "т", **place)) == "N"
    assert key_name(event(Qt.Key_Up, "", KEYPAD)) == ("Up" if platform == "darwin" else "8")


def test_shift_still_held_from_the_digits_does_not_end_the_turn(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    enter = event(Qt.Key_Return, "\r", SHIFT)
    send(gm, event(Qt.Key_Shift), top_row("8", "8", SHIFT), top_row("5", "5", SHIFT), enter)
    assert (gm.acting, "Klaus misses" in gm.log) == ("Klaus", True)
    gm.app_rolls(90)
    send(gm, event(Qt.Key_Shift), enter)
    assert gm.acting == "Goblin"


def test_the_keypad_types_its_digits_with_numlock_off(sit_down):
    gm = sit_down(KLAUS, GOBLINS)
    gm.keys("T B")
    send(gm, *(event(key, "", KEYPAD) for key in (Qt.Key_PageDown, Qt.Key_Home, Qt.Key_Up, Qt.Key_Enter)))
    assert gm.left("Goblin 1") == 1


def test_the_keypads_comma_removes_no_one(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    QTest.keyClick(gm.focus, Qt.Key_Delete, KEYPAD)
    assert len(gm.fight.fighters) == 2


def test_ctrl_with_a_cyrillic_letter_is_the_shortcut_in_its_place(sit_down):
    gm = sit_down(KLAUS, GOBLIN)

    def ctrl(letter, scan):
        QApplication.sendEvent(QApplication.focusWindow(), event(letter, "", Qt.ControlModifier, scan))

    gm.keys("Space")
    ctrl("я", 52)
    assert gm.acting == "Klaus"
    gm.keys("Ctrl+N wolf")
    ctrl("ф", 38)
    assert gm.focus.selectedText() == "wolf"


def test_altgr_and_latin_letters_are_left_as_they_are():
    altgr = Qt.ControlModifier | Qt.AltModifier
    assert in_latin(event("ą", "ą", altgr, scan=38)) is None
    assert in_latin(event("z", "", Qt.ControlModifier, scan=25)) is None
