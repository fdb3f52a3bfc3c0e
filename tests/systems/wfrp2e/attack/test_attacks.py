"""The roll to hit, its modifiers, the location and the damage."""

import pytest

from affray.engine.errors import BadAnswer
from tests.systems.wfrp2e.scene import (
    ANKA,
    BODY,
    BRUNO,
    DODGER,
    HEAD,
    LEFT_ARM,
    MISS,
    SHIELD,
    THUG,
    Scene,
    armed,
    duel,
    refused,
    starting,
)

BANDS = ["head"] * 15 + ["right_arm"] * 20 + ["left_arm"] * 20 + ["body"] * 25
BANDS += ["right_leg"] * 10 + ["left_leg"] * 10


def test_all_hundred_rolls_land_where_their_reversed_digits_say():
    scene = duel({"ws": 100})
    for roll in range(1, 101):
        reversed_roll = int(f"{roll:03d}"[:0:-1]) or 100
        assert scene.attack(roll, 1).session.latest_blow.zone == BANDS[reversed_roll - 1], roll
        scene.session.undo()


def test_a_location_rolled_by_itself_is_not_reversed():
    scene = duel(thug=starting("helpless"))
    for roll in range(1, 101):
        assert scene.attack(roll, 1, 1).session.latest_blow.zone == BANDS[roll - 1], roll
        scene.session.undo()


@pytest.mark.parametrize(
    ("roll", "caption"), [(7, "07 → 70 Body"), (10, "10 → 01 Head"), (100, "00 → 00 Left leg")]
)
def test_the_figure_shows_the_reversal(roll, caption):
    assert duel({"ws": 100}).attack(roll, 1).session.latest_blow.caption == caption


def test_the_exact_number_hits_and_no_roll_is_automatic():
    assert duel().attack(40, 5).lost() == 5
    assert duel().attack(41).lost() == 0
    assert duel().attack(1, modifier=-40).lost() == 0


@pytest.mark.parametrize(
    ("action", "chance"),
    [("standard-attack", 40), ("charge", 50), ("all-out-attack", 60), ("guarded-attack", 30)],
)
def test_each_attack_action_has_its_bonus(action, chance):
    assert duel().chance(action) == chance


@pytest.mark.parametrize(
    ("conditions", "blow", "shot"),
    [
        (["unaware"], 70, 70),
        (["surprised"], 70, 70),
        (["stunned"], 60, 40),
        (["prone"], 50, 40),
        (["snared"], 60, 60),
        (["dazed"], 40, 40),
        (["unaware", "stunned", "prone"], 100, 70),
    ],
)
def test_the_state_of_the_target_changes_the_chance(conditions, blow, shot):
    assert duel(thug=starting(*conditions)).chance() == blow
    assert duel(armed("Bow"), starting(*conditions)).chance() == shot


@pytest.mark.parametrize(("condition", "chance"), [("prone", 30), ("in mud", 30), ("in deep snow", 10)])
def test_bad_footing_spoils_an_attack(condition, chance):
    assert duel(starting(condition)).chance() == chance


def test_two_against_one_gain_ten_and_three_or_more_gain_twenty():
    names = ["Anka", "Bruno", "Carla", "Dieter"]
    scene = Scene(*(ANKA | {"name": name} for name in names), THUG)
    assert [scene.attack(MISS, by=name).needed("To hit") for name in names] == [40, 50, 60, 60]


def test_three_against_two_gain_nothing():
    scene = Scene(THUG | {"name": "Brute"}, BRUNO, BRUNO | {"name": "Carla"}, ANKA, THUG)
    scene.attack(MISS, by="Brute", on="Bruno").attack(MISS, by="Bruno", on="Thug")
    assert scene.attack(MISS, by="Carla", on="Thug").chance(on="Thug") == 40


def test_a_stunned_ally_does_not_help_to_outnumber():
    scene = Scene(BRUNO, ANKA, THUG).attack(MISS, by="Bruno").gm("condition", on="Bruno", condition="stunned")
    assert scene.chance() == 40


def test_two_of_one_side_can_come_to_blows_on_equal_terms():
    scene = duel({"side": "foes"}).attack(MISS, on="Thug")
    assert scene.needed("To hit") == 40
    assert scene.do("move", HEAD, 5, by="Thug").lost() == 5


@pytest.mark.parametrize(("made", "chance"), [("best", 45), ("good", 40), ("poor", 35)])
def test_craftsmanship_changes_the_chance_and_not_the_damage(made, chance):
    scene = duel(armed({"like": "Hand weapon", "craftsmanship": made})).attack(BODY, 5)
    assert (scene.needed("To hit"), scene.lost()) == (chance, 5)


def test_an_untrained_weapon_halves_the_skill_rounding_up_before_any_modifier():
    flail = armed({"like": "Morning star", "trained": False}, ws=45)
    assert duel(flail).chance("charge") == 33
    assert duel(flail | {"talents": ["Specialist Weapon Group (Flail, Two-handed)"]}).chance("charge") == 55


