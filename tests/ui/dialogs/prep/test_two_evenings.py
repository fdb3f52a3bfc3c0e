import pytest
from PySide6.QtWidgets import QApplication

from affray.engine.state.effects import Effect
from tests.ui.dialogs.prep.preparing import begin, change, found_party, kept, new_encounter, press, roster

BRIGAND = """Brigand
WS BS S T Ag Int WP Fel
45 30 40 30 30 25 25 20
A W SB TB M Mag IP FP
1 11 4 3 4 0 0 0
Weapons: Hand weapon
"""
KLAUS = {"name": "Klaus", "t": 30, "wounds": 12, "weapons": ["Hand weapon"]}
MAREN = {"name": "Maren", "int": 45, "skills": {"Heal": 0}}


@pytest.fixture
def gm(launch):
    gm = new_encounter(launch)
    found_party(gm, KLAUS, MAREN)
    return gm


def test_from_a_pasted_stat_block_to_the_next_fight_with_the_wounds_carried(gm):
    press(gm, "Ctrl+Shift+P 2wolves Enter")
    tomorrow = gm.window.files.path

    gm.window.files.new("wfrp2e")
    QApplication.clipboard().setText(BRIGAND)
    assert press(gm, "Ctrl+V Enter Ctrl+Shift+P") is None
    assert roster(gm) == ["Brigand", "Klaus", "Maren"]

    # The brigand goes first, and hits for 7 + 4 − 3.
    gm.app_rolls(10)
    press(gm, "I 35 Enter 31 Enter")
    assert gm.acting == "Brigand"
    press(gm, f"T {gm.letter('Klaus')} E")
    press(gm, "37 7 Enter")
    assert gm.left("Klaus") == 4
    press(gm, "Space P")
    assert gm["Klaus"].effects
    press(gm, "Ctrl+A Ctrl+F")

    # Maren passes her Heal test, for 3 Wounds.
    press(gm, "F8 21 3 Enter")
    assert press(gm, "Enter") is None

    gm.window.files.open_path(tomorrow)
    assert roster(gm) == ["Klaus", "Maren", "Wolf 1", "Wolf 2"]
    klaus = gm["Klaus"]
    assert (gm.left("Klaus"), klaus.effects, klaus.initiative, klaus.engaged) == (7, (), None, ())
    assert "Brought up to date" in gm.controller.view.notice


def test_a_paused_fight_is_kept_exactly_while_another_is_played(gm):
    press(gm, "Ctrl+Shift+P")
    begin(gm)
    paused, was = gm.window.files.path, gm["Klaus"].copy()
    gm.window.files.new("wfrp2e")
    press(gm, "Ctrl+Shift+P")
    gm.click_row("Klaus")
    press(gm, "F2 5 Enter F8 Enter")
    assert kept(gm)["Klaus"].wounds == 5
    gm.window.files.open_path(paused)
    assert gm["Klaus"] == was


def test_a_lost_hand_and_a_dent_stay_on_their_limbs_in_the_next_fight(gm):
    def maim(table, fight, klaus):
        klaus.gain(Effect("Lost the hand", ends="never", zone="left_arm"))
        klaus.gain(Effect("Bleeding", ends="treated", zone="right_leg"))
        klaus.gain(Effect("Numb", zone="right_arm").lasting(2))
        klaus.dents = ("body",)

    press(gm, "Ctrl+Shift+P")
    begin(gm)
    change(gm, "Klaus", maim)
    press(gm, "F8 Enter")
    gm.window.files.new("wfrp2e")
    press(gm, "Ctrl+Shift+P")
    assert {effect.zone: effect.name for effect in gm["Klaus"].effects} == {
        "left_arm": "Lost the hand",
        "right_leg": "Bleeding",
    }
    assert gm["Klaus"].dents == ("body",)
