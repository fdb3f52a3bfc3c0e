"""Turns, movement, and the actions that are not attacks."""

from pathlib import Path

import pytest

from affray.engine.turn import roster
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import (
    ANKA,
    BODY,
    BRUNO,
    DODGER,
    HEAD,
    LEFT_LEG,
    MISS,
    SHIELD,
    THUG,
    Scene,
    armed,
    duel,
    refused,
    starting,
    talented,
)

BRUTE = THUG | {"name": "Brute"}


def test_a_turn_is_two_halves_or_one_full_action():
    with refused("two half actions"):
        duel().do("aim").do("move").do("aim")
    with refused("only a half action"):
        duel().do("aim").do("charge", MISS)


def test_only_one_attack_action_a_round_unless_the_gm_says_so():
    scene = duel().attack(MISS)
    with refused("one attack action"):
        scene.attack(MISS)
    assert "The GM overrules" in scene.attack(BODY, 5, override=True).log


def test_a_swift_attack_needs_two_attacks_and_a_horse_has_none():
    with refused("2 or more Attacks"):
        duel().do("swift-attack", MISS)
    with refused("no Attacks"):
        duel({"attacks": 0}).attack(MISS)


def test_a_swift_attack_can_turn_on_another_foe_when_the_first_falls():
    scene = duel({"attacks": 2}, starting(wounds_left=0), BRUTE).do("swift-attack", BODY, 9, 1, on="Thug")
    assert scene.thug.status == "dead"
    assert scene.do("swift-attack", BODY, 5, on="Brute").lost("Brute") == 5
    assert SYSTEM.rules.unfinished(scene.anka) is None


def test_aim_serves_only_a_standard_attack_made_next():
    assert duel().do("aim").chance() == 50
    assert duel().do("aim").do("aim").next_round().chance() == 50
    assert duel().do("aim").do("move").next_round().chance() == 40
    assert duel().do("aim").next_round().chance("all-out-attack") == 60
    assert duel().do("aim").attack(MISS).next_round().chance() == 40


def test_a_parry_does_not_break_an_aim():
    assert duel(SHIELD).do("aim").attack(BODY, 1, by="Thug", defence="parry").chance() == 50


@pytest.mark.parametrize(
    ("own", "other", "wins"),
    [
        (40, 31, True),
        (41, 30, False),
        (99, 99, False),
        (19, 11, True),
        (21, 10, False),
        (21, 11, False),
        (29, 19, False),
    ],
)
def test_an_opposed_test_goes_by_passing_then_degrees_then_the_lower_roll(own, other, wins):
    assert duel().do("feint", own, other).anka.has("feinting") == wins


@pytest.mark.parametrize(("own", "other", "wins"), [(21, 22, True), (22, 22, False)])
def test_equal_rolls_are_a_stalemate(own, other, wins):
    assert duel(thug={"ws": 40}).do("feint", own, other).anka.has("feinting") == wins


def test_a_feint_fools_one_foe_for_one_standard_attack():
    scene = duel(None, SHIELD, BRUTE | SHIELD).do("feint", 1, 99, on="Thug")
    assert "Brute parries" in scene.attack(BODY, 1, on="Brute", defence="parry").log
    scene = duel(thug=SHIELD).do("feint", 1, 99).next_round()
    assert "Thug parries" in scene.do("all-out-attack", BODY, 1, defence="parry").log


def test_a_manoeuvre_draws_no_free_attack_and_the_winner_may_follow():
    assert duel().do("manoeuvre", 1, 99).anka.engaged == (2,)
    assert duel().do("manoeuvre", 1, 99, choose={"follow": "no"}).anka.engaged == ()


def test_a_delay_keeps_one_half_action_for_later():
    scene = duel().do("delay").end_turn()
    with refused("only a half action"):
        scene.begin("all-out-attack")
    scene.begin().say(BODY, 5)
    assert (scene.lost(), scene.anka.has("delaying"), scene.fight.acting.name) == (5, False, "Thug")


