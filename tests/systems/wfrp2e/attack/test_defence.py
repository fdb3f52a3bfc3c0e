import pytest

from affray.engine.turn import roster
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import (
    ANKA,
    BODY,
    BRUNO,
    DODGER,
    MISS,
    SHIELD,
    THUG,
    Scene,
    armed,
    duel,
    refused,
    starting,
)

WARY = SHIELD | DODGER


def test_a_shield_parries_at_plus_ten_before_its_bearers_first_turn():
    scene = duel(thug=SHIELD).attack(BODY, 40, defence="parry")
    assert (scene.needed("Parry"), scene.lost()) == (40, 0)


def test_any_weapon_in_the_off_hand_gives_the_free_parry():
    assert duel(thug={"off_hand": "Dagger"}).attack(BODY, 30, defence="parry").needed("Parry") == 30


def test_a_lone_weapon_parries_only_from_a_stance():
    with refused("parrying stance"):
        duel().attack(BODY, 1, defence="parry")
    assert duel().do("parrying-stance", by="Thug").attack(BODY, 30, defence="parry").lost() == 0


def test_a_stance_ends_as_the_next_turn_starts():
    scene = duel().do("parrying-stance").end_turn()
    assert scene.defences("Anka") == ["parry"]
    assert scene.end_turn().defences("Anka") == []


def test_one_brought_back_from_the_dead_in_a_later_round_has_that_rounds_parry():
    scene = Scene(ANKA, THUG | SHIELD, THUG | {"name": "Bully"})
    scene.attack(BODY, 40, on="Thug", defence="parry")

    def thug_is(status):
        key = scene.thug.id
        scene.session.do(
            status,
            lambda table, fight: roster.set_status(SYSTEM, table, fight, [fight.fighters[key]], status),
        )

    assert scene.defences() == []
    thug_is("dead")
    scene.next_round()
    thug_is("fighting")
    assert scene.defences() == ["parry"]


def test_a_stance_gives_one_parry_even_across_the_turn_of_the_round():
    scene = Scene(ANKA, THUG, BRUNO).do("parrying-stance", by="Thug")
    scene.attack(BODY, 1, by="Bruno", defence="parry")
    with refused("only one parry"):
        scene.attack(BODY, 1, defence="parry")


def test_a_stance_held_over_uses_up_the_new_rounds_parry():
    scene = Scene(ANKA, THUG, BRUNO).do("parrying-stance", by="Thug").attack(BODY, 1, defence="parry")
    with refused("one parry a round"):
        scene.do("parrying-stance", by="Thug").attack(BODY, 1, by="Bruno", defence="parry")


@pytest.mark.parametrize("held", [armed(), armed("Bow"), armed(talents=["Natural Weapons"])])
def test_hands_claws_and_bows_cannot_parry(held):
    with refused("needs a melee weapon"):
        duel(thug=held).do("parrying-stance", by="Thug").attack(BODY, 1, defence="parry")


def test_a_dodge_needs_the_skill_and_adds_its_mastery():
    with refused("Dodge Blow"):
        duel().attack(BODY, 1, defence="dodge")
    assert duel(thug={"skills": {"dodge blow": 20}}).attack(BODY, 50, defence="dodge").lost() == 0


@pytest.mark.parametrize(
    ("thug", "chance"),
    [
        ({"armour": ["Full leather"]}, 30),
        ({"armour": ["Mail coif", "Mail shirt", "Mail leggings"]}, 20),
        ({"armour": ["Full plate"]}, 20),
        ({"armour": ["Full plate"], "penalties_included": True}, 30),
        ({"armour": [{"like": "Mail shirt", "craftsmanship": "best"}]}, 30),
        ({"armour": [{"like": "Mail coif", "hinders": False}]}, 30),
        (starting("prone"), 10),
        (starting("in mud"), 20),
    ],
)
def test_what_hinders_a_dodge(thug, chance):
    assert duel(thug=DODGER | thug).attack(BODY, 1, defence="dodge").needed("Dodge") == chance


@pytest.mark.parametrize("defence", ["parry", "dodge"])
def test_a_failed_defence_is_spent_until_the_next_round(defence):
    scene = duel({"attacks": 2}, WARY | {"wounds": 20})
    with refused(f"one {defence} a round"):
        scene.do("swift-attack", BODY, 99, 1, BODY, 1, defence=[defence, defence])
    scene.attack(BODY, 99, 1, defence=defence).end_turn()
    assert defence not in scene.defences()
    assert scene.end_turn().defences() == ["parry", "dodge"]


def test_a_miss_spends_no_defence_and_defending_is_a_choice():
    assert duel(thug=WARY).attack(MISS, defence="parry").defences() == ["parry", "dodge"]
    assert duel(thug=WARY).attack(BODY, 5).defences() == ["parry", "dodge"]


@pytest.mark.parametrize("defence", ["parry", "dodge"])
@pytest.mark.parametrize("condition", ["stunned", "dazed", "unaware", "surprised", "snared", "frightened"])
def test_some_conditions_leave_no_defence(condition, defence):
    with refused(condition):
        duel(thug=WARY | starting(condition)).attack(BODY, 1, defence=defence)


@pytest.mark.parametrize("defence", ["parry", "dodge"])
def test_a_shot_cannot_be_defended(defence):
    with refused("ranged attack"):
        duel(armed("Bow"), WARY).attack(BODY, 1, defence=defence)


def test_going_all_out_gives_up_even_the_shield_but_charging_does_not():
    scene = duel(WARY).do("all-out-attack", MISS).end_turn()
    assert scene.defences("Anka") == []
    assert scene.end_turn().defences("Anka") == ["parry", "dodge"]
    assert duel(WARY).do("charge", MISS).defences("Anka") == ["parry", "dodge"]


def test_a_guarded_attack_helps_both_defences_but_grants_no_parry():
    scene = duel(WARY, {"attacks": 2}).do("guarded-attack", MISS)
    scene.do("swift-attack", BODY, 1, BODY, 1, by="Thug", defence=["parry", "dodge"])
    assert (scene.needed("Parry"), scene.needed("Dodge")) == (60, 40)
    assert duel().do("guarded-attack", MISS).defences("Anka") == []


def test_a_defensive_stance_hinders_blows_and_not_shots():
    assert duel().do("defensive-stance").chance(by="Thug") == 10
    assert duel(thug=armed("Bow")).do("defensive-stance").chance(by="Thug") == 30


def test_an_untrained_or_fine_weapon_parries_as_it_attacks():
    gauche = {"like": "Main gauche", "trained": False, "craftsmanship": "best"}
    assert duel(thug={"off_hand": gauche}).attack(BODY, 1, defence="parry").needed("Parry") == 30


def test_the_app_defends_its_fighters_with_the_better_chance():
    scene = duel(thug=WARY | {"ag": 100}).begin().say(BODY)
    assert (scene.needed("Dodge"), scene.defences()) == (100, ["parry"])


def test_the_gm_can_allow_a_defence_that_the_rules_forbid():
    scene = duel().attack(BODY, 5, defence="dodge", override=True)
    assert "Thug dodges" in scene.log
