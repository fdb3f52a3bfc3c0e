import pytest

from affray.storage.library import Library
from affray.systems import TITLES
from tests.ui.dialogs.prep.preparing import (
    begin,
    click_row,
    fill,
    front,
    new_encounter,
    own,
    press,
    roster,
    rows,
)


@pytest.fixture
def gm(launch):
    return new_encounter(launch)


def test_each_letter_narrows_the_list_and_the_preview_follows(gm):
    library = press(gm, "Ctrl+Shift+L")
    everything = len(rows(library.list_view))
    gm.type("o")
    some = len(rows(library.list_view))
    gm.type("rc")
    assert everything > some > 2
    assert list(rows(library.list_view)) == ["Orc", "Black orc", "Savage orc"]
    assert library.card.heading.text() == "Orc"
    press(gm, "Down")
    assert library.card.heading.text() == "Black orc"
    assert rows(library.list_view)["Black orc"][:2] == ["Bundled", str(library.entry.item.ws)]


def test_nothing_found_says_what_to_do_and_enter_adds_no_one(gm):
    library = press(gm, "Ctrl+Shift+L zzz Enter")
    assert "press New" in library.card.stats.text()
    assert roster(gm) == []


@pytest.mark.parametrize("game", TITLES)
def test_a_count_and_a_name_add_that_many_and_the_next_search_adds_one(launch, game):
    gm = new_encounter(launch, game)
    press(gm, "Ctrl+Shift+L")
    gm.type("3 wolves")
    assert press(gm, "Enter skel Enter Esc") is None
    assert roster(gm) == ["Wolf 1", "Wolf 2", "Wolf 3", "Skeleton"]


def test_a_count_that_is_deleted_no_longer_counts(gm):
    press(gm, "Ctrl+Shift+L 5gob Ctrl+A orc Enter")
    assert roster(gm) == ["Orc"]


def test_an_ally_is_added_by_mouse(gm):
    library = press(gm, "Ctrl+Shift+L")
    library.side.setCurrentIndex(library.side.findData("party"))
    click_row(gm, library.list_view, "War dog", twice=True)
    assert (gm["War dog"].side, gm["War dog"].app_rolls) == ("party", False)


def test_a_latecomer_whose_initiative_is_asked_closes_the_library(gm):
    press(gm, "Ctrl+Shift+L orc Enter Esc I")
    library = press(gm, "Ctrl+Shift+L ogre")
    library.side.setCurrentIndex(library.side.findData("party"))
    assert press(gm, "Enter") is None
    assert "Initiative" in gm.asked


def test_a_bundled_goblin_is_copied_to_be_changed(gm):
    press(gm, "Ctrl+Shift+L gob Ctrl+D")
    gm.type("Night goblin")
    library = press(gm, "Tab Tab Tab 33 Enter")
    goblin = gm.controller.system.creatures["Goblin"]
    assert [item.model_dump() for item in own(gm)] == [
        goblin.revised(name="Night goblin", ws=33).model_dump()
    ]
    assert rows(library.list_view)["Night goblin"][:2] == ["Yours", "33"]
    assert rows(library.list_view)["Goblin"][:2] == ["Bundled", "25"]
    assert library.card.heading.text() == "Night goblin"


def test_editing_the_library_leaves_the_encounter_as_it_was(gm):
    press(gm, "Ctrl+Shift+L gob Enter F2 Tab Tab Tab 60 Enter Enter")
    assert [fighter.profile.ws for fighter in gm.fight.fighters.values()] == [25, 60]


def test_a_deletion_asks_nothing_and_is_undone(gm):
    library = press(gm, "Ctrl+Shift+L Ctrl+N snag Enter")
    gm.click(library.delete_button)
    assert (front(gm), own(gm)) == (library, [])
    press(gm, "Ctrl+Z")
    assert [item.name for item in own(gm)] == ["snag"]


def test_a_bundled_entry_cannot_be_deleted(gm):
    library = press(gm, "Ctrl+Shift+L gob")
    assert not library.delete_button.isEnabled()


@pytest.mark.parametrize("game", TITLES)
def test_every_shelf_takes_gear_of_the_gms_own(launch, game):
    gm = new_encounter(launch, game)
    library = press(gm, "Ctrl+Shift+L")
    for section in gm.controller.system.gear:
        form = press(gm, "Ctrl+Tab Enter")
        assert library.section == section
        fill(gm, form.form.inputs["name"], "Heirloom")
        assert press(gm, "Enter") is library
        assert [item.name for item in own(gm, section)] == ["Heirloom"]
        assert library.card.heading.text() == "Heirloom"


def test_a_bad_file_is_named_and_the_rest_are_listed(gm):
    system = gm.controller.system
    spoilt, _ = (Library().add(system, system.profile_type.read({"name": n})) for n in ("Snag", "Grot"))
    spoilt.path.write_text("{")
    library = press(gm, "Ctrl+Shift+L")
    assert library.faults.isVisible()
    assert spoilt.path.name in library.faults.text()
    assert {"Grot", "Goblin"} <= rows(library.list_view).keys()


def test_a_library_that_cannot_be_written_keeps_the_sheet_open(gm, data_dir):
    (data_dir / "library").write_text("")
    sheet = press(gm, "Ctrl+Shift+L Ctrl+N snag Enter")
    assert "cannot be written" in sheet.message.text()
    assert sheet.editor.name.text() == "snag"


def test_a_full_encounter_is_reported_in_the_library(gm):
    library = press(gm, "Ctrl+Shift+L gob Enter")
    begin(gm)
    library.count.setValue(library.count.maximum())
    press(gm, "Enter")
    assert "at most" in library.message.text()
    assert roster(gm) == ["Goblin"]
