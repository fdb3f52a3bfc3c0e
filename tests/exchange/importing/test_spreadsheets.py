import csv
import io
import unicodedata

import pytest

from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.text_files import text_document
from tests.exchange.blocks import OTHER, POACHER, numbers, only, points

HEADER = ["Name", "WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "M", "Skills"]
SHEET = [
    HEADER,
    ["Jörg, the “Eel”", *POACHER.values(), "Swim, Dodge Blow"],
    ["Réka 2", *OTHER.values(), ""],
]


def saved(rows=SHEET, **form):
    text = io.StringIO()
    csv.writer(text, **form).writerows(rows)
    return text.getvalue()


def result(text):
    reading = read(text)
    return [creature.profile for creature in reading.creatures], reading.warnings


def test_a_clean_file_is_read_by_its_header():
    first, second = read(saved()).creatures
    assert (first.profile.name, numbers(first)) == ("Jörg, the “Eel”", POACHER)
    assert (second.profile.name, numbers(second)) == ("Réka 2", OTHER)
    assert (list(first.profile.skills), "skills" in second.stated) == (["Swim", "Dodge Blow"], False)


def numbers_as(form):
    return saved([[form.format(c) if isinstance(c, int) else c for c in row] for row in SHEET], delimiter=";")


WAYS = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac line ends": saved(lineterminator="\r"),
    "doubled line ends": saved(lineterminator="\r\r\n"),
    "lower-case header": saved([[cell.lower() for cell in HEADER], *SHEET[1:]]),
    "long header": saved([["Creature", "Weapon Skill (%)", "ballistic_skill", *HEADER[3:]], *SHEET[1:]]),
    "reversed columns": saved([row[::-1] for row in SHEET]),
    "a title": saved([["Foes for 12 March", *[""] * 12], [], *SHEET]),
    "a separator hint": f"sep=;\n{saved(delimiter=';')}",
    "empty rows": saved([HEADER, [""] * 13, SHEET[1], [], SHEET[2], [""] * 13]),
    "a row of dashes": saved([HEADER, ["", *"-" * 11, ""], *SHEET[1:]]),
    "separate accents": unicodedata.normalize("NFD", saved()),
    "no-break spaces": saved().replace(" ", "\xa0"),
    "empty columns": saved([["", *row[:3], "", *row[3:], ""] for row in SHEET]),
    "the header again": saved([*SHEET[:2], HEADER, SHEET[2]]),
    "trimmed rows": saved([*SHEET[:2], SHEET[2][:-1]]),
    "padded cells": saved([[f" {cell} " for cell in row] for row in SHEET]),
    "percent": numbers_as("{}%"),
    "decimal point": numbers_as("{}.0"),
    "decimal comma": numbers_as("{},00"),
    "numbers as text": numbers_as("'{}"),
    "on its side": saved(zip(*SHEET, strict=True)),
}


@pytest.mark.parametrize("way", WAYS)
def test_any_way_of_saving_gives_the_same_result(way):
    assert result(WAYS[way]) == result(saved())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_gives_the_same_result(encoding):
    assert result(text_document(saved().encode(encoding))) == result(saved())


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Łowca głów"), ("iso8859-2", "Śmiały zbój"), ("cp1251", "Разбойник")]
)
def test_other_code_pages_are_told_apart(encoding, name):
    assert only(text_document(f"Name;WS;T\n{name};30;40".encode(encoding))).profile.name == name


@pytest.mark.parametrize(
    "cell", ["high", "n/a", "0.35", "3,5", "1,000", "#REF!", "05/03/2025", "-4", "350", "3 5"]
)
def test_a_bad_cell_is_named_by_row_and_column(cell):
    reading = read(saved([*SHEET[:2], ["Réka", 45, cell, *SHEET[2][3:]]]))
    assert "bs" not in reading.creatures[1].stated
    assert reading.creatures[1].profile.s == 33
    assert "row 3, column BS" in reading.warnings[0]


def test_an_empty_cell_is_a_gap_and_moves_nothing():
    for text in ("WS\tBS\tS\tT\n41\t\t32\t38", "| WS | BS | S | T |\n| 41 | | 32 | 38 |"):
        assert numbers(only(text)) == {"ws": 41, "s": 32, "t": 38}


def test_a_stray_separator_puts_the_whole_row_in_doubt():
    creature = only("Name,WS,BS,S,T\nRat,2,25,0,15,20")
    assert "row 2 has 6 cells under 5 headings" in creature.doubts["t"]


def test_a_cell_may_hold_line_breaks_and_other_columns_become_notes():
    creature = only('Name,WS,T,Lair,Notes,Head,Body\nRat,25,15,Weir,"Shy.\nWS,BS,S,T<br>",1,2')
    assert creature.profile.notes == "Lair: Weir\nShy.\nWS,BS,S,T<br>"
    assert points(creature) == (1, 0, 0, 2, 0, 0)


def test_rows_that_are_no_creature_are_reported():
    reading = read(saved([*SHEET, ["Total", *range(60, 71), ""], ["Ghost", *[""] * 12]]))
    assert len(reading.creatures) == 2
    assert [warning[:5] for warning in reading.warnings] == ["Row 4", "Row 5"]


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    reading = read('Name,WS,T\n"Rat,25,15\nBat,20,10')
    assert [creature.profile.ws for creature in reading.creatures] == [25, 20]


def test_scarterra_has_spreadsheets_too():
    creature = only("name;strength;dexterity;stamina;armour\nCrab;●●●;2;4;heavy")
    assert (creature.profile.strength, creature.profile.armour.name) == (3, "Heavy")
