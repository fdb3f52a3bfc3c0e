"""Casting: the worked examples, each ready spell, counters, and the GM's own."""

import pytest

from affray.engine.errors import AffrayError
from affray.engine.state import line
from affray.forecast.odds import odds_of
from affray.systems.scarterra.sheet.spells import SPELLS
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who

ABJURER = who("Mage", name="Abjurer", schools={"Abjuration": 3})
HIGH_PRIEST = who("Priest", spheres={"Healing": 5, "Hexing": 1, "Protection": 5})


def report(bout, name):
    return SYSTEM.script.report(bout.fight, bout[name])


def test_an_invocation_buys_a_radius_and_seven_dice():
    bout = Bout("Mage", "Orc")
    rolls = "10 8 7 6 4 2", "8 4 2", "9 8 8 7 6 3 1", "7 5 2"
    pools = bout.play(
        "Mage", "cast", "Orc", *rolls, spell="Invocation", shape="10-foot radius", defence="dodge"
    )
    assert pools == ["6d/6", "3d/6", "7d/6", "3d/6"]
    assert (bout.wounds("Orc"), report(bout, "Mage")["quintessence"]) == ((0, 2, 0), 46)


def test_cause_fear_with_two_net_successes_costs_a_die_for_five_rounds():
    bout = Bout("Mage", "Korg")
    assert bout.play("Mage", "cast", "Korg", "9 8 7 6 2", "8 7 6 4 1", spell="Cause Fear") == ["5d/6", "5d/6"]
    assert report(bout, "Mage")["quintessence"] == 47
    pools = []
    for _ in range(6):
        pools += bout.play("Korg", "strike", "Mage", 0)
        bout.next_round()
    assert pools == ["4d/7"] * 5 + ["5d/7"]


def test_healing_with_too_little_mana_is_harder_and_takes_it_all():
    bout = Bout(who("Priest", start={"mana_spent": 38}), who("Aldric", start={"lethal": 4}))
    assert bout.play("Priest", "cast", "Aldric", "10 7 6 5 3 1", spell="Healing 3") == ["6d/6"]
    assert (bout.wounds("Aldric"), report(bout, "Priest")["mana"]) == ((0, 2, 0), 0)
    bout.next_round()
    bout.refuses("has no mana", "Priest", "cast", "Aldric", spell="Healing 3")


def test_a_failed_spell_is_paid_for_and_takes_the_attack():
    bout = Bout("Mage", "Korg")
    bout.play("Mage", "cast", "Korg", 0, spell="Cause Fear")
    assert (report(bout, "Mage")["quintessence"], bout["Korg"].effects) == (47, ())
    bout.refuses("already used", "Mage", "strike", "Korg")


def test_three_net_successes_of_fear_put_the_target_to_flight():
    bout = Bout("Mage", "Korg")
    bout.play("Mage", "cast", "Korg", 4, 1, spell="Cause Fear")
    assert (bout["Korg"].status, bout["Korg"].effects) == ("fled", ())


def test_healing_harms_the_undead_unsoaked_and_is_harder_at_a_distance():
    bout = Bout("Priest", who("Zombie", at=30), who("Ghoul", at=31))
    bout.refuses("31 yards off, and Healing 3 reaches 30", "Priest", "cast", "Ghoul", spell="Healing 3")
    assert bout.play("Priest", "cast", "Zombie", 3, spell="Healing 3") == ["6d/6"]
    assert bout.wounds("Zombie") == (0, 3, 0)


@pytest.mark.parametrize(("armour", "soak"), [("none", "3d/6"), ("light", "3d/6"), ("medium", "5d/6")])
def test_mage_armor_soaks_only_without_worn_armour(armour, soak):
    bout = Bout(who("Mage", armour=armour), "Korg")
    bout.play("Mage", "cast", None, 4, spell="Mage Armor")
    assert bout.play("Korg", "strike", "Mage", 1, 1, 0)[2] == soak


def test_recasting_replaces_even_a_longer_spell():
    bout = Bout(HIGH_PRIEST, "Korg")
    for successes in (3, 1):
        bout.play("Priest", "cast", "Korg", successes, 0, spell="Hexing 1", override=True)
    assert [(effect.name, effect.turns) for effect in bout["Korg"].effects] == [("Hexing 1", 2)]


@pytest.mark.parametrize(("mode", "rounds"), [("cinematic", 4), ("simple", 24)])
def test_shield_hinders_attacks_for_minutes_of_either_kind_of_round(mode, rounds):
    bout = Bout(ABJURER, "Korg", round_mode=mode)
    bout.play("Abjurer", "cast", None, 1, spell="Shield")
    assert bout["Abjurer"].effects[0].turns == rounds - 1
    assert bout.play("Korg", "strike", "Abjurer", 0) == ["5d/8"]


@pytest.mark.parametrize(
    ("wish", "successes", "pools"),
    [
        ({}, 1, ["4d/7", "6d/6", "7d/6"]),
        ({}, 5, ["4d/7", "12d/6", "7d/6"]),
        ({"shape": "touch"}, 3, ["2d/5", "11d/6", "7d/6"]),
        ({"armour": "halved"}, 3, ["4d/7", "8d/6", "3d/6"]),
        ({"armour": "ignored"}, 3, ["4d/7", "6d/6"]),
        ({"armour": "ignored"}, 2, ["4d/7", "8d/6", "7d/6"]),
        ({"yards": 50}, 2, ["4d/7", "6d/6", "7d/6"]),
        ({"yards": 51}, 2, []),
        ({"shape": "60-foot cone"}, 4, ["4d/7", "11d/6", "7d/6"]),
    ],
)
def test_an_invocation_buys_what_it_can_and_a_ray_or_touch_must_hit(wish, successes, pools):
    bout = Bout("Mage", "Knight")
    rolls = [2, 1, 0][: len(pools)]
    assert bout.play("Mage", "cast", "Knight", successes, *rolls, spell="Invocation", **wish)[1:] == pools
    assert report(bout, "Mage")["quintessence"] == 48 - (successes + 1) // 2


