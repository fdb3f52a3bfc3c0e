"""The talents that are not tested with their own topic: magic, Fear, healing and grappling."""

import json

import pytest

from affray.engine.abilities.record import every_clause
from affray.systems.wfrp2e.sheet.talents import CONDITION_RULES, QUALITIES, TALENTS, bundled
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.traits.mutations import mutations
from tests.systems.wfrp2e.scene import (
    BODY,
    DODGER,
    HEAD,
    LEFT_LEG,
    MISS,
    SHIELD,
    armed,
    duel,
    refused,
    starting,
    talented,
)

MAILED = {"armour": ["Full mail"]}
SPENT = starting(wounds_left=0)
MAGICAL = armed({"like": "Hand weapon", "magical": True})


@pytest.mark.parametrize(
    ("talent", "anka", "thug", "lost"),
    [
        ("Strike Mighty Blow", {}, {}, 9),
        ("Strike Mighty Blow", armed(), {}, 4),
        ("Strike Mighty Blow", armed("Claws"), {}, 9),
        ("Strike Mighty Blow", armed("Bow"), {}, 8),
        ("Mighty Shot", armed("Bow"), {}, 9),
        ("Mighty Shot", {}, {}, 8),
        ("Sure Shot", armed("Bow"), MAILED, 6),
        ("Sure Shot", armed("Longbow"), MAILED, 7),
        ("Sure Shot", {}, MAILED, 5),
        ("Street Fighting", armed(), {}, 5),
        ("Street Fighting", {}, {}, 8),
        ("Natural Weapons", armed(), MAILED, 5),
        ("Daemonic Aura", {}, talented("Ethereal"), 8),
    ],
)
def test_what_an_attackers_talent_makes_of_an_eight(talent, anka, thug, lost):
    assert duel(anka | talented(talent), thug).attack(BODY, 8).lost() == lost


@pytest.mark.parametrize(
    ("talent", "plain", "magical"), [("Daemonic Aura", 6, 8), ("Ethereal", 0, 8), ("Scales (2)", 6, 6)]
)
def test_what_a_targets_talent_makes_of_an_eight(talent, plain, magical):
    assert duel(thug=talented(talent)).attack(BODY, 8).lost() == plain
    assert duel(MAGICAL, talented(talent)).attack(BODY, 8).lost() == magical


def test_ambidextrous_attacks_with_either_hand():
    assert duel(talented("ambidextrous", off_hand="Dagger")).chance(weapon="Dagger") == 40


def test_disarm_trades_damage_for_the_foes_weapon_which_a_ready_action_recovers():
    scene = duel(talented("Disarm")).attack(BODY, 5, 99, accept=["Disarm"])
    assert (scene.thug.main, scene.lost()) == (None, 0)
    assert scene.do("ready", by="Thug").thug.main == 0
    clawed = duel(talented("Disarm"), armed("Claws")).attack(BODY, accept=["Disarm"])
    assert "holds no weapon to lose" in clawed.log


def test_a_talents_offer_is_declined_unless_it_is_asked_for():
    assert duel(talented("Disarm", "Strike to Stun")).attack(BODY, 5).lost() == 5


def test_strike_to_stun_needs_strength_to_pass_and_toughness_to_fail():
    def stunned(*dice):
        return (
            duel(talented("Strike to Stun"))
            .attack(BODY, *dice, accept=["Strike to Stun"])
            .thug.has("stunned")
        )

    assert [stunned(31), stunned(30, 30), stunned(30, 31, 1)] == [False, False, True]


def test_strike_to_injure_adds_one_to_any_critical():
    assert "effect 2" in duel(armed("Bow") | talented("Strike to Injure"), SPENT).attack(BODY, 1, 95).log


def test_flee_adds_a_point_of_movement_for_the_rolled_rounds():
    scene = duel(talented("Flee!")).do("run", 1, yards=30).next_round()
    assert scene.preview("move").summary == "up to 10 yards"
    assert scene.next_round().preview("move").summary == "up to 8 yards"


def test_frenzy_starts_next_round_and_moves_the_strength_bonus():
    scene = duel(talented("Frenzy")).do("frenzy").attack(MISS, by="Thug").next_round()
    for action in ("standard-attack", "disengage", "move", "parrying-stance"):
        with refused("frenzy"):
            scene.do(action)
    scene.do("all-out-attack", BODY, 5)
    assert (scene.needed("To hit"), scene.lost()) == (50, 6)
    with refused("Frenzy talent"):
        duel().do("frenzy")


@pytest.mark.parametrize(
    ("foe", "chance"),
    [
        ({"name": "Night goblin 2"}, 45),
        ({"name": "Grukk", "greenskin": True}, 45),
        ({"name": "Sorcerer"}, 40),
    ],
)
def test_grudge_born_fury_knows_a_greenskin(foe, chance):
    assert duel(talented("Grudge-born Fury"), foe).chance() == chance


def test_lightning_parry_trades_one_blow_for_a_parry():
    scene = duel(talented("Lightning Parry", attacks=3)).do("swift-attack", MISS, MISS, lightning=True)
    assert "Anka parries" in scene.attack(BODY, 40, by="Thug", defence="parry").log


def test_luck_gives_one_more_fortune_point():
    assert duel(talented("Luck", fate=2)).anka.fortune == 3


