"""What each word of the vocabulary does, shown by a spell that uses it."""

import pytest

from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.magic.wizardry import cast, caster, facing, like, sure
from tests.systems.wfrp2e.scene import BODY, BRUNO, DODGER, SHIELD, THUG, armed, refused, starting, talented

FAILS, PASSES = 99, 1
BOW = armed("Bow", bs=40)


def now(scene, name="Anka"):
    return snapshot_of(scene[name], scene.fight.options)


def own_spell(*do, **fields):
    return {"name": "Hex", "casting_number": 1, "do": list(do), **fields}


# Damage


def test_an_areas_hit_brings_no_fury_and_a_touchs_does():
    assert cast("Lightning Storm", 60, 10, thug={"wounds": 20}).lost() == 12
    assert cast("Destroy Undead", 1, 60, 10, 30, 1, thug=like("Zombie", wounds=30)).lost() == 15


def test_crows_go_for_the_head_with_no_roll():
    assert cast("Crow's Feast", 4).thug.marks == {"head": 4}


def test_shadow_knives_meet_only_magical_armour():
    scene = facing(caster(sure("Shadow Knives")), {"armour": ["Full plate"]})
    scene.gm("effect", name="Charm", stat="armour", amount=1).do("cast", 2, 3, 60, 2, 60, 2)
    assert scene.lost() == 2


def test_a_spell_can_do_more_to_one_kind_of_creature():
    assert cast("Fire of Vengeance", 60, 1).lost() == 2
    assert cast("Fire of Vengeance", 60, 1, thug=talented("Ethereal")).lost() == 4


def test_a_passed_test_can_still_hurt():
    assert [cast("Breathe Fire", roll, 60, 1).lost() for roll in (FAILS, PASSES)] == [6, 2]


def test_a_hit_that_is_dodged_brings_nothing_after_it():
    hex = own_spell({"hit": 3, "tags": ["dodge only"]}, {"cond": "prone"})
    scene = facing(caster(hex), DODGER | SHIELD).do("cast", 2, 3, 60, 30, defence="dodge")
    assert (scene.lost(), scene.thug.effects, scene.defences()) == (0, (), ["parry"])


def test_lesser_undead_are_destroyed_and_greater_ones_hurt():
    others = [like("Skeleton", name="Bones"), like("Wight", name="Wight")]
    scene = cast("Banish Undead", 1, 60, 5, others=others, on="Thug", also=["Bones", "Wight"])
    assert (scene.lost(), scene["Bones"].status, scene.lost("Wight")) == (0, "dead", 3)


def test_swift_passing_takes_only_the_dying():
    assert cast("Swift Passing", 1).thug.status == "fighting"
    scene = facing(caster(sure("Swift Passing")), starting(wounds_left=0))
    scene.gm("critical", 95, value=1, where="body").do("cast", 2, 3, 1)
    assert scene.thug.status == "dead"


# Gates


def test_resistance_to_magic_helps_will_power_against_a_spell():
    assert cast("Silence", 40, thug=talented("Resistance to Magic")).needed("Will Power") == 40


def test_no_die_is_rolled_for_one_whom_the_spell_cannot_touch():
    assert "Bewilder does nothing to Thug" in cast("Bewilder", thug=like("Wight")).log
    assert cast("Silence", thug=like("Skeleton")).thug.effects == ()


def test_banishing_goes_on_while_neither_will_wins():
    scene = cast("Banish", FAILS, FAILS, thug=like("Daemonette"))
    assert [SYSTEM.rules.idle(each) for each in (scene.anka, scene.thug)] == ["dazed", "dazed"]
    scene.end_turn().end_turn(PASSES, FAILS)
    assert (scene.thug.status, scene.anka.effects) == ("dead", ())


def test_shackles_hold_until_strength_beats_channelling():
    scene = cast("Shackles of Verena", FAILS).end_turn(FAILS, FAILS)
    assert scene.thug.conditions == ["helpless"]
    scene.end_turn().end_turn(PASSES, FAILS)
    assert (scene.thug.conditions, scene.end_turn().thug.effects) == (["dazed"], ())


def test_the_caster_picks_a_boon():
    scene = facing(caster(sure("Boon of Chaos"))).begin("cast")
    scene.session.answer(scene.session.question.question.parse("2,3,4", entered=True))
    assert now(scene.say("1")).tb == 4


# What lasts


def test_a_buff_moves_the_bonus_with_the_characteristic_and_runs_out():
    scene = cast("Bear's Paw")
    for _ in range(6):
        assert now(scene.next_round()).sb == 5
    assert now(scene.next_round()).sb == 3


