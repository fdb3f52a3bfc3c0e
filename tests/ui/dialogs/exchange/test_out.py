import re

import pytest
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


def test_like_foes_share_a_block_and_each_has_its_own_boxes(sit_down, monkeypatch):
    gm = sit_down(*FOES)
    gm["=1+1 <b> 2"].wounds = 4
    written, marks, figures = [], [], []
    monkeypatch.setattr(roster_pdf, "write", lambda painter, box, text, *style: written.append(text))
    monkeypatch.setattr(
        roster_pdf, "_boxes", lambda boxes, _: marks.append("".join(b.mark or "." for b in boxes))
    )
    monkeypatch.setattr(
        roster_pdf, "paint_figure", lambda painter, box, scene, printed: figures.append(scene)
    )
    roster_pdf.roster_pdf(gm.controller.system, gm.fight)
    assert {"Odo", "3 × =1+1 <b>", "=1+1 <b> 3"} <= set(written)
    assert marks == ["..........", ".......", "XXX....", "......."]
    assert [zone.material for zone in figures[1].sheet.zones if zone.id == "body"] == ["mail"]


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


def test_the_library_is_saved_as_a_csv_that_reads_back(sit_down, tmp_path):
    gm = sit_down(*FOES)
    system, profile = gm.controller.system, gm["=1+1 <b> 1"].profile
    Library().add(system, profile)
    choose(gm, "Library as CSV…", tmp_path / "library")
    back = [creature.profile.model_dump() for creature in read(open_file(tmp_path / "library.csv")).creatures]
    assert back == [entry.item.model_dump() for entry in Library().search(system)]
    assert profile.model_dump() in back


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
