"""One fighter of the open encounter. The library is never changed from here unless the GM asks."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from pydantic import Field
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QWidget

from affray.engine import initiative, roster, tools
from affray.engine.effects import Effect
from affray.engine.errors import Illegal
from affray.engine.fight import AnyFight
from affray.engine.fighter import FOES, PARTY, Fighter
from affray.engine.model import Model, Name, Profile
from affray.engine.system import AnySystem
from affray.engine.table import Table
from affray.storage.library import Library
from affray.ui.controller import Controller
from affray.ui.editors import editor_for
from affray.ui.editors.dialogs import FormDialog, Listing
from affray.ui.editors.draft import Draft, Invalid
from affray.ui.editors.profile_dialog import SIZE
from affray.ui.prep.steps import step
from affray.ui.widgets import button, column, label, row


class Staging(Model):
    """A fighter's place in this encounter."""

    side: Name = Field(FOES, title="Side", description="Any other name makes a third side.")
    group: str = Field("", title="Group", description="A group that the app rolls for shares its initiative.")
    enters: Literal["at once", "in a set round", "when the GM says"] = Field("at once", title="Enters")
    arrives: int = Field(2, ge=1, le=999, title="Arrives in round")
    dice: Literal["the app", "a person"] = Field("the app", title="Dice rolled by")
    initiative: int | None = Field(
        None, ge=-999, le=999, title="Initiative", description="Empty until rolled."
    )
    hidden: bool = Field(False, title="Hidden from the players", description="Until it first acts.")
    asks: bool = Field(False, title="Ask before defending", description="The app rolls, but you choose.")

    @classmethod
    def of(cls, fighter: Fighter) -> "Staging":
        waits = "in a set round" if fighter.arrives else "when the GM says"
        return cls.model_construct(
            side=fighter.side,
            group=fighter.group,
            enters=waits if fighter.status == "waiting" else "at once",
            arrives=fighter.arrives or 2,
            dice="the app" if fighter.app_rolls else "a person",
            initiative=fighter.initiative,
            hidden=fighter.hidden,
            asks=fighter.asks,
        )


