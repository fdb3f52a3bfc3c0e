import pytest

from affray.engine.present.looks import gear_drawing
from tests.exchange.blocks import ROWS, only, poacher, points


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Armour: Leather Jack", (0, 1, 1, 1, 0, 0)),
        ("Armour: None", (0, 0, 0, 0, 0, 0)),
        ("Armour: Medium Armour (Leather Jack and Chain Shirt)", (0, 1, 1, 3, 0, 0)),
        (
            "Armour: Leather Jack, Mail Shirt\nArmour Points: Head 0, Arms 1, Body 3, Legs 0",
            (0, 1, 1, 3, 0, 0),
        ),
        ("Armour: Helmet, Leather Jack (Arms 1, Body 1)", (2, 1, 1, 1, 0, 0)),
        ("Armour: Leather Jack (Arms 1, Body 1), Mail Shirt (Body 2)", (0, 1, 1, 3, 0, 0)),
        ("Armour (Medium): Leather Jack and Mail Shirt (Arms 1, Body 3)", (0, 1, 1, 3, 0, 0)),
        ("Armour (Heavy): Full Plate Armour (Head 5, Arms 5, Body 5, Legs 5)", (5, 5, 5, 5, 5, 5)),
        ("Armour: Light Armour\nArmour Points: Head 0, Arms 0, Body 1, Legs 0", (0, 0, 0, 1, 0, 0)),
        ("Armour: Eel Skins\nArmour Points: Head 1, Arms 0,\nBody 2, Legs 0", (1, 0, 0, 2, 0, 0)),
        ("Armour: Head 1, Arms and Body 2", (1, 2, 2, 2, 0, 0)),
        ("Armor Points: 1 Head, 2 Arms, 3 Body, 0 Legs", (1, 2, 2, 3, 0, 0)),
        ("Armour Points: Head: 1; Right Arm: 2; Left Arm: 0; Body: 3; Legs: 1", (1, 2, 0, 3, 1, 1)),
        ("Armour Points\nHead Arms Body Legs\n1 2 3 0", (1, 2, 2, 3, 0, 0)),
        ("Armour Points:\n- Head 1\n- Arms 2\n- Body 3\n- Legs 0", (1, 2, 2, 3, 0, 0)),
        ("| Head | Arms | Body | Legs |\n|---|---|---|---|\n| 1 | 2 | 3 | 0 |", (1, 2, 2, 3, 0, 0)),
        ("AP: H1 A2 B3 L0", (1, 2, 2, 3, 0, 0)),
        ("AP 2 (all)", (2, 2, 2, 2, 2, 2)),
        ("Armour Points: 1 all, 3 body", (1, 1, 1, 3, 1, 1)),
        ("Talents: Scales (2)\nArmour Points: Head 2, Arms 2, Body 2, Legs 2", (2, 2, 2, 2, 2, 2)),
        ("Trappings: Rope, Light Armour (Leather Jerkin), Pewter Plate", (0, 0, 0, 1, 0, 0)),
        ("Rüstungspunkte: Kopf 1, Arme 2, Körper 3, Beine 0", (1, 2, 2, 3, 0, 0)),
        ("Puntos de Armadura: Cabeza 1, Brazos 2, Cuerpo 3, Piernas 0", (1, 2, 2, 3, 0, 0)),
    ],
)
def test_armour_is_counted_once(lines, expected):
    creature = poacher(lines)
    assert points(creature) == expected
    assert creature.remarks == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Armour: Full Mail\nArmour Points: Head 0, Arms 1, Body 1, Legs 0", (0, 1, 1, 1, 0, 0)),
        ("Armour: Light Armour", (1, 1, 1, 1, 1, 1)),
        ("Armour: Eel Skins", (0, 0, 0, 0, 0, 0)),
        ("Armour Points: 0/1/3/0", (0, 1, 1, 3, 0, 0)),
    ],
)
def test_armour_that_takes_a_guess_says_so(lines, expected):
    creature = poacher(lines)
    assert points(creature) == expected
    assert creature.remarks[0].startswith("Armour")