def test_an_area_rolls_its_damage_for_each_victim():
    bout = Bout("Mage", "Wolf", "Bandit")
    wish = {"shape": "30-foot line", "damage_type": "aggravated"}
    bout.play("Mage", "cast", "Wolf", 4, 1, 3, spell="Invocation", also=["Bandit"], **wish)
    assert (bout.wounds("Wolf"), bout.wounds("Bandit")) == ((0, 0, 1), (0, 0, 3))


@pytest.mark.parametrize(("foe", "slot"), [(ABJURER, "a_done"), (HIGH_PRIEST, "b_done")])
def test_a_counter_cancels_successes_and_costs_its_action(foe, slot):
    bout = Bout("Mage", "Korg", foe)
    bout.play("Mage", "cast", "Korg", 3, 2, 0, spell="Cause Fear", accept=["counter"])
    assert (bout["Korg"].effects[0].turns, getattr(bout[foe["name"]], slot)) == (3, 1)


def test_every_other_ready_spell_changes_its_target():
    for spell in SPELLS:
        if spell.counter != "no" or spell.id == "invocation":
            continue
        hurt = {"bashing": 1, "lethal": 1, "aggravated": 1}
        caster = who("Mage", name="Caster", spheres={"Healing": 5}, start=hurt)
        bout = Bout(caster, "Giant spider")
        bout.play("Giant spider", "brawl", "Caster", 1, 1, 2)
        bout.next_round()
        hostile = spell.resisted != "no"
        target = "Giant spider" if hostile else "Caster"
        before = bout[target].copy()
        bout.play("Caster", "cast", target, *([1, 0] if hostile else [1]), spell=spell.name)
        assert (bout[target].effects, bout[target].levels) != (before.effects, before.levels), spell.name


def test_a_spell_of_the_gms_own_is_resisted_and_scales_with_what_is_left():
    frost = {
        "name": "Frost",
        "attribute": "wits",
        "ability": "Spellcraft",
        "difficulty": 7,
        "circle": 2,
        "resisted": "stamina",
        "yards": 20,
        "do": [
            {"damage": "bashing", "amount": {"base": 2, "per": "successes", "times": 2}},
            {"cond": "prone"},
        ],
    }
    bout = Bout(who("Mage", spells=[frost], abilities={"spellcraft": 2}), "Wolf")
    assert bout.play("Mage", "cast", "Wolf", 3, 1, 4, 1, spell="frost") == ["5d/7", "2d/6", "6d/6", "2d/6"]
    assert (bout.wounds("Wolf"), bout["Wolf"].has("prone")) == ((3, 0, 0), True)


def test_a_spell_with_a_word_that_the_game_lacks_is_refused_by_name():
    with pytest.raises(AffrayError, match=r"Zap: an effect must be one of .*missile"):
        Bout(who("Mage", spells=[{"name": "Zap", "do": [{"missile": 3}]}]), "Wolf")


def test_with_reminders_the_spell_is_rolled_and_its_effect_left_to_the_gm():
    bout = Bout("Mage", "Korg", special_rules="remind")
    bout.play("Mage", "cast", "Korg", 2, 0, spell="Cause Fear")
    assert bout["Korg"].effects == ()
    assert bout.log[-1].startswith("Mage's Cause Fear, on Korg: One net success")


def test_a_buckler_hand_cannot_cast():
    Bout(who("Mage", shield="buckler"), "Korg").refuses("No hand is free", "Mage", "cast", spell="Mage Armor")


def test_a_spell_has_exact_odds():
    bout = Bout(who("Mage", manipulation=0, schools={"Necromancy": 1}), who("Korg", willpower=1))
    assert odds_of(SYSTEM, bout.fight, bout.intent("Mage", "cast", "Korg")).hit == pytest.approx(0.25)


def test_what_was_spent_and_drained_goes_on_to_the_next_fight():
    bout = Bout("Mage", "Giant spider")
    bout.play("Mage", "cast", None, 0, spell="Mage Armor")
    bout.play("Giant spider", "brawl", "Mage", 1, 1, 2)
    after = SYSTEM.script.report(bout.fight, SYSTEM.rules.carried(bout["Mage"]))
    assert (after["quintessence"], after["drained"]) == (47, {"strength": 1})


@pytest.mark.parametrize(
    ("shape", "caught"), [("10-foot radius", ["Wolf", "Korg"]), ("30-foot cone", ["Wolf", "Orc"])]
)
def test_the_line_says_who_is_inside_an_invocation(shape, caught):
    bout = Bout("Mage", who("Wolf", at=9), who("Korg", at=12), who("Orc", at=3))
    takes = SYSTEM.rules.actions["cast"].takes(bout.fight, bout.intent("Mage", "cast", "Wolf", shape=shape))
    assert [each.name for each in line.inside(bout.fight, bout["Mage"], bout["Wolf"], takes.shape)] == caught


def test_a_cone_reaches_no_further_than_its_length():
    bout = Bout("Mage", who("Wolf", at=11))
    bout.refuses("reaches 10", "Mage", "cast", "Wolf", spell="Invocation", shape="30-foot cone")