def test_the_off_hand_attacks_at_minus_twenty_with_its_own_damage():
    scene = duel({"off_hand": "Dagger"}).attack(BODY, 8, weapon="Dagger")
    assert (scene.needed("To hit"), scene.lost()) == (20, 5)


def test_a_weapon_must_be_in_hand_and_a_two_handed_one_needs_both():
    with refused("not in hand"):
        duel(armed("Hand weapon", "Spear")).attack(MISS, weapon="Spear")
    with refused("both hands"):
        duel(armed("Great weapon") | SHIELD).attack(MISS)


@pytest.mark.parametrize("action", ["standard-attack", "all-out-attack", "feint", "manoeuvre"])
def test_melee_needs_an_adjacent_target(action):
    with refused("adjacent"):
        duel().do(action, yards=3)


def test_a_called_shot_takes_twenty_and_lands_where_it_was_called():
    scene = duel().attack(BODY, 5, called=True, location="head")
    assert (scene.needed("To hit"), scene.thug.marks) == (20, {"head": 5})
    with refused("needs a location"):
        duel().attack(BODY, 5, called=True)


def test_the_gm_can_switch_a_modifier_off_for_one_roll():
    scene = duel(thug=starting("prone")).begin(ignored=frozenset({"target prone: melee-on"})).say(MISS)
    assert scene.needed("To hit") == 40
    assert scene.next_round().chance() == 50


def test_a_weak_blow_stays_negative_and_never_heals():
    assert duel(armed(s=10), {"t": 0}).attack(BODY, 5).lost() == 2
    assert duel(armed(s=10), starting(wounds_left=5)).attack(BODY, 1).thug.wounds == 5


def test_only_the_armour_on_the_struck_location_counts():
    mailed = {"armour": ["Leather jack", "Mail shirt"]}
    assert [duel(thug=mailed).attack(roll, 8).lost() for roll in (HEAD, LEFT_ARM, BODY)] == [8, 7, 5]


def test_armour_has_one_layer_of_each_kind_and_hide_goes_on_top():
    worn = ["Leather jack", "Leather jerkin", "Mail shirt", "Mail coat", "Plate breastplate"]
    points = duel(thug={"armour": worn, "armour_points": {"body": 1}}).armour()
    assert list(points.values()) == [0, 1, 1, 6, 2, 2]


@pytest.mark.parametrize(("suit", "points"), [("Full leather", 1), ("Full mail", 3), ("Full plate", 5)])
def test_a_full_suit_includes_the_layers_beneath(suit, points):
    assert set(duel(thug={"armour": [suit]}).armour().values()) == {points}


def test_fury_works_for_foes_and_for_shots():
    scene = duel({"wounds": 30}, armed("Bow", bs=55)).attack(BODY, 10, 55, 4, by="Thug")
    assert (scene.needed("Ulric's Fury"), scene.lost("Anka")) == (55, 14)


def test_fury_against_the_helpless_is_tested_on_bare_skill_whichever_die_shows_ten():
    scene = duel(thug={"wounds": 30} | starting("unconscious", "prone")).do("charge", 60, 2, 10, 40, 3)
    assert (scene.needed("Ulric's Fury"), scene.lost()) == (40, 15)


def test_a_typed_total_adds_no_strength_and_starts_no_fury():
    scene = duel().begin(zone="left_arm").say(True, "=10")
    assert (scene.asked, scene.thug.marks) == (None, {"left_arm": 7})


def test_a_verdict_of_yes_asks_where():
    scene = duel().begin().say(True)
    assert scene.asked == "Where"
    assert scene.say("right_leg", 6).thug.marks == {"right_leg": 6}


def test_every_roll_takes_a_typed_value():
    scene = duel(thug=SHIELD | DODGER | {"wounds": 12}).begin()
    scene.session.fight.fighters[2].app_rolls = False
    for question, given in [
        ("To hit", HEAD),
        ("Defence", "parry"),
        ("Parry", 99),
        ("Damage", 10),
        ("Ulric's Fury", 5),
        ("Fury's damage", 5),
        ("Critical", 55),
        ("Duration", 7),
    ]:
        assert scene.asked == question
        scene.say(given)
    assert "stunned for 7 rounds" in scene.log


def test_a_die_that_cannot_be_changes_nothing():
    scene = duel().begin().say(BODY)
    with pytest.raises(BadAnswer, match="cannot show 720"):
        scene.say(720)
    assert (scene.asked, scene.lost()) == ("Damage", 0)


def test_a_number_written_as_text_is_still_a_number():
    assert duel({"s": "40"}).attack(BODY, 8).session.latest_blow.working.startswith("8 + 4 SB − 3 TB = 9")


def test_a_four_legged_creature_is_hit_on_the_same_table():
    scene = duel(thug={"like": "Wolf"}).attack(LEFT_ARM, 5)
    assert scene.session.latest_blow.caption == "14 → 41 Left foreleg"
