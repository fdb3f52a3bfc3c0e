"""Whatever Affray writes it reads back, and whatever it is given it survives."""

import csv
import io
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.engine.errors import AffrayError
from affray.engine.state.body import ZONES
from affray.exchange.exporting.writing import spreadsheet, stat_block
from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.text_files import text_document
from affray.exchange.importing.step2_lines.lines import lines_of
from affray.systems.scarterra.sheet import gear as scarterra_gear
from affray.systems.scarterra.sheet import profile as scarterra
from affray.systems.scarterra.sheet.spells import SPELLS as SCARTERRA_SPELLS
from affray.systems.wfrp2e.sheet import gear as wfrp_gear
from affray.systems.wfrp2e.sheet import profile as wfrp
from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.systems.wfrp2e.sheet.talents import SKILLS, TALENTS
from tests.exchange.blocks import ROWS, only

AWKWARD = [
    *(
        "=1+1",
        "<b>",
        "../x",
        "'=x",
        "-",
        "@",
        "WS 35",
        "Total",
        "Current",
        "Name",
        "none",
        "**x**",
        "{|",
        "[/tr]",
    ),
    *(
        '"',
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "\0",
        "\u2028",
        "\xad",
        "\u0303",
        "\xa0",
        "\x1b[0m",
        "(",
        ")",
        "|",
        ":",
        " ",
        "●●",
        "Skills:",
        "Notes: ",
    ),
    *(
        "Dodge Blow",
        "Scales (2)",
        "Shield",
        "Mail shirt",
        "<br>",
        "&amp;",
        "Strength 3",
        "WS,BS,S,T",
        "+10%",
        "7",
    ),
]
texts = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=6), max_size=5
).map("".join)
names = (texts | st.just("Eel Wife")).filter(lambda text: text.strip())


def upto(most, least=0):
    return st.integers(least, most)


def gear(catalogue, **changes):
    bundled = st.sampled_from(list(catalogue))
    changed = st.fixed_dictionaries({}, optional={"name": names, **changes})
    return bundled | st.builds(lambda item, fields: item.revised(**fields), bundled, changed)


def named(catalogue):
    return st.sampled_from([entry.name for entry in catalogue]) | names


def profiles(model, **fields):
    flags = {key: st.booleans() for key, field in model.model_fields.items() if field.annotation is bool}
    reminders = st.fixed_dictionaries({"name": names}, optional={"text": texts})
    shared = {
        "notes": texts,
        "figure": st.sampled_from(["human", "beast"]),
        "look": st.sampled_from(["", "goblin"]),
        "styling": st.just({"horns": True}),
        "specials": st.lists(reminders, max_size=2),
        "stand_in": st.sampled_from(["", "Bandit"]),
    }
    assert {"name", *flags, *shared, *fields} == set(model.model_fields)
    return st.fixed_dictionaries({"name": names}, optional=flags | shared | fields).map(model.read)


MADE = st.sampled_from(get_args(wfrp_gear.Craftsmanship))
WFRP_WEAPONS = gear(wfrp_gear.WEAPONS, damage=upto(9, -9), craftsmanship=MADE, ammunition=upto(20))
PROFILES = {
    "wfrp2e": profiles(
        wfrp.WfrpProfile,
        **dict.fromkeys(("ws", "bs", "s", "t", "ag", "int_", "wp", "fel"), upto(200)),
        **dict.fromkeys(("attacks", "movement", "flying", "insanity", "fate"), upto(99)),
        **dict.fromkeys(("sb_adjust", "tb_adjust"), upto(20, -20)),
        wounds=upto(9999, 1),
        magic=upto(10),
        weapons=st.lists(WFRP_WEAPONS, max_size=3),
        off_hand=WFRP_WEAPONS,
        armour=st.lists(gear(wfrp_gear.ARMOUR, points=upto(20), craftsmanship=MADE), max_size=3),
        armour_points=st.dictionaries(st.sampled_from(ZONES), upto(99)),
        skills=st.dictionaries(named(SKILLS), upto(100, -100), max_size=3),
        talents=st.lists(named(TALENTS), max_size=3),
        spells=st.lists(gear(SPELLS, damage=upto(9)), max_size=2),
    ),
    "scarterra": profiles(
        scarterra.ScarterraProfile,
        **dict.fromkeys(scarterra.NUMBERS, upto(10)),
        abilities=st.dictionaries(
            st.sampled_from([*scarterra.OTHER_ABILITIES, "Sailing"]), upto(10), max_size=2
        ),
        schools=st.dictionaries(st.sampled_from(scarterra.SCHOOLS), upto(10), max_size=2),
        spheres=st.dictionaries(st.sampled_from(scarterra.SPHERES), upto(10), max_size=2),
        favoured=st.lists(st.sampled_from(scarterra.SPHERES), max_size=2),
        spells=st.lists(gear(SCARTERRA_SPELLS, circle=upto(5)), max_size=2),
        track=st.sampled_from(["expendable", "0", "Inc", "-1, -2, Inc"]),
        weapons=st.lists(gear(scarterra_gear.WEAPONS, soft=upto(9)), max_size=3),
        armour=gear(scarterra_gear.ARMOUR, soak=upto(9)),
        shield=gear(scarterra_gear.SHIELDS, soak=upto(9)),
        merits=st.lists(st.sampled_from([merit.name for merit in scarterra.MERITS]) | names, max_size=3),
        natural_armour=upto(30),
    ),
}
BUNDLED = {"wfrp2e": list(wfrp.CREATURES), "scarterra": list(scarterra.CREATURES)}


