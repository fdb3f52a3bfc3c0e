import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton

from affray.systems import TITLES, system_for
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.kit.model_form import ModelForm
from tests.ui.dialogs.prep.preparing import fill, front, new_encounter, own, press, roster, rows


@pytest.fixture
def gm(launch):
    return new_encounter(launch)


@pytest.fixture
def scarterra(launch):
    return new_encounter(launch, "scarterra")


def new_foe(gm):
    return press(gm, "Ctrl+Shift+N grot")


def pick(gm, editor, field, *typed):
    items = editor.lists[field]
    while not items.isVisible():
        press(gm, "Ctrl+Tab")
    items.picker.setFocus()
    for text in typed:
        gm.type(text)
        gm.run_on("Enter")


def tool(items, text):
    return next(button for button in items.findChildren(QPushButton) if button.text() == text)


def armour_on(editor, zone):
    return editor.card.figure.buttons[zone].accessibleDescription()


@pytest.mark.parametrize("game", TITLES)
def test_nothing_bundled_is_changed_by_passing_through_its_editor(qtbot, game):
    system = system_for(game)
    for profile in system.creatures:
        editor = editor_for(system)(system, profile)
        qtbot.addWidget(editor)
        assert editor.profile().model_dump() == profile.model_dump()
    for catalogue in system.gear.values():
        for item in catalogue:
            form = ModelForm(catalogue.model, item)
            form.grid(catalogue.model.model_fields)
            assert form.build() == item


@pytest.mark.parametrize("game", TITLES)
def test_every_field_of_a_profile_can_be_edited(qtbot, game):
    system = system_for(game)
    editor = editor_for(system)(system, None)
    qtbot.addWidget(editor)
    assert editor.form.inputs.keys() == system.profile_type.model_fields.keys()


def test_a_stat_line_is_typed_straight_through(gm):
    new_foe(gm)
    press(gm, "Tab Tab Tab 41 Tab 42% Tab 43 Tab 44 Tab 45 Tab 46 Tab 47 Tab 48 Tab 2 Tab 15 Enter")
    p = gm["grot"].profile
    assert (p.ws, p.bs, p.s, p.t, p.ag, p.int_, p.wp, p.fel) == tuple(range(41, 49))
    assert (p.attacks, p.wounds) == (2, 15)


@pytest.mark.parametrize("game", TITLES)
def test_kept_on_paper_puts_the_numbers_away(launch, game):
    gm = new_encounter(launch, game)
    editor = new_foe(gm).editor
    press(gm, "Tab Space")
    assert not editor.form.inputs[editor.system.present.quick_fields[0].id].isVisible()
    press(gm, "Enter")
    assert gm["grot"].profile.on_paper


@pytest.mark.parametrize(
    ("field", "typed", "told"),
    [
        ("ws", "350", "WS: must be 200 or less"),
        ("int_", "3o", "Int: must be a whole number"),
        ("t", "", "T: must be a whole number"),
        ("wounds", "0", "Wounds: must be 1 or more"),
        ("name", " ", "Name: must be filled in"),
    ],
)
def test_a_slip_is_named_and_nothing_typed_is_lost(gm, field, typed, told):
    sheet = new_foe(gm)
    inputs = sheet.editor.form.inputs
    fill(gm, inputs[field], typed)
    fill(gm, inputs["fel"], "55")
    assert press(gm, "Enter") is sheet
    assert (sheet.message.text(), gm.focus, inputs["fel"].text()) == (told, inputs[field], "55")
    assert roster(gm) == []


def test_the_figure_wears_each_piece_as_it_is_picked_and_removed(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "armour", "full leather", "mail shirt")
    assert "AP 3" in armour_on(editor, "body")
    assert "AP 1" in armour_on(editor, "head")
    press(gm, "Tab Del")
    assert "AP 1" in armour_on(editor, "body")


def test_gear_is_picked_by_mouse(gm):
    editor = new_foe(gm).editor
    gm.click(editor.lists["weapons"].picker)
    popup = QApplication.activePopupWidget()
    third = popup.model().index(2, 0)
    wanted = third.data()
    QTest.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=popup.visualRect(third).center())
    [weapon] = editor.profile().weapons
    assert wanted.startswith(f"{weapon.name} ")


def test_the_weapon_put_first_is_in_hand(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "weapons", "dagger", "halb")
    gm.click(tool(editor.lists["weapons"], "Put first"))
    assert "Halberd" in armour_on(editor, "right_arm")


def test_a_name_typed_but_not_added_is_not_silently_dropped(gm):
    sheet = new_foe(gm)
    pick(gm, sheet.editor, "weapons", "zzz")
    gm.click(sheet.save_button)
    assert "“zzz” is not on the list yet" in sheet.message.text()


