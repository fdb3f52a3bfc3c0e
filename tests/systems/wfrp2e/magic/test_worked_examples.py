"""Castings worked out on paper, with their dice in the order rolled."""

from tests.systems.wfrp2e.magic.wizardry import caster, facing, like
from tests.systems.wfrp2e.scene import BRUNO, DODGER, starting


def test_two_fire_balls_with_their_ingredient_land_apart():
    scene = facing(caster("Fire Ball"), {"wounds": 8, "armour": ["Leather jerkin"]})
    scene.do("cast", 6, 4, 70, 5, 10, 2, ingredient=2)
    assert (scene.thug.marks, scene.thug.wounds) == ({"body": 4, "head": 2}, 2)


def test_a_spell_that_fails_still_brings_its_curse():
    scene = facing(caster("Lightning Bolt", magic=3, wounds=11)).do("cast", 4, 4, 1, 75)
    assert (scene.anka.wounds, scene.lost()) == (10, 0)


def test_necromancy_needs_dark_magic_and_its_curse_does_not_weaken_it():
    scene = facing(caster("Hand of Dust", ws=35), DODGER | {"ag": 40, "t": 40, "wounds": 12})
    scene.do("cast", 7, 7, 2, 85, 3, 30, 25, 6, defence="dodge")
    assert (scene.needed("Dodge"), scene.thug.wounds) == (20, 6)
    assert [(effect.modifiers, effect.turns) for effect in scene.anka.effects] == [((("magic", -1),), 18)]


def test_wrath_can_undo_a_prayer_that_reached_its_number():
    scene = facing(caster("Cure Wounds"), None, BRUNO | starting(wounds_left=2))
    assert scene.do("cast", 5, 5, 50, on="Bruno")["Bruno"].wounds == 2


def test_healing_magic_needs_no_touch_test_and_stops_bleeding():
    scene = facing(caster("Cure Wounds"), None, BRUNO | {"wounds": 12} | starting("bleeding", wounds_left=2))
    scene.do("cast", 2, 4, 7, on="Bruno")
    assert (scene["Bruno"].wounds, scene["Bruno"].conditions) == (11, [])


def test_dispel_is_harder_for_each_point_of_the_other_casters_magic():
    def dispelling(roll):
        scene = facing(caster("Dispel", magic=3, wp=60), caster("Aethyric Armour"))
        return scene.do("cast", 2, 4, by="Thug").do("cast", 6, 5, 3, roll, on="Thug")

    assert [effect.name for effect in dispelling(41).thug.effects] == ["Aethyric Armour"]
    assert dispelling(40).thug.effects == ()


def test_soulfire_takes_those_wholly_inside_and_then_those_who_fail_to_get_clear():
    scene = facing(caster("Soulfire", magic=3), {"ag": 35, "wounds": 12}, like("Wight", name="Wight"))
    scene.do("cast", 9, 6, 3, 60, 6, 36, 20, 4, on="Wight", partly=["Thug"], ingredient=2)
    assert (scene["Wight"].wounds, scene.thug.wounds) == (8, 8)


def test_a_flaming_sword_gives_a_second_attack_and_goes_when_its_will_power_test_fails():
    scene = facing(caster("Flaming Sword of Rhuin", ws=30, wp=50), {"wounds": 12}).do("cast", 8, 7)
    scene.next_round().do("swift-attack", 21, 3, 9, 64)
    assert (scene.thug.marks, scene.thug.wounds) == ({"head": 10}, 2)
    scene.next_round().end_turn()
    assert scene.anka.effects
    assert (scene.end_turn(51).fight.round, scene.anka.effects) == (4, ())


def test_two_doubles_are_two_curses_and_the_stunned_casters_missiles_still_fly():
    scene = facing(caster("Fiery Blast", magic=4), {"wounds": 20})
    scene.do("cast", 2, 2, 9, 9, 25, 97, 25, 2, *(60, 1) * 4)
    assert (scene.anka.conditions, scene.lost()) == (["stunned"], 8)


def test_stolen_life_is_no_more_than_the_victim_had():
    scene = facing(caster("Steal Life", magic=3, wounds=12) | starting(wounds_left=5), {"wounds": 4})
    scene.do("cast", 8, 6, 3, 55, 7, 60, 95)
    assert (scene.anka.wounds, scene.thug.wounds, scene.thug.conditions) == (9, 0, ["dazed"])
