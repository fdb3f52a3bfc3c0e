import pytest

from affray.exchange.importing.reader import read
from tests.exchange.blocks import ROWS, numbers, only

RAIDER = {"strength": 3, "dexterity": 4, "stamina": 2, "wits": 1, "perception": 2, "melee": 3, "willpower": 5}


def written(form, between=", "):
    return between.join(form(key.title(), number) for key, number in RAIDER.items())


LAYOUTS = {
    "numbers": written("{} {}".format),
    "a line each": written("{}: {}".format, "\n"),
    "lower case": written("{} {}".format).lower(),
    "dots": written(lambda label, n: f"{label} {'●' * n}"),
    "dots out of five": written(lambda label, n: f"{label}: {'●' * n}{'○' * (5 - n)}", "\n"),
    "bullets": written(lambda label, n: f"{label} {'• ' * n}", "\n"),
    "stars": written(lambda label, n: f"{label} {'*' * n}", " "),
    "crosses": written(lambda label, n: f"{label} {'X' * n}{'O' * (5 - n)}", "\n"),
    "dots and a number": written(lambda label, n: f"{label} {'●' * n} ({n})"),
    "a table": "Str Dex Sta Cha Man App Per Int Wits\n3 4 2 1 1 2 2 2 1\nMelee 3 (axes), Willpower 5/5",
    "groups": "Attributes\nPhysical: Strength 3, Dexterity 4 (Nimble), Stamina 2\nSocial: Charisma 2\n"
    "Mental: Perception 2, Wits 1\nAbilities: Alertness 2, Melee (axes) 3, Sailing 4\nWillpower: 5",
    "a sheet in columns": "Strength ●●●○○ Charisma ●○○○○ Perception ●●○○○\n"
    "Dexterity ●●●●○ Manipulation ●●○○○ Intelligence ●●○○○\n"
    "Stamina ●●○○○ Appearance ●○○○○ Wits ●○○○○\nMelee ●●●○○\nWillpower\n●●●●●○○○○○",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_numbers_or_dots_are_read(layout):
    reading = read(f"Reef Raider\n{LAYOUTS[layout]}\n\nReef Chief\n{LAYOUTS[layout]}")
    assert reading.system == "scarterra"
    assert [(c.profile.name, numbers(c, RAIDER)) for c in reading.creatures] == [
        ("Reef Raider", RAIDER),
        ("Reef Chief", RAIDER),
    ]
    assert reading.warnings == []


def raider(lines):
    return only(f"Reef Raider\n{LAYOUTS['numbers']}\n{lines}")


def test_gear_is_matched_under_any_label():
    creature = raider(
        "Equipment: longsword, large metal shield, light armor, rope\nMerits: shield proficiency"
    )
    profile = creature.profile
    assert [gear.name for gear in (*profile.weapons, profile.shield, profile.armour)] == [
        "Long sword",
        "Large metal",
        "Light",
    ]
    assert (profile.merits, creature.remarks) == (("Shield Proficiency",), [])


def test_health_levels_become_the_track():
    assert raider("Health Levels: OK, OK, -1, -2, Incapacitated").profile.boxes == (0, 0, 1, 2, None)
    assert "track" in raider("Health: 7").doubts


def test_a_dice_pool_is_not_taken_for_an_ability():
    assert "brawl" not in raider("Dexterity + Brawl 6").stated
    assert "whole dice pool" in raider("Dodge 7").doubts["dodge"]


def test_a_block_of_the_other_game_is_pointed_out():
    reading = read(f"Marsh Poacher\n{ROWS}\nReef Raider\n{LAYOUTS['numbers']}")
    assert (reading.system, reading.creatures[0].profile.s) == ("wfrp2e", 41)
    assert "Scarterra block" in reading.warnings[0]


def test_beside_crosses_a_row_of_circles_is_nought():
    creature = only("Raider\nStrength: XXXOO\nDexterity: XXOOO\nDodge: OOOOO")
    assert (creature.profile.strength, creature.profile.dodge, "dodge" in creature.doubts) == (3, 0, False)


def test_one_rating_may_stand_before_several_abilities():
    profile = raider("Abilities: 2 in Brawl and Dodge. 1 dot in Stealth.").profile
    assert (profile.brawl, profile.dodge, profile.stealth) == (2, 2, 1)
