"""Every trait, at the moment when it counts."""

import inspect
import sys
from importlib.resources import files

import pytest

from affray.engine.dice.questions import Answer
from affray.engine.errors import AffrayError
from affray.engine.turn.actions import Intent
from affray.forecast.odds import odds_of
from affray.systems.wfrp2e.sheet.talents import TALENTS, read_talent
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import (
    BODY,
    BRUNO,
    DODGER,
    MISS,
    SHIELD,
    armed,
    duel,
    refused,
    starting,
    talented,
)
from tests.systems.wfrp2e.traits.meeting import meets, strikes

PLATE = {"armour": ["Full plate"]}
MAGIC_SWORD = armed({"like": "Hand weapon", "magical": True})


def proves(*names):
    """Marks the traits that a test fires, so that none is left without one."""

    def mark(test):
        test.traits = names
        return test

    return mark


def now(scene, name="Thug"):
    return snapshot_of(scene[name], scene.fight.options)


def test_every_trait_has_a_test():
    tests = inspect.getmembers(sys.modules[__name__], inspect.isfunction)
    proved = {name for _, test in tests for name in getattr(test, "traits", ())}
    assert {each.name for each in TALENTS if each.category == "trait"} - proved == set()


@proves("Regeneration", "Flaming")
def test_a_troll_regenerates_all_but_its_burns():
    scene = meets("Troll").attack(17, 7).gm("damage", amount=5, kind="fire")
    assert scene.thug.wounds == 19
    assert scene.end_turn(9).thug.wounds == 25
    # With nothing left to heal, no die is asked for.
    assert scene.next_round().next_round().thug.wounds == 25
    torch = meets("Troll", talented("Flaming")).attack(17, 7)
    assert torch.next_round().thug.wounds == 24


def test_when_only_reminding_a_troll_rolls_nothing_and_the_log_says_what_is_due():
    scene = meets("Troll", special_rules="remind").attack(17, 7).end_turn()
    assert scene.thug.wounds == 24
    assert "Thug's Regeneration: As its turn starts it regains 1d10 Wounds" in scene.log


@proves("Vomit")
def test_vomit_ignores_armour_and_is_the_rounds_attack():
    scene = strikes(meets("Troll", PLATE | SHIELD | {"t": 40, "wounds": 14}), 60, 7, action="vomit")
    assert (scene.anka.wounds, scene.thug.attacked, scene.thug.halves) == (6, True, 0)


def test_vomit_can_be_dodged_but_not_parried():
    assert strikes(meets("Troll", DODGER), 60, 5, action="vomit", defence="dodge").lost("Anka") == 0
    with refused("not parried"):
        strikes(meets("Troll", SHIELD), 60, 5, action="vomit", defence="parry")


def test_a_script_that_names_an_action_the_creature_lacks_is_told_so():
    with pytest.raises(AffrayError, match="or a special action that Thug has"):
        strikes(meets("Orc"), action="vomit")


def test_the_panel_suggests_vomit_and_shows_the_trolls_rules_but_does_not_suggest_animosity():
    troll, orc = meets("Troll").end_turn(), meets("Orc").end_turn()
    intent = Intent(troll.thug.id, "aim", troll.anka.id)
    assert "special" in SYSTEM.present.suggested(troll.fight, intent)
    assert "special" not in SYSTEM.present.suggested(orc.fight, intent)
    names = [rule.name for rule in SYSTEM.present.special_rules(troll.fight, troll.thug)]
    assert names == ["Regeneration", "Vomit", "Stupid", "Fearless", "Frightening"]


@proves("Stupid", "Animosity")
def test_stupidity_and_animosity_are_tested_at_the_gms_word():
    assert "abandons" in strikes(meets("Troll"), 19, action="stupid").log
    assert "abandons" not in strikes(meets("Troll").attack(MISS), 38, action="stupid").log
    assert "attacks other greenskins" in strikes(meets("Orc"), 31, action="animosity").log


@proves("Venom")
def test_venom_is_tested_for_every_wound():
    scene = strikes(meets("Ghoul", {"t": 35, "wounds": 20}), 23, 4, 26, 23, 4, 25, action="swift-attack")
    assert scene.lost("Anka") == 4 + 2 + 4


def test_venom_needs_a_wound_and_a_victim_who_can_be_poisoned():
    assert strikes(meets("Ghoul", PLATE), 23, 1).lost("Anka") == 0
    assert strikes(meets("Ghoul", talented("Undead")), 23, 4).lost("Anka") == 4
    assert strikes(meets("Ghoul", talented("Resistance to Poison")), 23, 4, 30).lost("Anka") == 4


