"""Players call both blows of a swift attack in one breath, and the GM types without looking."""

import pytest

from tests.ui.cast import BRUTE, GOBLIN, GOBLINS, KLAUS, KNIGHT

SWIFT = KLAUS | {"attacks": 2}


@pytest.mark.parametrize(
    "keys", ["85 237 Enter", "85 4 Enter 237 Enter", "85 10 Enter 237 Enter", "85 =9 Enter 237 Enter"]
)
def test_the_second_blow_is_taken_after_a_miss(sit_down, keys):
    gm = sit_down(SWIFT, GOBLIN)
    gm.keys(keys)
    assert "23 against 40 (WS): hits" in gm.log
    assert (gm.left("Goblin"), gm.notice) == (8 - (7 + 3 - 3), "")


def test_a_third_blow_follows_two_misses_and_the_last_damage_die_is_still_dropped(sit_down):
    gm = sit_down(KLAUS | {"attacks": 3}, GOBLIN)
    gm.keys("85 92 77 4 Enter")
    assert (gm.log.count("Klaus misses"), gm.notice) == (3, "Missed: 4 not used")


@pytest.mark.parametrize(("keys", "roll"), [("05 7 Enter", "05"), ("10 7 Enter", "10")])
def test_a_roll_that_begins_like_a_ten_is_still_a_roll(sit_down, keys, roll):
    gm = sit_down(SWIFT, GOBLIN)
    gm.keys(f"85 {keys}")
    assert f"{roll} against 40 (WS): hits" in gm.log


def test_a_10_with_no_enter_is_the_roll_once_the_gm_pauses(sit_down):
    gm = sit_down(SWIFT, GOBLIN)
    gm.keys("85 10")
    gm.keys("7 Enter")
    assert (gm.left("Goblin"), gm.lit) == (1, "head")


def test_both_blows_wait_for_the_target(sit_down):
    gm = sit_down(SWIFT, GOBLINS)
    gm.keys("85 237 Enter C")
    assert gm.left("Goblin 2") == 1


def test_the_attack_after_a_test_of_nerve_is_not_eaten(sit_down):
    gm = sit_down(KLAUS | {"wp": 50}, {"name": "Ghoul", "like": "Ghoul"})
    gm.keys("37 85")
    assert "Klaus misses Ghoul" in gm.log


def test_the_second_pool_of_a_split_attack_follows_one_with_no_successes(sit_down):
    gm = sit_down(KNIGHT, BRUTE, system="scarterra")
    gm.keys("P P Shift+X 0 Enter 0 Enter")
    assert (gm.log.count("misses"), gm.notice) == (2, "")
