"""Venom, natural weapons, and the traits that the GM writes."""

import pytest

from affray.systems.scarterra.sheet import abilities, gear, profile
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who


def having(*specials, like="Korg"):
    return who(like, specials=list(specials))


def test_a_spiders_venom_drains_strength():
    bout = Bout("Giant spider", "Bandit")
    assert bout.play("Giant spider", "brawl", "Bandit", "8 7 4 3 2", "9 5 4 3 2", "7 6") == [
        "5d/6",
        "5d/6",
        "2d/6",
    ]
    assert bout.wounds("Bandit") == (0, 1, 0)
    # The axe needs Strength 2, and the damage pool rests on Strength 1.
    assert bout.play("Bandit", "strike", "Giant spider", 1, 0) == ["4d/8", "6d/6"]


def test_an_attribute_drained_to_nothing_incapacitates_until_a_dot_is_restored():
    bout = Bout(who("Priest", spheres={"Healing": 4}), "Ghoul", who("Korg", side="party"))
    bout.play("Ghoul", "brawl", "Korg", 1, 1, 0, 0)
    assert (bout["Korg"].has("incapacitated"), bout["Korg"].has("prone")) == (True, True)
    assert SYSTEM.present.badges(bout["Korg"])[0].text == "Incapacitated"
    bout.play("Priest", "cast", "Korg", 1, spell="Healing 4")
    assert not bout["Korg"].has("incapacitated")
    assert SYSTEM.script.report(bout.fight, bout["Korg"])["drained"] == {"dexterity": 1}


def test_a_wyverns_venom_is_lethal_and_unsoaked():
    bout = Bout("Wyvern", "Aldric")
    bout.play("Wyvern", "brawl", "Aldric", 1, 1, 0, 1)
    assert bout.wounds("Aldric") == (0, 4, 0)


@pytest.mark.parametrize(("victim", "rolls"), [("Skeleton", (1, 1, 0)), ("Aldric", (1, 1, 1))])
def test_venom_is_not_rolled_for_the_undead_or_without_a_wound(victim, rolls):
    assert len(Bout("Wyvern", victim).play("Wyvern", "brawl", victim, *rolls)) == 3


def test_with_reminders_venom_needs_no_dice_and_is_named():
    bout = Bout("Giant spider", "Bandit", special_rules="remind")
    bout.play("Giant spider", "brawl", "Bandit", 1, 1)
    assert bout.log[-1].startswith("Giant spider's Venom (3), on Bandit:")


def test_the_grootslang_bites_and_lashes_and_has_a_weak_head():
    bout = Bout("Grootslang", "Aldric")
    assert bout.play("Grootslang", "brawl", "Aldric", 1, 0) == ["10d/7", "15d/6"]
    assert bout.play("Grootslang", "strike", "Aldric", 1, 0, weapon="Tail") == ["8d/7", "10d/6"]
    bout.refuses("this round's extra attack", "Grootslang", "extra-attack", "Aldric")
    assert bout.play("Aldric", "strike", "Grootslang", 1, 1, 0, called="head") == ["7d/8", "8d/5", "10d/6"]


def test_a_new_talent_is_one_record():
    quick = {"name": "Quick Hands", "do": [{"mod": "parry difficulty", "amount": -1}]}
    assert (
        Bout("Bandit", having(quick, like="Aldric")).play(
            "Bandit", "strike", "Aldric", 0, 0, defence="parry"
        )[1]
        == "7d/5"
    )


def test_a_granted_merit_and_an_immunity_count():
    trained = {"name": "Drilled", "do": [{"grant": "Living Weapon"}, {"immune": "prone"}]}
    bout = Bout("Nessa", having(trained))
    assert bout.play("Nessa", "trip", "Korg", 2, 0, 0, defence="block") == ["7d/8", "5d/6", "6d/6"]


def test_a_trait_heals_at_the_start_of_the_turn():
    regrows = {"name": "Regrowth", "when": "turn start", "do": [{"heal": "any", "amount": 2}]}
    bout = Bout("Aldric", having(regrows, like="Troll") | {"start": {"lethal": 5}})
    bout.play("Aldric", "end-turn")
    assert bout.wounds("Troll") == (0, 3, 0)


