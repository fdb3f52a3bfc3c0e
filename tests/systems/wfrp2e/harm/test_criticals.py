import pytest

from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import (
    BODY,
    DODGER,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    MISS,
    RIGHT_ARM,
    RIGHT_LEG,
    SHIELD,
    armed,
    duel,
    refused,
    starting,
)

# A Critical Value and a roll that give each effect.
GIVES = dict(
    enumerate([(1, 95), (1, 75), (1, 55), (1, 35), (1, 15), (2, 15), (2, 5), (3, 15), (3, 5), (4, 5)], 1)
)
GRAVE = ["bleeding", "sudden death"]
RISK = [*GRAVE, "at risk"]
EFFECTS = {
    RIGHT_ARM: [[], ["arm unusable"], ["hand unusable"], [], ["arm unusable"]]
    + [["arm unusable", *more] for more in (GRAVE, RISK, RISK)],
    HEAD: [
        ["staggered"],
        ["dazed"],
        ["impaired"],
        [],
        ["prone", "reeling"],
        ["stunned"],
        ["unconscious", "helpless", "sudden death"],
        ["prone", "helpless", *RISK],
    ],
    BODY: [
        ["winded"],
        ["dazed"],
        ["impaired"],
        [],
        ["prone", "reeling"],
        ["stunned"],
        ["helpless", *GRAVE],
        ["prone", "helpless", "sudden death", "at risk"],
    ],
    LEFT_LEG: [["staggered"], ["lame"], ["lame"], [], ["prone", "reeling"]]
    + [["helpless", *more] for more in (GRAVE, RISK, RISK)],
}


def strike(scene, where, effect, *more):
    """Anka's blow gives the thug, who has no Wounds left, this effect."""
    value, roll = GIVES[effect]
    return scene.attack(where, value + scene.armour()["body"], roll, *more, override=True)


def critical(where, effect, *more, thug=None, **options):
    return strike(duel(None, (thug or {}) | starting(wounds_left=0), **options), where, effect, *more)


@pytest.mark.parametrize("effect", range(1, 9))
@pytest.mark.parametrize("where", EFFECTS)
def test_each_effect_leaves_its_conditions(where, effect):
    expected = EFFECTS[where][effect - 1]
    duration = [2] * ("stunned" in expected or "unconscious" in expected)
    thug = critical(where, effect, *duration, thug={"armour": ["Full leather"]}).thug
    assert (thug.conditions, thug.status, thug.insanity) == (expected, "fighting", 1)
    assert (thug.main is None) == (where == RIGHT_ARM and effect not in (2, 4))
    assert len(thug.dents) == (effect == 4)


@pytest.mark.parametrize("effect", [9, 10])
@pytest.mark.parametrize("where", EFFECTS)
def test_nine_and_ten_kill(where, effect):
    thug = critical(where, effect).thug
    assert (thug.status, thug.engaged) == ("dead", ())


@pytest.mark.parametrize(
    ("value", "column"),
    [
        (1, [5, 5, 4, 4, 3, 3, 2, 2, 1, 1]),
        (2, [7, 6, 6, 5, 5, 4, 4, 3, 3, 2]),
        (3, [9, 8, 8, 7, 7, 6, 6, 5, 5, 4]),
        (4, [10, 9, 9, 8, 8, 7, 7, 6, 6, 5]),
        (5, [10, 10, 9, 9, 8, 8, 7, 7, 6, 6]),
        (6, [10, 10, 10, 9, 9, 8, 8, 7, 7, 6]),
        (7, [10, 10, 10, 10, 9, 9, 8, 8, 7, 7]),
        (8, [10, 10, 10, 10, 10, 9, 9, 8, 8, 7]),
        (9, [10, 10, 10, 10, 10, 10, 9, 9, 8, 8]),
        (10, [10, 10, 10, 10, 10, 10, 10, 9, 9, 8]),
        (25, [10, 10, 10, 10, 10, 10, 10, 9, 9, 8]),
    ],
)
def test_the_grid_at_both_ends_of_each_row(value, column):
    scene = duel()
    for row, effect in enumerate(column):
        for roll in (10 * row + 1, 10 * row + 10):
            assert f"effect {effect}." in scene.gm("critical", roll, value=value, where="left_leg").log
            scene.session.undo()


def test_the_critical_value_is_this_blows_alone():
    scene = duel(thug=starting(wounds_left=3)).attack(LEFT_ARM, 4, 95).next_round().attack(LEFT_ARM, 1, 95)
    assert scene.log.count("effect 1.") == 2


def test_a_blow_that_does_no_harm_is_no_critical_even_at_no_wounds():
    assert duel(thug={"t": 40} | starting(wounds_left=0)).attack(BODY, 1).thug.criticals == 0


def test_an_effect_is_pinned_to_its_limb():
    assert [effect.zone for effect in critical(RIGHT_LEG, 3).thug.effects] == ["right_leg"]


def test_the_left_hand_drops_a_dagger_but_a_shield_stays_on():
    assert critical(LEFT_ARM, 1, thug={"off_hand": "Dagger"}).thug.off is None
    assert critical(LEFT_ARM, 3, thug=SHIELD).defences() == ["parry"]


