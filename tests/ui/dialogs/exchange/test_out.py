import re
from functools import partial
from unittest.mock import Mock

import pypdfium2
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.files import open_file
from affray.storage.library import Library
from affray.ui.dialogs.exchange import roster_pdf
from affray.ui.dialogs.exchange.paste import PasteDialog
from tests.exchange.blocks import ROWS

FOES = [
    {"name": "Odo", "side": "party"},
    {"name": "=1+1 <b>", "count": 3, "wounds": 7, "armour": ["Mail shirt"]},
]


def choose(gm, command, path):
    """Gives the file name that was suggested."""
    gm.command(command)
    dialog = next(each for each in gm.window.findChildren(QFileDialog) if each.isVisible())
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    suggested = field.text()
    field.setText(str(path))
    dialog.accept()
    return suggested


def pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.mark.parametrize("system", ["wfrp2e", "scarterra"])
def test_the_roster_is_saved_as_a_pdf_under_a_safe_name(sit_down, tmp_path, system):
    gm = sit_down({"name": "Odo", "on_paper": True}, {"name": "<b>", "count": 2}, system=system, title="../x")
    assert choose(gm, "Roster as PDF…", tmp_path / "roster") == "x roster.pdf"
    assert pages((tmp_path / "roster.pdf").read_bytes()) == 1
    assert gm.notice == "Saved the roster as roster.pdf."


def printed(gm):
    with pypdfium2.PdfDocument(roster_pdf.roster_pdf(gm.controller.system, gm.fight)) as pdf:
        pictures = sum(len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for page in pdf)
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf], pictures


def test_like_foes_share_a_card_and_each_has_its_own_boxes(sit_down, monkeypatch):
    gm = sit_down(*FOES, started=False)
    gm["=1+1 <b> 2"].wounds = 4
    paper, painter = Mock(wraps=roster_pdf.printed), Mock(wraps=roster_pdf.paint_figure)
    monkeypatch.setattr(roster_pdf, "printed", paper)
    monkeypatch.setattr(roster_pdf, "paint_figure", painter)
    (text,), pictures = printed(gm)
    rows = paper.call_args.args[1].split(">Init ")[:-1]
    marks = ["".join(re.findall(r'class="box"[^>]*>(X|&nbsp;)<', row)).replace("&nbsp;", ".") for row in rows]
    assert marks == ["..........", ".......", "XXX....", "......."]
    assert dict(painter.call_args.args[2].likeness.zones)["body"] == "mail"
    assert (pictures, "Odo" in text, "3 × =1+1 <b>" in text) == (2, True, True)
    assert [part.count("X") for part in re.split(r"=1\+1 <b> \d", text)[1:]] == [0, 3, 0]
    assert "Mail shirt" in text


def test_the_wfrp_roster_spells_out_rules_and_spells_and_has_the_locations_once(sit_down):
    troll = {"name": "Troll", "like": "Troll", "talents": ["Regeneration", "Rover", "Strike Mighty Blow"]}
    pages, _ = printed(sit_down({"name": "Odo", "like": "Fire wizard"}, troll, started=False))
    text = " ".join(pages)
    assert (text.count("Right arm 16"), text.count("not automated")) == (1, 0)
    assert re.search(r"Regeneration\. \w.*Strike Mighty Blow\. \w.*Fire Ball\. CN 12", text)


def test_the_scarterra_roster_has_pools_difficulties_and_the_shield_and_its_notes_once(sit_down):
    knight = {"name": "Knight", "like": "Knight", "notes": "Owes the ferryman.\nLimps."}
    gm = sit_down(knight, {"name": "Mage", "like": "Mage"}, system="scarterra", started=False)
    gm["Knight"].lethal = 5
    text = " ".join(printed(gm)[0])
    assert "War hammer: 7 dice at difficulty 7; damage 9 dice, lethal (11 on a hard target)" in text
    assert "Shield parry 7 dice at difficulty 5" in text and "Medium metal: passive defence 1" in text
    assert "Cause Fear: 5 dice at difficulty 6" in text
    assert text.count("Owes the ferryman.") == 1


def test_no_card_is_cut_by_the_end_of_a_page(sit_down):
    foes = [{"name": f"Foe {letter}", "notes": f"End of {letter}"} for letter in "ABCDEFGHIJKL"]
    pages, _ = printed(sit_down(*foes, started=False))
    assert len(pages) > 1
    assert all(set(re.findall(r"Foe (\w)", page)) == set(re.findall(r"End of (\w)", page)) for page in pages)


def test_long_notes_run_on_to_further_pages(sit_down):
    gm = sit_down({"name": "Odo", "notes": "A line.\n" * 200, "wounds": 9999})
    assert pages(roster_pdf.roster_pdf(gm.controller.system, gm.fight)) >= 3


def test_the_log_is_saved_as_markdown(sit_down, tmp_path):
    choose(sit_down(*FOES), "Log as Markdown…", tmp_path / "log")
    assert "## Round 1" in (tmp_path / "log.md").read_text(encoding="utf-8")


def test_a_file_that_cannot_be_written_is_named_with_the_cause(sit_down, tmp_path):
    gm = sit_down(*FOES)
    choose(gm, "Log as Markdown…", tmp_path / "gone" / "log")
    assert "cannot be written" in gm.notice


@pytest.mark.parametrize(("locale", "separator"), [("en_GB", ","), ("pl_PL", ";")])
def test_the_library_is_saved_as_a_csv_that_reads_back(sit_down, tmp_path, qtbot, request, locale, separator):
    request.addfinalizer(partial(QLocale.setDefault, QLocale()))
    QLocale.setDefault(QLocale(locale))
    gm = sit_down({"name": "=1+1 <b>; Łoś"}, system="scarterra")
    system, profile = gm.controller.system, gm["=1+1 <b>; Łoś"].profile
    hook = system.gear["weapons"]["Spear"].revised(name="Eel hook", soft=9)
    Library().add(system, profile)
    Library().add(system, hook, "weapons")
    choose(gm, "Library as CSV…", tmp_path / "library")
    qtbot.waitUntil(lambda: gm.notice == "Saved the library as library.csv.", timeout=60_000)
    assert (tmp_path / "library.csv").read_bytes().startswith(f"\ufeffName{separator}Strength".encode())
    reading = read(open_file(tmp_path / "library.csv"))
    back = [creature.profile.model_dump() for creature in reading.creatures]
    assert back == [entry.item.model_dump() for entry in Library().search(system)]
    assert (profile.model_dump() in back, reading.gear, reading.warnings) == (True, [("weapons", hook)], [])


def test_a_copied_stat_block_pastes_back(sit_down):
    gm = sit_down(*FOES, started=False)
    gm.keys("Ctrl+A Ctrl+Shift+C Ctrl+V Enter")
    assert gm["=1+1 <b> 4"].profile.model_dump() == gm["=1+1 <b> 1"].profile.model_dump()
    assert len(gm.fight.fighters) == 5


def test_the_recap_is_copied(sit_down):
    sit_down(*FOES, title="The weir").command("Copy a recap")
    assert QApplication.clipboard().text().startswith("# The weir")


def test_a_chosen_file_opens_in_the_paste_dialog(sit_down, tmp_path):
    gm = sit_down(*FOES)
    (tmp_path / "foes.txt").write_text(f"Marsh Poacher\n{ROWS}")
    choose(gm, "Import a PDF, spreadsheet or text file…", tmp_path / "foes.txt")
    gm.window.findChild(PasteDialog).progress.worker.wait()
    assert gm.window.findChild(PasteDialog).preview.fields["wounds"].text() == "13"
