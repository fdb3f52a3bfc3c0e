import pytest

from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who

ARMED = ["strike", "bypass-armor", "disarm", "shield-sunder", "subdual-strike", "trip", "weapon-bash"]


def wielding(weapon, **changes):
    return who("Korg", weapons=[weapon], **changes)


@pytest.mark.parametrize("action", [*ARMED, "double-up"])
@pytest.mark.parametrize("weapons", [[], ["Short bow"]])
def test_all_but_shield_bash_need_a_melee_weapon(action, weapons):
    bout = Bout(who("Korg", weapons=weapons), who("Sergeant", start=PRONE))
    bout.refuses("melee weapon in hand", "Korg", action, "Sergeant", override=True)


@pytest.mark.parametrize(
    ("rule", "attacker", "action", "target"),
    [
        ("prone or grappled", "Korg", "bypass-armor", "Aldric"),
        ("a hard target", "Korg", "bypass-armor", who("Guard", start=PRONE)),
        ("must hold a weapon", "Korg", "disarm", "Wolf"),
        ("must hold a weapon", "Korg", "weapon-bash", who("Guard", weapons=[])),
        ("needs a shield", "Korg", "shield-bash", "Guard"),
        ("Useless shield", who("Aldric", start={"shield_damage": 6}), "shield-bash", "Korg"),
        ("Destroyed shield", who("Aldric", start={"shield_damage": 7}), "shield-bash", "Korg"),
        ("must carry a shield", "Korg", "shield-sunder", "Bandit"),
        ("not Destroyed", "Korg", "shield-sunder", who("Guard", start={"shield_damage": 7})),
        ("already deals bashing", wielding("Improvised"), "subdual-strike", "Guard"),
        ("already prone", "Korg", "trip", who("Guard", start=PRONE)),
        ("one-handed", wielding("Great axe"), "double-up", "Guard"),
        ("one-handed", wielding("Spear", strength=2), "double-up", "Guard"),
        ("other hand must be free", "Aldric", "double-up", "Guard"),
        ("two-handed", wielding("Great axe", shield="medium wood"), "strike", "Guard"),
        ("no dice left", who("Guard", dexterity=1, start={"lethal": 4}), "strike", "Korg"),
        ("incapacitated", who("Guard", start={"lethal": 5}), "strike", "Korg"),
    ],
)
def test_an_illegal_declaration_names_its_rule_and_costs_nothing(rule, attacker, action, target):
    bout = Bout(attacker, target)
    names = [fighter.name for fighter in bout.fight.fighters.values()]
    bout.refuses(rule, names[0], action, names[1], willpower=False)


def test_the_gm_may_overrule_a_precondition_and_the_log_says_so():
    bout = Bout("Korg", "Aldric")
    assert bout.play("Korg", "bypass-armor", "Aldric", 0, override=True) == ["5d/10"]
    assert bout.log[-2].startswith("The GM overrules: The target must be prone")


@pytest.mark.parametrize(("weapon", "pool"), [("Dagger", "6d/7"), ("Short sword", "6d/8"), ("Knife", "6d/9")])
def test_bypass_armor_is_easiest_with_a_dagger(weapon, pool):
    assert Bout(wielding(weapon), who("Aldric", start=PRONE)).play("Korg", "bypass-armor", "Aldric", 0) == [
        pool
    ]


def test_either_role_in_a_grapple_opens_bypass_armor():
    bout = Bout("Aldric", "Korg", who("Brenna", weapons=["Dagger"]))
    bout.play("Aldric", "grapple", "Korg", 1)
    assert bout.play("Brenna", "bypass-armor", "Aldric", 0) == ["7d/7"]


@pytest.mark.parametrize(
    ("action", "weapon", "dice"),
    [
        ("disarm", "Flail", 6),
        ("disarm", {"like": "Flail", "traits": ["Chain", "Disarm"]}, 6),
        ("disarm", "Short spear", 5),
        ("trip", "Short spear", 6),
        ("trip", {"like": "Flail", "traits": ["Chain", "Pole", "Trip"]}, 6),
        ("trip", "Mace", 5),
    ],
)
def test_a_suitable_weapon_gives_one_die_at_most(action, weapon, dice):
    assert Bout(wielding(weapon), "Bandit").play("Korg", action, "Bandit", 0)[0].startswith(f"{dice}d/")


def test_a_disarm_with_no_damage_does_nothing():
    bout = Bout("Nessa", "Bandit")
    bout.play("Nessa", "disarm", "Bandit", 1, 0)
    assert (bout.weapon("Bandit"), bout["Bandit"].effects) == ("Hand axe", ())


def test_of_two_weapon_bashes_the_larger_waits_for_one_attack_and_spares_defences():
    bout = Bout("Aldric", "Korg", "Nessa")
    bout.play("Korg", "weapon-bash", "Aldric", 1, 3)
    assert bout.play("Nessa", "weapon-bash", "Aldric", 1, 0, 2, defence="parry")[1] == "7d/6"
    bout.next_round()
    bout.next_round()
    assert bout.play("Aldric", "strike", "Korg", 0, 0, split=2) == ["5d/9", "4d/6"]


def test_the_grip_changes_only_as_the_turn_starts_and_ends_with_the_weapon():
    bout = Bout("Brenna", "Nessa")
    bout.play("Brenna", "strike", "Nessa", 0)
    bout.refuses("start of the turn", "Brenna", "double-up")
    bout.next_round()
    bout.play("Brenna", "double-up")
    assert bout.play("Brenna", "weapon-bash", "Nessa", 1, 0)[1] == "6d/6"
    bout.play("Nessa", "disarm", "Brenna", 1, 3)
    assert not bout["Brenna"].doubled


