import pytest

from affray.engine.state.effects import Effect
from affray.storage.parties import Parties
from affray.systems import TITLES
from tests.ui.dialogs.prep.preparing import (
    begin,
    change,
    click_row,
    fill,
    found_party,
    front,
    hurt,
    kept,
    new_encounter,
    press,
    roster,
    rows,
)

KLAUS, THARIEL = {"name": "Klaus"}, {"name": "Thariel"}


@pytest.fixture(params=TITLES)
def gm(launch, request):
    return new_encounter(launch, request.param)


def parties(gm):
    gm.window.windows.parties()
    return front(gm)


def titles(gm):
    return [party.name for party in Parties(gm.controller.system).all]


def test_a_character_on_paper_needs_only_a_name(gm):
    dialog = press(gm, "Ctrl+Shift+P")
    assert "Type a name" in dialog.card.stats.text()
    # Wolfgang is no wolf, nor is Wol.
    for name in ("Klaus", "Wol"):
        gm.type(name)
        press(gm, "Enter")
    assert press(gm, "Enter") is None
    assert roster(gm) == ["Klaus", "Wol"]
    assert all(
        f.profile.on_paper and f.side == "party" and not f.app_rolls for f in gm.fight.fighters.values()
    )


def test_a_creature_of_the_library_joins_with_its_numbers(gm):
    press(gm, "Ctrl+Shift+P wolf Enter")
    assert kept(gm)["Wolf"].profile.model_dump() == gm.controller.system.creatures["Wolf"].model_dump()


def test_two_members_cannot_share_a_name(gm):
    dialog = press(gm, "Ctrl+Shift+P odo Enter odo Enter")
    assert "already has a member called odo" in dialog.message.text()
    assert len(dialog.party.members) == 1


def test_adding_the_party_twice_duplicates_no_one(gm):
    found_party(gm, KLAUS, THARIEL)
    assert press(gm, "Ctrl+Shift+P Ctrl+Shift+P") is None
    assert roster(gm) == ["Klaus", "Thariel"]
    assert "here already" in gm.controller.view.notice


def test_with_two_parties_the_gm_chooses(gm):
    found_party(gm, KLAUS, title="Mondays")
    found_party(gm, THARIEL, title="Thursdays")
    press(gm, "Ctrl+Shift+P").chooser.setFocus()
    press(gm, "Down Enter")
    assert roster(gm) == ["Thariel"]


def test_a_party_is_made_named_and_added_by_mouse(gm):
    dialog = parties(gm)
    gm.click(dialog.new_party_button)
    press(gm, "mondays Enter")
    gm.click(dialog.new_button)
    press(gm, "klaus Enter")
    gm.click(dialog.rename_button)
    press(gm, "tuesdays Enter")
    gm.click(dialog.add_button)
    assert (titles(gm), roster(gm)) == (["tuesdays"], ["klaus"])
    assert not gm["klaus"].profile.on_paper


def test_only_those_who_came_tonight_are_added(gm):
    found_party(gm, KLAUS, THARIEL)
    dialog = parties(gm)
    click_row(gm, dialog.list_view, "Thariel")
    gm.click(dialog.add_picked_button)
    assert roster(gm) == ["Thariel"]


def test_removing_and_deleting_ask_nothing_and_are_undone(gm):
    party = found_party(gm, KLAUS, THARIEL)
    dialog = parties(gm)
    assert press(gm, "Del") is dialog
    assert list(kept(gm)) == ["Thariel"]
    press(gm, "Ctrl+Z")
    gm.click(dialog.delete_button)
    assert titles(gm) == []
    gm.click(dialog.restore_button)
    assert dialog.party == party


def test_healing_between_fights_reaches_the_prepared_encounter(gm):
    found_party(gm, KLAUS)
    press(gm, "Ctrl+Shift+P")
    hurt(gm, "Klaus", 5)
    change(gm, "Klaus", lambda _, __, klaus: klaus.gain(Effect("Limp", ends="never")))
    press(gm, "F8 Enter")
    parties(gm)
    press(gm, "F4 8 Tab Space Enter")
    assert (gm.left("Klaus"), gm["Klaus"].effects) == (8, ())


def test_starting_afresh_undoes_even_death(gm):
    party = found_party(gm, KLAUS)
    press(gm, "Ctrl+Shift+P")
    begin(gm)
    hurt(gm, "Klaus", 1)
    change(gm, "Klaus", lambda _, fight, klaus: fight.set_status(klaus, "dead"))
    press(gm, "F8 Enter")
    assert rows(parties(gm).list_view)["Klaus"][-1] == "Dead"
    press(gm, "F4").form.fields["afresh"].setFocus()
    press(gm, "Space Enter")
    assert kept(gm)["Klaus"] == party.members[0].fighter


def test_an_edit_of_the_sheet_keeps_the_wounds(gm):
    found_party(gm, KLAUS)
    press(gm, "Ctrl+Shift+P")
    hurt(gm, "Klaus", 5)
    press(gm, "F8 Enter")
    parties(gm)
    fill(gm, press(gm, "F2").editor.name, "Sir Klaus")
    press(gm, "Enter")
    assert (roster(gm), gm.left("Sir Klaus")) == (["Sir Klaus"], 5)


def test_the_examples_characters_are_taken_into_a_party_once(gm):
    gm.window.files.open_example(gm.controller.system.id)
    dialog, before = parties(gm), roster(gm)
    for _ in range(2):
        gm.click(dialog.take_button)
    assert list(kept(gm)) == [f.name for f in gm.fight.fighters.values() if f.side == "party"]
    gm.click(dialog.add_button)
    assert roster(gm) == before


def test_a_party_spoilt_while_it_is_open_is_left_alone(gm, data_dir):
    found_party(gm, THARIEL, title="Thursdays")
    party = found_party(gm, KLAUS, title="Mondays")
    dialog = parties(gm)
    path = data_dir / "parties" / party.system / f"{party.id}.json"
    path.write_text("{")
    press(gm, "Del")
    assert "nothing was changed" in dialog.message.text()
    assert path.name in dialog.faults.text()
    assert (path.read_text(), list(rows(dialog.list_view))) == ("{", ["Thariel"])
