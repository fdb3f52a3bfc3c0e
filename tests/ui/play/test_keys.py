"""Each key of play does what the manual says."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from affray.storage.encounters import EncounterFile
from tests.ui.cast import GOBLIN, GOBLINS, KLAUS, ORC, THARIEL


@pytest.fixture
def gm(sit_down):
    return sit_down(KLAUS, GOBLIN)


def test_thariel_lights_the_goblins_left_arm_in_four_keys(sit_down):
    gm = sit_down(THARIEL, {"name": "Goblin", "t": 25, "wounds": 12, "armour": ["Leather jerkin"]})
    assert gm.keys("25 8 Enter") == 4
    assert (gm.left("Goblin"), gm.lit) == (3, "left_arm")
    assert gm.result == ("25 → 52 Left arm", "8 + 3 Longbow − 2 TB = 9, Wounds 12 → 3")


@pytest.mark.parametrize(("keys", "zone"), [("5 Enter", "left_arm"), ("07", "body"), ("10", "head")])
def test_a_d100_is_taken_at_its_second_digit_or_at_enter(gm, keys, zone):
    gm.keys(keys)
    assert (gm.asked, gm.lit) == ("Damage, Klaus", zone)


def test_00_is_a_hundred(gm):
    gm.keys("00")
    assert "00 against 40 (WS): misses" in gm.log


@pytest.mark.parametrize("ten", ["0", "10"])
def test_0_and_10_both_mean_ten_on_a_d10(gm, ten):
    gm.keys(f"37 {ten} Enter")
    assert gm.asked == "Ulric's Fury, Klaus"


def test_two_dice_are_typed_with_a_comma(sit_down):
    gm = sit_down(KLAUS | {"weapons": ["Great weapon"], "off_hand": None}, GOBLIN)
    gm.keys("37 3,6 Enter")
    assert gm.left("Goblin") == 3


def test_a_total_never_starts_fury_and_adds_no_strength(gm):
    gm.keys("37 =10 Enter")
    assert (gm.left("Goblin"), gm.controller.view.step) == (2, None)


def test_junk_changes_nothing_and_says_why(gm):
    gm.keys("37 72 Enter")
    assert "a d10 cannot show 72" in gm.notice
    assert (gm.asked, gm.left("Goblin")) == ("Damage, Klaus", 8)


def test_y_is_a_hit_and_asks_where(gm):
    gm.keys("Y")
    assert gm.asked == "Where, Klaus"
    gm.keys("3")
    assert (gm.asked, bool(gm.notice)) == ("Where, Klaus", True)
    gm.keys("H 5 Enter")
    assert (gm.left("Goblin"), gm.lit) == (3, "head")


def test_the_keypad_works_like_the_digits(gm):
    for key, text in (
        (Qt.Key.Key_3, "3"),
        (Qt.Key.Key_7, "7"),
        (Qt.Key.Key_8, "8"),
        (Qt.Key.Key_Enter, "\r"),
    ):
        QApplication.sendEvent(gm.focus, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeypadModifier, text))
    assert gm.left("Goblin") == 1


def test_a_held_key_does_not_repeat(gm):
    gm.keys("Space")
    QApplication.sendEvent(
        gm.focus, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.NoModifier, " ", True)
    )
    assert gm.acting == "Goblin"


@pytest.mark.parametrize("pane", ["roster", "figure", "panel", "log", "header"])
def test_keys_work_whichever_pane_was_last_clicked(gm, pane):
    gm.keys("Ctrl+N")
    widget = getattr(gm.window, pane)
    QTest.mouseClick(
        gm.window.windowHandle(), Qt.LeftButton, pos=widget.mapTo(gm.window, widget.rect().topLeft())
    )
    gm.keys("37 8 Enter")
    assert gm.left("Goblin") == 1


def test_keys_typed_in_the_add_box_are_not_play(gm):
    gm.keys("Ctrl+N 37 Space n")
    assert (gm.acting, gm.controller.view.step, gm.window.roster.add_box.text()) == ("Klaus", None, "37 n")


class TestDefence:
    @pytest.fixture
    def gm(self, sit_down):
        gm = sit_down(GOBLIN, KLAUS)
        gm.app_rolls(20, 6)
        gm.keys("Enter")
        return gm

    def test_the_app_waits_for_the_player_before_it_rolls_damage(self, gm):
        assert (gm.asked, gm.dice.faces) == ("Defence, Klaus", [6])

    def test_the_best_is_preselected_so_the_die_is_enough(self, gm):
        gm.keys("50")
        assert "50 against 50 (40 WS + 10 Defensive): passes" in gm.log

    def test_a_verdict_is_enough_too(self, gm):
        gm.keys("N")
        assert gm.left("Klaus") == 6

    @pytest.mark.parametrize(("keys", "left"), [("P Y", "dodge"), ("D Y", "parry"), ("X", "parry dodge")])
    def test_letters_choose_the_defence(self, gm, keys, left):
        gm.keys(keys)
        assert gm.entry("Klaus").defences == left

    def test_enter_does_nothing_on_a_players_die_and_r_rolls_it(self, gm):
        gm.keys("P Enter")
        assert gm.asked == "Parry, Klaus"
        gm.keys("R")
        assert "06 against 50" in gm.log

    def test_space_does_nothing_while_a_question_is_open(self, gm):
        gm.keys("Space")
        assert (gm.acting, gm.asked) == ("Goblin", "Defence, Klaus")


def test_enter_never_ends_a_turn_or_overrules_a_rule(sit_down):
    gm = sit_down(GOBLIN, KLAUS)
    gm.app_rolls(90)
    gm.keys("Enter")
    gm.keys("Enter")
    assert gm.acting == "Goblin"
    assert "one attack action a round" in gm.notice
    assert gm.log.count("misses Klaus") == 1


def test_a_foes_dice_can_be_typed_too(sit_down):
    gm = sit_down(GOBLIN, THARIEL)
    gm.keys("20 6 Enter")
    assert gm.left("Thariel") == 4


class TestDigitsDoNotRunOn:
    def test_after_a_miss(self, gm):
        gm.keys("77 8 Enter")
        assert gm.notice == "Missed: 8 not used"
        assert gm.controller.view.step is None

    def test_after_a_parry_even_with_another_attack_to_come(self, sit_down):
        gm = sit_down(KLAUS | {"attacks": 2}, ORC)
        gm.app_rolls(5)
        gm.keys("37 8 Enter")
        assert (gm.notice, gm["Klaus"].swings) == ("Parried: 8 not used", 1)

    def test_into_an_action_that_takes_no_roll(self, sit_down):
        gm = sit_down(THARIEL | {"weapons": ["Longbow", "Dagger"]}, GOBLIN)
        gm.keys("E")
        assert gm.asked == "Ready"
        gm.keys("25 8 Enter")
        assert "Ready takes no roll" in gm.notice
        assert (gm.controller.view.step, gm["Thariel"].halves) == (None, 2)

    def test_after_a_test_that_was_no_attack(self, sit_down):
        gm = sit_down(KLAUS | {"wp": 50}, {"name": "Ghoul", "like": "Ghoul"})
        gm.keys("37 8 Enter")
        assert (gm.notice, gm.controller.view.step) == ("Fear (Ghoul): 8 not used", None)

    def test_a_pause_ends_the_guard(self, sit_down):
        gm = sit_down(KLAUS | {"attacks": 2}, GOBLIN)
        gm.keys("77")
        gm.keys("37 8 Enter")
        assert gm.left("Goblin") == 1

    def test_a_letter_ends_the_guard(self, sit_down):
        gm = sit_down(KLAUS | {"attacks": 2}, GOBLINS)
        gm.keys("T B 77 T C 37 8 Enter")
        assert gm.left("Goblin 2") == 1

    def test_a_damage_die_is_not_taken_for_a_players_parry(self, sit_down):
        gm = sit_down(GOBLIN, KLAUS)
        gm.keys("20 8 Enter")
        assert "8 not used" in gm.notice
        assert gm.asked == "Parry, Klaus"


class TestTargets:
    @pytest.fixture
    def gm(self, sit_down):
        return sit_down(KLAUS, GOBLINS)

    def test_with_several_the_app_asks_and_keeps_the_digits(self, gm):
        gm.keys("37 8 Enter")
        assert gm.asked == "Which target?"
        gm.keys("C")
        assert [gm.left(f"Goblin {n}") for n in (1, 2, 3)] == [8, 1, 8]

    def test_up_and_down_choose(self, gm):
        gm.keys("Down Down Down Up")
        assert gm.entry("Goblin 2").part == "target"

    def test_the_target_is_remembered(self, gm):
        gm.keys("T D N Space Space Space Space")
        assert (gm.acting, gm.entry("Goblin 3").part) == ("Klaus", "target")

    def test_turning_on_a_new_target_releases_the_old_one(self, gm):
        gm.keys("T B N Space Space Space Space T C N")
        assert gm.entry("Klaus").engaged == "Goblin 2"

    def test_unless_it_is_attacking_back(self, gm):
        gm.keys("T B N Space N Space Space Space T C N")
        assert gm.entry("Klaus").engaged_names == "Goblin 1, Goblin 2"

    def test_e_engages_and_releases(self, gm):
        gm.keys("T B E")
        assert gm.entry("Klaus").engaged == "Goblin 1"
        gm.keys("E")
        assert gm.entry("Klaus").engaged == ""

    def test_a_blow_moves_to_another_target_with_the_same_dice(self, gm):
        gm.keys("T B 37 8 Enter")
        gm.keys("Ctrl+Down")
        assert [gm.left(f"Goblin {n}") for n in (1, 2, 3)] == [8, 1, 8]
        assert "Goblin 1" not in gm.log

    def test_one_key_steps_through_each_foe(self, gm):
        gm.app_rolls(90, 90, 90)
        gm.keys("Space Shift+Enter Shift+Enter Shift+Enter")
        assert [f"Goblin {n} misses Klaus" in gm.log for n in (1, 2, 3)] == [True] * 3

    def test_a_step_that_stops_at_a_question_still_saves_the_new_turn(self, gm):
        gm.app_rolls(90, 10)
        gm.keys("Space Shift+Enter Shift+Enter")
        gm.wait_until_saved()
        assert gm.asked == "Defence, Klaus"
        assert EncounterFile.open(gm.window.files.path)[1].fight.acting.name == "Goblin 2"

    def test_anyone_can_act_out_of_turn_without_moving_the_turn(self, gm):
        gm.keys("Ctrl+T C N")
        assert "Goblin 2 misses Klaus" in gm.log
        assert (gm.acting, gm.window.panel.actor.text()) == ("Klaus", "Klaus")


def test_left_and_right_choose_the_action(gm):
    gm.keys("Right 50 8 Enter")
    assert "50 against 50 (40 WS + 10 charge)" in gm.log


def test_w_takes_the_next_weapon_and_it_is_remembered(gm):
    gm.keys("W W N Space Space N")
    assert gm.log.count("(Shield)") == 2


def test_the_range_band_is_remembered(sit_down):
    gm = sit_down(THARIEL | {"talents": ["Rapid Reload"]}, GOBLIN)
    gm.keys("B N Space Space N")
    assert gm.log.count("42 BS − 20 long range") == 2


def test_plus_and_minus_add_a_difficulty_step_for_one_roll(gm):
    gm.keys("- - + N Space Space N")
    assert "(40 WS − 10 difficulty)" in gm.log
    assert gm.log.count("difficulty") == 1


def test_a_modifier_can_be_switched_off_for_one_roll(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"start": {"conditions": ["prone"]}})
    gm.click_chips("+10 target prone")
    gm.keys("45")
    assert "45 against 40 (WS): misses" in gm.log


def test_backspace_deletes_a_digit_then_an_answer_then_reopens(sit_down):
    gm = sit_down(KLAUS, ORC)
    gm.app_rolls(99, 1)
    gm.keys("37 7 Backspace")
    assert (gm.asked, gm.window.panel.box.typed.text()) == ("Damage, Klaus", "")
    gm.keys("Backspace")
    assert gm.asked == "To hit, Klaus"
    gm.keys("10 8 Enter")
    assert gm.left("Orc") == 5
    assert "Parry, Orc: 99" in gm.log, "the die that the app rolled is kept"
    gm.keys("Backspace 5 Enter")
    assert gm.left("Orc") == 8


def test_escape_cancels_the_open_action(gm):
    gm.keys("C 37 Esc")
    assert (gm["Klaus"].halves, gm["Klaus"].engaged, gm.controller.view.step) == (2, (), None)


def test_undo_names_what_it_undoes_and_redo_brings_it_back(gm):
    gm.keys("37 8 Enter")
    assert gm.window.header.undo.accessibleName().startswith("Undo: Klaus hits Goblin in the body")
    gm.keys("Ctrl+Z")
    assert (gm.left("Goblin"), "hits" in gm.log) == (8, False)
    gm.keys("Ctrl+Shift+Z")
    assert (gm.left("Goblin"), "hits" in gm.log) == (1, True)


def test_an_illegal_action_shows_its_rule_and_ctrl_enter_goes_ahead(gm):
    gm.keys("N")
    gm.keys("37")
    assert "Only one attack action a round" in gm.notice
    gm.keys("Ctrl+Enter 8 Enter")
    assert gm.left("Goblin") == 1
    assert "The GM overrules: Only one attack action a round" in gm.log


def test_a_character_on_paper_gives_verdicts_and_is_told_the_damage(sit_down):
    gm = sit_down(GOBLIN, {"name": "Anke", "side": "party", "on_paper": True})
    gm.app_rolls(20, 6)
    gm.keys("Enter N")
    assert "Goblin hits Anke in the head (Hand weapon): 9 damage, for the player to apply" in gm.log
    gm.keys("Space 37 9 Enter")
    assert (gm.left("Goblin"), gm.lit) == (3, "body")


def test_fear_is_the_first_thing_asked_of_one_who_meets_its_cause(sit_down):
    gm = sit_down(KLAUS, {"name": "Ghoul", "like": "Ghoul"})
    assert gm.asked == "Test nerve"
    gm.keys("90")
    assert "frightened" in gm.badges("Klaus")


def test_a_paper_characters_roll_and_total_run_through_the_foes_parry(sit_down):
    gm = sit_down({"name": "Anke", "side": "party", "on_paper": True}, ORC)
    gm.app_rolls(99)
    gm.keys("37 9 Enter")
    assert gm.left("Orc") == 7


def test_a_bleeding_roll_is_shown_as_the_bleeders(sit_down):
    gm = sit_down(GOBLIN, KLAUS | {"start": {"conditions": ["bleeding"]}})
    gm.keys("Space")
    assert (gm.asked, gm.window.figure.name.text()) == ("Bleeding, Klaus", "Klaus")
    assert (gm.entry("Klaus").part, gm.entry("Goblin").part, gm.window.panel.list.isVisible()) == (
        "acting",
        "",
        False,
    )


def test_a_free_attack_is_named_and_lights_the_movers_figure(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.app_rolls(10)
    gm.keys("E M Enter")
    assert (gm.window.figure.name.text(), gm.lit) == ("Klaus", "head")
    assert "a free attack for Goblin" in gm.window.panel.box.story.text()


def test_the_critical_is_told_before_fate_is_offered(sit_down):
    gm = sit_down(GOBLIN, KLAUS | {"start": {"wounds_left": 0}})
    gm.keys("10 X 9 Enter 01")
    assert gm.asked == "Fate, Klaus"
    assert gm.window.panel.box.story.text().startswith("Critical on Klaus, head, effect 10")


def test_initiative_shows_on_the_row_as_it_is_called(sit_down):
    gm = sit_down(KLAUS, THARIEL, started=False)
    gm.keys("I B 47")
    assert (gm.entry("Thariel").initiative, gm.asked) == ("47", "Initiative, Klaus")