class FighterDialog(FormDialog):
    def __init__(self, controller: Controller, fighter_id: int, parent: QWidget | None) -> None:
        self._fighter: Fighter = controller.fight.fighters[fighter_id]
        super().__init__(f"Edit {self._fighter.name}", parent)
        self._controller = controller
        system, fighter = controller.system, self._fighter
        self.editor = editor_for(system)(
            system, fighter.profile.revised(name=fighter.name), controller.fight.options
        )
        self.staging = Draft(Staging, Staging.of(fighter))
        self._effects = list(fighter.effects)
        self.effects = Listing("Effects", "Effect", "Details", headed=False)
        self.lift_button = button("Lift", self._lift, "flat")
        self.editor.add_page("In this fight", self._page(), 0)
        self.editor.tabs.setCurrentIndex(0)
        self.library_button = self.command("Save to the library", self._save_to_library)
        self.lay_out_form(column(self.editor), self.library_button, size=SIZE)
        self.say("Changes here are to this one fighter.")
        controller.opened.connect(self.reject)
        self.editor.name.setFocus()

    def _page(self) -> QLayout:
        draft, fight = self.staging, self._controller.fight
        form = draft.form(Staging.model_fields)
        self._offer("side", [PARTY, FOES, *(other.side for other in fight.fighters.values())], form)
        self._offer("group", ["", *(other.group for other in fight.fighters.values())], form)
        draft.edited.connect(self._follow)
        self._follow()
        on_paper = self.editor.on_paper
        if isinstance(on_paper, QCheckBox):
            on_paper.clicked.connect(lambda ticked: ticked and self._leave_dice_to_a_person())
        self._show_effects()
        effects = column(row(label("EFFECTS", "heading"), None, self.lift_button), self.effects, spacing=4)
        page = row(column(form, None), effects, spacing=18)
        page.setStretch(0, 1)
        page.setStretch(1, 1)
        return page

    def _offer(self, name: str, choices: list[str], form: QLayout) -> None:
        """Swap a text input for one that also lists the values in use."""
        line = self.staging.inputs[name]
        combo = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, toolTip=line.toolTip())
        combo.addItems(list(dict.fromkeys(choices)))
        combo.setCurrentText(self.staging.start[name])
        form.replaceWidget(line, combo)
        self.staging.bind(name, combo, lambda: _known(combo.currentText(), choices))
        if name == "side":
            combo.currentTextChanged.connect(lambda side: side == PARTY and self._leave_dice_to_a_person())

    def _leave_dice_to_a_person(self) -> None:
        dice = self.staging.inputs["dice"]
        if isinstance(dice, QComboBox):
            dice.setCurrentIndex(dice.findData("a person"))

    def _follow(self) -> None:
        values, inputs = self.staging.values(), self.staging.inputs
        arrives = inputs["arrives"]
        arrives.setEnabled(values["enters"] == "in a set round")
        if isinstance(arrives, QLineEdit) and not arrives.isEnabled():
            arrives.setText(str(self.staging.start["arrives"]))
        inputs["asks"].setEnabled(values["dice"] == "the app")

    def _lift(self) -> None:
        del self._effects[self.effects.at]
        self._show_effects()

    def _show_effects(self) -> None:
        rows = [(e.name, ". ".join(filter(None, [e.duration.capitalize(), e.text]))) for e in self._effects]
        self.effects.fill([*rows] or [("None", "Ctrl+J in the window adds one.")], self.effects.at)
        self.effects.setEnabled(bool(rows))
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
        staging = self.staging.build()
        changes = {key: value for key, value in staging if value != self.staging.start[key]}
        if changes.keys() & {"enters", "arrives"}:
            changes |= {"enters": staging.enters, "arrives": staging.arrives}
        lifted = [effect for effect in was.effects if effect not in self._effects]
        edit = partial(_edit, self._controller.system, was.id, profile, changes, lifted)
        step(self._controller, f"Edit {was.name}", edit)


def _known(text: str, choices: list[str]) -> str:
    """So that "Foes" does not become a side of its own."""
    text = text.strip()
    return text if text in choices else next((c for c in choices if c.casefold() == text.casefold()), text)


def take_profile(system: AnySystem, fighter: Fighter, edited: Profile) -> None:
    """The editor's name is the fighter's. Goblin 3 can be renamed, and its profile is still Goblin."""
    profile = edited if fighter.profile.name == fighter.name else edited.revised(name=fighter.profile.name)
    if profile.model_dump() != fighter.profile.model_dump():
        system.refit(fighter, profile)
    fighter.name = edited.name


def _edit(
    system: AnySystem,
    key: int,
    profile: Profile,
    changes: Mapping[str, Any],
    lifted: list[Effect],
    table: Table,
    fight: AnyFight,
) -> None:
    fighter: Fighter | None = fight.fighters.get(key)
    if fighter is None:
        raise Illegal("This fighter is no longer in the encounter")
    before = fighter.copy()
    take_profile(system, fighter, profile)
    for name in changes.keys() & {"side", "group", "hidden", "asks"}:
        setattr(fighter, name, changes[name])
    if "dice" in changes:
        fighter.app_rolls = changes["dice"] == "the app"
    if fight.round and fighter != before:
        table.note("The GM edits {}{}", before, f", now {fighter}" if fighter.name != before.name else "")
    for effect in lifted:
        tools.lift(table, fighter, effect)
    if "enters" in changes:
        waits = changes["enters"] != "at once"
        roster.set_status(system, table, fight, [fighter], "waiting" if waits else "fighting")
        fighter.arrives = changes["arrives"] if changes["enters"] == "in a set round" else 0
    if "initiative" in changes:
        fighter.initiative = changes["initiative"]
        initiative.slot_in(fight, fighter)
        if fight.round:
            table.note(
                "{}: initiative {}", fighter, "cleared" if fighter.initiative is None else fighter.initiative
            )
