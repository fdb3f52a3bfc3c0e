"""An editor that is left with changes offers them again."""

import os
from datetime import datetime

import pytest

from affray.storage.paths import data_dir
from affray.systems import TITLES, system_for
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.kit.inputs import Restorable
from tests.ui.dialogs.prep.preparing import fill, new_encounter, own, press, roster


@pytest.fixture
def gm(launch):
    return new_encounter(launch)


def test_a_new_foe_left_by_escape_comes_back_with_its_slip_and_its_gear(gm):
    editor = press(gm, "Ctrl+Shift+N grot").editor
    fill(gm, editor.form.inputs["ws"], "4o")
    editor.lists["weapons"].picker.setFocus()
    assert press(gm, "halb Enter Esc") is None

    sheet = press(gm, "Ctrl+Shift+N")
    assert "you changed: Name, WS, Weapons" in sheet.offer.message.text()
    assert sheet.editor.name.text() == ""
    press(gm, "Ctrl+R")
    assert sheet.editor.form.inputs["ws"].text() == "4o"
    fill(gm, sheet.editor.form.inputs["ws"], "40")
    press(gm, "Enter")
    assert (gm["grot"].profile.ws, gm["grot"].profile.weapons[0].name) == (40, "Halberd")
    assert press(gm, "Ctrl+Shift+N").offer.isHidden()


def test_changes_that_are_on_offer_outlast_a_second_escape_until_they_are_discarded(gm):
    press(gm, "Ctrl+Shift+N grot Esc Ctrl+Shift+N Esc")
    gm.click(press(gm, "Ctrl+Shift+N").offer.buttons["Discard"])
    assert press(gm, "Esc Ctrl+Shift+N").offer.isHidden()
    assert roster(gm) == []


def test_the_offer_keeps_its_time_until_something_more_is_changed(gm):
    press(gm, "Ctrl+Shift+N grot Esc")
    [kept] = (data_dir() / "unsaved").iterdir()
    then = datetime(2020, 3, 14, 9, 26).timestamp()
    os.utime(kept, (then, then))
    assert "14 March at 09:26" in press(gm, "Ctrl+Shift+N Esc Ctrl+Shift+N").offer.message.text()
    press(gm, "snot Esc")
    assert kept.stat().st_mtime > then
    assert press(gm, "Ctrl+Shift+N Ctrl+R").editor.name.text() == "snot"


def test_each_fighter_is_offered_only_its_own_changes(gm):
    press(gm, "2wolves Enter")
    gm.controller.select([gm["Wolf 1"].id])
    press(gm, "Ctrl+E").setup.inputs["hidden"].click()
    press(gm, "Esc")
    gm.controller.select([gm["Wolf 2"].id])
    assert press(gm, "Ctrl+E").offer.isHidden()
    press(gm, "Esc")
    gm.controller.select([gm["Wolf 1"].id])
    press(gm, "Ctrl+E Ctrl+R Enter")
    assert (gm["Wolf 1"].hidden, gm["Wolf 2"].hidden) == (True, False)


def test_a_weapon_left_by_escape_comes_back(gm):
    press(gm, "Ctrl+Shift+L Ctrl+Tab Ctrl+N cleaver Tab Tab 2 Esc Ctrl+N Ctrl+R Enter")
    assert [(weapon.name, weapon.damage) for weapon in own(gm, "weapons")] == [("cleaver", 2)]


@pytest.mark.parametrize("game", TITLES)
def test_whatever_can_be_typed_in_a_profile_can_be_brought_back(qtbot, game):
    system = system_for(game)
    blank = editor_for(system)(system, None)
    qtbot.addWidget(blank)
    assert [name for name, each in blank.form.inputs.items() if not isinstance(each, Restorable)] == []
    for profile in list(system.creatures)[::9]:
        editor = editor_for(system)(system, profile)
        qtbot.addWidget(editor)
        blank.form.restore(editor.form.typed())
        assert blank.profile().model_dump() == profile.model_dump()
