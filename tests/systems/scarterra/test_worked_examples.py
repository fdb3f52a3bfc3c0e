"""Whole exchanges, die by die."""

from affray.engine.script.format import Script, ScriptStep
from affray.engine.script.player import DiceTable, prepare
from affray.engine.turn import turns
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import BOTCH, Score
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who
from tests.systems.scarterra.test_pool import pool


def test_bare_rolls():
    assert pool(5).read([10, 7, 6, 3, 1]) == Score(2)
    assert pool(4).read([8, 4, 1, 1]) == Score(0)
    assert pool(4, 7).read([6, 5, 2, 1]) == BOTCH
    assert pool(4, specialty=True).read([10, 10, 3, 1]) == Score(3)
    assert pool(3, willed=True).read([4, 1, 1]) == Score(1, willed=True)


def test_an_initiative_tie_goes_to_dexterity_and_wits():
    listed = [who(name) for name in ("Aldric", "Brenna", "Korg")]
    fight = prepare(SYSTEM, Script.read({"system": "scarterra", "combatants": listed})).fight
    turns.begin(SYSTEM, DiceTable(ScriptStep(actor="", action="", dice=(7, 4, 9))), fight)
    assert [(f.name, f.initiative) for f in fight.present()] == [("Korg", 13), ("Brenna", 12), ("Aldric", 12)]


def test_a_strike_past_a_shield():
    bout = Bout("Aldric", "Guard")
    rolls = "10 9 8 7 5 3 2", "6 4 3 2", "10 8 7 6 6 5 3 2 1", "7 4 2"
    assert bout.play("Aldric", "strike", "Guard", *rolls, defence="shield-parry") == [
        "7d/7",
        "4d/5",
        "9d/6",
        "3d/6",
    ]
    assert (bout.wounds("Guard"), health.penalty(bout["Guard"])) == ((0, 3, 0), 1)


def test_a_tie_misses():
    bout = Bout("Bandit", "Brenna")
    assert bout.play("Bandit", "strike", "Brenna", "9 7 4 2", "8 7 6 5 3 2 1", defence="dodge") == [
        "4d/7",
        "7d/6",
    ]
    assert bout.session.latest_blow.verdict == "Dodged"


def test_a_dagger_bypasses_a_prone_knights_armour():
    bout = Bout(who("Brenna", weapons=["Dagger"]), who("Aldric", start=PRONE))
    rolls = "10 8 7 7 6 4 3 1", "10 9 9 8 7 6 6 4 3 1", "9 6 5 4 3 2"
    assert bout.play("Brenna", "bypass-armor", "Aldric", *rolls) == ["8d/7", "10d/6", "6d/6"]
    assert (bout.wounds("Aldric"), health.penalty(bout["Aldric"])) == ((0, 4, 0), 1)


def test_a_trident_disarms():
    bout = Bout("Nessa", "Bandit")
    assert bout.play("Nessa", "disarm", "Bandit", "10 9 8 6 5 3 2", "9 8 7 6 4 3 2 1") == ["7d/8", "8d/6"]
    assert (bout.weapon("Bandit"), bout["Bandit"].levels) == (None, 0)


def test_a_disarm_that_only_equals_strength_is_a_weapon_bash():
    bout = Bout("Nessa", "Korg")
    rolls = "10 9 8 7 4 3 2", "8 6 5 3 2", "10 8 7 6 3 2"
    assert bout.play("Nessa", "disarm", "Korg", *rolls, defence="parry") == ["7d/8", "5d/8", "6d/6"]
    assert bout.weapon("Korg") == "Bearded axe"
    assert [badge.text for badge in SYSTEM.present.badges(bout["Korg"])] == ["Weapon bashed +4"]
    assert bout.play("Korg", "strike", "Nessa", "9 9 8 7 3") == ["5d/10"]
    assert not bout["Korg"].effects


def test_doubling_up_hits_harder_and_parries_worse():
    bout = Bout("Korg", "Nessa")
    bout.play("Korg", "double-up")
    rolls = "8 7 5 4 2", "10 9 8 7 6 6 5 4 3 2 1", "6 6 1"
    assert bout.play("Korg", "strike", "Nessa", *rolls) == ["5d/7", "11d/6", "3d/6"]
    rolls = "9 7 5 4 3", "8 8 7 4 2", "8 7 6 5 3 2", "9 7 4 3 2"
    assert bout.play("Nessa", "strike", "Korg", *rolls, defence="parry") == ["5d/7", "5d/9", "6d/6", "5d/6"]
    assert (bout.wounds("Nessa"), bout.wounds("Korg")) == ((0, 4, 0), (0, 1, 0))


def test_a_shield_bash_disorients_until_the_targets_turn_ends():
    bout = Bout("Aldric", "Bandit")
    assert bout.play("Aldric", "shield-bash", "Bandit", "9 7 6 5 4 3 2", "8 6 4 2", "9 7") == [
        "7d/7",
        "4d/6",
        "2d/6",
    ]
    assert (bout["Bandit"].levels, bout["Bandit"].conditions) == (0, ["disoriented"])
    assert bout.play("Bandit", "strike", "Aldric", "8 8 7 3") == ["4d/9"]
    assert bout["Bandit"].has("disoriented")
    bout.play("Bandit", "end-turn")
    assert not bout["Bandit"].effects


