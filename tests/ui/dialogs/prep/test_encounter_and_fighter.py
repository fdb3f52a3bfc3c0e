import pytest

from affray.engine.state.effects import Effect
from affray.storage import encounters
from affray.systems import TITLES
from tests.ui.dialogs.prep.preparing import (
    begin,
    change,
    fill,
    front,
    hurt,
    new_encounter,
    own,
    press,
    roster,
)


@pytest.fixture(params=TITLES)
def gm(launch, request):
    gm = new_encounter(launch, request.param)
    press(gm, "1skel Enter 3wolves Enter")
    return gm


def edit(gm, name):
    gm.controller.select([gm[name].id])
    return press(gm, "Ctrl+E")


def first_number(gm):
    return gm.controller.system.present.quick_fields[0].id


def wolves(gm, read):
    return [read(gm[f"Wolf {n}"]) for n in (1, 2, 3)]


def test_title_notes_and_rules_are_one_step_that_is_saved(gm):
    gm.window.windows.encounter()
    assert press(gm, "crypt Tab they Enter run Tab Down Ctrl+Enter") is None
    path = gm.window.files.path
    gm.window.files.new("wfrp2e")
    gm.window.files.open_path(path)
    assert (gm.fight.title, gm.fight.notes, gm.fight.options.initiative) == (
        "crypt",
        "they\nrun",
        "every round",
    )
    press(gm, "Ctrl+Z")
    assert (gm.fight.notes, gm.fight.options.initiative) == ("", "once")


def test_every_rules_option_can_be_changed_and_is_logged_in_a_fight(gm):
    begin(gm)
    before = gm.fight.options
    gm.window.windows.encounter()
    dialog = front(gm)
    for name, value in before.model_dump().items():
        dialog.form.inputs[name].setFocus()
        press(gm, "Space" if isinstance(value, bool) else "Down")
    gm.click(dialog.save_button)
    assert all(getattr(gm.fight.options, name) != value for name, value in before.model_dump().items())
    assert gm.log.count("The GM changes a rule") == len(before.model_dump())


def test_an_encounter_needs_a_title(gm):
    gm.window.windows.encounter()
    assert press(gm, "Del Enter").message.text() == "Title: must be filled in"


def test_one_wolf_is_varied_and_neither_its_pack_nor_the_library_changes(gm):
    field = first_number(gm)
    usual = getattr(gm["Wolf 1"].profile, field)
    fill(gm, edit(gm, "Wolf 2").editor.form.inputs[field], "9")
    press(gm, "Enter")
    assert wolves(gm, lambda wolf: getattr(wolf.profile, field)) == [usual, 9, usual]
    assert own(gm) == []
    press(gm, "Ctrl+Z")
    assert getattr(gm["Wolf 2"].profile, field) == usual


def test_saving_with_no_change_is_no_step(gm):
    steps = len(gm.controller.encounter.undo)
    edit(gm, "Wolf 2")
    assert press(gm, "Enter") is None
    assert len(gm.controller.encounter.undo) == steps


def test_an_edit_in_mid_fight_keeps_the_harm_and_the_turn(gm):
    begin(gm)
    hurt(gm, "Wolf 2", 3)
    edit(gm, "Wolf 2")
    press(gm, "greyback Enter")
    assert (gm.left("greyback"), gm.acting) == (3, "Skeleton")
    assert "The GM edits Wolf 2, now greyback" in gm.log


def test_two_fighters_cannot_share_a_name(gm):
    dialog = edit(gm, "Wolf 2")
    gm.type("Wolf 1")
    assert press(gm, "Enter") is dialog
    assert "another fighter is called Wolf 1" in dialog.message.text()


def test_a_varied_wolf_goes_to_the_library_when_asked_without_its_number(gm):
    dialog = edit(gm, "Wolf 2")
    fill(gm, dialog.editor.form.inputs[first_number(gm)], "9")
    gm.click(dialog.library_button)
    assert [(item.name, getattr(item, first_number(gm))) for item in own(gm)] == [("Wolf", 9)]


def test_a_whole_group_is_hidden_in_reserve_and_arrives_in_its_round(gm):
    dialog = edit(gm, "Wolf 1")
    dialog.setup.inputs["enters"].setFocus()
    press(gm, "Down Tab 2")
    for box in (dialog.setup.inputs["hidden"], dialog.others_too):
        box.setFocus()
        press(gm, "Space")
    press(gm, "Enter")
    assert wolves(gm, lambda wolf: (wolf.status, wolf.arrives, wolf.hidden)) == [("waiting", 2, True)] * 3
    assert gm.controller.encounter.log == []
    begin(gm)
    press(gm, "Space")
    assert (gm.fight.round, wolves(gm, lambda wolf: wolf.status)) == (2, ["fighting"] * 3)


