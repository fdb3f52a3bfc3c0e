import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QPushButton

from affray.storage import encounter_folder, encounters, paths
from affray.storage.examples import example
from affray.systems import TITLES
from affray.ui.files.dialogs import file_name
from affray.ui.files.welcome import Welcome
from tests.storage.mishaps import full_disk, read_only


def notes_in(path):
    return encounters.load(path).fight.notes


def choose_file(host, path):
    dialog = host.showing(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def answer(host, words):
    next(button for button in host.showing(QMessageBox).buttons() if button.text() == words).click()


@pytest.mark.parametrize(("game", "title"), TITLES.items())
def test_the_first_launch_offers_each_game_s_example(launch, qtbot, data_dir, game, title):
    host = launch()
    assert host.files.path is None
    assert not data_dir.exists()
    page = host.showing(Welcome)
    buttons = {button.accessibleName(): button for button in page.findChildren(QPushButton)}
    qtbot.keyClick(buttons[f"Play the {title} example"], Qt.Key.Key_Return)
    assert host.controller.fight == example(game).fight
    assert encounters.load(host.files.path) == host.controller.encounter


def test_a_step_is_saved_by_itself_and_only_then_shown_as_saved(host, qtbot):
    host.write("later")
    assert host.saved.text() == "Saving…"
    assert notes_in(host.files.path) != "later"
    qtbot.waitUntil(lambda: host.saved.text() == "Saved")
    assert notes_in(host.files.path) == "later"


def test_the_next_launch_opens_where_it_was_left_with_undo(host, launch):
    host.write("first")
    host.write("second")
    assert host.close()
    again = launch()
    again.controller.undo()
    assert (again.files.path, again.controller.fight.notes) == (host.files.path, "first")


def test_a_change_before_any_encounter_is_chosen_gets_a_file(launch):
    host = launch()
    host.write("idea")
    assert host.files.flush()
    assert notes_in(encounter_folder.last_opened()) == "idea"


def test_a_file_from_elsewhere_is_saved_where_it_is(launch, tmp_path):
    path = tmp_path / "mine.json"
    encounters.export(example("scarterra"), path)
    host = launch()
    host.files.open_file()
    choose_file(host, path)
    host.write("later")
    host.close()
    assert (notes_in(path), encounter_folder.last_opened()) == ("later", path)


@pytest.mark.parametrize("mishap", [lambda _: full_disk(), read_only], ids=["full", "read-only"])
def test_the_fight_goes_on_under_a_banner_until_the_disk_is_back(host, qtbot, data_dir, mishap):
    with mishap(data_dir):
        host.write("first")
        qtbot.waitUntil(host.files.banner.isVisible)
        host.write("second")
        assert host.saved.text() == "Not saved"
        assert "cannot be written" in host.files.banner.message.text()
    qtbot.waitUntil(host.files.banner.isHidden)
    assert (host.saved.text(), notes_in(host.files.path)) == ("Saved", "second")


def test_a_drive_pulled_out_is_saved_to_when_it_returns(launch, qtbot, tmp_path):
    path = tmp_path / "stick" / "mine.json"
    encounters.export(example("wfrp2e"), path)
    host = launch(path)
    path.parent.rename(tmp_path / "pocket")
    host.write("later")
    qtbot.waitUntil(host.files.banner.isVisible)
    (tmp_path / "pocket").rename(path.parent)
    qtbot.waitUntil(host.files.banner.isHidden)
    assert notes_in(path) == "later"


def test_a_removed_data_directory_is_noticed_without_another_step(host, qtbot, data_dir):
    shutil.rmtree(data_dir)
    qtbot.waitUntil(host.files.path.exists)
    assert encounters.load(host.files.path) == host.controller.encounter


def test_a_copy_can_be_saved_from_the_banner_and_closing_still_warns(host, qtbot, data_dir, tmp_path):
    with read_only(data_dir):
        host.write("later")
        qtbot.waitUntil(host.files.banner.isVisible)
        host.files.banner.buttons["Save a copy…"].click()
        choose_file(host, tmp_path / "copy.json")
        assert encounters.load(tmp_path / "copy.json") == host.controller.encounter
        assert not host.close()
        answer(host, "Keep playing")
        assert not host.close()
        answer(host, "Close without saving")
        assert not host.isVisible()


def test_closing_unsaved_goes_ahead_once_a_copy_is_saved(host, data_dir, tmp_path):
    with read_only(data_dir):
        host.write("later")
        host.close()
        answer(host, "Save a copy…")
        choose_file(host, tmp_path / "copy.json")
    assert (host.isVisible(), notes_in(tmp_path / "copy.json")) == (False, "later")


def test_another_encounter_does_not_silently_replace_an_unsaved_one(host):
    with full_disk():
        host.write("later")
        host.files.new("scarterra")
        answer(host, "Keep playing")
    assert host.controller.fight.notes == "later"


def test_a_fault_in_saving_is_shown_and_logged_once(host, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("affray.storage.encounters.encode", lambda *_: 1 / 0)
        host.write("later")
        assert [host.files.flush(), host.files.flush()] == [False, False]
    assert "ZeroDivisionError" in host.files.banner.message.text()
    [log] = paths.log_dir().iterdir()
    assert log.read_text("utf-8").count("Traceback") == 1


def test_two_windows_on_one_file_keep_both_versions(host, launch):
    shared = host.files.path
    other = launch(shared)
    host.write("first window")
    other.write("second window")
    assert host.files.flush()
    assert other.files.flush()
    assert (notes_in(shared), notes_in(other.files.path)) == ("first window", "second window")
    assert other.controller.fight.title.endswith("(my version)")
    assert "both versions are kept" in other.files.banner.message.text()
    other.files.banner.buttons["Open the other version"].click()
    assert other.controller.fight.notes == "first window"


def test_a_version_that_a_sync_tool_overwrote_is_saved_again(host, qtbot):
    shared, old = host.files.path, host.files.path.read_bytes()
    host.write("tonight")
    host.files.flush()
    shared.write_bytes(old)
    qtbot.waitUntil(host.files.banner.isVisible)
    assert (shared.read_bytes(), notes_in(host.files.path)) == (old, "tonight")


def test_a_window_that_only_looks_is_told_of_a_change_and_makes_no_copy(host, launch, qtbot):
    other = launch(host.files.path)
    host.write("later")
    qtbot.waitUntil(other.files.banner.isVisible)
    assert other.close()
    assert encounter_folder.by_age(encounter_folder.folder()) == [host.files.path]


def test_a_damaged_file_is_left_alone_and_its_last_good_copy_offered(host, launch):
    for notes in ("good", "lost"):
        host.write(notes)
        host.files.flush()
    host.close()
    path = host.files.path
    path.write_text('{"kind": "enc')
    again = launch()
    assert f"{path}: is cut short" in again.files.banner.message.text()
    again.files.banner.buttons["Open the last good copy"].click()
    assert again.files.banner.isHidden()
    assert (notes_in(again.files.path), path.read_text()) == ("good", '{"kind": "enc')


def test_a_foreign_file_leaves_the_open_fight_as_it_is(host, tmp_path):
    foreign, before = tmp_path / "package.json", host.files.path
    foreign.write_text("{}")
    host.files.open_path(foreign)
    assert "is not an Affray encounter" in host.files.banner.message.text()
    host.files.banner.buttons["Dismiss"].click()
    assert (host.files.path, host.files.banner.isVisible()) == (before, False)


@pytest.mark.parametrize(
    ("title", "name"),
    [("Żółw's lair", "Żółw's lair.json"), ("../a/b: c?", "a b c.json"), ("con", "Encounter.json")],
)
def test_an_export_suggests_a_name_that_any_system_accepts(title, name):
    assert file_name(title) == name


def test_house_rules_that_cannot_be_read_are_named(host, data_dir):
    host.files.new("wfrp2e")
    assert host.files.banner.isHidden()
    (data_dir / "house-rules").mkdir()
    damaged = '{"kind": "house rules", "format": 2, "options": {"initiative": "never"}}'
    (data_dir / "house-rules" / "wfrp2e.json").write_text(damaged)
    host.files.new("wfrp2e")
    assert "wfrp2e.json: initiative" in host.files.banner.message.text()
