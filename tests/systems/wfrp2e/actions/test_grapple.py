from tests.systems.wfrp2e.scene import BODY, BRUNO, DODGER, SHIELD, duel, refused, talented


def held(anka=None, thug=None, *others):
    return duel(anka, thug, *others).do("grapple", BODY, 99)


def test_a_grapple_does_no_damage_and_holds_unless_agility_passes():
    scene = held()
    assert (scene.anka.conditions, scene.thug.conditions, scene.lost()) == (["grappling"], ["grappled"], 0)
    slipped = duel(thug=DODGER).do("grapple", BODY, 30)
    assert (slipped.thug.conditions, slipped.defences()) == ([], ["dodge"])


def test_the_opening_hit_can_be_a_charge_and_can_be_parried():
    scene = duel(thug=SHIELD).do("charging-grapple", 50, 1, defence="parry")
    assert (scene.needed("To hit"), scene.thug.conditions) == (50, [])


def test_neither_can_defend_and_outsiders_gain_twenty():
    scene = held(DODGER, DODGER, BRUNO)
    assert scene.defences("Anka") == scene.defences("Thug") == []
    assert scene.chance(by="Bruno") == 40 + 20 + 10


def test_the_held_can_only_break_free_by_winning_on_strength():
    with refused("only try to break free"):
        held().attack(1, by="Thug")
    assert held().do("break-free", 25, 5, by="Thug").thug.has("grappled")
    freed = held().do("break-free", 5, 25, by="Thug")
    assert freed.anka.conditions == freed.thug.conditions == []


def test_the_holder_keeps_hold_with_no_roll_or_crushes_for_unarmed_damage():
    assert held().next_round().do("hold", crush=False).next_round().thug.has("grappled")
    assert held().next_round().do("hold", 99, 5).thug.has("grappled")
    assert held(thug={"armour": ["Leather jerkin"]}).next_round().do("hold", 5, 99, 60, 9).lost() == 3


def test_fury_in_a_hold_is_tested_on_weapon_skill():
    scene = held().next_round().do("hold", 5, 99, 60, 10, 40, 2)
    assert (scene.needed("Ulric's Fury"), scene.lost()) == (40, 8)


def test_a_hold_ends_when_it_is_let_go_or_not_kept_or_the_holder_is_stunned():
    assert held().do("release").thug.conditions == []
    assert held().next_round().end_turn().thug.conditions == []
    assert held().gm("condition", on="Anka", condition="stunned").thug.conditions == []


def test_a_terrified_holder_can_still_let_go():
    assert held().gm("condition", on="Anka", condition="terrified").do("release").thug.conditions == []


def test_wrestling_helps_to_seize_and_to_hold():
    scene = held(talented("Wrestling")).next_round().do("hold", 99, 99)
    assert scene.needed("To hit") == 50
    assert "against 40 (30 S + 10 Wrestling)" in scene.session.encounter.log[-1].details[0]


def test_a_second_grappler_joins_the_first_and_one_test_breaks_both_holds():
    scene = duel({}, {}, BRUNO | {"s": 50}).do("grapple", 11, 99).do("grapple", 11, 99, by="Bruno")
    assert scene.anka.has("grappling") and scene["Bruno"].has("grappling")
    scene.do("hold", crush=False).do("break-free", 1, 51, by="Thug")
    assert scene.needed("Break free, opposed") == 50
    assert [each.conditions for each in scene.fight.fighters.values()] == [[], [], []]


def test_a_hold_that_has_lapsed_no_longer_bars_a_dodge():
    scene = duel({}, DODGER, BRUNO).do("grapple", 11, 99).next_round()
    assert scene.attack(11, 5, by="Bruno", on="Thug", defence="dodge").lost() == 0