def test_pieces_are_kept_beside_their_points_since_mail_hinders():
    profile = poacher("Armour: Mail Shirt\nArmour Points: Head 0, Arms 0, Body 3, Legs 0").profile
    assert ([piece.name for piece in profile.armour], profile.armour_points) == (["Mail shirt"], {"body": 1})


@pytest.mark.parametrize(
    ("lines", "bonus"),
    [
        ("Skills: Dodge Blow +10%", 10),
        ("Skills: dodge blow (+20), Swim", 20),
        ("Skills: Dodge Blow (Ag +10%)", 10),
        ("Skills: Row, Swim and Dodge Blow.", 0),
        ("Skills: Row, Dodge\nBlow, Swim", 0),
        ("Skills: Row, Dod-\nge Blow +10", 10),
        ("Skills:\nRow\nDodge Blow\nSwim", 0),
        ("Skills\n• Row\n• Dodge Blow +10%", 10),
        ("Skills: Dodge Blow\n20", 0),
        ("Skills: Swim\nDodge Blow +10", 10),
        ("Skills - Row; Dodge Blow", 0),
        ("Skills & Talents: Dodge Blow, Luck", 0),
        ("Skills Row, Dodge Blow", 0),
        ("Umiejętności: pływanie, unik +10", 10),
        ("Fertigkeiten: Ausweichen", 0),
        ("Habilidades: Esquivar", 0),
    ],
)
def test_dodge_blow_is_found_with_its_bonus(lines, bonus):
    assert poacher(lines).profile.skills["Dodge Blow"] == bonus


def test_a_skill_that_is_only_spoken_of_is_not_given():
    profile = poacher("Skills: Swim\nSpecial Rules: His foes cannot use Dodge Blow").profile
    assert profile.skills == {"Swim": 0}
    assert profile.notes == "Special Rules: His foes cannot use Dodge Blow"


def test_weapons_are_matched_to_the_bundled_ones():
    creature = poacher(
        "Weapons: Best Craftsmanship Sword and Shield, Longbow with 10 arrows, 2 Daggers, Claws (SB+1)"
    )
    sword, bow, dagger, second_dagger, claws = creature.profile.weapons
    assert (sword.name, sword.craftsmanship, creature.profile.off_hand.name) == (
        "Hand weapon",
        "best",
        "Shield",
    )
    assert (bow.long_range, dagger.name, claws.damage) == (60, "Dagger", 1)
    assert (bow.ammunition, second_dagger, creature.remarks) == (10, dagger, [])


def test_an_unknown_weapon_keeps_its_name_and_is_doubted():
    creature = poacher("Weapons: Rusty Halberd, Eel Hook")
    assert [(w.name, w.two_handed) for w in creature.profile.weapons] == [
        ("Rusty Halberd", True),
        ("Eel Hook", False),
    ]
    assert "“Eel Hook” is not known" in creature.doubts["weapons"]


def test_a_printed_damage_is_a_check_and_is_not_added_to_strength():
    assert poacher("Weapons: Hand Weapon (1d10+4)").remarks == []
    creature = poacher("Weapons: Hand Weapon (1d10+5)")
    assert creature.profile.weapons[0].damage == 0
    assert "differs" in creature.doubts["weapons"]


@pytest.mark.parametrize("line", ["He owes the miller money.", "Ambusher"])
def test_a_line_under_a_list_is_not_taken_for_more_of_it(line):
    creature = poacher(f"Weapons: Spear\n{line}")
    assert (creature.profile.notes, creature.remarks) == (line, [])


def test_unread_lines_are_kept_as_notes():
    profile = poacher("Talents: Rover\n\nHe owes the miller money.\nLair: the old weir").profile
    assert (profile.talents, profile.notes) == (("Rover",), "He owes the miller money.\nLair: the old weir")


def weapons(lines):
    creature = poacher(lines)
    assert creature.remarks == []
    return creature.profile.weapons