def test_a_delayed_half_is_no_second_attack():
    with refused("one attack action"):
        duel().attack(MISS).do("delay").end_turn().begin()


@pytest.mark.parametrize("movement", range(1, 10))
def test_the_movement_table(movement):
    for action, times in {"move": 2, "disengage": 2, "charge": 4, "run": 6}.items():
        scene = duel({"movement": movement})
        assert f"{times * movement} y" in scene.preview(action, yards=times * movement).summary
        with refused("Too far"):
            scene.do(action, yards=times * movement + 1)


def test_a_charge_needs_four_yards_and_a_melee_weapon():
    with refused("at least 4 yards"):
        duel().do("charge", MISS, yards=3)
    with refused("Too close"):
        duel().attack(MISS).next_round().begin("charge")
    with refused("missile weapon"):
        duel(armed("Bow")).do("charge", MISS)


def test_difficult_ground_halves_the_distance_and_forbids_running():
    assert duel().preview("move", rough=True).summary == "up to 4 yards"
    assert duel().preview("charge", rough=True).summary.endswith("8 yd")
    with refused("difficult ground"):
        duel().do("run", rough=True)


def test_plate_slows_once_and_never_to_a_standstill():
    plate = {"armour": ["Plate helmet", "Plate breastplate"]}
    assert duel(plate).preview("move").summary == "up to 6 yards"
    assert duel(plate | {"movement": 1}).preview("move").summary == "up to 2 yards"


def test_a_runner_is_hard_to_shoot_and_easy_to_strike():
    assert duel(thug=armed("Bow")).do("run").chance(by="Thug") == 10
    assert duel().do("run").chance(by="Thug") == 50


@pytest.mark.parametrize("action", ["move", "run"])
def test_leaving_a_melee_gives_each_foe_a_free_attack(action):
    scene = Scene(THUG, BRUTE, ANKA | SHIELD).attack(MISS, by="Thug").attack(MISS, by="Brute")
    scene.do(action, HEAD, 50, BODY, 4, defence=["parry", "none"])
    assert (scene.needed("To hit"), scene.anka.marks, scene.anka.engaged) == (40, {"body": 4}, ())


def test_a_free_attack_is_extra_to_the_foes_own():
    assert duel().attack(MISS).do("move", MISS).attack(BODY, 5, by="Thug").lost("Anka") == 5


def test_disengaging_draws_no_attack_and_nor_does_leaving_the_stunned():
    assert duel().attack(MISS).next_round().do("disengage").anka.engaged == ()
    assert duel(thug=starting("stunned")).attack(MISS).do("move").anka.engaged == ()


def test_a_free_attack_that_knocks_the_mover_down_stops_the_move():
    scene = duel(starting(wounds_left=0)).attack(MISS).next_round().do("run", LEFT_LEG, 1, 1)
    assert (scene.anka.conditions, scene.anka.engaged) == (["prone", "reeling"], (2,))


def test_charging_out_of_a_melee_offers_the_free_attacks():
    scene = duel(None, None, BRUTE).attack(MISS, on="Thug").next_round()
    scene.do("charge", BODY, 2, BODY, 5, on="Brute", accept=["free attacks"])
    assert (scene.lost("Anka"), scene.lost("Brute"), scene.thug.engaged) == (2, 5, ())


def test_prone_lasts_until_standing_up():
    scene = duel(starting("prone")).next_round()
    with refused("stand first"):
        scene.do("charge", MISS)
    assert scene.do("stand").chance() == 40


def test_readying_a_bow_stows_the_sword_and_shield():
    scene = duel(armed("Hand weapon", "Bow") | SHIELD).do("ready", weapon="Bow")
    assert (scene.anka.main, scene.anka.off, scene.anka.halves) == (1, None, 1)


def test_the_surprised_lose_round_one_only():
    scene = duel(thug=SHIELD | DODGER | starting("surprised"))
    with refused("surprised"):
        scene.attack(MISS, by="Thug")
    assert scene.next_round().defences() == ["parry", "dodge"]