def test_venom_joins_its_hit_in_one_critical():
    scene = strikes(meets("Ghoul", starting(wounds_left=3)), 26, 4, 99, 95)
    assert scene.anka.criticals == 1
    assert "body, effect 4" in scene.log


def test_a_player_on_paper_says_whether_the_venom_got_in():
    scene = meets("Ghoul", {"on_paper": True}, {"talents": ["Natural Weapons", "Venom"]}, first=True)
    scene.begin(by="Thug", on="Anka").say(23, "none", 4)
    assert scene.asked == "Wounded"
    assert "2 damage, for the player to apply" in scene.say("yes", False).log


@pytest.mark.parametrize(
    ("written", "test", "modifier", "wounds"),
    [
        ("Venom", "t", -10, 2),
        ("Venom (T, 2)", "t", 0, 2),
        ("Venom (WP−20, 5)", "wp", -20, 5),
        ("Venom T-10, 3", "t", -10, 3),
    ],
)
def test_the_brackets_of_a_venom_give_its_numbers(written, test, modifier, wounds):
    venom, _ = read_talent(written)
    assert (venom.do[0].what, venom.do[0].modifier, venom.rating) == (test, modifier, wounds)


@proves("Paralysing bite")
def test_a_spiders_bite_paralyses():
    scene = strikes(meets("Giant spider"), BODY, 2, 31, 4)
    assert [(each.name, each.turns) for each in scene.anka.effects] == [("Helpless", 4)]


@proves("Breath", "Flammable")
def test_breath_burns_all_in_the_cone_and_doubles_on_the_flammable():
    scene = meets("Hydra", {}, {}, BRUNO | talented("Flammable"), BRUNO | {"name": "Carla"})
    strikes(scene, 60, 2, 60, 2, 30, action="breath", on="Anka", also=["Bruno"], partly=["Carla"])
    assert [scene.lost(name) for name in ("Anka", "Bruno", "Carla")] == [3, 6, 0]


@proves("Mindless", "Shambling")
def test_the_mindless_fail_no_test_of_the_mind_and_the_shambling_cannot_run():
    scene = duel(talented("Mindless", "Shambling"), special_rules="run")
    assert "passes the WP test" in scene.do("use-skill", test="wp", time="free").log
    with refused("cannot run"):
        scene.do("run")


def test_the_ethereal_are_hurt_by_magic_daemons_and_their_own_kind_and_hurt_no_one_solid():
    for anka, lost in (({}, 0), (MAGIC_SWORD, 5), (talented("Daemon"), 5), (talented("Ethereal"), 5)):
        assert meets("Banshee", anka).attack(BODY, 5).lost() == lost
    assert strikes(meets("Banshee"), BODY, 9).lost("Anka") == 0


@proves("Chilling attack", "Harms the solid", "Ignores armour", "Dodge only")
def test_a_wraiths_blow_passes_through_plate_and_shield():
    assert strikes(meets("Wraith", PLATE | SHIELD | {"wounds": 12}), 17, 2, 6).anka.wounds == 6
    with refused("not parried"):
        strikes(meets("Wraith", SHIELD), 17, 5, defence="parry")


@proves("Chilling touch", "Deathly chill")
def test_a_spectres_touch_chills_even_without_a_wound():
    assert strikes(meets("Spectre", PLATE), BODY, 3, 30).lost("Anka") == 4
    scene = strikes(meets("Spectre", {"t": 90}), BODY, 1, 31)
    assert (scene.lost("Anka"), scene.anka.has("helpless")) == (0, True)


@proves("Fearful touch", "Touch of dread")
def test_a_ghosts_touch_is_a_fresh_fear_test():
    scene = strikes(meets("Ghost").do("face-fear", 1), 11, 99)
    assert (scene.lost("Anka"), scene.anka.has("frightened")) == (0, True)


@proves("Vanish")
def test_a_vanished_ghost_can_be_attacked_only_in_a_round_in_which_it_attacks():
    scene = strikes(meets("Ghost", first=True), action="vanish")
    with refused("vanished"):
        scene.attack(MISS)
    strikes(scene.next_round(), MISS).attack(MISS)
    assert scene.next_round().thug.has("vanished")
    assert not strikes(scene, action="vanish").thug.has("vanished")


@proves("Howl")
def test_a_howl_wounds_once_a_round_and_haunts_its_victim():
    scene = strikes(meets("Banshee"), 10, 90, 6, action="howl")
    assert scene.lost("Anka") == 6
    with refused("once a round"):
        strikes(scene, action="howl")
    assert scene.afterwards("haunting", 31).anka.insanity == 1
    assert strikes(meets("Banshee", talented("Will of Iron")), action="howl").lost("Anka") == 0


