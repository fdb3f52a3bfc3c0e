import pytest

from tests.systems.wfrp2e.scene import (
    ANKA,
    BODY,
    BRUNO,
    MISS,
    SHIELD,
    THUG,
    Scene,
    armed,
    duel,
    refused,
    starting,
)

BOW = armed("Bow")
PISTOLS = armed("Pistol", off_hand="Pistol", attacks=3)


@pytest.mark.parametrize(("yards", "chance"), [(1, 40), (24, 40), (25, 20), (48, 20)])
def test_long_range_begins_past_the_short(yards, chance):
    assert duel(BOW).chance(yards=yards) == chance


def test_extreme_range_needs_an_aim_and_gives_nothing_for_it():
    with refused("needs an aim"):
        duel(BOW).attack(MISS, yards=49)
    assert duel(BOW).do("aim").chance(yards=96) == 10
    with refused("out of range"):
        duel(BOW).do("aim").attack(MISS, yards=97)


def test_a_weapon_with_no_long_range_stops_at_its_short():
    with refused("out of range"):
        duel(armed("Throwing axe")).do("aim").attack(MISS, yards=9)


def test_a_shot_needs_line_of_sight():
    with refused("line of sight"):
        duel(BOW).attack(MISS, sight=False)


def test_a_shield_hinders_a_shot_that_its_bearer_sees_and_a_buckler_never_does():
    assert duel(BOW, SHIELD).chance() == 30
    assert duel(BOW, SHIELD | starting("surprised")).chance() == 70
    assert duel(BOW, {"off_hand": "Buckler"}).chance() == 40


def test_a_shot_into_a_melee_takes_twenty_and_engages_no_one():
    scene = Scene(BRUNO, ANKA | BOW, THUG).attack(MISS, by="Bruno").attack(MISS)
    assert (scene.needed("To hit"), scene.anka.engaged) == (20, ())


def test_in_melee_only_a_pistol_fires_and_at_no_penalty():
    with refused("engaged in melee"):
        duel(BOW).attack(MISS, by="Thug").attack(MISS)
    assert duel(armed("Crossbow pistol")).attack(MISS, by="Thug").chance() == 40


def test_reloading_and_shooting_leave_no_time_to_aim():
    scene = duel(BOW).attack(MISS).next_round()
    with refused("not loaded"):
        scene.attack(MISS)
    with refused("no action left"):
        scene.do("reload").do("aim").attack(MISS)


def test_a_long_reload_survives_interruption():
    scene = duel(armed("Pistol")).attack(MISS).do("reload").next_round().do("run").next_round().do("reload")
    assert "a half action to go" in scene.log
    assert scene.next_round().do("reload").attack(BODY, 1, 2).lost() == 3


def test_swift_shooting_needs_a_free_reload():
    with refused("free reload"):
        duel(BOW | {"attacks": 2}).do("swift-attack", MISS, MISS)


def test_two_pistols_give_two_shots_the_second_with_the_off_hand():
    scene = duel(PISTOLS).do("swift-attack", MISS, MISS)
    assert (scene.needed("To hit"), scene.anka.swings) == (20, 0)


def test_a_repeater_shoots_swiftly_until_it_is_empty():
    scene = duel(armed("Repeater pistol", attacks=4)).do("swift-attack", *[MISS] * 4).next_round()
    scene.do("swift-attack", MISS, MISS).next_round().do("reload")
    assert "10 half actions to go" in scene.log


def test_counted_arrows_run_out_and_half_are_found_again():
    scene = duel(armed({"like": "Bow", "ammunition": 2})).attack(MISS).do("reload").next_round().attack(MISS)
    with refused("out of ammunition"):
        scene.do("reload")
    assert "finds 1 of 2" in scene.afterwards("arrows", 5, 6).log
    assert scene.do("reload").anka.kit[0].shots == 1


def test_poor_ammunition_adds_to_a_poor_bow():
    assert duel(armed({"like": "Bow", "craftsmanship": "poor", "poor_ammunition": True})).chance() == 30


def test_an_elfbow_in_untrained_hands_is_a_shortbow():
    scene = duel(armed({"like": "Elfbow", "trained": False}, bs=80), {"armour": ["Leather jerkin"]})
    scene.attack(BODY, 5, yards=17)
    assert (scene.needed("To hit"), scene.lost()) == (20, 4)


def test_a_spear_thrown_leaves_the_hand():
    scene = duel(armed("Spear", bs=50)).attack(BODY, 5, yards=8)
    assert (scene.needed("To hit"), scene.lost(), scene.anka.main) == (50, 5, None)


@pytest.mark.parametrize(("weapon", "thrown", "held"), [("Javelin", 7, 4), ("Throwing axe", 6, 6)])
@pytest.mark.parametrize("named", [True, False])
def test_a_javelin_or_an_axe_is_kept_in_hand_once_engaged(weapon, thrown, held, named):
    keys = {"weapon": weapon} if named else {}
    assert duel(armed(weapon)).attack(BODY, 8, **keys).lost() == thrown
    assert duel(armed(weapon)).attack(MISS, by="Thug").attack(BODY, 8, **keys).lost() == held


def test_when_one_repeater_jams_the_other_takes_over():
    scene = duel(armed("Repeater pistol", off_hand="Pistol", attacks=2)).do("swift-attack", 96, MISS)
    assert [(item.jammed, item.spent) for item in scene.anka.kit] == [(True, 1), (False, 1)]