def test_initiative_is_full_agility_less_ten_for_any_mail():
    scene = Scene(ANKA | {"ag": 35}, BRUNO | {"ag": 35, "armour": ["Mail coif", "Mail shirt"]})
    scene.session.begin()
    assert [fighter.initiative for fighter in scene.say(6, 6).fight.present()] == [41, 31]


def test_a_dead_heat_is_rolled_off():
    scene = Scene(ANKA, BRUNO)
    scene.session.begin()
    assert scene.say(6, 6, 2, 9).fight.acting.name == "Bruno"


def test_reordering_ticks_no_timer():
    scene = duel().gm("condition", on="Anka", condition="stunned", rounds=2)
    scene.session.do("Move", lambda _, fight: roster.move(fight, fight.fighters[2], 1))
    assert (scene.fight.acting.name, scene.anka.effects[0].turns) == ("Anka", 2)


@pytest.mark.parametrize(
    ("skills", "test", "chance"),
    [({}, "ag", 35), ({}, "Ride", 18), ({"Ride": 0}, "Ride", 35), ({"Ride": 10}, "Ride", 45)],
)
def test_an_untrained_basic_skill_is_halved_rounding_up(skills, test, chance):
    assert duel({"ag": 35, "skills": skills}).chance("use-skill", test=test) == chance


@pytest.mark.parametrize("action", ["heal", "channel"])
def test_an_advanced_skill_cannot_be_tried_untrained(action):
    with refused("advanced skill"):
        duel().do(action, 1)


def test_a_skill_can_be_opposed_and_take_a_full_action():
    scene = duel().do("use-skill", 5, 99, on="Thug", test="s", opposed="s", time="full")
    assert ("Anka wins the S test against Thug" in scene.log, scene.anka.halves) == (True, 0)


def test_the_mindless_cannot_run_and_never_fail_a_test_of_the_mind():
    scene = duel(thug={"like": "Zombie"})
    with refused("cannot run"):
        scene.do("run", by="Thug")
    assert "does not win" in scene.do("use-skill", on="Thug", test="fel", opposed="wp").log
    assert "Thug passes" in scene.do("use-skill", by="Thug", test="wp").log


@pytest.mark.parametrize(
    ("jump", "roll", "yards"),
    [("running", 30, 7), ("running", 39, 7), ("running", 52, 5), ("standing", 99, 1)],
)
def test_a_leap_loses_a_yard_for_each_degree_of_failure(jump, roll, yards):
    assert f"leaps {yards} yard" in duel().do("jump", roll, jump=jump).log


def test_jumping_down_well_takes_three_yards_off_the_fall():
    assert duel().do("jump", 1, jump="down", yards=3).lost("Anka") == 0
    landed = duel().do("jump", 1, 2, jump="down", yards=6)
    assert (landed.lost("Anka"), landed.anka.has("prone")) == (2, False)
    fell = duel().do("jump", 99, 2, 1, jump="down", yards=6)
    assert (fell.lost("Anka"), fell.anka.has("prone")) == (4, True)


@pytest.mark.parametrize(
    ("anka", "first"),
    [
        ({}, "standard-attack"),
        ({"attacks": 2}, "swift-attack"),
        (starting("prone"), "stand"),
        (starting("snared"), "break-free"),
        (armed("Bow") | starting(loaded=False), "reload"),
        (talented("Frenzy") | starting("frenzied"), "charge"),
    ],
)
def test_the_action_that_fits_is_suggested_first(anka, first):
    assert SYSTEM.present.suggested(duel(anka).fight, Intent(1, "aim", 2))[0] == first


def test_every_action_has_a_key_of_its_own():
    keys = [action.key for action in SYSTEM.rules.actions.values()]
    assert all(keys)
    assert len(set(keys)) == len(keys)


def test_the_manual_lists_every_action_with_its_key():
    manual = (Path(__file__).parents[4] / "docs" / "wfrp2e.md").read_text(encoding="utf-8")
    assert [a.label for a in SYSTEM.rules.actions.values() if f"| {a.label} | {a.key} |" not in manual] == []