def test_a_spell_cast_again_is_renewed_and_different_ones_add_up():
    scene = facing(caster(sure("Aethyric Armour"), sure("Armour of Righteousness")))
    for spell in ("Aethyric Armour", "Aethyric Armour", "Armour of Righteousness"):
        scene.do("cast", 2, 3, spell=spell).next_round()
    assert now(scene).armour.at("head") == 3


def test_aethyric_armour_is_not_for_the_armoured():
    with refused("cannot be cast in armour"):
        cast("Aethyric Armour", anka={"armour": ["Leather jack"]})


def test_one_roll_ages_both_strength_and_toughness_for_good():
    scene = cast("Youth's Bane", FAILS, 7).next_round().do("cast", 2, 3, FAILS, 4)
    scores = snapshot_of(SYSTEM.rules.carried(scene.thug)).scores
    assert (scores["s"], scores["t"]) == (19, 19)


def test_thorns_tear_each_turn_until_they_wither():
    scene = cast("Curse of Thorns", 2).end_turn(FAILS)
    assert (scene.lost(), scene.chance(by="Thug")) == (1, 10)
    scene.end_turn().end_turn(PASSES)
    assert (scene.lost(), scene.chance(by="Thug"), scene.next_round().thug.effects) == (1, 30, ())


def test_the_veil_eats_until_a_pass_and_its_second_wound_risks_a_mutation():
    scene = cast("Veil of Corruption", 1, FAILS).end_turn(FAILS, PASSES).end_turn().end_turn(FAILS)
    assert (scene.lost(), scene.end_turn().end_turn(PASSES).thug.effects) == (3, ())


def test_a_vision_is_tested_against_again_when_it_ends():
    assert cast("Vision of Torment", 1, FAILS).end_turn().end_turn(FAILS).thug.insanity == 1


def test_a_sustained_spell_stays_while_its_tests_pass():
    scene = cast("Reaping Scythe").next_round().next_round().end_turn().end_turn(PASSES)
    assert scene.chance() == 50
    assert scene.end_turn().end_turn(FAILS).chance() == 40


def test_a_granted_talent_counts_meanwhile():
    assert "Terror" in cast("Dread Aspect").preview("face-fear", by="Thug").summary


def test_a_reminder_is_tracked_for_its_duration():
    (effect,) = cast("Good Fortune").anka.effects
    assert (effect.text, effect.turns) == ("May swap the two digits of one test.", 6)


def test_a_quick_strike_makes_a_swift_attack_a_half_action():
    scene = cast("Quick Strike").next_round().do("swift-attack", FAILS, FAILS)
    assert scene.anka.halves == 1


# Conditions


def test_a_sleeper_is_helpless_and_wakes_on_losing_a_wound():
    scene = cast("Sleep", 1, FAILS, 5, thug={"wounds": 20})
    assert scene.thug.conditions == ["asleep", "helpless"]
    assert scene.attack(60, 1, 1).thug.effects == ()


def test_dazzled_and_blinded():
    dazzled, blinded = (
        now(cast("Blinding Light", roll, 3, thug={"ws": 35}), "Thug") for roll in (PASSES, FAILS)
    )
    assert [dazzled.chance(stat).total for stat in ("ws", "bs", "ag")] == [25, 20, 20]
    assert [*(blinded.scores[stat] for stat in ("ws", "bs", "ag")), blinded.movement] == [17, 0, 15, 2]


def test_the_slowed_have_half_a_turn():
    assert cast("Pall of Darkness").end_turn(FAILS).thug.halves == 1


@pytest.mark.parametrize(
    ("roll", "word"),
    [(20, "slowed"), (21, "wandering"), (60, "lashing out"), (61, "dazed"), (81, "helpless")],
)
def test_one_roll_says_how_bewilderment_shows(roll, word):
    assert cast("Bewilder", FAILS, roll).thug.conditions == ["bewildered", word]


def test_the_wandering_only_run_and_the_rooted_do_not_move():
    with refused("bewildered"):
        cast("Bewilder", FAILS, 30).attack(16, by="Thug")
    with refused("rooted"):
        cast("Tanglefoot", PASSES).do("move", FAILS, by="Thug")


def test_a_ward_is_tested_once_a_turn_and_a_failure_spends_no_action():
    scene = cast("Blessing of Protection", thug={"attacks": 2}).attack(41, by="Thug")
    assert (scene.needed("Ward"), scene.thug.halves) == (40, 2)
    with refused("another action or target"):
        scene.attack(16, 1, by="Thug")
    assert scene.next_round().do("swift-attack", 40, FAILS, BODY, 4, by="Thug").lost("Anka") == 4


