"""PDFs, workbooks, JSON and HTML."""

import json

import pytest

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.document import TEXT_LIMIT
from affray.exchange.importing.step1_documents.files import LIMITS, open_file
from tests.exchange.blocks import OTHER, POACHER, PROSE, ROWS, adventure, numbers, only
from tests.exchange.documents import LEFT, book, pdf, xlsx, zipped

HEADER = ["Name", "WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "M"]


@pytest.fixture
def opened(tmp_path):
    def run(name, data, **choices):
        (tmp_path / name).write_bytes(data)
        return open_file(tmp_path / name, **choices)

    return run


@pytest.mark.parametrize("across", [False, True], ids=["column by column", "line by line"])
def test_every_block_of_a_two_column_book_is_found_whole_with_its_page(opened, across):
    lines = adventure(24)
    reading = read(opened("book.pdf", book(lines, rows=37, across=across)))
    assert [each.profile.name for each in reading.creatures] == [f"Causeway Thug {n}" for n in range(1, 25)]
    for creature in reading.creatures:
        profile = creature.profile
        assert (numbers(creature), profile.skills["Dodge Blow"], profile.notes) == (POACHER, 10, "")
        assert [weapon.name for weapon in profile.weapons] == ["Spear", "Crossbow"]
        assert profile.specials[0].text == "He moves over mud and shallow water as if it were firm ground."
        page = (lines.index(profile.name) + 1) // 74 + 1
        assert reading.document.page_at(creature.line) == f"page {page}"
    assert reading.warnings == []


def test_a_books_headings_tables_and_paragraphs_are_no_part_of_a_block(opened):
    lines = ["Brother Aldo", "He is devoted to the relic, which he says was carried by", "Sigmar."]
    lines += [*PROSE, "Career: Priest", *ROWS.splitlines(), "Trappings: Lantern, Holy Symbol, Rope, Blanket,"]
    lines += ["Eel Trap", "The Lower Vault", "Cold air, damp stone, and silence.", *PROSE]
    lines += ["Random Finds", "01-20 21-40 41-60 61-70 71-80 81-90 91-95 96-00", "Trappings: a crossbow"]
    (aldo,) = read(
        opened("crypt.pdf", pdf([[(LEFT, 750 - 12 * n, line) for n, line in enumerate(lines)]]))
    ).creatures
    assert (aldo.profile.name, aldo.profile.weapons) == ("Brother Aldo", ())
    assert aldo.profile.notes == "Career: Priest\nTrappings: Lantern, Holy Symbol, Rope, Blanket, Eel Trap"


def test_only_the_chosen_pages_are_read(opened):
    pages = [
        [(LEFT, 700 - 12 * n, line) for n, line in enumerate(f"Rat {p}\n{ROWS}".splitlines())]
        for p in "ABCDE"
    ]
    reading = read(opened("rats.pdf", pdf(pages), pages="1, 4-"))
    assert [each.profile.name for each in reading.creatures] == ["Rat A", "Rat D", "Rat E"]
    for wrong, why in (("2-9", "1 to 5"), ("two", "not a list of pages")):
        with pytest.raises(AffrayError, match=why):
            opened("rats.pdf", pdf(pages), pages=wrong)


def test_pages_with_no_text_are_named(opened):
    text = [(LEFT, 700 - 12 * n, line) for n, line in enumerate(f"Rat\n{ROWS}".splitlines())]
    assert read(opened("x.pdf", pdf([[], [], text, []]))).warnings[0].endswith("may be scans: 1-2, 4.")


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("scan.pdf", pdf([[], []]), "is a scan"),
        ("locked.pdf", pdf([[(LEFT, 700, "WS 30, T 30")]], locked=True), "locked with a password"),
        ("cut.pdf", pdf([[(LEFT, 700, "WS 30, T 30")]])[:200], "PDF is damaged"),
        ("page.pdf", b"<html>Not found</html>", "PDF is damaged"),
        ("cut.xlsx", xlsx({"Foes": [HEADER]})[:300], "damaged workbook"),
        ("letter.docx", zipped({"word/document.xml": "<w/>"}), "Save it as xlsx, CSV or PDF"),
        ("far.xlsx", xlsx({"Foes": [HEADER]}, "A1:XFD1048576"), "XFD1048576"),
        ("cut.json", b'{"name": "Rat",\n"ws": }', "line 2, column 7"),
        ("deep.json", b"[" * 100_000, "nested too deeply"),
        ("foes.rtf", b"{\\rtf1 WS 30}", "rich text"),
        ("foes.txt", b"\x01\0\0\0\x02\x03\x04\x05", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(opened, name, data, words):
    with pytest.raises(AffrayError, match=words):
        opened(name, data)


@pytest.mark.parametrize(
    ("name", "start", "kind", "limit"),
    [
        ("a.txt", b"x", "text", "5 MB"),
        ("a.json", b"{", "json", "50 MB"),
        ("a.xlsx", b"PK\x03\x04", "workbook", "50 MB"),
        ("a.pdf", b"%PDF-", "pdf", "1000 MB"),
    ],
)
def test_a_file_over_its_limit_is_refused_with_the_limit(tmp_path, name, start, kind, limit):
    with (tmp_path / name).open("wb") as file:
        file.write(start)
        file.truncate(LIMITS[kind] + 1)
    with pytest.raises(AffrayError, match=f"limit of {limit}"):
        open_file(tmp_path / name)


def test_pasted_text_has_the_same_limit():
    with pytest.raises(AffrayError, match="5 MB"):
        read("é" * (TEXT_LIMIT // 2 + 1))


def test_a_report_that_raises_stops_the_reader_at_once():
    shares = []

    def report(done, total):
        shares.append(done / total)
        if shares[-1] > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read(f"Rat\n{ROWS}\n" * 200, report=report)
    assert shares == sorted(shares) and shares[-1] < 0.11


def test_every_sheet_is_read_and_percent_cells_are_percentages(opened):
    percent = [value / 100 for value in list(POACHER.values())[:8]]
    sheets = {
        "Plan": [["Remember the tide"], ["Buy snacks", 3, 4]],
        "Marsh": [["Foes of the marsh"], [], HEADER, ["Poacher", *percent, 2, 13, 5]],
        "Town": [
            [*HEADER, "Notes"],
            ["Eel Wife", *OTHER.values(), "Shy.\nOwes money."],
            ["Rat", "many", 0, 9, 15],
        ],
    }
    reading = read(opened("foes.xlsx", xlsx(sheets)))
    poacher, wife, rat = reading.creatures
    assert (numbers(poacher), poacher.profile.notes) == (POACHER, "")
    assert (numbers(wife), wife.profile.notes) == (OTHER, "Shy.\nOwes money.")
    assert (reading.document.page_at(rat.line), rat.doubts["ws"][:16]) == ("sheet Town", "row 3, column WS")


def test_a_text_that_is_not_unicode_says_its_encoding_and_takes_another(opened):
    data = "Name;WS;T\nŁowca głów;30;40".encode("cp1250")
    assert opened("a.csv", data).encoding == "cp1250"
    assert "£owca" in opened("a.csv", data, encoding="cp1252").text
    assert opened("a.csv", "Łowca".encode()).encoding == ""
    with pytest.raises(AffrayError, match="no encoding called"):
        opened("a.csv", data, encoding="runes")


SCORES = dict(zip(HEADER[1:], POACHER.values(), strict=True))
MAIN, SECOND = dict(list(SCORES.items())[:8]), dict(list(SCORES.items())[8:])
AS_JSON = {
    "flat": {"name": "Poacher", **SCORES},
    "in parts": {"name": "Poacher", "profile": {"main": MAIN, "secondary": SECOND}},
    "by name": {"npcs": {"Poacher": SCORES}},
    "in a campaign": {"name": "The Marsh", "foes": [{"name": "Poacher", "stats": SCORES}]},
    "as objects": {
        "name": "Poacher",
        "system": {key: {"initial": 1, "value": n} for key, n in SCORES.items()},
    },
    "totals left at 0": {"name": "Poacher", **{key: {"initial": n, "value": 0} for key, n in SCORES.items()}},
    "hurt": {"name": "Poacher", **SCORES, "W": {"value": 2, "max": 13}},
    "as pairs": {
        "name": "Poacher",
        "attribs": [{"name": key, "current": str(n)} for key, n in SCORES.items()],
    },
    "with a career": {"name": "Poacher", "starting": dict.fromkeys(SCORES, 1), "current": SCORES},
    "joined keys": {
        "characterName": "Poacher",
        "weapon_skill": 37,
        "ballisticSkill": 28,
        **dict(list(SCORES.items())[2:]),
    },
}


@pytest.mark.parametrize("shape", AS_JSON)
def test_json_is_read_by_its_keys(shape):
    creature = only(json.dumps(AS_JSON[shape]))
    assert (creature.profile.name, numbers(creature), creature.remarks) == ("Poacher", POACHER, [])


def test_the_lists_of_json_are_read_and_its_other_keys_are_kept_or_named():
    fields = {
        "name": "Józef",
        **SCORES,
        "skills": {"Dodge Blow": 10, "Swim": 0},
        "items": [{"name": "Halberd", "type": "weapon"}, {"name": "Frenzy", "type": "talent"}],
        "lair": "the weir",
        "sheet": {"theme": "dark"},
        "notes": "Armour: Mail shirt\nOwes money.",
    }
    reading = read(json.dumps(fields))
    profile = reading.creatures[0].profile
    assert (profile.name, profile.skills, profile.talents) == (
        "Józef",
        {"Dodge Blow": 10, "Swim": 0},
        ("Frenzy",),
    )
    assert [gear.name for gear in (*profile.weapons, *profile.armour)] == ["Halberd", "Mail shirt"]
    assert profile.notes == "lair: the weir\nOwes money."
    assert reading.warnings == ["These keys of the JSON were not read: theme."]


def test_a_web_page_is_read_as_a_browser_shows_it():
    rows = "".join(f"<tr>\n<td>{'<td>'.join(row.split())}" for row in ROWS.splitlines())
    page = f"""<!doctype html><html><head><title>Wiki</title><style>td {{ width: 40px }}</style>
    <script>var WS = 99, BS = 99;</script></head><body><!-- W 40 --><h2><span>J&ouml;rg</span></h2>
    <table>{rows}</table><p><b>Skills:</b> <a href="/x?a=1" title="a > b">Dodge
    Blow</a>, Swim</p></body></html>"""
    creature = only(page)
    assert (creature.profile.name, numbers(creature), creature.profile.notes) == ("Jörg", POACHER, "")
    assert creature.profile.skills == {"Dodge Blow": 0, "Swim": 0}


@pytest.mark.parametrize(
    "text",
    [
        '{| class="wikitable" |- ! WS !! BS !! S !! T |- | 36%||-||56%||40% |}',
        '{| border="1" |- |WS||BS||S||T |- |36%||-||56%||40% |}',
        "{| |- ||WS||BS||S||T |- ||36%||-||56%||40% |}",
        "||WS||BS||S||T|| ||36%||-||56%||40%||",
    ],
)
def test_a_wiki_table_on_one_line_keeps_its_dash_cells(text):
    assert numbers(only(f"Troll\n{text}")) == {"ws": 36, "bs": 0, "s": 56, "t": 40}
