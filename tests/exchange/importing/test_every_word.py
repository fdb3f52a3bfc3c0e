"""Each part of the text is either used, or shown as not understood."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.engine.stat_block.lexicon import Meaning
from affray.engine.stat_block.words import key_of
from affray.exchange.importing.reader import read
from affray.exchange.importing.step5_creatures.highlights import highlights
from tests.exchange.blocks import ROWS, poacher

STRANGER = "Zorblet"
RAIDER = "Strength 3, Dexterity 4, Stamina 2, Wits 1, Perception 2, Willpower 5\n"
LISTS = [
    (ROWS, "Skills: Dodge Blow (Ag) +10%, Gossip, Scale Sheer Surface and Swim"),
    (
        ROWS,
        "Talents: Strike Mighty Blow, Scales (2), Specialist Weapon Group (Flail, Two-handed), Lore of Fire",
    ),
    (ROWS, "Talents: Venom (T-10, 2), Petty Magic (Arcane), Lesser Magic (Dispel)"),
    (ROWS, "Weapons: Best Sword and Shield, Crossbow with 12 Bolts, Claws (SB+1, Impact), Hand Weapon (Axe)"),
    (ROWS, "Weapons: Pair of Pistols with powder for 12 shots, Dagger (Black lotus), Bow (24/48, 20 arrows)"),
    (ROWS, "Armour: Medium Armour (Leather Jack and Mail Shirt), Helmet (Head 2)"),
    (ROWS, "Armour Points: Head 1, Arms 0, Body 3, Legs 0"),
    (ROWS, "Trappings: rope, leather jack and leggings, spear, 10 gold crowns"),
    (ROWS, "Uzbrojenie: broń jednoręczna (pałka), kusza i 8 bełtów"),
    (RAIDER, "Weapons: Long sword, Claws (Strength +2), Bite for 5 dice lethal plus venom 3"),
    (RAIDER, "Equipment: large metal shield, light armor, short bow with 20 arrows, rope"),
    (RAIDER, "Armor: 2 (chitin)"),
    (RAIDER, "Merits: Shield Proficiency, Living Weapon"),
]


@pytest.mark.parametrize(("numbers", "line"), LISTS, ids=[line[:30] for _, line in LISTS])
def test_an_unknown_word_anywhere_in_a_list_is_reported_and_kept(numbers, line):
    assert read(f"Poacher\n{numbers}{line}").warnings == []
    for gap in re.finditer(r"(?<=[ (])|(?=[,)])|$", line[line.index(":") :]):
        at = line.index(":") + gap.start()
        text = f"Poacher\n{numbers}{line[:at]} {STRANGER} {line[at:]}"
        (creature,) = (reading := read(text)).creatures
        assert STRANGER in " ".join(reading.warnings), text
        assert STRANGER in creature.profile.model_dump_json(), text
        lines = text.split("\n")
        unknown = [found for found in highlights(creature, lines) if found.role == "unknown"]
        assert any(STRANGER in lines[found.line - 1][found.start : found.end] for found in unknown), text


@settings(max_examples=150)
@given(st.data())
def test_an_unknown_word_anywhere_in_a_block_is_never_lost(data):
    numbers = data.draw(st.sampled_from([ROWS, RAIDER]))
    lists = data.draw(
        st.lists(st.sampled_from([line for n, line in LISTS if n == numbers]), max_size=4, unique=True)
    )
    text = f"Marsh Poacher\n{numbers}" + "\n".join(lists)
    at = data.draw(st.sampled_from([gap.start() for gap in re.finditer(r"\s|$", text)]))
    word = data.draw(st.sampled_from([STRANGER, STRANGER.lower(), f"({STRANGER})", f"\n{STRANGER}\n"]))
    reading = read(f"{text[:at]} {word}{text[at:]}")
    shown = [*reading.warnings, *(each.profile.model_dump_json() for each in reading.creatures)]
    assert STRANGER.lower() in " ".join(shown).lower()


def test_the_source_is_coloured_by_what_it_became():
    text = f"## Poacher\n{ROWS}- **Skills:** Dod-\nge Blow\n- **Weapons:** Spear, Eel Hook\n"
    text += "Armour: Helmet\nHe limps a little."
    lines = text.split("\n")
    coloured = {}
    for found in highlights(read(text).creatures[0], lines):
        coloured.setdefault(found.role, []).append(lines[found.line - 1][found.start : found.end])
    assert coloured.pop("number")[:2] == ["37", "28"]
    assert coloured == {
        "name": ["Poacher"],
        "skill": ["Dod", "ge Blow"],
        "weapon": ["Spear"],
        "unknown": ["Eel Hook"],
        "armour": ["Helmet"],
        "note": ["He limps a little"],
    }


def taught(lines, kind, name=""):
    glossary = {key_of("Eel Hook"): Meaning(kind, name)}
    (creature,) = read(f"Poacher\n{ROWS}{lines}", glossaries={"wfrp2e": glossary}).creatures
    assert creature.to_check == []
    return creature.profile


@pytest.mark.parametrize(
    "lines", ["Weapons: Eel Hook", "Talents: Luck, eel hooks", "Trappings: eel hook", "\nEel Hook"]
)
def test_what_the_gm_has_said_a_word_is_holds_wherever_it_stands(lines):
    (weapon,) = taught(lines, "weapon", "Halberd").weapons
    assert (key_of(weapon.name), weapon.two_handed) == ("eelhook", True)
    assert taught(lines, "talent", "Frenzy").talents[-1] == "Frenzy"
    assert taught(lines, "trait", "Regeneration").talents[-1] == "Regeneration"
    assert key_of(taught(lines, "trait").specials[0].name) == "eelhook"
    assert taught(lines, "armour", "Mail shirt").armour[0].name == "Mail shirt"
    noted = taught(lines, "note")
    assert (noted.weapons, "eel hook" in noted.notes.lower()) == ((), True)


def test_a_meaning_that_the_game_does_not_have_is_passed_over():
    glossary = {key_of("Eel Hook"): Meaning("weapon", "Death ray")}
    reading = read(f"Poacher\n{ROWS}Weapons: Eel Hook", glossaries={"wfrp2e": glossary})
    assert "“Eel Hook” is not known" in reading.warnings[0]


def test_a_remark_among_the_numbers_changes_none_and_is_kept():
    creature = poacher("Strength Bonus: 4 (a tenth of S 14)")
    assert (creature.profile.s, creature.remarks) == (41, [])
    assert "a tenth of S 14" in creature.profile.notes