def read_back(text):
    return [creature.profile.model_dump() for creature in read(text_document(text.encode())).creatures]


@pytest.mark.parametrize("system", PROFILES)
@settings(max_examples=100)
@given(data=st.data())
def test_any_profile_comes_back_from_text_and_from_csv(system, data):
    written = data.draw(st.lists(PROFILES[system], min_size=1, max_size=3))
    expected = [profile.model_dump() for profile in written]
    assert read_back("\n".join(stat_block(system, profile) for profile in written)) == expected
    assert read_back(spreadsheet(system, written)) == expected


@pytest.mark.parametrize("system", BUNDLED)
def test_the_bundled_creatures_come_back_in_plain_words_and_with_no_warning(system):
    text = "\n".join(stat_block(system, profile) for profile in BUNDLED[system])
    assert '"skills"' not in text and '"talents"' not in text and "Name:" not in text
    for form in (text, spreadsheet(system, BUNDLED[system])):
        assert read_back(form) == [profile.model_dump() for profile in BUNDLED[system]]
        assert read(form).warnings == []


def test_words_that_the_gm_changes_win_over_the_exact_details():
    profile = wfrp.WfrpProfile.read(
        {"name": "Eel Wife", "major": True, "weapons": [{"name": "Gaff", "on_foot": -10}]}
    )
    creature = only(stat_block("wfrp2e", profile).replace("Weapons: Gaff (as Hand weapon)", "Weapons: Spear"))
    assert ([weapon.name for weapon in creature.profile.weapons], creature.profile.major) == (["Spear"], True)
    assert "exact details were not used" in creature.doubts["weapons"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x", "\t=1"])
def test_no_cell_starts_a_formula(name):
    profile = wfrp.WfrpProfile.read({"name": name, "notes": name, "talents": [name]})
    _, row = csv.reader(io.StringIO(spreadsheet("wfrp2e", [profile])))
    assert not any(cell.startswith(("=", "+", "-", "@", "\t")) for cell in row)


SCRAPS = [
    *AWKWARD,
    *ROWS.split(),
    *ROWS.splitlines(keepends=True),
    *(
        "Main Profile",
        "Starting",
        "Advance",
        "+5",
        "4(6)",
        "2d10",
        "—",
        "٣",
        "²",
        "9" * 30,
        "Dexterity",
        "Stamina 2",
    ),
    *(
        "Armour:",
        "AP:",
        "Head",
        "Weapons:",
        "SB+1",
        "Health:",
        "Name,WS,T\n",
        "Rat,1,2\n",
        "|-",
        "|}",
        "<tr>",
        "</td>",
    ),
    *("Exact details: ", '{"name": 3}', '{"armour": [{}]}', "[[", "Talents: Scales 99", "Name: ", "\\ud800"),
]


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(SCRAPS) | st.text(max_size=5), st.sampled_from(["", " ", "\n", ",", "\t"])),
        max_size=60,
    )
)
def test_any_text_is_read_or_refused(parts):
    with suppress(AffrayError):
        for creature in read("".join(scrap + gap for scrap, gap in parts)).creatures:
            assert type(creature.profile).model_validate_json(creature.profile.model_dump_json()).name


@given(st.binary(max_size=200))
def test_any_bytes_are_decoded_or_refused(data):
    with suppress(AffrayError):
        assert all("\0" not in line.text for line in lines_of(text_document(data)))