def test_wounds_and_kills_set_traits_off():
    rage = {"name": "Rage", "when": "when wounded", "do": [{"mod": "damage dice", "amount": "levels"}]}
    feeds = {"name": "Feeds", "when": "on kill", "do": [{"heal": "lethal", "amount": 1}]}
    bout = Bout("Bandit", having(rage, feeds))
    bout.play("Bandit", "strike", "Korg", 1, 2, 0)
    assert bout.play("Korg", "strike", "Bandit", 1, 6)[1] == "11d/6"
    assert bout.wounds("Korg") == (0, 1, 0)


def test_a_special_action_tests_each_victim_and_takes_the_attack():
    burns = [{"test": "dexterity + dodge", "modifier": 1, "fail": [{"levels": "aggravated", "amount": 2}]}]
    breath = {"name": "Fire breath", "when": "action", "reach": "area", "do": burns}
    bout = Bout(having(breath, like="Wyvern"), "Wolf", "Bandit")
    assert bout.play("Wyvern", "fire-breath", "Wolf", 1, 0, also=["Bandit"]) == [
        "5d/7",
        "4d/7",
    ]
    assert (bout.wounds("Wolf"), bout.wounds("Bandit")) == ((0, 0, 0), (0, 0, 2))
    bout.refuses("already used", "Wyvern", "brawl", "Wolf")


def test_a_rule_that_cannot_be_run_comes_up_at_its_trigger():
    bout = Bout(having({"name": "Rust", "when": "on hit", "text": "Iron crumbles."}), "Aldric")
    bout.play("Korg", "strike", "Aldric", 1, 0)
    assert bout.log[-1] == "Korg's Rust, on Aldric: Iron crumbles."


def test_the_special_rules_are_given_for_the_screen():
    bout = Bout("Mage", "Ghoul")
    rules = {name: dict(SYSTEM.present.special_rules(bout.fight, bout[name])) for name in ("Mage", "Ghoul")}
    assert rules["Mage"] == {
        "Arcane spells": "Invocation, Cause Fear, Mage Armor. It has 48 of 48 Quintessence."
    }
    assert list(rules["Ghoul"]) == ["Undead", "Claw: Venom (2)", "Tough"]
    assert "potency 2, and loses the difference in dots of Dexterity" in rules["Ghoul"]["Claw: Venom (2)"]


def test_the_bundled_records_use_only_the_games_words_and_match_the_lists_of_names():
    abilities.all_known(
        (*abilities.MERITS, *abilities.QUALITIES, *abilities.CONDITION_RULES, *SYSTEM.gear["spells"])
    )
    typed = profile.ScarterraProfile(name="Odo", merits=[merit.name.lower() for merit in abilities.MERITS])
    assert typed.merits == tuple(merit.name for merit in abilities.MERITS)
    assert tuple(quality.name for quality in abilities.QUALITIES) == gear.TRAITS


@pytest.mark.parametrize(
    ("fighter", "difficulty"), [("Brenna", 3), ("Aldric", 3), (who("Sergeant", merits=[]), 5)]
)
def test_a_shield_tires_its_bearer_less_with_proficiency(fighter, difficulty):
    bout = Bout(fighter, "Wolf")
    assert bout.play(bout.fight.fighters[1].name, "gm-fatigue", None, 1)[0].endswith(f"/{difficulty}")


def test_a_trait_that_counts_against_a_single_foe_offers_that_switch():
    fencer = {"name": "Fencer", "do": [{"mod": "attack dice", "amount": 2, "while": ["duel"]}]}

    def switches(bout):
        intent = bout.intent("Korg", "strike", "Bandit")
        return [setting.id for setting in SYSTEM.rules.actions["strike"].settings(bout.fight, intent)]

    assert "duel" not in switches(Bout("Korg", "Bandit"))
    assert "duel" in switches(Bout(having(fencer), "Bandit"))
