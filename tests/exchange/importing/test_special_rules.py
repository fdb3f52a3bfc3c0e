import pytest

from affray.systems.wfrp2e.sheet.spells import SPELLS
from tests.exchange.blocks import only, poacher

TROLL = """Special Rules:
• Regeneration: At the start of each of its turns it heals
1d10 Wounds, unless they were lost to fire.
• Vomit: It can retch over one foe.
• Poisoned Attack: A victim who fails a Hard (–20%)
Toughness Test loses 3 more Wounds.
• Bridge Toll: At the end of each round it demands a coin.
Weapons: Claws"""


def test_named_rules_become_traits_and_any_other_a_reminder():
    creature = poacher(TROLL)
    profile = creature.profile
    assert profile.talents == ("Regeneration", "Vomit", "Venom (T-20, 3)")
    (toll,) = profile.specials
    assert (toll.name, toll.when, toll.do) == ("Bridge Toll", "round end", ())
    assert toll.text == "At the end of each round it demands a coin."
    assert "Vomit: It can retch over one foe." in profile.notes
    assert creature.to_check == []


@pytest.mark.parametrize(
    ("lines", "talents"),
    [
        ("Special Rules: Regeneration, Stupidity", ["Regeneration", "Stupid"]),
        ("Traits: Breathe Fire (Damage 8), Poisoned attack", ["Breath (8)", "Venom"]),
        ("Regeneration: it heals as each turn starts.", ["Regeneration"]),
        ("Special Rules: Vomit: Once a day. Stupid: It forgets.", ["Vomit", "Stupid"]),
        ("Zasady specjalne: regeneracja, wymioty", ["Regeneration", "Vomit"]),
        ("Talents: Lore of Fire, Petty Magic (Arcane)", ["Arcane Lore (Fire)", "Petty Magic (Arcane)"]),
        ("Lore: Sigmar", ["Divine Lore (Sigmar)"]),
        ("Zdolności: magia tajemna (Tradycja Ognia)", ["Arcane Lore (Fire)"]),
    ],
)
def test_traits_and_lores_are_found_under_any_label(lines, talents):
    creature = poacher(lines)
    assert (list(creature.profile.talents), creature.to_check) == (talents, [])


def test_a_rule_whose_text_has_other_numbers_than_ours_is_doubted():
    assert (
        "other numbers"
        in poacher("Special Rules: Regeneration: It heals 25 Wounds a turn.").doubts["talents"]
    )


@pytest.mark.parametrize("label", ["Spells: ", "Special Rules: ", "Talents: ", ""])
def test_a_spell_with_its_numbers_can_be_cast(label):
    dart, own = poacher(f"{label}Magic Dart, Marsh Lightning (CN 11, Damage 5)").profile.spells
    assert dart == SPELLS["Magic Dart"]
    assert (own.name, own.casting_number, own.kind, own.damage) == ("Marsh Lightning", 11, "missile", 5)


def test_a_spell_with_no_numbers_is_reported_and_kept():
    creature = poacher("Spells: Marsh Lights")
    assert (creature.profile.spells, creature.profile.notes) == ((), "Spells: Marsh Lights")
    assert "Marsh Lights" in creature.doubts["spells"]


def test_a_poison_in_a_weapons_brackets_is_that_weapons():
    dagger, sword = poacher("Weapons: Dagger (Black lotus), Sword").profile.weapons
    assert ([each.name for each in dagger.specials], sword.specials) == (["Black lotus"], ())


def beast(lines):
    return only(
        f"Cave Crawler\nStrength 3, Dexterity 3, Stamina 2, Wits 2, Perception 3, Willpower 3\n{lines}"
    )


@pytest.mark.parametrize("label", ["Attack: ", ""])
def test_scarterras_natural_attacks_take_their_dice_and_venom(label):
    creature = beast(f"{label}Bite for 5 dice lethal plus venom\nArmor: 2 (chitin)")
    profile = creature.profile
    (bite,) = profile.weapons
    assert (bite.name, bite.soft, bite.hard, bite.specials[0].name) == ("Bite", 2, 2, "Venom")
    assert (profile.natural_armour, profile.natural_hard, profile.armour) == (2, True, None)
    assert creature.remarks == ["Weapons: the venom's potency is not given; 2 was taken."]


def test_one_number_serves_a_choice_of_attacks():
    claw, bite = beast("Health OK, -1, -2, Incapacitated; claw or bite 6 aggravated dice.").profile.weapons
    assert [(each.soft, each.damage) for each in (claw, bite)] == [(3, "aggravated")] * 2


def test_scarterras_casters_keep_their_schools_spheres_and_spells():
    lines = "Alertness 2, Melee 1, Invocation ●●●\nSpheres: Healing 3 (favoured)\nSpells: Cause Fear\n"
    profile = beast(f"{lines}Powers: Wall Crawling: It climbs at a walk.").profile
    assert (profile.abilities, profile.schools) == ({"Alertness": 2}, {"Invocation": 3})
    assert (profile.spheres, profile.favoured) == ({"Healing": 3}, ("Healing",))
    assert [each.name for each in (*profile.spells, *profile.specials)] == ["Cause Fear", "Wall Crawling"]


@pytest.mark.parametrize(
    "line", ["Bite: 8 dice, damage 10 lethal", "Attacks: Bite (8 dice, damage 10 lethal)"]
)
def test_an_attacks_dice_are_not_taken_for_its_damage(line):
    (bite,) = beast(line).profile.weapons
    assert (bite.attack_dice, bite.soft) == (8, 7)