def test_a_botched_shield_bash_damages_the_bashers_shield():
    bout = Bout("Sergeant", "Korg")
    assert bout.play("Sergeant", "shield-bash", "Korg", "7 6 4 1 1", "10 9 8 7 6 6") == ["5d/8", "6d/6"]
    assert (bout["Sergeant"].shield_damage, shields.label(bout["Sergeant"])) == (4, "Damaged")


def test_a_good_parry_cannot_stop_a_sunder():
    bout = Bout("Korg", "Guard")
    rolls = "9 8 5 4 2", "9 7 6 5", "10 9 8 8 7 6 6 4 3 1"
    assert bout.play("Korg", "shield-sunder", "Guard", *rolls, defence="shield-parry") == [
        "5d/8",
        "4d/5",
        "10d/6",
    ]
    assert (bout["Guard"].shield_damage, bout["Guard"].levels) == (4, 0)


def test_a_destroyed_shield_spills_over():
    bout = Bout("Korg", who("Guard", start={"shield_damage": 4}))
    rolls = "10 9 8 3 2", "10 10 9 8 8 7 7 6 5 4 3 2", "8 5 4 3 2"
    assert bout.play("Korg", "shield-sunder", "Guard", *rolls) == ["5d/8", "12d/6", "5d/6"]
    assert (shields.label(bout["Guard"]), bout.wounds("Guard")) == ("Destroyed", (2, 0, 0))


def test_a_subdual_strike_is_soaked_with_stamina():
    bout = Bout("Bandit", "Brenna")
    rolls = "10 8 5 3", "9 8 7 6 4 2", "7 5 4 3 2"
    assert bout.play("Bandit", "subdual-strike", "Brenna", *rolls) == ["4d/8", "6d/6", "5d/6"]
    assert (bout.wounds("Brenna"), health.penalty(bout["Brenna"])) == ((3, 0, 0), 0)


def test_a_convertible_sword_subdues_and_the_bashing_overflows():
    bout = Bout("Aldric", "Bandit")
    rolls = "8 6 5 4 3 2 2", "10 9 8 7 7 6 6 3", "6 3"
    assert bout.play("Aldric", "subdual-strike", "Bandit", *rolls) == ["7d/6", "8d/6", "2d/6"]
    assert (bout.wounds("Bandit"), bout["Bandit"].status) == ((4, 1, 0), "fighting")
    assert bout["Bandit"].conditions == ["incapacitated", "prone"]


def test_a_harmless_trip_still_fells():
    bout = Bout(who("Nessa", weapons=["Flail"]), "Aldric")
    rolls = "10 9 7 6 4 3 2", "9 8 6 5 4 3 2 2", "10 8 7 6 5 4 3 2 2", "9 7 5 3 1"
    assert bout.play("Nessa", "trip", "Aldric", *rolls) == ["7d/9", "8d/6", "9d/6", "5d/8"]
    assert (bout["Aldric"].conditions, bout["Aldric"].levels) == (["prone"], 0)


def test_a_duelists_weapon_bash():
    bout = Bout("Brenna", "Bandit")
    assert bout.play("Brenna", "weapon-bash", "Bandit", "10 8 7 6 5 4 3 2", "9 7 6 4 2 1", duel=True) == [
        "8d/8",
        "6d/6",
    ]
    assert bout.play("Bandit", "strike", "Brenna", "8 7 5 2") == ["4d/9"]
    assert not bout["Bandit"].effects


def test_a_split_action_against_two_dodges():
    bout = Bout("Aldric", "Wolf")
    rolls = "7 6 4 3 2", "9 8 5 4 2", "10 8 6 3", "7 5 3 2", "9 8 6 5 4 3 2 1"
    pools = bout.play("Aldric", "strike", "Wolf", *rolls, split=2, defence=["dodge", "dodge"])
    assert pools == ["5d/6", "5d/6", "4d/6", "4d/6", "8d/6"]
    assert (bout.wounds("Wolf"), health.penalty(bout["Wolf"])) == ((0, 2, 0), 1)


def test_a_botched_shield_parry_of_a_failed_attack_tests_the_shield():
    bout = Bout("Bandit", "Guard")
    rolls = "7 5 4 2", "4 3 2 1", "9 8 7 6 5 3 2"
    assert bout.play("Bandit", "strike", "Guard", *rolls, defence="shield-parry") == ["4d/8", "4d/5", "7d/6"]
    assert (bout["Guard"].shield_damage, bout["Guard"].levels) == (2, 0)


def test_an_aimed_long_shot_at_a_large_shield():
    bout = Bout(who("Bandit", weapons=["Short bow"]), "Sergeant")
    bout.play("Bandit", "aim", "Sergeant")
    bout.next_round()
    rolls = "10 9 6 4 3", "8 7 6 3 2", "8 5 4 2 1"
    assert bout.play("Bandit", "shoot", "Sergeant", *rolls, yards=80) == ["5d/9", "5d/6", "5d/6"]
    assert bout.wounds("Sergeant") == (0, 3, 0)


def test_a_called_shot_to_the_head_kills():
    bout = Bout("Aldric", "Bandit")
    rolls = "9 8 6 5 4 3 2", "10 9 8 8 7 6 4 3 2"
    assert bout.play("Aldric", "strike", "Bandit", *rolls, called="head") == ["7d/8", "9d/6"]
    assert (bout["Bandit"].status, bout["Bandit"].marks) == ("dead", {"head": 6})
