"""One fighter of the open encounter. The library is never changed from here unless the GM asks."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QWidget

from affray.engine.session.edits import Revise
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import roster
from affray.engine.turn.fighter_setup import FighterSetup, Revision
from affray.storage.library import Library
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.editors.editor import side_by_side
from affray.ui.dialogs.editors.editor_dialog import EditorDialog
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.dialogs.editors.profile_dialog import SIZE
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import OpenChoiceInput
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.text import native_key
from affray.ui.kit.widgets import button, column, label, literal, row
from affray.ui.shell.controller import Controller


class FighterDialog(EditorDialog):
    def __init__(self, controller: Controller, fighter_id: int, parent: QWidget | None) -> None:
        self._fighter: Fighter = controller.fight.fighters[fighter_id]
        super().__init__(f"Edit {self._fighter.name}", parent)
        self._controller = controller
        system, fighter = controller.system, self._fighter
        self.editor = editor_for(system)(
            system, fighter.profile.revised(name=fighter.name), controller.fight.options
        )
        self.editor.preview_on(fighter)
        self.setup = ModelForm(FighterSetup, FighterSetup.of(fighter))
        self._effects = list(fighter.effects)
        self.effects = ColumnList(
            "Effects",
            "Effect",
            "Details",
            headed=False,
            empty=f"None. {native_key('Ctrl+J')} in the main window adds one.",
        )
        self.lift_button = button("Lift", self._lift, "flat")
        self.editor.add_page("In this fight", self._page(), 0)
        self.editor.tabs.setCurrentIndex(0)
        self.library_button = self.command("Save to the library", self._save_to_library)
        self._others, whom = self._kin()
        self.others_too = QCheckBox(literal(f"Make the same changes to {whom}"))
        self.lay_out_form(column(self.offer, self.editor), self.others_too, self.library_button, size=SIZE)
        self.others_too.setVisible(bool(self._others))
        self.turn_by_keys(self.editor.tabs.tabBar())
        self.effects.delete_presses(self.lift_button)
        self.say(
            "Finishing the fight takes changes to the party."
            if fighter.member
            else "The library stays as it is."
        )
        controller.opened.connect(self.reject)
        self.editor.name.setFocus()
        self.keep_changes(f"fighter {controller.encounter.id} {fighter.name}", self.editor.form, self.setup)

    def _kin(self) -> tuple[list[int], str]:
        """The others who are selected with this fighter, or else the rest of its group."""
        own, fighters = self._fighter, self._controller.fight.fighters
        if selected := [key for key in self._controller.view.selected if key != own.id and key in fighters]:
            return selected, f"all {len(selected) + 1} selected"
        group = [key for key, other in fighters.items() if own.group == other.group != "" and key != own.id]
        return group, f"all {len(group) + 1} of its group"

    def _page(self) -> QLayout:
        form, fight = self.setup, self._controller.fight
        grid = form.grid(FighterSetup.model_fields)
        self._offer("side", [PARTY, FOES, *(other.side for other in fight.fighters.values())], grid)
        self._offer("group", ["", *(other.group for other in fight.fighters.values())], grid)
        form.edited.connect(self._follow)
        self._follow()
        on_paper = self.editor.on_paper
        if isinstance(on_paper, QCheckBox):
            on_paper.clicked.connect(self._leave_dice_to_a_person)
        self._show_effects()
        effects = column(row(label("EFFECTS", "heading"), None, self.lift_button), self.effects, spacing=4)
        return side_by_side(column(grid, None), effects)

    def _offer(self, name: str, choices: list[str], grid: QLayout) -> None:
        """Swap a text input for one that also lists the values in use."""
        line = self.setup.inputs[name]
        combo = OpenChoiceInput(choices, self.setup.start[name])
        combo.setToolTip(line.toolTip())
        grid.replaceWidget(line, combo)
        combo.edited.connect(self.setup.edited)
        self.setup.bind(name, combo, lambda: _known(combo.currentText(), choices))
        if name == "side":
            combo.currentTextChanged.connect(
                lambda side: self._leave_dice_to_a_person(_known(side, choices) == PARTY)
            )

    def _leave_dice_to_a_person(self, wanted: bool) -> None:
        dice = self.setup.inputs["dice"]
        if wanted and isinstance(dice, QComboBox):
            dice.setCurrentIndex(dice.findData("a person"))

    def _follow(self) -> None:
        values, inputs = self.setup.values(), self.setup.inputs
        arrives = inputs["arrives"]
        arrives.setEnabled(values["enters"] == "in a set round")
        if isinstance(arrives, QLineEdit) and not arrives.isEnabled():
            arrives.setText(str(self.setup.start["arrives"]))
        inputs["asks"].setEnabled(values["dice"] == "the app")

    def _lift(self) -> None:
        del self._effects[self.effects.at]
        self._show_effects()

    def _show_effects(self) -> None:
        rows = [(e.name, ". ".join(filter(None, [e.duration.capitalize(), e.text]))) for e in self._effects]
        self.effects.fill(rows, self.effects.at)
        self.lift_button.setEnabled(bool(rows))

    def _save_to_library(self) -> None:
        profile = self.editor.profile()
        profile = profile.revised(name=roster.stem(profile.name))
        Library().add(self._controller.system, profile)
        self.say(f"{profile.name} is in your library.")

    def save(self) -> None:
        was, profile = self._fighter, self.editor.profile()
        name = profile.name
        if any(f.name == name and f.id != was.id for f in self._controller.fight.fighters.values()):
            raise Invalid(f"Name: another fighter is called {name}", self.editor.name)
        setup = self.setup.build()
        changes = {key: value for key, value in setup if value != self.setup.start[key]}
        if changes.keys() & {"enters", "arrives"}:
            changes |= {"enters": setup.enters, "arrives": setup.arrives}
        lifted = [effect for effect in was.effects if effect not in self._effects]
        revision = Revision(was, profile, changes, lifted)
        others = self._others if self.others_too.isChecked() else []
        self._controller.edit_or_raise(Revise(revision, others))


def _known(text: str, choices: list[str]) -> str:
    """So that "Foes" does not become a side of its own."""
    text = text.strip()
    return text if text in choices else next((c for c in choices if c.casefold() == text.casefold()), text)
