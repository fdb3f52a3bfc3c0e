import pytest

from tests.systems.wfrp2e.scene import BODY, DODGER, SHIELD, THUG, duel, refused, starting, talented

WIZARD = {"magic": 2, "wp": 45, "spells": ["Magic Dart"], "skills": {"Channelling": 0}}


def knowing(**spell):
    return WIZARD | {"spells": [{"name": "Spell", **spell}]}


def test_a_dart_needs_its_casting_number_and_then_cannot_miss_or_be_parried():
    assert "fails to cast" in duel(WIZARD).do("cast", 2, 3).log
    scene = duel(WIZARD, SHIELD | {"armour": ["Leather skullcap"]}).do("cast", 2, 4, 7, 6, defence="parry")
    assert (scene.thug.marks, scene.defences()) == ({"head": 5}, ["parry"])


def test_a_missile_is_magical_and_its_fury_is_tested_on_will_power():
    scene = duel(WIZARD, talented("Ethereal", wounds=20)).do("cast", 2, 4, 60, 10, 45, 2)
    assert (scene.needed("Ulric's Fury"), scene.lost()) == (45, 12)


def test_mighty_missile_adds_one():
    assert duel(WIZARD | talented("Mighty Missile")).do("cast", 2, 4, 60, 5).lost() == 6


def test_each_missile_has_its_own_location_and_damage():
    scene = duel(knowing(kind="missile", damage=3, missiles=3), None, THUG | {"name": "Brute"})
    scene.do("cast", 2, 4, 1, 2, 60, 3, 95, 4, on="Thug", also=["Brute"])
    assert (scene.thug.marks, scene["Brute"].marks) == ({"head": 2, "left_leg": 4}, {"body": 3})


def test_casting_needs_magic_and_sight_and_comes_once_a_round():
    with refused("no Magic"):
        duel().do("cast-other", 5)
    with refused("line of sight"):
        duel(WIZARD).do("cast", sight=False)
    with refused("one spell a round"):
        duel(WIZARD).do("cast", 1, 2).do("cast-other", 1, 2)


def test_a_caster_may_roll_fewer_dice_and_add_an_ingredient():
    assert (
        "casts Another spell: 8 against 8"
        in duel(WIZARD).do("cast-other", 5, pool=1, ingredient=3, number=8).log
    )


def test_channelling_serves_only_a_spell_cast_next():
    assert duel(WIZARD).do("channel", 45).chance("cast") == 2
    assert duel(WIZARD).do("channel", 46).chance("cast") == 0
    assert duel(WIZARD).do("channel", 45).do("move").next_round().chance("cast") == 0


@pytest.mark.parametrize(
    ("worn", "penalty"),
    [
        ({"armour": ["Leather jack"]}, -1),
        ({"armour": ["Leather jack", "Mail coif"]}, -3),
        ({"armour": ["Full plate"]} | SHIELD, -6),
        (talented("Armoured Casting", armour=["Full plate"]), -5),
        (talented("Armoured Casting", armour=["Full plate"], divine=True), -2),
        (talented("Armoured Casting", armour=["Leather jack"], divine=True), 0),
    ],
)
def test_the_worst_armour_hinders_casting(worn, penalty):
    assert duel(WIZARD | worn).chance("cast") == penalty


def test_all_ones_fail_whatever_the_total_and_shake_the_mind():
    scene = duel(WIZARD).do("cast-other", 1, 46, pool=1, number=1)
    assert ("fails to cast" in scene.log, scene.anka.insanity) == (True, 1)


@pytest.mark.parametrize(
    ("dice", "divine", "told"),
    [
        ((2, 2, 3, 4), False, "minor"),
        ((2, 2, 2, 4), False, "major"),
        ((2, 2, 2, 2), False, "catastrophic"),
        ((2, 2, 3, 4), True, "Wrath of the Gods"),
    ],
)
def test_matching_dice_warn_of_the_curse_even_if_the_spell_fails(dice, divine, told):
    assert told in duel(WIZARD | {"magic": 4, "divine": divine}).do("cast-other", *dice, number=30).log


@pytest.mark.parametrize("talent", ["Dark Magic", "Hedge Magic"])
def test_the_extra_die_is_not_summed_but_counts_for_the_curse(talent):
    log = duel(WIZARD | talented(talent)).do("cast-other", 2, 7, 2).log
    assert ": 9 against" in log
    assert "minor" in log


def test_dark_magic_drops_the_lowest_die_and_hedge_magic_the_last():
    assert ": 15 against" in duel(WIZARD | talented("Dark Magic")).do("cast-other", 2, 7, 8).log
    assert ": 9 against" in duel(WIZARD | talented("Hedge Magic")).do("cast-other", 2, 7, 8).log


def test_a_touch_needs_a_hit_that_is_hard_to_dodge():
    scene = duel(knowing(kind="touch") | talented("Fast Hands"), DODGER)
    scene.do("cast", 3, 4, BODY, 11, defence="dodge")
    assert (scene.needed("To hit"), scene.needed("Dodge"), scene.lost()) == (60, 10, 0)


def test_a_long_spell_is_rolled_when_its_last_half_action_is_spent():
    scene = duel(knowing(halves=3)).do("cast-other").next_round().do("cast-other", 3, 4)
    assert ("casts Spell" in scene.log, scene.anka.halves) == (True, 1)


def test_a_long_spell_is_lost_if_a_turn_goes_by_without_it():
    scene = duel(knowing(halves=3)).do("cast-other").next_round().next_round()
    assert ("breaks off" in scene.log, scene.anka.casting) == (True, None)


def test_a_missile_at_the_helpless_has_the_extra_die():
    assert duel(WIZARD, starting("helpless")).do("cast", 2, 4, 60, 2, 3).lost() == 5