def test_a_bashing_buckler_takes_nothing_from_the_weapon_or_its_grip():
    bout = Bout("Brenna", "Bandit")
    bout.play("Brenna", "double-up")
    assert bout.play("Brenna", "shield-bash", "Bandit", 1, 0, duel=True) == ["7d/7", "1d/6"]


def test_disorientation_does_not_stack_and_spares_reflexive_rolls():
    bout = Bout("Korg", "Aldric", "Sergeant", "Nessa")
    bout.play("Aldric", "shield-bash", "Korg", 1, 0)
    bout.play("Sergeant", "shield-bash", "Korg", 1, 0)
    assert bout.play("Nessa", "trip", "Korg", 1, 0, 1, 1, 1, defence="dodge")[1::2] == ["3d/7", "9d/6"]
    assert ") at 8 [" in bout.session.encounter.log[-1].details[-1]


def test_both_shields_are_checked_the_attackers_first():
    bout = Bout("Aldric", "Guard")
    pools = bout.play("Aldric", "shield-bash", "Guard", "botch", "botch", 6, 3, defence="shield-parry")
    assert pools == ["7d/8", "4d/5", "6d/6", "3d/6"]
    assert (bout["Aldric"].shield_damage, bout["Guard"].shield_damage) == (2, 1)


def test_a_sunder_with_no_successes_tests_no_shield_and_a_dodge_can_beat_one():
    bout = Bout("Korg", "Guard")
    bout.play("Korg", "shield-sunder", "Guard", 0, "botch", defence="shield-parry")
    bout.next_round()
    bout.play("Korg", "shield-sunder", "Guard", 2, 2, defence="dodge")
    bout.next_round()
    assert bout.play("Korg", "shield-sunder", "Guard", 4, 1, 0, defence="parry")[2] == "12d/6"
    assert bout["Guard"].shield_damage == 0


def test_a_shield_breaker_tests_the_shield_that_stops_it_whatever_the_wounds():
    bout = Bout(who("Korg", start={"lethal": 4}), "Guard")
    assert bout.play("Korg", "strike", "Guard", 1, 1, 5, defence="shield-parry") == ["4d/8", "4d/5", "9d/6"]
    assert bout["Guard"].shield_damage == 3


@pytest.mark.parametrize(("footing", "prone", "bashing"), [(1, False, 0), (0, True, 0), ("botch", True, 1)])
def test_one_success_keeps_the_footing_and_a_botch_hurts(footing, prone, bashing):
    bout = Bout("Nessa", "Bandit")
    bout.play("Nessa", "trip", "Bandit", 1, 0, footing)
    assert (bout["Bandit"].has("prone"), bout["Bandit"].bashing) == (prone, bashing)


def test_a_trip_that_fills_the_track_asks_for_no_footing():
    bout = Bout("Nessa", "Bandit")
    assert len(bout.play("Nessa", "trip", "Bandit", 1, 5, 0)) == 3
    assert bout["Bandit"].has("prone")


@pytest.mark.parametrize(
    ("damage", "soak", "breaks"), [("botch", (), True), (1, (3,), True), (1, (2,), False)]
)
def test_a_brittle_weapon_breaks(damage, soak, breaks):
    bout = Bout(wielding("Improvised"), "Aldric")
    bout.play("Korg", "strike", "Aldric", 1, damage, *soak)
    assert (bout.weapon("Korg") is None) == breaks


def test_a_called_shot_goes_only_with_a_plain_blow():
    Bout("Korg", "Guard").refuses("called shot", "Korg", "trip", "Guard", called="leg")
    assert Bout("Aldric", "Bandit").play("Aldric", "subdual-strike", "Bandit", 1, 0, called="eye") == [
        "7d/9",
        "9d/6",
    ]


def test_a_chosen_location_only_labels_the_wound():
    bout = Bout("Aldric", "Bandit")
    assert bout.play("Aldric", "strike", "Bandit", 1, 2, location="head") == ["7d/6", "7d/6"]
    assert bout["Bandit"].marks == {"head": 2}


def test_each_dot_short_of_a_weapons_strength_makes_it_harder_to_use():
    bout = Bout(who("Brenna", weapons=["Battle axe"], strength=1), "Bandit")
    assert bout.play("Brenna", "strike", "Bandit", 0) == ["7d/9"]
    assert bout.play("Bandit", "strike", "Brenna", 0, 0, defence="parry")[1] == "7d/10"


def test_no_two_actions_tools_or_settings_share_a_key_or_take_the_windows():
    bout = Bout(who("Brenna", weapons=["Rapier"]), who("Aldric"), who("Bandit", weapons=["Short bow"]))
    own = [each.key for each in (*SYSTEM.rules.actions.values(), *SYSTEM.rules.tools) if each.key]
    for actor, target in (("Brenna", "Aldric"), ("Bandit", "Brenna")):
        for action in SYSTEM.rules.actions.values():
            settings = action.settings(bout.fight, bout.intent(actor, action.id, target))
            keys = own + [setting.key for setting in settings if setting.key]
            assert len(keys) == len(set(keys))
            assert set(keys) & set("BEFHINRTWY") == {"H"}
            assert action.key