@proves("Instability")
def test_a_daemon_that_is_wounded_and_wounds_no_one_may_be_banished():
    scene = meets("Bloodletter", {"s": 40}).attack(17, 8)
    assert scene.lost() == 5
    assert scene.do("end-turn", 49, by="Thug").thug.status == "dead"
    fed = strikes(meets("Bloodletter", {"s": 40}).attack(17, 8), BODY, 1, 1)
    assert fed.end_turn().thug.status == "fighting"
    shot = meets("Bloodletter", armed("Bow")).attack(17, 9)
    assert (shot.lost(), shot.next_round().thug.status) == (5, "fighting")


@proves("Allure")
def test_allure_reaches_the_living_within_four_yards():
    scene = meets(
        "Daemonette", {"at": 4}, {}, BRUNO | {"at": 5}, BRUNO | {"name": "Bones"} | talented("Undead")
    )
    scene.do("aim")
    assert [now(scene, name).scores["wp"] for name in ("Anka", "Bruno", "Bones")] == [20, 30, 30]


@proves("Flies", "Stench")
@pytest.mark.parametrize("trait", ["Flies", "Stench"])
def test_a_reek_spoils_the_first_blow_and_parries_and_ends_with_the_melee(trait):
    scene = duel(SHIELD, talented(trait), special_rules="run")
    assert scene.chance() == 30
    assert scene.attack(31).needed("To hit") == 30
    assert strikes(scene, 11, 1, defence="parry").needed("Parry") == 40
    assert scene.do("disengage").anka.effects == ()


@proves("Spew")
def test_spew_comes_every_other_round_and_may_bring_a_disease():
    scene = strikes(meets("Plaguebearer"), 60, 2, 99, action="spew")
    assert scene.lost("Anka") == 2 and "catches a disease" in scene.log
    with refused("every other round"):
        strikes(scene.next_round(), action="spew")
    assert strikes(scene.next_round(), 60, 2, 1, action="spew").lost("Anka") == 4


@proves("Living magic")
def test_a_horrors_double_brings_no_curse_but_costs_one_of_the_group():
    scene = meets("Horror", {"wounds": 30}, {}, {"name": "Other", "like": "Horror", "count": 2})
    scene.begin("cast", by="Thug", on="Anka", settings={"spell": "Tzeentch's Fire"})
    while scene.session.question:
        question = scene.session.question.question
        scene.session.answer(Answer((2, 2))) if len(question.dice) == 2 else scene.session.roll()
    assert sum(each.status == "dead" for each in scene.fight.fighters.values()) == 1
    assert "Curse" not in scene.log


@proves("Blood drain")
def test_a_vampire_drains_the_strength_of_one_it_holds_and_rest_brings_it_back():
    scene = strikes(meets("Von Carstein", {"s": 35, "wounds": 12}), 11, 99, action="grapple").next_round()
    strikes(scene, 20, 70, 4, 7, action="hold")
    assert (scene.anka.wounds, now(scene, "Anka").scores["s"], now(scene, "Anka").sb) == (5, 28, 2)
    assert now(scene.afterwards("rest"), "Anka").scores["s"] == 35
    assert strikes(meets("Von Carstein"), BODY, 1).anka.effects == ()


@proves("Gaze")
def test_a_gaze_is_kept_up_with_no_new_test_but_not_after_a_pause():
    scene = strikes(meets("Von Carstein"), 31, action="gaze")
    assert strikes(scene.next_round(), action="gaze").anka.has("helpless")
    assert not strikes(scene.next_round().next_round(), 30, action="gaze").anka.has("helpless")
    with refused("reaches 6"):
        strikes(meets("Von Carstein", {"at": 7}), action="gaze")


@proves("Blademaster")
def test_a_blademaster_costs_its_foe_an_attack():
    scene = meets("Blood dragon", {"attacks": 2}).attack(MISS).next_round()
    with refused("2 or more Attacks"):
        scene.do("swift-attack")


@proves("Sunlight")
def test_sunlight_halves_a_vampire_and_burns_it_each_minute():
    scene = meets("Lahmian").gm("condition", condition="in sunlight")
    assert (now(scene).scores["ws"], now(scene).tb) == (30, 3)
    for _ in range(6):
        scene.next_round()
    assert scene.lost() == 1


