import json
import re
from itertools import count

import pytest

from affray.__main__ import main
from affray.exchange.importing.step1_documents.document import TEXT_LIMIT
from affray.storage.library import Library
from affray.systems import system_for
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Weapon
from tests.exchange.blocks import POACHER, ROWS, adventure
from tests.exchange.documents import book


@pytest.fixture
def imported(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "foes.txt"
        if content is not None:
            path.write_bytes(content.encode())
        return main(["import", str(path), *flags]), *capsys.readouterr()

    return run


def test_json_has_a_scripts_keys_and_the_six_totals(imported):
    text = f"Marsh Poacher\n{ROWS}Skills: Dodge Blow +10%\nWeapons: Spear\n"
    text += "Armour: Leather Jack\nAP: Arms 1, Body 2"
    status, out, _ = imported(text, "--json")
    report = json.loads(out)
    (poacher,) = report.pop("combatants")
    assert (status, report) == (0, {"system": "wfrp2e", "warnings": []})
    assert poacher.items() >= POACHER.items()
    assert (poacher["skills"], poacher["weapons"]) == ({"Dodge Blow": 10}, ["Spear"])
    assert list(poacher["armour_points"].values()) == [0, 1, 1, 2, 0, 0]


def test_what_the_text_does_not_state_is_left_out(imported):
    report = json.loads(imported("Crab: Strength 3, Stamina 4\nArmor: heavy", "--json")[1])
    assert report["combatants"] == [
        {"name": "Crab", "strength": 3, "stamina": 4, "armour": "heavy", "look": "human"}
    ]
    assert report["warnings"][0].startswith("Crab: Dexterity, Wits")


def test_plain_output_shows_the_values_and_the_warnings(imported):
    out = imported("Rat: WS 25, T 15")[1]
    assert out.startswith("Rat\n  WS 25, T 15\n")
    assert "Warning: Rat: BS" in out


def test_only_add_stores_and_adding_twice_stores_once(imported):
    def stored():
        return [entry.item.name for entry in Library().search(system_for("wfrp2e")) if not entry.bundled]

    imported(f"../x\n{ROWS}")
    assert stored() == []
    for _ in range(2):
        assert "added to the library" in imported(f"../x\n{ROWS}", "--add")[1]
    assert stored() == ["../x"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be read"), ("Dear diary", "No stat block"), ("x" * (TEXT_LIMIT + 1), "5 MB")],
    ids=["missing", "prose", "too long"],
)
def test_a_failure_names_the_file_and_the_cause(imported, content, cause):
    status, out, err = imported(content, "--json")
    assert (status, out) == (1, "")
    assert "foes.txt" in err and cause in err


def test_a_varied_weapon_names_the_one_it_is_like_and_a_count_is_given(imported):
    text = f"Runners (3)\n{ROWS}Weapons: Axe, Claws (SB+1, Impact), Hand Weapon (Warhammer)"
    (runners,) = json.loads(imported(text, "--json")[1])["combatants"]
    axe, claws, hammer = runners["weapons"]
    assert (runners["name"], runners["count"], axe) == ("Runners", 3, "Hand weapon")
    assert claws.items() >= {"like": "Natural weapons", "damage": 1, "qualities": ["Impact"]}.items()
    assert (hammer["like"], hammer["name"]) == ("Hand weapon", "Warhammer")
    assert [Weapon.read(WEAPONS.expand(each)).name for each in (claws, hammer)] == ["Claws", "Warhammer"]


def test_the_chosen_pages_of_a_pdf_are_read_with_their_numbers(tmp_path, capsys):
    (tmp_path / "book.pdf").write_bytes(book(adventure(12)))
    assert main(["import", str(tmp_path / "book.pdf"), "--pages", "4", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert ([each["name"] for each in report["combatants"]], report["places"]) == (
        ["Causeway Thug 12"],
        ["page 4"],
    )


def test_only_a_terminal_gets_a_progress_line_and_it_is_wiped(imported, monkeypatch):
    monkeypatch.setattr("affray.cli.progress_line.monotonic", count().__next__)
    assert imported(f"Rat\n{ROWS}")[2] == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    shown = imported(f"Rat\n{ROWS}")[2]
    assert re.search(r"\rReading\.\.\. \d+%", shown) and re.search(r"\r +\r$", shown)


def test_a_spell_of_the_texts_own_is_given_whole(imported):
    text = f"Seer\n{ROWS}Spells: Magic Dart, Marsh Fire (CN 11, Damage 5)"
    dart, own = json.loads(imported(text, "--json")[1])["combatants"][0]["spells"]
    assert (dart, "like" in own) == ("Magic Dart", False)
    assert own.items() >= {"name": "Marsh Fire", "casting_number": 11, "kind": "missile", "damage": 5}.items()
