"""Damage, hazards and healing, and the encounter's options."""

import pytest

from tests.systems.wfrp2e.scene import (
    BODY,
    BRUNO,
    HEAD,
    SHIELD,
    THUG,
    armed,
    duel,
    refused,
    starting,
    talented,
)

MAILED = {"armour": ["Mail shirt"]}
HEALER = {"int": 45, "skills": {"Heal": 0}}


@pytest.mark.parametrize(
    ("less", "lost"), [({}, 8), ({"toughness": True}, 5), ({"toughness": True, "armour": True}, 3)]
)
def test_damage_to_several_at_once_with_or_without_soak(less, lost):
    scene = duel(MAILED, MAILED).gm("damage", also=["Anka"], amount=8, **less)
    assert scene.lost("Anka") == scene.lost("Thug") == lost


def test_the_gms_damage_can_cause_a_critical():
    assert duel().gm("damage", 5, 95, amount=11, where="roll").thug.conditions == ["staggered"]


def test_the_gm_heals_up_to_the_most():
    assert duel().gm("damage", amount=4).gm("heal", amount=9).thug.wounds == 10


def test_the_gms_own_effect_shows_in_the_sum_and_runs_out():
    scene = duel().gm("effect", name="Blinded", amount=-20, stat="attack", rounds=1)
    assert str(scene.preview(by="Thug").sums[0]) == "30 WS − 20 blinded"
    assert scene.next_round().chance(by="Thug") == 30


@pytest.mark.parametrize(("stat", "on", "lost"), [("damage", "Anka", 7), ("armour", "Thug", 3)])
def test_an_effect_can_change_damage_or_armour(stat, on, lost):
    assert duel().gm("effect", on=on, name="Spell", amount=2, stat=stat).attack(BODY, 5).lost() == lost


@pytest.mark.parametrize(
    ("yards", "damage"),
    [(1, 3), (3, 3), (4, 5), (9, 7), (12, 9), (15, 11), (18, 13), (21, 15), (24, 17), (25, 20)],
)
def test_the_falling_table(yards, damage):
    assert duel(thug=armed(wounds=30)).gm("fall", 3, yards=yards).lost() == damage


def test_a_ten_on_a_fall_tests_agility_and_so_does_keeping_hold():
    lucky = duel(thug={"wounds": 30}).gm("fall", 10, 30, 30)
    assert (lucky.lost(), lucky.thug.main) == (10, 0)
    unlucky = duel(thug={"wounds": 30}).gm("fall", 10, 31, 10, 31)
    assert (unlucky.lost(), unlucky.thug.main) == (20, None)


def test_fire_has_no_fury_and_may_catch_from_the_second_round():
    scene = duel(thug=MAILED | {"wounds": 30}).gm("fire", 60, 10, damage=4)
    assert (scene.lost(), scene.thug.conditions) == (9, [])
    assert scene.next_round().gm("fire", 60, 1, 31, damage=4).thug.conditions == ["burning"]


def test_burning_ignores_soak_until_it_is_put_out():
    scene = duel(thug=MAILED | starting("burning")).end_turn(4).do("douse", 20, by="Thug")
    assert (scene.lost(), scene.thug.conditions, scene.thug.halves) == (4, [], 0)


@pytest.mark.parametrize(
    ("left", "healer", "keys", "dice", "after"),
    [
        (4, {}, {}, (45, 3), 7),
        (4, {}, {}, (45, 9), 10),
        (4, {}, {}, (46,), 4),
        (3, {}, {}, (45,), 4),
        (3, {}, {"poultice": True}, (45, 5), 8),
        (3, talented("Surgery"), {}, (55,), 5),
    ],
)
def test_what_a_heal_test_restores(left, healer, keys, dice, after):
    scene = duel(HEALER | healer, starting(wounds_left=left)).do("heal", *dice, on="Thug", **keys)
    assert scene.thug.wounds == after


def test_a_second_heal_test_treats_but_restores_nothing():
    scene = duel(HEALER, starting(wounds_left=1)).do("heal", 1, on="Thug").next_round()
    scene.gm("condition", condition="bleeding").do("heal", 1, on="Thug")
    assert (scene.thug.wounds, scene.thug.conditions) == (2, [])


def test_the_dead_cannot_be_healed():
    with refused("is dead"):
        duel(HEALER).gm("critical", 1, value=9).do("heal", 1, on="Thug")


@pytest.mark.parametrize(("left", "after"), [(4, 8), (3, 3)])
def test_a_draught_treats_anyone_but_restores_only_the_lightly_wounded(left, after):
    scene = duel(starting("sudden death", wounds_left=left)).do("ready", choose={"item": "draught"})
    assert (scene.anka.wounds, scene.anka.conditions) == (after, [])


@pytest.mark.parametrize(("worn", "points"), [("Leather jerkin", 1), ("Mail coif", 3), ("Plate helmet", 5)])
def test_basic_armour_is_one_value_all_over(worn, points):
    assert set(duel(thug={"armour": [worn]}, armour="basic").armour().values()) == {points}


def test_the_off_hand_penalty_can_reach_parries():
    def parry(thug):
        return duel(thug=thug, off_hand_parry_penalty=True).attack(BODY, 1, defence="parry").needed("Parry")

    assert (parry(SHIELD), parry({"off_hand": "Buckler"})) == (20, 40)


def test_fury_can_be_for_players_only():
    scene = duel({"wounds": 30}, {"wounds": 30}, fury="players only")
    scene.attack(BODY, 10, 1, 5).attack(BODY, 10, by="Thug")
    assert (scene.lost("Thug"), scene.lost("Anka")) == (15, 10)


def test_fury_can_go_without_its_test():
    assert duel(thug={"wounds": 30}, fury_unconfirmed=True).attack(BODY, 10, 5).lost() == 15


def test_minions_can_drop_at_no_wounds_while_the_party_and_major_foes_fight_on():
    scene = duel(None, None, THUG | {"name": "Boss", "major": True}, minions="drop at 0 Wounds")
    scene.gm("damage", also=["Anka", "Boss"], amount=10)
    assert [scene[name].status for name in ("Thug", "Anka", "Boss")] == ["out", "fighting", "fighting"]


def test_the_location_can_be_rolled_separately():
    assert duel(separate_location=True).attack(HEAD, 85, 5).thug.marks == {"right_leg": 5}


def test_initiative_can_be_rolled_each_round():
    scene = duel(None, BRUNO, initiative="every round").end_turn().end_turn(1, 9)
    assert (scene.fight.round, scene.fight.acting.name) == (2, "Bruno")
