import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from affray.engine.state.encounter import new_encounter
from affray.storage import encounter_folder, encounters
from affray.ui.files.browser import Browser
from tests.storage.mishaps import full_disk
from tests.storage.wandering import wandered
from tests.ui.gm import settle

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def browse(host, qtbot):
    def browse():
        host.files.browse()
        browser = host.showing(Browser)
        browser.activateWindow()
        qtbot.waitUntil(browser.isActiveWindow)
        return browser

    return browse


@pytest.fixture
def press(qtbot):
    def press(*keys, holding=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            send = qtbot.keyClicks if isinstance(key, str) else qtbot.keyClick
            send(QApplication.focusWidget(), key, holding)
            settle()

    return press


def titles(browser):
    return sorted(summary.title for summary in browser.model.rows)


def test_an_encounter_is_created_named_and_opened_by_keys(host, browse, press):
    browse()
    press(Key.Key_2, holding=CTRL)
    press("Mill race", Key.Key_Return, Key.Key_Return)
    assert (host.controller.system.id, host.controller.fight.title) == ("scarterra", "Mill race")


# With no pass between the two, Qt commits the same editor twice, and says so.
@pytest.mark.qt_log_ignore("commitData called with an editor", extend=True)
@pytest.mark.parametrize("passes", [0, 1, 2])
def test_a_name_is_kept_however_soon_the_second_enter_follows(host, browse, press, qtbot, passes):
    browse()
    press(Key.Key_2, holding=CTRL)
    press("Mill race")
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    for _ in range(passes):
        QApplication.processEvents()
    press(Key.Key_Return)
    saved = encounter_folder.by_age(encounter_folder.folder())
    assert sorted(encounters.load(path).fight.title for path in saved) == ["Ambush at the ford", "Mill race"]


def test_typing_finds_an_encounter_and_enter_opens_it(host, browse, press):
    path = encounter_folder.create(wandered("scarterra").encounter)
    browser = browse()
    press("toll scar")
    assert titles(browser) == ["The toll bridge"]
    press(Key.Key_Return)
    assert host.files.path == path


def test_renaming_the_open_encounter_reaches_the_window_without_a_conflict(host, browse, press):
    host.write("kept")
    browse()
    press(Key.Key_F2, "<b>Ford</b>", Key.Key_Return)
    assert (host.controller.fight.title, host.controller.fight.notes) == ("<b>Ford</b>", "kept")
    host.write("later")
    assert host.files.flush()
    assert len(encounter_folder.by_age(encounter_folder.folder())) == 1


def test_the_open_fight_is_reset_and_undo_brings_it_back(host, browse):
    played = wandered("wfrp2e")
    host.files.open_path(encounter_folder.create(played.encounter))
    browse().buttons["Reset to prepared"].click()
    assert host.controller.fight.round == 0
    host.controller.undo()
    assert host.controller.fight == played.fight


def test_deleting_the_open_encounter_opens_another_and_can_be_taken_back(host, browse, press):
    browser, original = browse(), host.files.path
    press(Key.Key_D, holding=CTRL)
    assert (browser.chosen.title, host.files.path) == ("Ambush at the ford (copy)", original)
    press(Key.Key_Down if browser.view.currentIndex().row() == 0 else Key.Key_Up, Key.Key_Delete)
    assert titles(browser) == [host.controller.fight.title] == ["Ambush at the ford (copy)"]
    browser.tabs.setCurrentIndex(1)
    browser.buttons["Open"].click()
    assert encounters.load(original).fight.title == "Ambush at the ford"


def test_the_last_encounter_stays_deleted(host, browse):
    browser = browse()
    browser.buttons["Delete"].click()
    assert host.files.flush()
    assert (encounter_folder.by_age(encounter_folder.folder()), host.controller.fight.fighters) == ([], {})
    assert not browser.buttons["Open"].isEnabled()


def test_an_unsaved_fight_is_not_deleted(host, browse):
    with full_disk():
        host.write("later")
        browser = browse()
        browser.buttons["Delete"].click()
    assert "not saved" in browser.message.text()
    assert (host.files.path.exists(), host.controller.fight.notes) == (True, "later")


def test_a_damaged_file_is_listed_with_its_cause_and_last_good_copy(host, browse, press):
    path = encounter_folder.create(wandered("scarterra").encounter)
    encounter_folder.rename(path, "Lost")
    path.write_text('{"kind": "encounter", "format": 7}')
    browser = browse()
    press("toll")
    assert "newer Affray" in browser.message.text()
    press(Key.Key_Return)
    assert host.controller.fight.title == "The toll bridge (recovered)"
    assert path.read_text() == '{"kind": "encounter", "format": 7}'


def test_the_newest_of_many_are_listed_at_once_and_the_rest_follow(host, browse, qtbot):
    content = encounter_folder.create(new_encounter(host.controller.system, "Old")).read_bytes()
    for number in range(60):
        (encounter_folder.folder() / f"{number}.json").write_bytes(content)
    host.files.browse()
    browser = host.showing(Browser)
    assert 20 <= len(browser.model.rows) <= 21
    chosen = browser.chosen.path
    qtbot.waitUntil(lambda: len(browser.model.rows) == 62, timeout=30_000)
    assert browser.chosen.path == chosen


def test_a_slip_deep_in_a_file_is_found_in_the_background(host, browse, press):
    path = encounter_folder.create(wandered("scarterra").encounter)
    path.write_text(path.read_text("utf-8").replace('"side"', '"sdie"'), "utf-8")
    browser = browse()
    browser.progress.worker.wait()
    press(path.stem)
    assert "sdie: no such field" in browser.message.text()


def test_a_sync_tools_copy_of_an_encounter_is_pointed_out(host, browse):
    path = host.files.path
    path.with_stem(f"{path.stem} (conflicted copy)").write_bytes(path.read_bytes())
    table = browse().model
    assert {table.index(row, 2).data() for row in (0, 1)} == {
        "Prepared, open now",
        "Prepared, conflicted copy",
    }
