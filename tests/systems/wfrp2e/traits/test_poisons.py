"""Poisons on a blade, in a cup, and against an antitoxin."""

from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import BODY, armed, duel, refused, talented


def coated(poison, thug=None):
    blade = armed({"like": "Hand weapon", "specials": [poison]})
    return duel(blade, {"wounds": 20} | (thug or {}), special_rules="run")


def test_black_lotus_is_spent_by_the_first_wound_but_not_by_a_scratch():
    scene = coated("Black lotus", {"armour": ["Leather jerkin"]}).attack(BODY, 1).next_round()
    assert [rule.name for rule in SYSTEM.present.special_rules(scene.fight, scene.anka)] == [
        "Black lotus, on its hand weapon"
    ]
    assert scene.attack(BODY, 3, 21).lost() == 2 + 4
    assert scene.next_round().attack(BODY, 3).lost() == 8
    assert SYSTEM.present.special_rules(scene.fight, scene.anka) == []


def test_a_poison_among_the_talents_is_on_whatever_strikes_first():
    scene = duel(talented("Black lotus"), special_rules="run").attack(BODY, 1, 21)
    assert scene.next_round().attack(BODY, 1).lost() == 6


def test_chimera_spittle_needs_no_wound_and_kills_in_time():
    scene = coated("Chimera spittle", {"armour": ["Full plate"]}).attack(BODY, 1, 11, 2)
    assert (scene.lost(), scene.next_round().thug.status) == (1, "fighting")
    assert scene.next_round().thug.status == "dead"


def test_dark_venom_costs_a_wound_later():
    scene = coated("Dark venom").attack(BODY, 2)
    assert (scene.lost(), scene.next_round().lost()) == (2, 3)


def test_manticore_spoor_brings_sleep_and_then_perhaps_death():
    assert coated("Manticore spoor").attack(BODY, 2, 20).thug.effects == ()
    assert coated("Manticore spoor").attack(BODY, 2, 21, 10).thug.has("asleep")
    assert coated("Manticore spoor").attack(BODY, 2, 21, 11).thug.status == "dead"


def test_heartkill_is_swallowed_and_an_antitoxin_gives_one_more_test():
    def dosed():
        return duel().gm("poison", 21, 1, 1, poison="Heartkill")

    assert dosed().next_round().next_round().thug.status == "dead"
    assert dosed().gm("antitoxin", 20).next_round().next_round().thug.status == "fighting"
    with refused("no failed test"):
        dosed().gm("antitoxin", 21).gm("antitoxin")


def test_an_antitoxin_gives_back_the_poisons_wounds_and_not_the_blows():
    assert coated("Black lotus").attack(BODY, 3, 21).gm("antitoxin", 20).lost() == 3


def test_mad_cap_is_eaten_once_and_costs_two_wounds_when_it_wears_off():
    scene = duel(talented("Mad cap", off_hand="Shield"), special_rules="run").do("mad cap", 1, 1)
    assert (scene.attack(BODY, 1).lost(), scene.defences("Anka")) == (2, [])
    scene.next_round().next_round().next_round()
    assert (scene.lost("Anka"), scene.anka.effects) == (2, ())
    with refused("used up"):
        scene.do("mad cap")


def test_daemons_and_the_undead_are_not_tested():
    for nature in ("Undead", "Daemonic Aura"):
        assert coated("Black lotus", talented(nature)).attack(BODY, 5).thug.wounds > 14


def test_a_spent_coating_stays_spent_in_the_next_fight_until_it_is_restocked():
    scene = coated("Black lotus").attack(BODY, 3, 1)
    assert SYSTEM.present.special_rules(scene.fight, SYSTEM.rules.carried(scene.anka)) == []
    assert scene.afterwards("repair").next_round().attack(BODY, 1, 99).lost() == 8


def test_the_log_says_when_a_slow_poison_will_work():
    scene = coated("Chimera spittle").attack(BODY, 1, 11, 2)
    assert "Chimera spittle: after 2 rounds, Thug is slain" in scene.log
    assert "Dark venom: next turn, Thug loses 1 Wound" in coated("Dark venom").attack(BODY, 2).log
