"""Fate and Fortune, played an answer at a time as in the window."""

import pytest

from tests.systems.wfrp2e.scene import BODY, DODGER, HEAD, MISS, SHIELD, duel, refused, starting

FATED = {"fate": 2}


def offers(scene):
    return [option.label for _, option in (scene.session.step or scene.session.last).extras()]


def test_fortune_adds_no_question_to_an_ordinary_miss():
    scene = duel(FATED).begin().say(MISS)
    assert (scene.asked, scene.anka.fortune, offers(scene)) == (None, 2, ["Fortune: re-roll"])


def test_a_logged_miss_is_re_rolled_with_the_same_modifiers_and_a_new_location():
    scene = duel(FATED).do("aim").begin().say(96).reach_for("re-roll").say(50, 5)
    assert (scene.thug.marks, scene.anka.fortune, scene.anka.halves) == ({"head": 5}, 1, 0)
    assert "misses" not in scene.log


def test_a_test_is_re_rolled_only_once():
    scene = duel(FATED).begin().say(MISS).reach_for("re-roll").say(MISS)
    assert (offers(scene), scene.anka.fortune) == ([], 1)


def test_there_is_no_re_roll_without_a_point_nor_of_damage_or_fury():
    assert offers(duel().begin().say(MISS)) == []
    assert offers(duel(FATED).begin().say(BODY, 10, 99)) == []


def test_a_re_rolled_parry_leaves_nothing_of_the_wound():
    scene = duel(FATED | SHIELD).begin(by="Thug", on="Anka").say(BODY, "parry", 99, 5)
    assert scene.lost("Anka") == 5
    scene.reach_for("re-roll").say(50)
    assert (scene.lost("Anka"), scene.anka.marks, scene.anka.fortune) == (0, {}, 1)


def test_a_re_roll_undoes_a_jam():
    scene = duel(FATED | {"weapons": ["Pistol"]}).begin().say(97).reach_for("re-roll").say(MISS)
    assert (scene.anka.kit[0].jammed, scene.anka.kit[0].spent) == (False, 1)


def test_a_chosen_location_survives_defence_re_roll_and_damage():
    scene = duel(FATED, DODGER | {"ag": 1, "armour": ["Mail leggings"]}).begin(zone="left_leg")
    scene.thug.app_rolls = False
    scene.say(MISS).reach_for("re-roll").say(HEAD, "dodge", 50, 8)
    assert scene.thug.marks == {"left_leg": 6}


@pytest.mark.parametrize(("defence", "able"), [("parry", SHIELD), ("dodge", DODGER), ("parry", {})])
def test_fortune_buys_a_defence_past_the_rounds_limit(defence, able):
    scene = duel(FATED | able, {"attacks": 2}).do("aim" if able else "parrying-stance").end_turn()
    scene.begin("swift-attack", by="Thug", on="Anka").say(BODY, defence, 1)
    scene.begin("swift-attack", by="Thug", on="Anka").say(BODY, 5)
    assert scene.lost("Anka") == 5
    scene.reach_for(f"Fortune: {defence}").say(1)
    assert (scene.lost("Anka"), scene.anka.fortune) == (0, 1)


def test_fortune_buys_no_defence_after_going_all_out():
    scene = duel(FATED | SHIELD).attack(BODY, 1, by="Thug", defence="parry").next_round()
    scene.do("all-out-attack", MISS).begin(by="Thug", on="Anka").say(BODY, 5)
    assert offers(scene) == []


def test_the_last_point_cannot_be_spent_twice_on_one_blow():
    scene = duel(SHIELD | {"fate": 1}, {"attacks": 2}).end_turn()
    scene.begin("swift-attack", by="Thug", on="Anka").say(BODY, "parry", 1)
    scene.begin("swift-attack", by="Thug", on="Anka").say(BODY, 5).reach_for("Fortune: parry").say(99, 5)
    assert (offers(scene), scene.anka.fortune) == ([], 0)


def test_fortune_re_rolls_ones_own_half_of_an_opposed_test():
    scene = duel(FATED).do("feint", MISS, 5, 99, accept=["fortune"])
    assert (scene.anka.has("feinting"), scene.anka.fortune) == (True, 1)


def test_fortune_buys_a_half_action_but_no_second_attack():
    scene = duel(FATED).do("aim").attack(MISS).do("fortune")
    with refused("one attack action"):
        scene.attack(MISS)
    assert scene.do("parrying-stance").anka.fortune == 1
    with refused("no Fortune Point"):
        duel().do("fortune")


def test_fortune_adds_a_die_to_initiative():
    scene = duel(FATED, {"side": "party"})
    scene.session.begin()
    scene.say(2, 6).gm("initiative", 5, on="Anka")
    assert (scene.anka.initiative, scene.fight.order, scene.anka.fortune) == (37, (1, 2), 1)


def test_fate_is_offered_before_a_death_is_final():
    def struck_down():
        return duel(FATED | starting(wounds_left=0)).begin(by="Thug", on="Anka").say(HEAD, 9, 1)

    assert struck_down().asked == "Fate"
    saved = struck_down().say("yes").anka
    assert (saved.status, saved.wounds, saved.fate) == ("out", 0, 1)
    assert struck_down().say("no").anka.status == "dead"


def test_fate_also_stops_the_bleeding():
    scene = duel(thug=FATED | starting("bleeding")).do("end-turn", 20, accept=["fate"])
    assert (scene.thug.status, scene.thug.conditions) == ("out", [])


def test_a_script_declines_fate_and_fortune_unless_it_asks():
    scene = duel(FATED, FATED | starting(wounds_left=0)).attack(MISS).next_round().attack(HEAD, 9, 1)
    assert (scene.anka.fortune, scene.thug.status, scene.thug.fate) == (2, "dead", 2)