@pytest.mark.parametrize("arm", [LEFT_ARM, RIGHT_ARM])
def test_a_two_handed_weapon_needs_both_arms(arm):
    assert critical(arm, 1, thug=armed("Great weapon")).thug.main is None
    with refused("arm is unusable"):
        critical(arm, 2, thug=armed("Great weapon")).attack(MISS, by="Thug")


def test_a_numbed_shield_arm_gives_no_parry_for_one_round():
    scene = critical(LEFT_ARM, 2, thug=SHIELD)
    assert (scene.defences(), scene.next_round().defences()) == ([], ["parry"])


def test_with_the_right_arm_gone_the_weapon_is_picked_up_in_the_left():
    assert critical(RIGHT_ARM, 5).do("ready", by="Thug").chance(by="Thug") == 10


def test_staggered_has_one_half_action_for_one_turn():
    scene = critical(HEAD, 1).end_turn()
    assert (scene.thug.halves, scene.next_round().end_turn().thug.halves) == (1, 2)


def test_no_actions_costs_exactly_one_turn_and_gives_attackers_nothing():
    scene = critical(BODY, 2, thug=SHIELD)
    assert (scene.defences(), scene.chance(override=True)) == ([], 40)
    with refused("no actions"):
        scene.attack(MISS, by="Thug")
    assert scene.next_round().chance(by="Thug") == 30


@pytest.mark.parametrize(
    ("effect", "parry", "attack", "later"), [(1, 20, 10, 30), (3, 30, 20, 20), (5, 10, -10, 20)]
)
def test_a_penalty_reaches_parries_too_and_ends_when_it_should(effect, parry, attack, later):
    scene = critical(BODY, effect, thug=SHIELD).attack(BODY, 1, defence="parry", override=True)
    assert (scene.needed("Parry"), scene.chance(by="Thug")) == (parry, attack)
    assert scene.next_round().chance(by="Thug") == later


def test_different_effects_stack_but_a_timed_one_is_only_renewed():
    assert strike(critical(HEAD, 3), BODY, 1).chance(by="Thug") == 30 - 10 - 20
    assert strike(critical(LEFT_LEG, 5), RIGHT_LEG, 5).chance(by="Thug") == 30 - 10 - 30


def test_lame_limps_cannot_dodge_and_is_no_worse_for_a_second_leg():
    scene = strike(critical(LEFT_LEG, 3, thug=DODGER), RIGHT_LEG, 3)
    assert (scene.defences(), scene.chance("use-skill", by="Thug", test="ag")) == ([], 10)
    assert scene.preview("disengage", by="Thug").summary == "up to 2 yards"


def test_a_dent_takes_a_point_from_that_side_alone():
    points = critical(LEFT_ARM, 4, thug={"armour": ["Full mail"]}).armour()
    assert (points["left_arm"], points["right_arm"]) == (2, 3)


@pytest.mark.parametrize(
    ("thug", "armour"),
    [({}, "advanced"), ({"talents": ["Scales (1)"]}, "advanced"), ({"armour": ["Full leather"]}, "basic")],
)
def test_with_nothing_to_dent_the_second_effect_applies(thug, armour):
    thug = critical(BODY, 4, thug=thug, armour=armour).thug
    assert (thug.dents, thug.conditions) == ((), ["dazed"])


def test_a_stun_costs_the_rolled_turns_and_a_shorter_one_changes_nothing():
    scene = strike(critical(HEAD, 6, 3), HEAD, 6, 1)
    assert [scene.next_round().thug.has("stunned") for _ in range(3)] == [True, True, False]


def test_unconsciousness_lasts_six_rounds_a_minute():
    assert critical(HEAD, 7, 4).thug.effects[0].turns == 24


def test_two_bleeding_wounds_are_one_roll_a_turn():
    scene = critical(LEFT_ARM, 6).gm("condition", condition="bleeding")
    assert scene.end_turn(21).thug.status == "fighting"


def test_once_flagged_a_further_critical_kills_or_does_nothing():
    assert strike(critical(LEFT_ARM, 6), BODY, 6).thug.status == "dead"
    assert not strike(critical(LEFT_ARM, 6), BODY, 5).thug.has("prone")


def test_one_treatment_ends_every_injury_but_not_the_risk():
    assert critical(LEFT_LEG, 7).gm("heal", treats=True).thug.conditions == ["at risk"]


def test_a_foreleg_uses_the_leg_table():
    assert critical(RIGHT_ARM, 3, thug={"figure": "beast"}).thug.conditions == ["lame"]


def test_the_dead_get_no_turn_and_a_wrong_kill_is_undone():
    scene = critical(HEAD, 9)
    scene.session.next_turn()
    assert (scene.fight.round, scene.fight.acting.name) == (2, "Anka")
    scene.session.undo()
    scene.session.undo()
    assert scene.thug.status == "fighting"


@pytest.mark.parametrize(
    ("points", "talents", "told"),
    [
        (4, [], "Insanity Points 5"),
        (5, [], "With 6 Insanity Points a WP test against a disorder is due"),
        (11, [], "With 12 Insanity Points a disorder is certain"),
        (6, ["Strong-minded"], "Insanity Points 7"),
        (12, ["Strong-minded"], "With 13 Insanity Points a WP test against a disorder is due"),
    ],
)
def test_the_gm_is_told_when_insanity_calls_for_a_test(points, talents, told):
    assert told in SYSTEM.present.aftermath(
        critical(HEAD, 1, thug={"insanity": points, "talents": talents}).thug
    )
