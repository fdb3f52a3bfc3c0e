"""A character kept on paper has only a name."""

from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import BODY, SHIELD, THUG, Scene


def on_paper(thug=None):
    return Scene({"name": "Anka", "side": "party", "on_paper": True}, THUG | (thug or {}))


def test_her_roll_finds_the_location_and_her_total_meets_armour_once():
    scene = on_paper({"armour": ["Mail shirt"]}).begin().say(37)
    assert scene.asked == "Hit"
    assert scene.say("yes", "=11").thug.marks == {"body": 6}


def test_she_can_say_that_the_roll_missed():
    assert "Anka misses Thug" in on_paper().begin().say(37, "no").log


def test_she_can_strike_shoot_or_punch():
    scene = on_paper({"armour": ["Mail shirt"]})
    assert list(SYSTEM.rules.weapons(scene.anka).values()) == [
        "Melee weapon",
        "Missile weapon",
        "Pistol",
        "Unarmed",
    ]
    assert scene.begin(weapon="unarmed").say(True, "body", "=11").lost() == 4


def test_her_shots_meet_no_parry_and_need_no_reloading():
    scene = on_paper(SHIELD)
    for _ in range(2):
        scene.begin("swift-attack", weapon="missile", settings={"range": "long"})
        assert scene.session.question.question.prompt == "against BS − 20 long range − 10 target's shield"
        scene.say(True, "body", "=5")
    assert (scene.lost(), scene.anka.engaged) == (4, ())


def test_she_is_offered_both_defences_and_told_the_damage():
    scene = on_paper().begin(by="Thug", on="Anka").say(BODY, "dodge", False, 6)
    assert "Thug hits Anka in the body (Hand weapon): 9 damage, for the player to apply" in scene.log
    assert (scene.lost("Anka"), scene.defences("Anka")) == (0, ["parry"])


def test_an_opposed_test_is_one_verdict():
    assert on_paper().begin("feint").say(True).anka.has("feinting")


def test_her_critical_is_rolled_by_the_gm_and_fate_is_offered():
    scene = on_paper().gm("critical", 1, on="Anka", value=5, accept=["fate"])
    assert (scene.anka.status, SYSTEM.present.aftermath(scene.anka)[0]) == ("out", "Wounds are on paper")