def test_a_crown_of_fire_does_not_stop_shots():
    assert cast("Crown of Fire", thug=BOW).attack(BODY, 4, by="Thug").lost("Anka") == 4


def test_the_invisible_cannot_be_shot_are_hard_to_find_and_strike_better():
    with refused("invisible"):
        cast("Shroud of Invisibility", 5, thug=BOW).attack(BODY, by="Thug")
    scene = cast("Shroud of Invisibility", 5, thug={"int": 60, "ws": 50}).attack(10, FAILS, by="Thug")
    assert (scene.needed("Perception"), scene.needed("To hit"), scene.chance()) == (10, 20, 60)


def test_a_shimmering_cloak_leaves_a_shot_only_its_die():
    assert cast("Shimmering Cloak", thug=BOW).attack(BODY, 5, by="Thug").lost("Anka") == 2


# Weapons


def test_a_conjured_weapon_has_its_own_damage_is_magical_and_can_parry():
    scene = cast("Reaping Scythe", anka=armed(), thug=talented("Ethereal")).attack(BODY, 2)
    assert scene.lost() == 4
    assert scene.next_round().do("parrying-stance").defences("Anka") == ["parry"]


def test_the_attack_that_a_flaming_sword_lends_is_made_with_no_other_weapon():
    with refused("2 or more Attacks"):
        cast("Flaming Sword of Rhuin").next_round().do("swift-attack", weapon="Hand weapon")


def test_claws_add_strength_and_hold_nothing_else():
    scene = cast("Claws of Fury", anka=SHIELD)
    assert (scene.defences("Anka"), scene.attack(BODY, 2).lost()) == ([], 2)


def test_an_enchantment_stays_with_the_weapon_that_it_fits():
    scene = cast("Hammer of Sigmar", anka=armed({"name": "Warhammer"}, "Dagger"), thug=talented("Ethereal"))
    assert scene.attack(BODY, 2, 6).lost() == 6
    assert scene.next_round().do("ready", weapon="Dagger").attack(BODY, 9).lost() == 6
    with refused("needs a spear"):
        cast("Spear of Myrmidia")


def test_drop_leaves_a_shield_on():
    scene = cast("Drop", FAILS, thug=SHIELD)
    assert (scene.thug.main, scene.thug.off) == (None, 1)


# Remedies


def test_a_blessing_heals_each_patient_once_a_fight():
    scene = cast("Blessing of Healing", anka=starting(wounds_left=1)).next_round().do("cast", 2, 3)
    assert scene.anka.wounds == 2


def test_cauterizing_only_treats():
    scene = cast("Cauterize", others=[BRUNO | starting("bleeding", wounds_left=2)], on="Bruno")
    assert (scene["Bruno"].wounds, scene["Bruno"].effects) == (2, ())


def test_a_cure_ends_a_poison_before_it_kills():
    venom = own_spell({"later": [{"slay": True}], "lasts": 2}, tags=["poison", "hostile"])
    scene = facing(caster(sure("Cure Poison")), caster(venom)).do("cast", 2, 3, by="Thug").do("cast", 2, 3)
    assert scene.next_round().next_round().anka.status == "fighting"


def test_dispel_ends_a_spell_on_all_who_bear_it_but_no_curse():
    scene = facing(caster(sure("Dispel"), wp=60), caster(sure("Sign of the Raven")), THUG | {"name": "Brute"})
    scene.do("cast", 3, 3, 70, by="Thug").do("cast", 2, 3, PASSES, on="Brute")
    assert ([each.name for each in scene.thug.effects], scene["Brute"].effects) == (["Shaken faith"], ())


# Summons


def test_the_raised_join_their_masters_side_and_fall_apart_far_from_it():
    scene = cast("Re-animate", 1, halves=2, thug={"at": 5})
    assert [(each.name, each.side) for each in scene.fight.present()[2:]] == [
        ("Zombie 1", "party"),
        ("Zombie 2", "party"),
    ]
    scene["Zombie 1"].at = 49
    assert [scene.next_round()[name].status for name in ("Zombie 1",)] == ["dead"]
    assert scene["Zombie 2"].status == "fighting"


@pytest.mark.parametrize(("rolls", "side"), [((PASSES, FAILS), "party"), ((FAILS, FAILS), "foes")])
def test_a_daemon_obeys_only_the_stronger_will_and_goes_when_its_time_is_up(rolls, side):
    scene = (
        facing(caster(sure("Summon Lesser Daemon"))).do("cast").next_round().do("cast", 2, 3, 4, *rolls, 1)
    )
    assert scene["Bloodletter"].side == side
    for _ in range(6):
        assert scene["Bloodletter"].status == "fighting"
        scene.next_round()
    assert scene["Bloodletter"].status == "dead"