def test_skills_take_a_bonus_and_talents_may_be_the_gms_own(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "skills", "dodge", "heal", "dodge +10")
    pick(gm, editor, "talents", "sturdy", "Smells of cheese")
    assert "Not automated" in rows(editor.lists["talents"].list_view)["Smells of cheese"][0]
    press(gm, "Ctrl+Enter")
    assert gm["grot"].profile.skills == {"Dodge Blow": 10, "Heal": 0}
    assert gm["grot"].profile.talents == ("Sturdy", "Smells of cheese")


def test_a_weapon_of_ones_own_is_carried_and_offered_to_the_next(gm):
    gm.click(tool(new_foe(gm).editor.lists["weapons"], "New"))
    press(gm, "cleaver Tab Tab 2 Enter Enter")
    assert [weapon.summary for weapon in gm["grot"].profile.weapons] == ["SB+2"]
    editor = new_foe(gm).editor
    pick(gm, editor, "weapons", "clea")
    assert editor.profile().weapons == gm["grot"].profile.weapons


def test_a_weapon_changed_on_a_sheet_stays_out_of_the_library(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "weapons", "dagger")
    gm.click(tool(editor.lists["weapons"], "Edit"))
    press(gm, "Tab Tab 1 Enter")
    assert (editor.profile().weapons[0].damage, own(gm, "weapons")) == (1, [])


def test_armour_of_ones_own_must_cover_something(gm):
    editor = new_foe(gm).editor
    gm.click(tool(editor.lists["armour"], "New"))
    assert press(gm, "pot Tab Tab 2 Enter").message.text() == "Covers: needs at least 1"
    press(gm, "Space Enter")
    assert "AP 2" in armour_on(editor, "head")


def test_a_spell_of_ones_own_is_known(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "spells")
    gm.click(tool(editor.lists["spells"], "New"))
    press(gm, "zap Tab 9").editor.clauses.add("missile").inputs["amount"].show_value("4")
    press(gm, "Ctrl+Enter Ctrl+Enter")
    assert [spell.summary for spell in gm["grot"].profile.spells] == ["CN 9, half, 1 × Damage 4"]


def test_a_lore_and_a_rated_trait_are_written_among_the_talents(gm):
    editor = new_foe(gm).editor
    pick(gm, editor, "talents", "Scales (2)")
    lores = editor.lists["talents"].lores
    press(gm, "Ctrl+Tab fire Enter")
    assert "Fire Ball" in rows(lores.list_view)["Arcane Lore (Fire)"][0]
    assert editor.profile().talents == ("Scales (2)", "Arcane Lore (Fire)")


def test_a_second_use_unfolds_and_names_its_own_slips(gm):
    dialog = press(gm, "Ctrl+Shift+L Ctrl+Tab Ctrl+N trident")
    folded = dialog.height()
    dialog.form.inputs["second_use"].findChild(QCheckBox).setFocus()
    press(gm, "Space Enter")
    assert dialog.height() > folded
    assert dialog.message.text() == "Second use, Called: must be filled in"
    press(gm, "thrown Tab Tab 8 Enter")
    assert own(gm, "weapons")[0].second_use.short_range == 8


def test_ranges_out_of_order_name_the_field(gm):
    dialog = press(gm, "Ctrl+Shift+L Ctrl+Tab Ctrl+N sling Tab Tab Tab 20 Tab 10 Enter")
    assert dialog.message.text().startswith("Long range: ")


def test_a_scarterra_fighter_wears_one_armour_and_has_its_own_track(scarterra):
    gm, editor = scarterra, new_foe(scarterra).editor
    pick(gm, editor, "armour", "light", "heavy")
    assert "Armour 6" in armour_on(editor, "body")
    pick(gm, editor, "merits", "shield")
    fill(gm, editor.form.inputs["track"], "0 1 banana")
    assert press(gm, "Enter").message.text().startswith("Health track: must be")
    fill(gm, editor.form.inputs["track"], "0 1 inc")
    press(gm, "Enter")
    profile = gm["grot"].profile
    assert (profile.armour.name, profile.boxes, profile.merits) == (
        "Heavy",
        (0, 1, None),
        ("Shield Proficiency",),
    )


def test_changed_scarterra_numbers_are_no_longer_the_authors(scarterra):
    gm = scarterra
    fill(gm, press(gm, "Ctrl+Shift+L Ctrl+Tab battle Enter").form.inputs["soft"], "9")
    press(gm, "Enter")
    assert [(axe.soft, axe.source) for axe in own(gm, "weapons")] == [(9, "Your own")]
    assert front(gm).entry.item.soft == 9