@proves("Wight blade")
def test_a_wights_critical_is_the_worse_of_two_rolls():
    scene = meets("Wight", {"wounds": 2})
    assert "effect 6" in strikes(scene, 18, 1, 85, 15).log
    assert "effect 3" in strikes(meets("Wight", {"wounds": 2}, special_rules="remind"), 18, 1, 85).log
    assert (
        duel(talented("Wight blade"), talented("Ethereal"), special_rules="run").attack(BODY, 1).lost() == 3
    )


@proves("Double strike", "Savage charge")
def test_some_attacks_are_two():
    assert strikes(meets("Hydra", {"wounds": 30}), MISS, BODY, 1, 2).lost("Anka") == 5
    assert strikes(meets("Dire wolf"), 46, 45, 2, action="charge").lost("Anka") == 3


@proves("Tusks", "Thick skin", "Chaos armour")
def test_a_boar_has_impact_on_a_charge_and_takes_lesser_criticals():
    assert strikes(meets("Wild boar"), BODY, 1, 5, action="charge").lost("Anka") == 5
    assert strikes(meets("Wild boar"), BODY, 1).lost("Anka") == 1
    assert "effect 2" in meets("Wild boar").gm("critical", 95, value=3).log
    chaos = duel({}, talented("Chaos armour"), special_rules="run").gm("critical", 95, value=1)
    assert chaos.armour()["head"] == 5 and "effect 1" in chaos.log


@proves("Tail sting")
def test_a_wyvern_stings_at_the_end_of_a_round_of_swift_attack():
    scene = strikes(meets("Wyvern", {"wounds": 20}), MISS, MISS, action="swift-attack")
    assert scene.end_turn(BODY, 1, 21).lost("Anka") == 5 + 3
    assert strikes(scene, MISS).end_turn().lost("Anka") == 8


@proves("Topple")
def test_a_giant_that_is_hit_hard_or_charges_may_fall_on_its_foes():
    scene = meets("Giant").attack(10, 8, 19, 21, 60, 1)
    assert (scene.thug.has("prone"), scene.lost(), scene.lost("Anka")) == (True, 8, 5)
    assert not meets("Giant").attack(10, 7).thug.has("prone")
    charge = strikes(meets("Giant"), 19, 20, action="charge")
    assert (charge.thug.has("prone"), charge.lost("Anka")) == (True, 0)


@proves("Storm rage")
def test_lightning_only_enrages_a_dragon_ogre():
    scene = meets("Dragon ogre").gm("damage", 4, amount=20, kind="lightning")
    assert (scene.lost(), now(scene).sb, now(scene).attacks) == (0, 6, 4)


@proves("Warpaint", "Magic sink", "Master necromancer")
def test_some_traits_are_only_a_number():
    assert meets("Savage orc").attack(BODY, 5).lost() == 2
    assert now(meets("Stone troll")).total("resist") == 30
    necrarch = now(meets("Necrarch"))
    assert (necrarch.total("casting", ["necromancy"]), necrarch.total("casting")) == (3, 0)


@proves("Bare hindquarters")
def test_half_the_hits_on_a_centigors_body_miss_its_armour():
    assert [meets("Centigor").attack(BODY, roll, 5).lost() for roll in (50, 51)] == [4, 3]
    assert meets("Centigor").attack(12, 5).lost() == 3
    bare, covered = meets("Centigor"), meets("Centigor", special_rules="remind")
    means = [odds_of(SYSTEM, each.fight, Intent(1, "standard-attack", 2)).mean for each in (bare, covered)]
    assert means[0] > means[1]


@proves("Fears elves")
def test_goblins_fear_an_elf_unless_they_are_two_to_one():
    assert "frightened by Anka" in strikes(meets("Goblin", {"look": "elf"}), 31, action="face-fear").log
    with refused("nothing new to fear"):
        strikes(meets("Goblin", {"look": "elf"}, {}, {"name": "Other", "like": "Goblin"}), action="face-fear")


@proves("Bloodgreed")
def test_a_minotaur_feeds_on_its_kill_until_it_masters_itself_or_is_attacked():
    def feeding():
        scene = meets("Minotaur", {"wounds": 1}, {}, BRUNO)
        return strikes(scene, BODY, 9, 9, 1, 35, on="Anka")

    assert feeding().thug.has("feeding")
    assert not feeding().attack(MISS, by="Bruno").thug.has("feeding")
    assert not feeding().do("end-turn", 34, by="Bruno").thug.has("feeding")


@proves("Domination")
def test_the_dominated_may_break_free_after_some_rounds():
    scene = strikes(meets("Lahmian"), 10, 90, 1, action="domination")
    assert scene.anka.has("controlled")
    assert not scene.do("end-turn", 99, 1, by="Anka").anka.has("controlled")


