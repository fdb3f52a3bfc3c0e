"""Scarterra's nine, each through the window."""

import pytest

from tests.ui.cast import BRUTE, KNIGHT


@pytest.fixture
def duel(sit_down):
    """The brute's defence and soak come to nothing."""

    def open_on(knight=None, brute=None):
        gm = sit_down(KNIGHT | (knight or {}), BRUTE | (brute or {}), system="scarterra")
        gm.app_rolls(*[2] * 40)
        return gm

    return open_on


def row(gm, action):
    return next(row for row in gm.window.panel.list.rows if row.id == action)


def test_strike(duel):
    gm = duel()
    assert row(gm, "strike").summary == "7 dice at 6"
    assert gm.keys("2 Enter 3 Enter") == 4
    assert gm["Brute"].lethal == 3
    assert [box.mark for box in gm.window.figure.scene.boxes[:4]] == ["X", "X", "X", ""]


def test_bypass_armor(duel):
    gm = duel(brute={"armour": "heavy"})
    assert "must be prone or grappled" in row(gm, "bypass-armor").summary
    gm = duel(brute={"armour": "heavy", "start": {"conditions": ["prone"]}})
    gm.keys("A 1 Enter")
    assert "4 for Bypass Armor" in gm.window.panel.box.why.text()
    gm.keys("5 Enter")
    assert gm["Brute"].lethal == 5


def test_disarm(duel):
    gm = duel()
    gm.keys("D 2 Enter 3 Enter")
    assert [(held.label, held.state) for held in gm.window.figure.scene.sheet.held] == [
        ("Short sword", "dropped")
    ]


def test_a_disarm_that_falls_short_is_a_weapon_bash(duel):
    gm = duel()
    gm.keys("D 2 Enter 2 Enter")
    assert gm.badges("Brute") == "weapon bashed +2"


def test_doubling_up(duel):
    gm = duel()
    gm.keys("U 1 Enter")
    assert "8 dice (3 Strength + 4 long sword + 1 doubling up)" in gm.window.panel.box.why.text()


def test_shield_bash(duel):
    gm = duel({"shield": "medium wood"})
    gm.keys("V 2 Enter 1 Enter")
    assert (gm["Brute"].bashing, "disoriented" in gm.badges("Brute")) == (1, True)


def test_shield_sunder(duel):
    gm = duel(brute={"shield": "medium wood"})
    gm.keys("X 2 Enter 6 Enter")
    assert (gm["Brute"].shield_damage, gm["Brute"].lethal) == (4, 0)
    assert any(held.shape == "shield" and held.state != "held" for held in gm.window.figure.scene.sheet.held)


def test_subdual_strike(duel):
    gm = duel()
    gm.keys("K 2 Enter 3 Enter")
    assert (gm["Brute"].bashing, gm["Brute"].lethal) == (3, 0)


def test_trip(duel):
    gm = duel()
    gm.keys("L 2 Enter 1 Enter")
    assert "prone" in gm.badges("Brute")


def test_weapon_bash(duel):
    gm = duel()
    gm.click_action("weapon-bash")
    gm.click_chips("2", "↵", "2", "↵")
    assert (gm.badges("Brute"), gm["Brute"].lethal) == ("weapon bashed +2", 0)


def test_faces_are_drawn_as_dice_with_successes_and_ones_marked(duel):
    gm = duel()
    gm.keys("/0917425")
    marks = [mark for _, mark in gm.window.panel.box.answers.rows[0].dice]
    assert marks == ["success", "success", "one", "success", "plain", "plain", "plain"]
    assert gm.asked == "Damage, Knight"


@pytest.mark.parametrize(("keys", "told"), [("B", "botch"), ("0 Enter", "0 successes"), ("N", "0 successes")])
def test_a_failed_pool_takes_a_key_or_two(duel, keys, told):
    gm = duel()
    gm.keys(keys)
    assert f"Strike, Knight: {told}" in gm.log


def test_an_exclamation_mark_spends_willpower(duel):
    gm = duel()
    gm.keys("!0 Enter 1 Enter")
    assert "1 success with Willpower" in gm.log
    assert gm["Knight"].willpower_spent == 1


@pytest.mark.parametrize(("key", "asked"), [("D", "Dodge, Knight"), ("X", "Damage, Brute")])
def test_the_defence_can_be_switched_at_its_own_roll(sit_down, key, asked):
    gm = sit_down(BRUTE, KNIGHT, system="scarterra")
    gm.keys("1 Enter")
    assert gm.asked == "Parry, Knight"
    gm.keys(key)
    assert gm.asked == asked


def test_a_moved_blow_meets_the_new_targets_own_defence(sit_down):
    gm = sit_down(KNIGHT, BRUTE | {"count": 2, "melee": 3}, system="scarterra")
    gm.app_rolls(*[2] * 40)
    gm.keys("T B")
    while "none" not in gm.chip("Defence").key.label:
        gm.keys("P")
    gm.keys("2 Enter 1 Enter Ctrl+Down")
    assert "Parry, Brute 2" in gm.log


def test_an_unplanned_foe_is_armed_and_expendable(duel):
    gm = duel()
    gm.keys("Ctrl+N cook Enter Enter")
    assert (gm.entry("cook").gauge.full, len(gm["cook"].profile.weapons)) == (5, 1)