@pytest.mark.parametrize(
    ("weapon", "talents", "takes"),
    [
        ("Firearm", [], "4 half actions"),
        ("Firearm", ["Master Gunner"], "3 half actions"),
        ("Firearm", ["Master Gunner", "Rapid Reload"], "a full action"),
        ("Crossbow", ["Master Gunner"], "a full action"),
        ("Crossbow", ["Rapid Reload"], "a half action"),
        ({"like": "Blunderbuss", "trained": False}, [], "12 half actions"),
    ],
)
def test_how_long_a_reload_takes(weapon, talents, takes):
    assert duel(armed(weapon, talents=talents) | starting(loaded=False)).preview("reload").summary == takes


def test_rapid_reload_lets_a_bow_shoot_swiftly():
    assert (
        duel(armed("Bow", attacks=2) | talented("Rapid Reload")).do("swift-attack", BODY, 2, BODY, 3).lost()
        == 5
    )


def test_quick_draw_readies_one_item_a_round_for_nothing():
    scene = duel(armed("Bow", "Dagger", "Spear") | talented("Quick Draw")).do("ready", weapon="Dagger")
    assert (scene.anka.halves, scene.do("ready", weapon="Spear").anka.halves) == (2, 1)


def test_sharpshooter_doubles_the_aim_of_a_shot_only():
    assert duel(armed("Bow") | talented("Sharpshooter")).do("aim").chance() == 60
    assert duel(talented("Sharpshooter")).do("aim").chance() == 50


def test_sturdy_is_not_slowed_by_plate_but_still_dodges_worse():
    scene = duel(DODGER | talented("Sturdy", armour=["Full plate"]))
    assert scene.preview("move").summary == "up to 8 yards"
    assert scene.attack(BODY, 1, by="Thug", defence="dodge").needed("Dodge") == 20


def test_a_swashbuckler_leaps_further_in_half_the_time():
    scene = duel(talented("Swashbuckler")).do("jump", 1)
    assert ("leaps 8 yards" in scene.log, scene.anka.halves) == (True, 1)


def test_the_undead_are_never_stunned_and_never_bleed():
    undead = talented("Undead") | SPENT
    assert duel(thug=undead).attack(HEAD, 3, 55).thug.conditions == []
    assert duel(thug=undead).attack(LEFT_LEG, 3, 55).end_turn().thug.conditions == [
        "helpless",
        "sudden death",
    ]
    assert duel(talented("Strike to Stun"), undead).attack(HEAD, accept=["Strike to Stun"]).thug.effects == ()


def test_unstoppable_blows_spoil_a_parry_and_not_a_dodge():
    scene = duel(talented("Unstoppable Blows", attacks=2), SHIELD | DODGER)
    scene.do("swift-attack", BODY, 1, BODY, 1, defence=["parry", "dodge"])
    assert (scene.needed("Parry"), scene.needed("Dodge")) == (10, 30)


def test_talents_that_are_already_in_the_profile_add_nothing():
    listed = "Warrior Born, Marksman, Very Strong, Very Resilient, Lightning Reflexes, Coolheaded, Hardy"
    scene = duel(talented(*listed.split(", "), "Fleet Footed"), {"ws": 40, "bs": 40})
    assert (
        SYSTEM.present.sheet(scene.fight, scene.anka).stats
        == SYSTEM.present.sheet(scene.fight, scene.thug).stats
    )


def test_a_talent_that_the_app_does_not_run_stays_on_the_sheet():
    scene = duel(talented("Rover", "Flier", "Sturdy"))
    lines = dict(SYSTEM.present.sheet(scene.fight, scene.anka).lines)
    assert (lines["Talents"], lines["Left to you"]) == ("Flier, Sturdy", "Rover")


def test_the_sheet_leads_with_weapons_and_leaves_out_what_no_fight_asks_for():
    scene = duel(talented("Warrior Born", skills={"Read/Write": 0, "Dodge Blow": 10, "Gossip": 0}))
    lines = SYSTEM.present.sheet(scene.fight, scene.anka).lines
    assert lines[:2] == (("Weapons", "Hand weapon (SB)"), ("Skills", "Dodge Blow +10"))
    assert "Talents" not in dict(lines)


def test_a_new_talent_that_helps_parries_is_one_record_and_no_code():
    record = json.loads('{"name": "Fencer", "category": "talent", "do": [{"mod": "parry", "amount": 10}]}')
    plain, skilled = (duel({}, {"off_hand": "Dagger", "specials": specials}) for specials in ([], [record]))
    assert plain.attack(16, 40, 1, defence="parry").needed("Parry") == 30
    assert skilled.attack(16, 40, defence="parry").needed("Parry") == 40


def test_a_rule_finds_its_talent_by_id_whatever_it_is_called():
    renamed = {"name": "Szybkie wyciągnięcie", "id": "quick-draw", "category": "talent"}
    scene = duel({"weapons": ["Hand weapon", "Dagger"], "specials": [renamed]})
    assert scene.do("ready", weapon="Dagger").anka.halves == 2


def test_every_bundled_record_keeps_to_the_vocabulary_and_grants_what_exists():
    for ability in (*TALENTS, *QUALITIES, *CONDITION_RULES, *(each.record for each in mutations())):
        SYSTEM.vocabulary.check(ability)
        assert all(bundled(clause.what) for clause in every_clause(ability.do) if clause.verb == "grant")


def test_every_bundled_record_is_found_by_its_id():
    by_id = {ability.id: ability for ability in (*QUALITIES, *TALENTS, *CONDITION_RULES)}
    assert {id: bundled(id) for id in by_id} == by_id
