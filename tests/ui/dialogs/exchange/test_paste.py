from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.document import TEXT_LIMIT
from affray.storage.library import Library
from affray.storage.paths import data_dir
from affray.systems import system_for
from affray.ui.dialogs.exchange.paste import PasteDialog
from affray.ui.dialogs.exchange.source import EDITABLE
from affray.ui.kit.background import Cancelled
from tests.exchange.blocks import OTHER_ROWS, ROWS, adventure
from tests.exchange.documents import book

POACHER = f"Marsh Poacher\n{ROWS}Weapons: Spear and Shield\nHe owes the miller money.\n"
BOTH = f"{POACHER}\nEel Wife\n{OTHER_ROWS}"


@pytest.fixture
def gm(sit_down):
    return sit_down({"name": "Odo", "side": "party"}, started=False)


def open_dialog(gm):
    return next(each for each in gm.window.findChildren(PasteDialog) if each.isVisible())


@pytest.fixture
def paste(gm, qtbot):
    def press(text):
        QApplication.clipboard().setText(text)
        gm.keys("Ctrl+V")
        dialog = open_dialog(gm)
        qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    return press


def names(gm):
    return [fighter.name for fighter in gm.fight.fighters.values()]


def retype(gm, field, text):
    field.setFocus()
    gm.keys("Ctrl+A Delete")
    gm.type(text)


def own(system):
    return [entry.item.name for entry in Library().search(system_for(system)) if not entry.bundled]


@pytest.mark.parametrize(
    ("text", "added"), [(POACHER, ["Marsh Poacher"]), (BOTH, ["Marsh Poacher", "Eel Wife"])]
)
def test_ctrl_v_and_enter_add_the_foes_as_one_step(gm, paste, text, added):
    paste(text)
    gm.keys("Enter")
    assert names(gm) == ["Odo", *added]
    poacher = gm["Marsh Poacher"]
    assert (poacher.side, poacher.profile.ws, poacher.profile.notes) == (
        "foes",
        37,
        "He owes the miller money.",
    )
    gm.keys("Ctrl+Z")
    assert names(gm) == ["Odo"]


def test_escape_adds_no_one(gm, paste):
    paste(POACHER)
    gm.keys("Esc")
    assert names(gm) == ["Odo"]


def test_a_gap_is_marked_until_the_gm_fills_it(gm, paste):
    dialog = paste(
        POACHER.replace(ROWS, "WS 37, BS 28, S 41, T 36, Ag 32, Int 24, WP 29, Fel 22, A 2, M 5\n")
    )
    wounds = dialog.preview.fields["wounds"]
    assert (wounds.text(), dialog.preview.titles["wounds"].text()) == ("", "W ?")
    assert "W: not in the text" in dialog.remarks.toPlainText()
    retype(gm, wounds, "15")
    assert (dialog.preview.titles["wounds"].text(), dialog.remarks.isVisible()) == ("W", False)
    gm.keys("Enter")
    assert gm.left("Marsh Poacher") == 15


def test_a_slip_of_the_gms_own_is_not_added(gm, paste):
    dialog = paste(POACHER)
    retype(gm, dialog.preview.fields["ws"], "370")
    gm.keys("Enter")
    assert names(gm) == ["Odo"]
    assert "WS" in dialog.message.text() and "370" in dialog.message.text()


def test_retyped_gear_is_matched_and_the_rest_stays(gm, paste):
    fields = paste(POACHER).preview.fields
    retype(gm, fields["armour"], "mail shirt")
    assert fields["armour_points"].text() == "Head 0, Arms 0, Body 2, Legs 0"
    retype(gm, fields["weapons"], "axe")
    gm.keys("Enter")
    profile = gm["Marsh Poacher"].profile
    assert [gear.name for gear in (*profile.stats.gear, *profile.armour)] == [
        "Hand weapon",
        "Shield",
        "Mail shirt",
    ]


def test_one_is_left_out_and_three_of_the_other_join_the_party(gm, paste):
    dialog = paste(BOTH)
    gm.keys("Space Down")
    assert dialog.preview.fields["name"].text() == "Eel Wife"
    assert dialog.source.extraSelections()[0].cursor.selectedText().startswith("Eel Wife")
    dialog.preview.count.setValue(3)
    dialog.side.setCurrentIndex(dialog.side.findData("party"))
    gm.click(dialog.add_button)
    assert names(gm) == ["Odo", "Eel Wife 1", "Eel Wife 2", "Eel Wife 3"]
    assert (gm["Eel Wife 3"].side, gm["Eel Wife 3"].app_rolls) == ("party", False)