def test_the_others_get_only_what_was_changed(gm):
    field = first_number(gm)
    change(gm, "Wolf 3", lambda _, __, wolf: setattr(wolf, "profile", wolf.profile.revised(notes="Lame")))
    dialog = edit(gm, "Wolf 1")
    fill(gm, dialog.editor.form.inputs[field], "9")
    dialog.others_too.click()
    press(gm, "Enter")
    assert wolves(gm, lambda wolf: getattr(wolf.profile, field)) == [9, 9, 9]
    assert gm["Wolf 3"].profile.notes == "Lame"
    assert roster(gm) == ["Skeleton", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_reserves_called_in_together_share_one_initiative(gm):
    press(gm, "Ctrl+R 5 Enter I")
    dialog = edit(gm, "Wolf 1")
    dialog.setup.inputs["enters"].setCurrentIndex(0)
    dialog.others_too.click()
    press(gm, "Enter")
    [(status, initiative)] = set(wolves(gm, lambda wolf: (wolf.status, wolf.initiative)))
    assert status == "fighting"
    assert initiative is not None


@pytest.mark.parametrize(
    ("typed", "side", "app_rolls"),
    [
        ("Wildlife", "Wildlife", True),
        ("FOES", "foes", True),
        ("party", "party", False),
        ("Party", "party", False),
    ],
)
def test_a_side_and_a_group_are_typed(gm, typed, side, app_rolls):
    inputs = edit(gm, "Wolf 1").setup.inputs
    fill(gm, inputs["side"], typed)
    fill(gm, inputs["group"], "Pack leader")
    press(gm, "Enter")
    wolf = gm["Wolf 1"]
    assert (wolf.side, wolf.group, wolf.app_rolls) == (side, "Pack leader", app_rolls)


def test_a_corrected_initiative_moves_the_row_and_not_the_turn(gm):
    press(gm, "I")
    acting, last = gm.acting, gm.fight.fighters[gm.fight.order[-1]]
    fill(gm, edit(gm, last.name).setup.inputs["initiative"], "99")
    press(gm, "Enter")
    assert (gm.fight.order[0], gm.acting) == (last.id, acting)


def test_an_effect_is_lifted(gm):
    change(gm, "Wolf 1", lambda _, __, wolf: wolf.gain(Effect("Limp", ends="never")))
    gm.click(edit(gm, "Wolf 1").lift_button)
    press(gm, "Enter")
    assert gm["Wolf 1"].effects == ()


def test_enter_on_cancel_does_not_save(gm):
    dialog = edit(gm, "Wolf 1")
    gm.type("Greyback")
    dialog.save_button.setFocus()
    assert press(gm, "Shift+Tab Enter") is None
    assert "Wolf 1" in roster(gm)


def test_notes_are_saved_as_they_are_typed_and_outlast_escape(gm, qtbot):
    gm.window.windows.encounter()
    press(gm, "Tab they")
    qtbot.waitUntil(lambda: encounters.load(gm.window.files.path).fight.notes == "they")
    assert press(gm, "run Esc") is None
    assert gm.fight.notes == "theyrun"
    press(gm, "Ctrl+Z")
    assert (gm.fight.notes, len(roster(gm))) == ("", 4)


def test_a_title_left_by_escape_is_offered_again(gm):
    gm.window.windows.encounter()
    press(gm, "crypt Esc")
    assert gm.fight.title != "crypt"
    gm.window.windows.encounter()
    press(gm, "Ctrl+R Enter")
    assert gm.fight.title == "crypt"


def test_new_encounters_start_from_the_last_options_of_their_own_game(gm):
    game = gm.controller.system.id
    gm.window.windows.encounter()
    front(gm).form.inputs["initiative"].setFocus()
    press(gm, "Down Ctrl+Enter")
    for each in TITLES:
        gm.window.files.new(each)
        assert gm.fight.options.initiative == ("every round" if each == game else "once")


def test_the_editor_shows_a_fighter_as_hurt_as_it_is_and_leaves_it_so(gm):
    whole = gm["Wolf 1"].health[1]
    gm.controller.select([gm["Wolf 1"].id])
    press(gm, "F2 2 Enter")
    editor = edit(gm, "Wolf 1").editor
    editor.name.setText("Fang")
    editor.refresh()
    assert editor.card.stats.text().replace("\xa0", " ").endswith(f"2 / {whole}")
    assert (editor.card.heading.text(), gm["Wolf 1"].health) == ("Fang", (2, whole))
