import pytest
from PySide6.QtWidgets import QPushButton

from affray.engine.abilities.record import Ability, every_clause
from affray.storage.library import ABILITIES, catalogue
from affray.systems import TITLES, system_for
from affray.ui.dialogs.editors.ability.form import AbilityForm
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.dialogs.editors.item_dialog import LibrarySection
from tests.ui.dialogs.prep.preparing import begin, new_encounter, own, press, rows


@pytest.fixture
def gm(launch):
    return new_encounter(launch)


def section(game, name=ABILITIES):
    system = system_for(game)
    return LibrarySection(system, editor_for(system), name)


def new_ability(gm, name):
    library = press(gm, "Ctrl+Shift+L Ctrl+Shift+Tab")
    assert library.section == ABILITIES
    return press(gm, f"Ctrl+N {name}")


def add_effect(clauses, verb, **inputs):
    """As from the menu of Add an effect."""
    menu = clauses.add_button.menu()
    actions = [each for top in menu.actions() for each in (top.menu().actions() if top.menu() else [top])]
    next(action for action in actions if action.data() == verb).trigger()
    for name, value in inputs.items():
        clauses.cards[-1].inputs[name].show_value(value)
    return clauses.cards[-1]


def build_venom(dialog):
    dialog.form.inputs["category"].show_value("poison")
    test = add_effect(dialog.editor.clauses, "test", what="t", modifier=-10)
    add_effect(test.inputs["fail"], "lose", amount="2")


def tool(items, text):
    return next(button for button in items.findChildren(QPushButton) if button.text() == text)


def test_a_poison_is_built_read_back_and_kept_in_the_library(gm):
    dialog = new_ability(gm, "bogwort")
    build_venom(dialog)
    read_back = "When it wounds, the victim tests Toughness at −10, and on a failure loses 2 Wounds."
    assert dialog.editor.sentence.text() == read_back
    library = press(gm, "Ctrl+Enter")
    assert rows(library.list_view)["bogwort"] == ["Yours", read_back]
    assert rows(library.list_view)["Regeneration"][0] == "Bundled"
    fields = {"name": "bogwort", "category": "poison", "when": "on wound", "tags": ["poison"]}
    test = {"test": "t", "modifier": -10, "fail": [{"lose": 2}]}
    assert own(gm, ABILITIES) == [Ability.read(fields | {"do": [test]})]


def test_a_poison_of_ones_own_goes_on_a_weapon(gm):
    weapons = press(gm, "Ctrl+Shift+N grot").editor.lists["weapons"]
    weapons.picker.setFocus()
    press(gm, "dagger Enter")
    gm.click(tool(weapons, "Edit"))
    gm.click(tool(press(gm, "Ctrl+Tab").specials, "New"))
    build_venom(press(gm, "bogwort"))
    press(gm, "Ctrl+Enter Ctrl+Enter")
    assert rows(weapons.list_view)["Dagger"][0].endswith("bogwort")
    press(gm, "Ctrl+Enter")
    assert list(gm["grot"].profile.weapons[0].specials) == own(gm, ABILITIES) != []


@pytest.mark.parametrize(
    ("game", "verb", "inputs", "left"),
    [("wfrp2e", "lose", {"amount": "2"}, 2), ("scarterra", "levels", {"amount": "2"}, 2)],
)
def test_a_trait_of_ones_own_goes_on_a_creature_and_runs_in_the_fight(launch, game, verb, inputs, left):
    gm = new_encounter(launch, game)
    dialog = new_ability(gm, "melting")
    dialog.form.inputs["when"].show_value("turn start")
    card = add_effect(dialog.editor.clauses, verb, **inputs)
    if game == "scarterra":
        card.more_button.click()
        card.inputs["tags"].toggle_word("no soak")
    specials = press(gm, "Ctrl+Enter Esc Ctrl+Shift+N snowman").editor.lists["specials"]
    while not specials.isVisible():
        press(gm, "Ctrl+Tab")
    specials.picker.setFocus()
    press(gm, "melt Enter Ctrl+Enter")
    full = gm.left("snowman")
    begin(gm)
    assert gm.left("snowman") == full - left


@pytest.mark.parametrize(
    ("when", "verb", "inputs", "told"),
    [
        ("on hit", "lose", {"amount": "1d6"}, "Lose Wounds, wounds: must be a number, d10s or a sum"),
        ("on hit", "test", {}, "Make a test: add an effect to it"),
        ("on hit", "grant", {"what": " "}, "Grant a talent or trait: say which"),
        ("always", "lose", {}, "“Lose Wounds” needs a moment to happen"),
    ],
)
def test_what_cannot_run_is_named_and_stays_in_the_form(gm, when, verb, inputs, told):
    dialog = new_ability(gm, "oops")
    dialog.form.inputs["when"].show_value(when)
    add_effect(dialog.editor.clauses, verb, **inputs)
    assert press(gm, "Ctrl+Enter") is dialog
    assert dialog.message.text().startswith(told)
    assert own(gm, ABILITIES) == []


def test_effects_are_reordered_and_removed(gm):
    editor = new_ability(gm, "slam").editor
    editor.form.inputs["category"].show_value("attack")
    cards = [add_effect(editor.clauses, verb) for verb in ("lose", "heal", "drop")]
    gm.click(cards[2].up_button)
    gm.click(cards[0].remove_button)
    assert [clause.verb for clause in editor.finished().do] == ["drop", "heal"]


def test_a_half_built_ability_outlasts_escape_with_its_slip(gm):
    dialog = new_ability(gm, "bogwort")
    build_venom(dialog)
    dialog.editor.clauses.cards[0].inputs["fail"].cards[0].inputs["amount"].show_value("2d")
    editor = press(gm, "Esc Ctrl+N Ctrl+R").editor
    amount = editor.clauses.cards[0].inputs["fail"].cards[0].inputs["amount"]
    assert amount.currentText() == "2d"
    amount.show_value("2d10")
    assert editor.sentence.text().endswith("at −10, and on a failure loses 2d10 Wounds.")


def test_a_renamed_copy_is_another_ability(qtbot):
    traits = section("wfrp2e")
    editor = AbilityForm(traits, traits.system.abilities["Regeneration"])
    qtbot.addWidget(editor)
    editor.form.inputs["name"].setText("Slow mending")
    assert editor.finished().id == "slow-mending"


def each_with_something_new(abilities):
    """A few that between them use every verb and every field."""
    seen = set()
    for ability in sorted(abilities, key=lambda each: -len(each.model_dump_json())):
        clauses = list(every_clause(ability.do))
        used = {*ability.model_dump(), *(each.verb for each in clauses)}
        used |= {f"clause {field}" for each in clauses for field in each.model_dump()}
        if used - seen:
            seen |= used
            yield ability


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("name", [ABILITIES, "spells"])
def test_no_verb_or_field_is_changed_by_passing_through_the_editor(qtbot, game, name):
    source = section(game, name)
    for ability in each_with_something_new(catalogue(source.system, name)):
        editor = AbilityForm(source, ability)
        qtbot.addWidget(editor)
        for card in editor.clauses.cards:
            card.more_button.click()
        assert editor.finished() == (source.wording.spelt_out(ability) if name == "spells" else ability)