def test_mending_the_text_reads_it_again_and_keeps_the_corrections(gm, paste):
    dialog = paste(POACHER)
    retype(gm, dialog.preview.fields["fel"], "50")
    dialog.source.setPlainText(POACHER.replace("37", "39"))
    gm.keys("Ctrl+Enter")
    assert (gm["Marsh Poacher"].profile.ws, gm["Marsh Poacher"].profile.fel) == (39, 50)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("M WS BS S T I Ag Dex Int WP Fel W\n4 35 30 35 35 30 30 30 30 30 30 12", "4th"),
        ("x" * (TEXT_LIMIT + 1), "5 MB"),
    ],
    ids=["another edition", "too long"],
)
def test_a_refusal_gives_its_reason_and_adds_no_one(gm, paste, text, reason):
    dialog = finished(paste(text))
    assert reason in dialog.reason.text()
    gm.keys("Ctrl+Enter")
    assert (names(gm), dialog.add_button.isEnabled()) == (["Odo"], False)


def test_they_can_be_kept_in_the_library_without_joining(gm, paste):
    paste(BOTH)
    gm.keys("Ctrl+S")
    assert (own("wfrp2e"), names(gm)) == (["Eel Wife", "Marsh Poacher"], ["Odo"])


def test_the_other_games_creature_goes_to_its_own_library(gm, paste):
    paste("Crab: Strength 3, Dexterity 1, Stamina 4")
    gm.keys("Enter")
    assert (own("scarterra"), names(gm)) == (["Crab"], ["Odo"])
    assert "Kept Crab" in gm.notice


def test_a_long_text_is_read_in_the_background_and_too_many_are_refused_whole(gm, paste, qtbot):
    count = EDITABLE // len(POACHER) + 1
    dialog = paste(POACHER * count)
    qtbot.waitUntil(lambda: len(dialog.batch.picks) == count, timeout=60_000)
    gm.click(dialog.add_button)
    assert ("at most 500" in dialog.message.text(), names(gm)) == (True, ["Odo"])


@pytest.fixture
def drop(gm, qtbot, tmp_path):
    def onto_the_window(name, data):
        (tmp_path / name).write_bytes(data)
        held = QMimeData()
        held.setUrls([QUrl.fromLocalFile(tmp_path / name)])
        event = QDropEvent(QPoint(9, 9), Qt.DropAction.CopyAction, held, Qt.LeftButton, Qt.NoModifier)
        gm.window.dropEvent(event)
        return finished(open_dialog(gm))

    return onto_the_window


def finished(dialog):
    while dialog.progress.worker.busy:
        dialog.progress.worker.wait()
    return dialog


def test_a_dropped_spreadsheet_opens_the_same_dialog(gm, drop):
    gm.click(drop("foes.csv", "Name;WS;W\r\n<b>Jörg;41;9\r\n".encode("utf-16")).add_button)
    assert gm.left("<b>Jörg") == 9


def test_dropped_json_from_another_tool_is_imported(gm, drop):
    gm.click(drop("foes.json", b'{"name": "Rat", "weaponSkill": 25, "wounds": 3}').add_button)
    assert gm.left("Rat") == 3


def test_a_damaged_pdf_is_named_as_that(drop):
    assert drop("book.pdf", b"%PDF-1.4").reason.text().startswith("This PDF is damaged")


def test_from_a_dropped_pdf_the_gm_picks_pages_and_ticks_those_wanted(gm, drop, qtbot):
    dialog = drop("book.pdf", book(adventure(12)))
    rows = dialog.listing.rows
    assert (rows.topLevelItemCount(), rows.topLevelItem(11).text(1)) == (12, "page 4")
    qtbot.waitUntil(dialog.isActiveWindow)
    retype(gm, dialog.choices.pages, "4")
    gm.keys("Enter")
    assert [pick.title for pick in finished(dialog).batch.picks] == ["Causeway Thug 12"]
    gm.click(dialog.listing.none_button)
    assert not dialog.add_button.isEnabled()
    rows.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    gm.click(dialog.add_button)
    assert names(gm) == ["Odo", "Causeway Thug 12"]


