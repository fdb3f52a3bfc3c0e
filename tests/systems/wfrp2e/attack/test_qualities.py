import pytest

from tests.systems.wfrp2e.scene import (
    BODY,
    DODGER,
    HEAD,
    MISS,
    SHIELD,
    THUG,
    armed,
    duel,
    refused,
    starting,
    talented,
)

STOUT = {"wounds": 40}


def test_armour_piercing_ignores_a_point_of_armour_and_never_toughness():
    mailed = {"armour": ["Mail shirt"]}
    assert duel(armed("Longbow"), mailed).attack(BODY, 5).lost() == 4
    assert duel(armed("Longbow"), mailed).attack(HEAD, 5).lost() == 5


def test_balanced_has_no_off_hand_penalty():
    assert duel({"off_hand": "Main gauche"}).chance(weapon="Main gauche") == 40


def test_defensive_adds_ten_to_a_parry_made_with_it():
    scene = duel(thug=armed("Quarter staff")).do("parrying-stance", by="Thug")
    assert scene.attack(BODY, 1, defence="parry").needed("Parry") == 40


@pytest.mark.parametrize(("weapon", "shift"), [("Rapier", -10), ("Great weapon", 10), ("Halberd", -10)])
def test_fast_and_slow_shift_both_defences(weapon, shift):
    scene = duel(armed(weapon, attacks=2), SHIELD | DODGER)
    scene.do("swift-attack", BODY, 1, BODY, 1, defence=["parry", "dodge"])
    assert (scene.needed("Parry"), scene.needed("Dodge")) == (40 + shift, 30 + shift)


def test_a_halberd_swung_has_impact_and_is_slow():
    scene = duel(armed("Halberd"), DODGER).attack(BODY, 99, 2, 7, weapon="Halberd, swung", defence="dodge")
    assert (scene.needed("Dodge"), scene.lost()) == (40, 7)


def test_two_tens_with_impact_are_one_test_for_fury():
    assert duel(armed("Great weapon"), STOUT).attack(BODY, 10, 10, 5, 3).lost() == 13


def test_impact_on_the_helpless_keeps_the_higher_and_adds_one_more():
    assert duel(armed("Great weapon"), STOUT | starting("helpless")).attack(60, 2, 7, 4).lost() == 11


def test_tiring_has_impact_only_in_the_wielders_first_round_of_melee():
    scene = duel(armed("Morning star", attacks=2), STOUT).next_round()
    assert scene.do("swift-attack", BODY, 1, 5, BODY, 6, 1).lost() == 11
    assert scene.next_round().attack(BODY, 2).lost() == 13


def test_a_choppa_bites_deeper_in_the_first_round():
    scene = duel(armed("Orc choppa"), STOUT).attack(BODY, 5)
    assert (scene.lost(), scene.next_round().attack(BODY, 5).lost()) == (6, 11)


@pytest.mark.parametrize(("weapon", "chance"), [("Lance", 20), ("Demilance", 30)])
def test_a_lance_is_clumsy_on_foot(weapon, chance):
    assert (duel(armed(weapon)).chance(), duel(armed(weapon)).chance(mounted=True)) == (chance, 40)


def test_precise_raises_a_critical_but_never_causes_one():
    assert duel(armed("Foil"), starting(wounds_left=3)).attack(BODY, 5).thug.criticals == 0
    assert "effect 2" in duel(armed("Foil"), starting(wounds_left=2)).attack(BODY, 5, 95).log


def test_pummelling_helps_to_stun():
    scene = duel(armed("Quarter staff") | talented("Strike to Stun"))
    assert scene.attack(BODY, 41, accept=["Strike to Stun"]).needed("Strength") == 40


@pytest.mark.parametrize(
    ("weapon", "roll"), [("Pistol", 96), ("Pistol", 99), ("Repeater pistol", 96), ("Repeater pistol", 98)]
)
def test_a_gun_jams_whatever_the_skill_until_a_gunsmith_clears_it(weapon, roll):
    scene = duel(armed(weapon, bs=100, skills={"Trade (Gunsmith)": 0})).attack(roll).next_round()
    with refused("jammed"):
        scene.attack(MISS)
    assert not scene.do("use-skill", 1, test="Trade (Gunsmith)").anka.kit[0].jammed


@pytest.mark.parametrize(
    ("weapon", "roll", "lost"), [("Pistol", 100, 3), ("Repeater pistol", 99, 7), ("Repeater pistol", 100, 7)]
)
def test_a_gun_that_bursts_is_gone_and_hurts_its_user(weapon, roll, lost):
    scene = duel(armed(weapon)).attack(roll, 60, 2)
    assert (scene.anka.marks, scene.anka.main, scene.anka.kit[0].destroyed) == ({"body": lost}, None, True)


def test_the_test_for_fury_cannot_misfire():
    scene = duel(armed("Pistol"), STOUT).attack(BODY, 10, 1, 100)
    assert (scene.lost(), scene.anka.kit[0].destroyed) == (11, False)


def test_shrapnel_hits_all_in_its_path_who_fail_agility():
    scene = duel(armed("Blunderbuss", bs=0), None, THUG | {"name": "Brute"})
    scene.attack(95, 30, 31, 60, 5, on="Thug", also=["Brute"])
    assert (scene.lost(), scene["Brute"].marks) == (0, {"body": 5})
    assert duel(armed("Blunderbuss")).attack(96).anka.kit[0].jammed


def test_a_snare_holds_until_the_better_of_strength_and_agility_passes():
    scene = duel(armed("Net"), {"ag": 45}).attack(BODY)
    with refused("snared"):
        scene.do("move", by="Thug")
    assert scene.do("break-free", 46, by="Thug").thug.has("snared")
    assert scene.next_round().do("break-free", 45, by="Thug").thug.conditions == []


def test_a_bola_both_hurts_and_snares():
    scene = duel(armed("Bola")).attack(BODY, 5)
    assert (scene.lost(), scene.thug.conditions) == (3, ["snared"])


def test_a_sword_breaker_leaves_an_improvised_stump():
    scene = duel(armed("Sword-breaker")).attack(BODY, 1, 5, 99, accept=["Sword-breaker"])
    assert scene.attack(BODY, 8, by="Thug").lost("Anka") == 4
    spear = duel(armed("Sword-breaker"), armed("Spear")).attack(BODY, 1, accept=["Sword-breaker"])
    assert spear.thug.snapped == ()
