"""The unarmed, the helpless and the ethereal: what they cannot do, and what cannot be done to them."""

import pytest

from tests.systems.wfrp2e.scene import (
    BODY,
    BRUNO,
    DODGER,
    MISS,
    THUG,
    armed,
    duel,
    refused,
    starting,
    talented,
)

GHOSTLY = talented("Ethereal")


@pytest.mark.parametrize("action", ["grapple", "charging-grapple"])
def test_a_grapple_needs_an_arm(action):
    scene = duel().gm("critical", 5, on="Anka", value=1, where="right_arm")
    assert scene.chance(action) > 0
    scene.gm("critical", 5, on="Anka", value=1, where="left_arm")
    with refused("no usable arm"):
        scene.do(action, 11, 99)


def test_a_lone_pistol_is_no_later_attack_of_a_swift_one():
    scene = duel({"attacks": 2, "off_hand": "Pistol"}, {"wounds": 1}, THUG | {"name": "Other"})
    scene.do("swift-attack", 10, 9, 1, on="Thug")
    with refused("pistol in each hand"):
        scene.do("swift-attack", MISS, on="Other", weapon="Pistol")


def test_the_helpless_cannot_resist_a_manoeuvre_or_a_feint():
    scene = duel({}, starting("helpless"), special_rules="run").do("manoeuvre").do("feint")
    assert "forces Thug 2 yards back" in scene.log and scene.anka.has("feinting")


def test_an_older_script_still_brings_the_dice_but_the_helpless_lose():
    assert "forces Thug" in duel({}, starting("helpless")).do("manoeuvre", 99, 1).log


def test_the_helpless_cannot_resist_being_crushed():
    scene = duel({"s": 70}, starting("helpless"), special_rules="run").do("grapple").next_round()
    assert scene.do("hold", 60, 2, 3).lost() == 5


def test_the_helpless_cannot_keep_a_weapon_or_oppose_strength():
    scene = duel(talented("Disarm"), starting("helpless"), special_rules="run")
    assert scene.attack(60, accept=["Disarm"]).thug.main is None
    assert "wins the S test" in scene.do("use-skill", on="Thug", test="s", opposed="s").log


@pytest.mark.parametrize(("rules", "dice"), [("run", ()), ("remind", (1, 99, 5))])
def test_a_plain_weapon_does_not_stun_the_ethereal(rules, dice):
    scene = duel(talented("Strike to Stun"), GHOSTLY, special_rules=rules)
    assert not scene.attack(BODY, *dice, accept=["Strike to Stun"]).thug.has("stunned")


def test_a_magic_weapon_stuns_the_ethereal():
    blessed = armed({"like": "Hand weapon", "magical": True}) | talented("Strike to Stun")
    scene = duel(blessed, GHOSTLY, special_rules="run")
    assert scene.attack(BODY, 1, 99, 5, accept=["Strike to Stun"]).thug.has("stunned")


def test_nothing_plain_disarms_snares_or_holds_the_ethereal():
    disarming = duel(talented("Disarm"), GHOSTLY, special_rules="run").attack(BODY, accept=["Disarm"])
    assert disarming.thug.main == 0
    assert not duel(armed("Net"), GHOSTLY, special_rules="run").attack(BODY).thug.has("snared")
    assert not duel({}, GHOSTLY, special_rules="run").do("grapple", BODY).thug.has("grappled")


def test_an_archer_who_stands_over_the_unconscious_can_shoot():
    scene = duel(armed("Bow"), {}, THUG | {"name": "Other"})
    scene.attack(MISS, by="Thug", on="Anka")
    with refused("engaged in melee"):
        scene.attack(MISS, on="Other")
    scene.gm("condition", condition="unconscious")
    assert scene.attack(BODY, 5, on="Other").lost("Other") == 5


def test_one_who_stands_over_the_unconscious_is_in_no_melee_to_shoot_into():
    scene = duel(armed("Bow"), {}, BRUNO).attack(MISS, by="Thug", on="Bruno")
    assert scene.chance(on="Thug") == 20
    assert scene.gm("condition", on="Bruno", condition="unconscious").chance(on="Thug") == 40


def test_a_split_swift_attack_keeps_both_foes_engaged():
    scene = duel({"attacks": 2}, DODGER, THUG | {"name": "Other"})
    scene.begin("swift-attack").say(MISS).begin("swift-attack", on="Other").say(MISS)
    assert set(scene.anka.engaged) == {scene.thug.id, scene["Other"].id}


def test_a_foe_who_was_struck_last_turn_is_still_released():
    scene = duel({}, {}, THUG | {"name": "Other"}).attack(MISS, on="Thug").next_round()
    assert scene.attack(MISS, on="Other").anka.engaged == (scene["Other"].id,)


def test_a_character_on_paper_fires_a_pistol_in_melee_but_no_bow():
    scene = duel({"on_paper": True, "weapons": []}).attack(MISS, by="Thug", on="Anka").next_round()
    with refused("engaged in melee"):
        scene.begin(weapon="missile")
    scene.begin(weapon="pistol").say(True, "body", "=9")
    assert scene.lost() == 6