@proves("Random movement")
def test_a_squig_rolls_its_movement_each_turn():
    assert now(meets("Squig").end_turn(7)).movement == 7


@proves("Terrifying display", "Dismaying blows")
def test_a_spectres_display_terrifies_all_who_see_it():
    scene = strikes(meets("Spectre", {}, {}, BRUNO), 99, 1, action="terrifying display")
    assert (scene.anka.has("terrified"), scene["Bruno"].has("terrified")) == (True, False)
    assert duel(talented("Dismaying blows"), special_rules="run").attack(BODY, 1, 99).thug.has("terrified")


@proves("Shapechange", "Web", "Swarm")
def test_what_cannot_be_run_is_put_before_the_gm():
    assert "becomes a vampire bat" in strikes(meets("Strigoi"), action="shapechange").log
    own = {"name": "Bad luck", "when": "on hit", "text": "The victim's purse bursts."}
    scene = duel(talented("Web", "Swarm", specials=[own]), special_rules="run").attack(BODY, 1)
    assert "Anka's Bad luck, on Thug: The victim's purse bursts." in scene.log
    assert [rule.name for rule in SYSTEM.present.special_rules(scene.fight, scene.anka)] == [
        "Bad luck",
        "Web",
        "Swarm",
    ]


@proves("Mutant", "Mutations")
def test_each_kind_rolls_its_own_number_of_mutations():
    def count(creature, *dice):
        return len(meets(creature).gm("mutations", *dice).thug.profile.specials)

    assert [count("Mutant", 3, 1), count("Mutant", 4, 1, 4), count("Mutant", 10, 1, 4, 8, 10)] == [1, 2, 4]
    assert [count("Beastman", 25, 1), count("Beastman", 26)] == [1, 0]
    assert [count("Manticore", 33, 1), count("Manticore", 67, 1, 4, 8), count("Bandit", 1)] == [1, 3, 1]


def test_an_older_script_brings_no_die_for_a_mutants_flight_and_still_finds_a_goblins_bow():
    assert not strikes(meets("Mutant", special_rules="remind"), action="run").thug.has("fleeing")
    assert strikes(meets("Mutant"), 3, action="run").thug.has("fleeing")
    for keys in ({"weapon": "Bow"}, {"choose": {"Item": "Bow"}}):
        assert (
            "readies Shortbow" in strikes(meets("Goblin", special_rules="remind"), action="ready", **keys).log
        )


def test_the_manual_names_every_trait_and_poison():
    manual = files("affray.docs").joinpath("wfrp2e-creatures.md").read_text(encoding="utf-8")
    assert [each.name for each in TALENTS if each.category != "talent" and each.name not in manual] == []


def test_in_other_hands_a_choppa_is_a_slow_hand_weapon():
    scene = meets("Orc", armed("Choppa", off_hand="Shield")).attack(BODY, 99, 9, defence="parry")
    assert (scene.needed("Parry"), scene.lost()) == (55, 5)
    assert (strikes(scene, BODY, 99, 1, defence="parry").needed("Parry"), scene.lost("Anka")) == (50, 3)


def test_a_special_actions_row_says_what_it_does():
    assert meets("Dragon").preview("special", by="Thug", on="Anka").summary == "full, Damage 8, 16 yd"


def test_breath_reaches_the_ground_from_low_but_not_from_high():
    assert strikes(meets("Dragon", {}, {"altitude": "low"}), 60, 2, action="breath").lost("Anka") == 7
    with refused("out of all reach"):
        strikes(meets("Dragon", {}, {"altitude": "high"}), 60, 2, action="breath")


def test_no_die_is_rolled_for_a_breath_that_passes_through_the_ethereal():
    scene = strikes(meets("Hydra", talented("Ethereal")), action="breath")
    assert "Breath does nothing to Anka" in scene.log


@pytest.mark.parametrize("kind", ["Daemon", "Ethereal", "Magical Attacks"])
def test_a_traits_hit_harms_the_ethereal_if_its_owners_blows_do(kind):
    scene = meets("Hydra", talented("Ethereal"), talented("Breath (4)", kind))
    assert strikes(scene, 60, 2, action="breath").lost("Anka") == 3


def test_thick_skin_leaves_a_critical_value_of_at_least_one():
    scene = meets("Wild boar", {}, starting(wounds_left=0)).attack(BODY, 2, 95)
    details = [detail for line in scene.session.encounter.log for detail in line.details]
    assert any("Thick skin, which counts as 1): effect 1" in detail for detail in details)
