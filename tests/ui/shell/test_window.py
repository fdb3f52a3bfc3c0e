"""The window as a whole: what fits, what is named, what is remembered, and what a fault does."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from affray.engine.turn import morale
from affray.storage.paths import log_dir
from affray.systems import TITLES, system_for
from affray.ui.dialogs import manual
from affray.ui.shell import commands
from tests.ui.cast import GOBLIN, GOBLINS, KLAUS


@pytest.mark.parametrize("size", [(1366, 700), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("game", TITLES)
def test_the_example_fits_without_scrolling(launch, game, size):
    gm = launch()
    gm.window.files.open_example(game)
    gm.window.resize(*size)
    for keys in ("", "I", "60 50 40 30", "Down", "R", "R", "R"):
        gm.keys(keys)
        gm.settle()
        assert (gm.scrolling, gm.window.size().toTuple()) == ([], size)


@pytest.mark.parametrize("game", TITLES)
def test_every_control_has_a_name_and_tab_reaches_it(launch, game):
    gm = launch()
    gm.window.files.open_example(game)
    gm.keys("I 60 50 40 30 Down")
    controls = {w for w in gm.window.findChildren(QAbstractButton) if w.isVisible() and w.isEnabled()}
    reached = set()
    for _ in range(len(gm.window.findChildren(QWidget))):
        QTest.keyClick(gm.focus, Qt.Key.Key_Tab)
        reached.add(gm.focus)
    assert controls - reached == set()
    # Only this body's locations have a button on show: a goblin has no wings.
    zones = [button for button in gm.window.figure.figure.buttons.values() if button.isVisible()]
    assert len(zones) == 6
    assert {*zones, gm.window.roster.view, gm.window.panel.list} <= reached
    reached.discard(gm.window)
    assert [w for w in reached if not (w.accessibleName() or w.text())] == []


@pytest.mark.parametrize("game", TITLES)
def test_no_two_commands_share_a_key(launch, game):
    gm = launch()
    gm.window.files.open_example(game)
    keys = [
        key for action in commands.within(gm.window.menuBar().actions()) for key in commands.keys_of(action)
    ]
    assert sorted(keys) == sorted(set(keys))
    assert not {QKeySequence(key).toString() for key in "YNRF"} & set(keys)


def test_the_window_and_its_splitter_are_remembered(launch):
    gm = launch()
    gm.keys("Enter")
    gm.window.splitter.setSizes([400, 450, 484])
    sizes = gm.window.splitter.sizes()
    gm.window.close()
    gm = launch()
    gm.settle()
    assert gm.window.splitter.sizes() == sizes


def test_a_name_stays_text(sit_down):
    name = "<b>R&D</b> {0}"
    gm = sit_down(KLAUS, GOBLIN | {"name": name})
    gm.keys("37 8 Enter")
    assert f"Klaus hits {name} in the body" in gm.log
    assert gm.window.header.undo.accessibleName().startswith(f"Undo: Klaus hits {name}")
    labels = [label for label in gm.window.findChildren(QLabel) if name in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert not any("<b>" in widget.toolTip() for widget in gm.window.findChildren(QWidget))


def test_an_unexpected_error_leaves_the_fight_as_it_was_and_is_logged(sit_down, monkeypatch):
    def faulty(table, fight, intent):
        fight.fighters[intent.actor].wounds = 0
        raise ZeroDivisionError("a fault in the rules")

    actions = system_for("wfrp2e").rules.actions
    gm = sit_down(KLAUS, GOBLIN)
    before = gm.fight.copy()
    monkeypatch.setitem(actions, "defensive-stance", replace(actions["defensive-stance"], perform=faulty))
    gm.keys("Shift+P")
    (written,) = log_dir().iterdir()
    assert gm.fight == before
    assert str(written) in gm.notice
    assert "a fault in the rules" in written.read_text(encoding="utf-8")
    gm.keys("S 37 8 Enter")
    assert gm.left("Goblin") == 1


class TestRoster:
    @pytest.fixture
    def gm(self, sit_down):
        return sit_down(KLAUS, GOBLINS)

    def names(self, gm):
        return [fighter.name for fighter in gm.fight.present()]

    def test_a_duplicate_is_unhurt_and_the_turn_stays_put(self, gm):
        gm.keys("T B 37 8 Enter Ctrl+D")
        assert (gm.left("Goblin 4"), gm.acting) == (8, "Klaus")

    def test_a_row_is_dragged_to_a_new_place(self, gm):
        view = gm.window.roster.view
        start, end = view.rect_of(3).center(), view.rect_of(1).topLeft()
        QTest.mousePress(view.viewport(), Qt.LeftButton, pos=start)
        QTest.mouseMove(view.viewport(), end)
        QTest.mouseRelease(view.viewport(), Qt.LeftButton, pos=end)
        assert self.names(gm) == ["Klaus", "Goblin 3", "Goblin 1", "Goblin 2"]

    def test_several_are_selected_and_changed_at_once(self, gm):
        gm.click_row("Goblin 1")
        gm.click_row("Goblin 3", Qt.ControlModifier)
        gm.keys("H 3 Enter")
        assert [gm.left(f"Goblin {n}") for n in (1, 2, 3)] == [5, 8, 5]
        gm.keys("Ctrl+L C D Enter Ctrl+F")
        assert self.names(gm) == ["Klaus", "Goblin 1"]

    def test_damage_can_take_toughness_and_armour_off(self, gm):
        gm.keys("H 9 B / , Enter")
        assert gm.left("Goblin 1") == 3
        gm.keys("Shift+H 99 B Enter")
        assert gm.left("Goblin 1") == 8

    def test_a_click_on_the_wounds_edits_them_in_place(self, gm):
        view = gm.window.roster.view
        corner = view.rect_of(gm.row("Goblin 2")).adjusted(0, 12, -12, 0).topRight()
        gm.click(view.viewport(), corner)
        gm.keys("2 Enter")
        assert gm.left("Goblin 2") == 2

    def test_an_effect_of_the_gms_own_shows_in_the_sum_and_runs_out(self, gm):
        gm.click_row("Klaus")
        gm.keys("Ctrl+Shift+J blessed Tab 10 Tab Tab 1 Enter T B")
        assert gm.window.panel.box.why.text() == "against 50 (40 WS + 10 blessed)"
        gm.keys("Space " * 5)
        assert gm.badges("Klaus") == ""

    def test_removing_the_acting_fighter_moves_the_turn_on_and_undo_restores_both(self, gm):
        gm.click_row("Klaus")
        gm.keys("Del")
        assert gm.acting == "Goblin 1"
        gm.keys("Ctrl+Z")
        assert (gm.acting, self.names(gm)[0]) == ("Klaus", "Klaus")

    def test_reset_goes_back_to_the_prepared_fight_and_can_be_undone(self, gm):
        gm.keys("T B 37 8 Enter")
        gm.command("Reset to prepared")
        assert (gm.fight.round, gm.left("Goblin 1"), gm.log) == (0, 8, "")
        gm.keys("Ctrl+Z")
        assert (gm.fight.round, gm.left("Goblin 1")) == (1, 1)


def test_the_manuals_page_of_keys_names_only_real_commands(launch):
    gm = launch()
    actions = commands.within(gm.window.menuBar().actions())
    real = {key for action in actions for key in commands.keys_of(action)}
    real |= {option.key for option in morale.OFFER.options}
    named = set(
        re.findall(r"(?:Ctrl|Alt)\+(?:Shift\+)?(?:\w+|[-+,/])|\bF[0-9]\b", manual.pages()["keys"].text)
    )
    assert len(named) > 30
    assert named - real == set()


def test_a_command_does_not_throw_away_dice_that_were_typed(launch):
    gm = launch()
    gm.keys("Enter I 41 38 Ctrl+U")
    assert "A question is open" in gm.notice
    gm.keys("37 36")
    assert (gm.entry("Brunna").initiative, gm.entry("Ilvane").initiative) == ("41", "38")


def test_a_tools_form_stays_open_with_its_refusal(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("Ctrl+Shift+J Tab 20 Enter")
    dialog = gm.focus.window()
    assert (dialog.message.text(), dialog.form.values()["amount"]) == ("An effect needs a name", 20)


def test_a_held_delete_key_deletes_no_encounter(launch):
    gm = launch()
    gm.keys("Enter Ctrl+O")
    QApplication.sendEvent(
        gm.focus, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Delete, Qt.NoModifier, "", True)
    )
    assert len(gm.focus.window().model.rows) == 1


@pytest.mark.parametrize(
    ("game", "own", "other"), [("wfrp2e", "Fortune", "botch"), ("scarterra", "botch", "Fortune")]
)
def test_the_sheet_of_keys_is_the_open_games(launch, game, own, other):
    gm = launch()
    gm.window.files.open_example(game)
    listed = repr(commands.sheet(gm.window.menuBar().actions(), gm.controller.system.present.roll_keys))
    assert (own in listed, other in listed) == (True, False)


def test_the_recap_does_not_name_a_foe_who_died_unseen(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"name": "Assassin", "hidden": True})
    gm.app_rolls(1)
    gm.keys("H 99 B Enter Enter")
    gm.command("Copy a recap")
    assert (gm["Assassin"].status, "Assassin" in QApplication.clipboard().text()) == ("dead", False)


def test_leaving_a_won_fight_unfinished_offers_to_carry_its_wounds(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("F8 Enter F2 A 1 Enter Ctrl+A Ctrl+F")
    gm.window.files.new("wfrp2e")
    gm.keys("Ctrl+Shift+P")
    gm.click(gm.window.files.banner.buttons["Carry it to the party"])
    assert gm.left("Klaus") == 1


def test_a_new_encounter_is_named_after_its_first_foes(launch):
    gm = launch()
    gm.window.files.new("wfrp2e")
    gm.keys("5 Space gob Enter 2 Space wolf Enter")
    assert gm.fight.title == "Goblin fight"


def test_a_form_is_not_opened_over_a_question_that_it_could_not_save_past(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("37 Ctrl+Comma")
    assert (gm.focus.window(), gm.notice) == (gm.window, "A question is open: answer it, or press Esc")


def test_a_reserve_that_the_app_rolls_for_enters_without_a_question(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"arrives": 2}, started=False)
    gm.keys("I 60 Space")
    assert (gm["Goblin"].status, gm.controller.view.step) == ("fighting", None)
