"""Another window, or a sync tool, changes a party or the library while it is being edited here."""

import shutil

import pytest

from affray.storage import members
from affray.storage.library import Library
from affray.storage.parties import Parties
from tests.ui.dialogs.prep.preparing import fill, found_party, kept, new_encounter, own, press, rows


@pytest.fixture
def gm(launch):
    gm = new_encounter(launch)
    gm.party = found_party(gm, {"name": "Klaus", "wounds": 12})
    return gm


def elsewhere(gm, edit):
    parties = Parties(gm.controller.system)
    members.change(parties.system, parties.all[0].members[0], edit)
    parties.save(parties.all[0])


def open_parties(gm):
    gm.window.windows.parties()
    return press(gm, "")


def test_a_member_edited_in_two_windows_is_kept_in_both_versions(gm):
    parties = open_parties(gm)
    fill(gm, press(gm, "F2").editor.form.inputs["ws"], "60")
    elsewhere(gm, lambda klaus: setattr(klaus, "profile", klaus.profile.revised(ws=50)))
    press(gm, "Enter")
    assert {name: each.profile.ws for name, each in kept(gm).items()} == {
        "Klaus": 50,
        "Klaus (my version)": 60,
    }
    assert "Another window changed Klaus" in parties.message.text()


def test_wounds_carried_by_another_window_are_no_conflict_with_a_sheet(gm):
    open_parties(gm)
    fill(gm, press(gm, "F2").editor.form.inputs["ws"], "60")
    elsewhere(gm, lambda klaus: setattr(klaus, "wounds", 3))
    press(gm, "Enter")
    assert [(each.profile.ws, each.wounds) for each in kept(gm).values()] == [(60, 3)]


def test_health_set_in_two_windows_is_told_before_it_is_replaced(gm):
    open_parties(gm)
    health = press(gm, "F4 8")
    elsewhere(gm, lambda klaus: setattr(klaus, "wounds", 3))
    press(gm, "Enter")
    assert "Wounds 3 of 12" in health.message.text()
    assert kept(gm)["Klaus"].wounds == 3
    press(gm, "Enter")
    assert kept(gm)["Klaus"].wounds == 8


def test_a_creature_edited_in_two_windows_is_kept_in_both_versions(gm):
    system = gm.controller.system
    snag = Library().add(system, system.profile_type.read({"name": "Snag"}))
    library = press(gm, "Ctrl+Shift+L snag")
    fill(gm, press(gm, "F2").editor.form.inputs["ws"], "60")
    Library().replace(system, snag, snag.item.revised(ws=50))
    press(gm, "Enter")
    assert [(item.name, item.ws) for item in own(gm)] == [("Snag", 50), ("Snag (my version)", 60)]
    assert "Another window changed Snag" in library.message.text()


@pytest.mark.parametrize(("choice", "wounds"), [("Take the copy", "12 / 12"), ("Remove the copy", "3 / 12")])
def test_a_conflicted_copy_is_pointed_out_and_can_be_taken_or_removed(gm, data_dir, choice, wounds):
    path = data_dir / "parties" / "wfrp2e" / f"{gm.party.id}.json"
    shutil.copyfile(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    elsewhere(gm, lambda klaus: setattr(klaus, "wounds", 3))
    parties = open_parties(gm)
    in_use, copy = parties.copies.message.text().splitlines()
    assert "Klaus 3 / 12" in in_use
    assert "saved 20" in copy and "Klaus 12 / 12" in copy
    gm.click(parties.copies.buttons[choice])
    assert (rows(parties.list_view)["Klaus"][0], parties.copies.isHidden()) == (wounds, True)