def test_the_encoding_is_shown_and_another_can_be_picked(drop):
    dialog = drop("foes.csv", "Name;WS;T\nŁowca głów;30;40".encode("cp1250"))
    encodings = dialog.choices.encodings
    assert (encodings.isVisible(), encodings.currentText()) == (True, "Central European (Windows-1250)")
    encodings.setCurrentIndex(encodings.findData("cp1252"))
    encodings.activated.emit(encodings.currentIndex())
    assert finished(dialog).batch.picks[0].title == "£owca g³ów"


@pytest.mark.parametrize(
    ("entrance", "state"), [("hidden", (True, "fighting")), ("in reserve", (False, "waiting"))]
)
def test_foes_can_be_added_hidden_or_in_reserve(gm, paste, entrance, state):
    dialog = paste(POACHER)
    dialog.entrance.setCurrentIndex(dialog.entrance.findData(entrance))
    gm.click(dialog.add_button)
    assert (gm["Marsh Poacher"].hidden, gm["Marsh Poacher"].status) == state


def test_the_count_in_a_name_is_how_many_are_added(gm, paste):
    paste(f"Runners (3)\n{ROWS}")
    gm.keys("Enter")
    assert names(gm) == ["Odo", "Runners 1", "Runners 2", "Runners 3"]


@pytest.mark.parametrize("how", ["the button", "Esc"])
def test_cancelling_a_large_paste_stops_the_reader(gm, paste, monkeypatch, qtbot, how):
    started, go_on, ended = Event(), Event(), []

    def held_back(document, system, *, glossaries, report):
        started.set()
        go_on.wait()
        try:
            return read(document, system, glossaries=glossaries, report=report)
        except BaseException as error:
            ended.append(error)
            raise

    monkeypatch.setattr("affray.ui.dialogs.exchange.paste.read", held_back)
    dialog = paste(POACHER * 200)
    started.wait()
    if how == "Esc":
        gm.keys("Esc")
    else:
        dialog.progress.cancel_button.click()
        assert dialog.reason.text().startswith("Stopped")
    go_on.set()
    qtbot.waitUntil(lambda: bool(ended))
    assert isinstance(ended[0], Cancelled)


def choose_meaning(dialog, *path):
    menu = next(each for each in dialog.findChildren(QMenu) if each.isVisible())
    within = menu
    for words in path:
        action = next(each for each in within.actions() if each.text() == words)
        within = action.menu()
    menu.close()
    action.trigger()


def test_a_click_on_a_leftover_says_what_it_is_and_the_next_paste_remembers(gm, paste, qtbot):
    text = POACHER.replace("Spear and Shield", "Eel Hook")
    dialog = paste(text)
    source, cursor = dialog.source, dialog.source.textCursor()
    cursor.setPosition(text.index("Hook"))
    qtbot.mouseClick(source.viewport(), Qt.LeftButton, pos=source.cursorRect(cursor).center())
    choose_meaning(dialog, "A weapon", "Halberd")
    assert (dialog.remarks.isVisible(), dialog.leftovers.isVisible()) == (False, False)
    dialog.reject()
    gm.window.activateWindow()
    qtbot.waitUntil(gm.window.isActiveWindow)
    gm.click(paste(text).add_button)
    (hook,) = gm["Marsh Poacher"].profile.weapons
    assert (hook.name, hook.two_handed) == ("Eel Hook", True)


def test_a_leftover_has_a_button_for_the_keyboard(gm, paste):
    dialog = paste(f"{POACHER}Talents: Mudlark")
    gm.click(dialog.leftovers.buttons[0])
    choose_meaning(dialog, "A trait", "Only itself")
    assert dialog.preview.fields["specials"].text() == "Mudlark"


def test_a_damaged_glossary_is_named_and_stops_no_paste(paste):
    (data_dir() / "glossary").mkdir(parents=True)
    (data_dir() / "glossary" / "wfrp2e.json").write_text("{")
    dialog = paste(POACHER)
    assert ("wfrp2e.json" in dialog.remarks.toPlainText(), dialog.add_button.isEnabled()) == (True, True)
