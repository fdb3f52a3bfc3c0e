"""The rulebook's two examples, and worked examples whose every sum was done apart from the code."""

from tests.systems.wfrp2e.scene import (
    ANKA,
    BRUNO,
    DODGER,
    SHIELD,
    THUG,
    Scene,
    armed,
    duel,
    refused,
    starting,
    talented,
)

MIGHTY = talented("Strike Mighty Blow")


def test_thariel_shoots_the_goblin_in_the_left_arm():
    scene = Scene(
        {"name": "Thariel", "side": "party", "bs": 42, "weapons": ["Longbow"]},
        {"name": "Goblin", "t": 25, "wounds": 12, "armour": ["Leather jerkin"]},
    ).attack(25, 8, by="Thariel")
    blow = scene.session.latest_blow
    assert (blow.caption, blow.working) == ("25 → 52 Left arm", "8 + 3 Longbow − 2 TB = 9, Wounds 12 → 3")
    assert scene["Goblin"].marks == {"left_arm": 9}


def test_klaus_and_the_outlaw_turn_each_others_blows():
    scene = Scene(THUG | DODGER | {"name": "Outlaw", "ws": 31}, ANKA | SHIELD | {"name": "Klaus", "ws": 30})
    scene.do("charge", 41, 25, by="Outlaw", defence="parry")
    assert scene.defences("Klaus") == []
    scene.do("aim", by="Klaus").attack(38, 22, by="Klaus", defence="dodge")
    scene.attack(10, 30, by="Outlaw", defence="parry")
    assert (scene.log.count("Klaus parries"), scene.log.count("Outlaw dodges")) == (2, 1)
    assert (scene.fight.round, scene.lost("Klaus"), scene.lost("Outlaw")) == (2, 0, 0)


def test_fury_is_confirmed_once_however_many_tens_follow():
    scene = duel({"ws": 35, "s": 40}, {"wounds": 40}).attack(35, 10, 20, 10, 8)
    assert scene.thug.marks == {"left_arm": 29}


def test_fury_is_tested_with_the_charges_bonus_and_a_failure_leaves_the_ten():
    scene = duel({"ws": 35}, {"wounds": 12}).do("charge", 44, 10, 46)
    assert (scene.needed("To hit"), scene.needed("Ulric's Fury"), scene.thug.wounds) == (45, 45, 2)


def test_armour_can_stop_a_blow_altogether():
    scene = duel(armed("Dagger"), {"t": 40, "armour": ["Leather jerkin", "Mail shirt"]}).attack(6, 7)
    assert (scene.session.latest_blow.zone, scene.lost()) == ("body", 0)


def test_equal_initiative_goes_to_the_higher_agility():
    scene = Scene(*(ANKA | {"name": name, "ag": ag} for name, ag in (("A", 35), ("B", 38), ("C", 25))))
    scene.session.begin()
    scene.say(6, 3, 10)
    assert [(f.name, f.initiative) for f in scene.fight.present()] == [("B", 41), ("A", 41), ("C", 35)]


def test_a_swift_attack_outlasts_both_defences():
    scene = duel({"ws": 50, "s": 40, "attacks": 3}, SHIELD | DODGER | {"ag": 40, "wounds": 12})
    scene.do("swift-attack", 12, 40, 33, 41, 5, 50, 2, defence=["parry", "dodge", "none"])
    assert (scene.thug.marks, scene.thug.wounds) == ({"right_arm": 6, "head": 3}, 3)


def test_from_exactly_no_wounds_to_a_leg_critical_to_bleeding_out():
    scene = duel(thug={"wounds": 5}).attack(27, 5)
    assert (scene.thug.wounds, scene.thug.conditions, scene.thug.status) == (0, [], "fighting")

    scene.next_round().attack(19, 3, 55)
    assert scene.thug.conditions == ["helpless", "bleeding", "sudden death"]
    assert (scene.thug.wounds, scene.thug.insanity) == (0, 1)

    assert scene.end_turn(21).thug.status == "fighting"
    assert scene.end_turn().end_turn(20).thug.status == "dead"


def test_a_great_weapon_is_slow_and_keeps_the_higher_die():
    scene = duel(
        armed("Great weapon", s=40) | MIGHTY, DODGER | {"wounds": 12, "armour": ["Leather skullcap"]}
    )
    scene.attack(10, 41, 3, 8, defence="dodge")
    assert (scene.needed("Dodge"), scene.thug.marks) == (40, {"head": 9})


def test_a_street_fighters_punch_meets_doubled_armour():
    scene = duel(armed(ws=30) | talented("Street Fighting"), {"armour": ["Leather jerkin"]}).attack(37, 9)
    assert (scene.needed("To hit"), scene.thug.marks) == (40, {"body": 4})


def test_an_aimed_long_shot_into_a_melee_at_a_shield():
    scene = Scene(BRUNO, ANKA | armed("Crossbow", bs=55), THUG | SHIELD).attack(99, by="Bruno")
    scene.do("aim").attack(16, yards=40)
    assert (scene.needed("To hit"), scene.lost()) == (15, 0)
    assert scene.next_round().do("reload").anka.halves == 0


def test_a_helpless_target_is_hit_without_a_roll():
    scene = duel(thug={"wounds": 4} | starting("helpless")).attack(60, 4, 5, 95, 3)
    assert scene.thug.marks == {"body": 9}
    assert "stunned for 3 rounds" in scene.log


def test_a_feint_won_on_degrees_allows_no_defence():
    scene = duel({"ws": 45}, SHIELD | {"ws": 52}).do("feint", 21, 40)
    with refused("feint"):
        scene.attack(10, 5, defence="parry")


def test_strike_to_stun_with_a_pummelling_weapon_against_a_helmet():
    scene = duel(
        armed("Knuckle-duster", s=38) | talented("Strike to Stun"),
        {"t": 35, "armour": ["Leather skullcap", "Mail coif"]},
    ).attack(10, 47, 66, 4, accept=["Strike to Stun"])
    assert (scene.needed("Strength"), scene.needed("Toughness"), scene.lost()) == (48, 65, 0)
    assert [(effect.name, effect.turns) for effect in scene.thug.effects] == [("Stunned", 4)]


def test_a_channelled_dart_is_cast_through_leather_and_draws_the_curse():
    wizard = {"magic": 2, "wp": 45, "armour": ["Leather jack"], "skills": {"Channelling": 0}}
    scene = duel(wizard | {"spells": ["Magic Dart"]}, {"wounds": 8}).do("channel", 30).do("cast", 3, 3, 70, 6)
    assert "casts Magic Dart: 7 against 6" in scene.log
    assert "a minor manifestation" in scene.log
    assert scene.thug.marks == {"body": 6}


def test_a_fall_of_seven_yards_ignores_plate():
    scene = duel(thug=armed(wounds=12, armour=["Full plate"])).gm("fall", 4, yards=7)
    assert (scene.thug.wounds, scene.thug.conditions) == (4, ["prone"])


def test_sudden_death_kills_on_a_six_and_does_nothing_on_a_five():
    def struck(critical):
        return duel(thug={"wounds": 1}, minions="sudden death").attack(27, 3, critical).thug

    assert struck(30).status == "dead"
    assert (struck(31).status, struck(31).wounds, struck(31).conditions) == ("fighting", 0, [])
