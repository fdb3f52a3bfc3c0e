"""The GM says "Everyone test Perception"."""

import pytest
from PySide6.QtCore import Qt

from tests.ui.cast import BRUTE, GOBLIN, KLAUS, KNIGHT, THARIEL

SHARP = {"int": 40, "skills": {"Perception": 0}}


@pytest.fixture
def gm(sit_down):
    return sit_down(KLAUS | SHARP | {"fate": 0}, THARIEL | SHARP, GOBLIN | SHARP | {"count": 2})


def selected(gm):
    return [gm.fight.fighters[key].name for key in gm.controller.view.selected]


def test_the_app_rolls_the_foes_and_takes_the_players_dice_in_any_order(gm):
    gm.app_rolls(90, 10)
    assert gm.keys("Ctrl+G pe Enter") == 4
    assert gm.asked == "Perception, Klaus"
    gm.keys("B 77 12")
    assert selected(gm) == ["Thariel", "Goblin 1"]
    assert "Perception, Thariel: 77 against 40" in gm.log
    assert (gm.acting, gm["Klaus"].halves) == ("Klaus", 2)
    gm.keys("Ctrl+U")
    assert [f.name for f in gm.fight.present() if f.has("surprised")] == ["Thariel", "Goblin 1"]


def test_by_mouse_for_the_party_alone_and_harder(gm):
    gm.command("Call for a test…")
    gm.click_chips("Who: everyone", "Harder")
    gm.click_match("Perception")
    gm.click_row("Thariel")
    gm.click_chips("3", "5", "Yes")
    assert "35 against 30 (40 Int − 10 difficulty): fails" in gm.log
    assert (selected(gm), "Goblin" in gm.log) == (["Thariel"], False)


def test_only_the_selected_test_and_one_undo_takes_it_back(gm):
    gm.click_row("Goblin 1")
    gm.click_row("Goblin 2", Qt.ControlModifier)
    gm.keys("Ctrl+G tou Enter")
    assert (gm.log.count("the Toughness test"), gm.controller.view.step) == (2, None)
    gm.keys("Ctrl+Z")
    assert "Toughness" not in gm.log


def test_an_opponent_rolls_once_and_each_must_do_better(gm):
    gm.app_rolls(20)
    gm.keys("Ctrl+G , / Enter C perc Enter 05 35")
    assert gm.log.count("Perception, Goblin 1") == 1
    assert "Klaus's Perception beats Goblin 1's Perception" in gm.log
    assert selected(gm) == ["Thariel"]


def test_a_verdict_against_a_pass_asks_who_did_better(gm):
    gm.app_rolls(20)
    gm.keys("Ctrl+G , / Enter C perc Enter Y")
    assert gm.asked == "Opposed test, Klaus"
    gm.keys("N N")
    assert selected(gm) == ["Klaus", "Thariel"]


def test_an_advanced_skill_cannot_be_tried_untrained(gm):
    gm.keys("Ctrl+G , heal Enter")
    assert "Klaus cannot try: Heal is an advanced skill" in gm.log
    assert selected(gm) == ["Klaus", "Thariel"]


def test_fortune_rerolls_one_players_test(sit_down):
    gm = sit_down(KLAUS | SHARP, THARIEL | SHARP)
    gm.keys("Ctrl+G Enter 90 F 10 90")
    assert (selected(gm), gm["Klaus"].fortune) == (["Thariel"], 1)


def test_in_scarterra_a_waiting_row_b_leaves_shift_b_for_the_botch(sit_down):
    gm = sit_down(KNIGHT, KNIGHT | {"name": "Squire"}, BRUTE, system="scarterra")
    assert gm.keys("Ctrl+G , Enter") == 3
    assert "Shift+B" in gm.window.panel.box.hint.text()
    gm.keys("Shift+B 2 Enter")
    assert selected(gm) == ["Knight"]


@pytest.mark.parametrize(
    ("foes", "players", "summary"),
    [((90, 10), "12 77", "2 of 4 failed (Thariel, Goblin 1)"), ((10, 10), "12 12", "all 4 passed")],
)
def test_it_ends_by_saying_who_failed(gm, foes, players, summary):
    gm.app_rolls(*foes)
    gm.keys(f"Ctrl+G pe Enter {players}")
    assert gm.log_so_far.splitlines()[-1] == f"Perception: {summary}"