def test_ammunition_is_counted_for_the_weapon_that_shoots_it():
    crossbow, dagger = weapons("Weapons: Crossbow and 12 Bolts, Dagger")
    assert (crossbow.name, crossbow.ammunition, dagger.ammunition) == ("Crossbow", 12, None)
    pistols = weapons("Weapons: a brace of pistols, powder for 9 shots")
    assert [(each.name, each.ammunition) for each in pistols] == [("Pistol", 5), ("Pistol", 4)]
    assert [each.ammunition for each in weapons("Weapons: Throwing Knives (6), 3 javelins")] == [6, 3]


def test_brackets_give_a_weapon_its_damage_qualities_and_name():
    claws, hammer, spear = weapons(
        "Weapons: Claws (SB+1, Impact), Hand Weapon (Warhammer), Boar Sticker (counts as Demilance)"
    )
    assert (claws.name, claws.damage, claws.qualities, claws.held) == ("Claws", 1, ("Impact",), False)
    assert (hammer.name, gear_drawing(hammer.name, hammer.drawing)) == ("Warhammer", "hammer")
    assert (spear.name, spear.group) == ("Boar Sticker", "Cavalry")


def test_the_trappings_give_their_gear_once_and_stay_in_the_notes():
    line = "Trappings: sword, sling, teeth, pistol case, leather jack and leggings, no shield"
    creature = poacher(f"Weapons: Hand Weapon\n{line}")
    assert [each.name for each in creature.profile.stats.gear] == ["Hand weapon", "Sling"]
    assert (points(creature), creature.profile.notes) == ((0, 1, 1, 1, 1, 1), line)
    assert creature.to_check == ["Not understood, and kept as written: “pistol case”."]


@pytest.mark.parametrize(("arms", "expected"), [("l", 1), ("O", 0), ("–", 0), ("none", 0), ("lots", 0)])
def test_a_location_never_takes_the_next_ones_number(arms, expected):
    creature = poacher(f"Armour Points: Head 2, Arms {arms}, Body 3, Legs 0")
    assert points(creature) == (2, expected, expected, 3, 0, 0)
    assert bool(creature.remarks) == (arms in ("l", "O", "lots"))


@pytest.mark.parametrize(
    ("written", "name", "count"),
    [
        ("Gutter Runners (3)", "Gutter Runners", 3),
        ("Rat x12", "Rat", 12),
        ("4 × Wolf", "Wolf", 4),
        ("6 Goblins", "Goblins", 6),
        ("Guard 2", "Guard 2", 1),
    ],
)
def test_a_name_may_say_how_many(written, name, count):
    creature = only(f"{written}\n{ROWS}")
    assert (creature.profile.name, creature.count) == (name, count)


def test_ammunition_that_is_named_for_a_weapon_is_not_that_weapon():
    carried = weapons("Weapons: Pistol, Longbow\nTrappings: 10 firearm balls and gunpowder, 6 arrows")
    assert [(each.name, each.ammunition) for each in carried] == [("Pistol", 10), ("Longbow", 6)]


@pytest.mark.parametrize(
    "lines",
    [
        "Weapons:\n- Spear\n- Sword: SB+1, best craftsmanship",
        "Attacks: Spear, Sword (SB+1), best craftsmanship",
        "Melee: Spear\nMelee weapon: Best Sword (SB+1)",
    ],
)
def test_a_weapon_keeps_its_details_however_it_is_listed(lines):
    spear, sword = weapons(lines)
    assert (spear.name, sword.damage, sword.craftsmanship) == ("Spear", 1, "best")


def test_numbered_columns_are_one_list():
    profile = only("Name,Qty,WS,T,Weapon 1,Weapon 2\nGoblin,6,25,30,Spear,Short bow").profile
    assert [weapon.name for weapon in profile.weapons] == ["Spear", "Shortbow"]


def test_a_list_with_no_label_may_hold_things_of_every_kind():
    creature = poacher("club, leather jack, Dodge Blow, Strike to Stun")
    profile = creature.profile
    assert [gear.name for gear in (*profile.weapons, *profile.armour)] == ["Hand weapon", "Leather jack"]
    assert (profile.skills, profile.talents, creature.to_check) == (
        {"Dodge Blow": 0},
        ("Strike to Stun",),
        [],
    )


def test_a_choice_is_pointed_out():
    assert "offers a choice" in poacher("Talents: Quick Draw or Rapid Reload").doubts["talents"]
