"""What both games' profile editors share: the name, the gear lists, the notes and the live figure."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from affray.engine.game import AnySystem
from affray.engine.present.looks import suggested_look
from affray.engine.state.fighter import Fighter
from affray.engine.state.options import Options
from affray.engine.state.profile import Profile
from affray.engine.turn.fighter_setup import take_profile
from affray.storage.library import ABILITIES
from affray.ui.dialogs.editors.card import FighterCard
from affray.ui.dialogs.editors.gear_dialog import dialog_for
from affray.ui.dialogs.editors.item_dialog import LibrarySection
from affray.ui.dialogs.editors.library_list import LibraryList
from affray.ui.dialogs.editors.lists import ItemList
from affray.ui.dialogs.editors.look_page import Gallery, StylingInput
from affray.ui.dialogs.editors.wording import GearWording
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import ChoiceInput, NotesInput
from affray.ui.kit.model_form import Captions, ModelForm
from affray.ui.kit.pages import Pages
from affray.ui.kit.widgets import button, column, label, row

_CAPTIONS = {
    "on_paper": ("Kept on paper", "The player holds the numbers, so a name is enough."),
    "specials": ("Traits, poisons and special attacks", ""),
    "stand_in": ("In a forecast, fights as", ""),
    "styling": ("Colours and picture", ""),
}


def side_by_side(left: QWidget | QLayout, right: QWidget | QLayout) -> QLayout:
    halves = row(left, right, spacing=14)
    halves.setStretch(0, 1)
    halves.setStretch(1, 1)
    return halves


class ProfileEditor(QWidget, GearWording):
    """A game gives its numbers and its pages. A field that it leaves out keeps its value."""

    captions: ClassVar[Captions] = {}

    def __init__(self, system: AnySystem, profile: Profile | None, options: Options | None = None) -> None:
        super().__init__()
        self.system, self._options = system, options
        self.form = form = ModelForm(system.profile_type, profile, {**_CAPTIONS, **self.captions})
        self.lists: dict[str, ItemList] = {}
        self._fighter: Fighter | None = None
        self.name, self.on_paper = form.input("name"), form.input("on_paper")
        self.look_button = button("Look", self._turn_to_look)
        self.look_button.setToolTip("Choose its look from the gallery")
        head = row(label("Name"), self.name, self.on_paper, self.look_button)
        head.setStretch(1, 1)
        self._numbers = QWidget()
        self._numbers.setLayout(self.numbers())
        paper_words = label(
            "The player holds the numbers. In a fight the app asks whether each roll succeeds, "
            "and reports the location and the damage for the player to apply.",
            "muted",
            wrap=True,
        )
        self._paper = QWidget()
        self._paper.setLayout(column(paper_words, row(label(form.title("stand_in")), self._stand_in(), None)))
        self.tabs = Pages()
        pages = self.pages()
        pages["Special rules"] = column(self.gear("specials", ABILITIES))
        pages["Look"] = self._look_page()
        pages["Notes"] = self._notes()
        for title, page in pages.items():
            self.add_page(title, page)
        self.card = FighterCard(system, details=False)
        self.card.setAcceptDrops(True)
        self.card.picture_dropped.connect(self.styling.set_picture)
        self.card.picture_refused.connect(self.styling.refuse)
        self.card.picture_refused.connect(self._turn_to_look)
        sheet = column(head, self._numbers, self._paper, self.tabs)
        sheet.setStretch(3, 1)
        self.setLayout(row(sheet, self.card, spacing=14))
        form.edited.connect(self.refresh)
        self.refresh()

    def numbers(self) -> QLayout:
        raise NotImplementedError

    def pages(self) -> dict[str, QLayout]:
        raise NotImplementedError

    def profile(self) -> Profile:
        """Raises Invalid, naming the field."""
        for items in self.lists.values():
            items.insist_on_nothing_pending()
        try:
            profile: Profile = self.form.build()
        except Invalid as fault:
            if fault.widget and self._numbers.isAncestorOf(fault.widget):
                self._numbers.show()
            raise
        return profile

    def add_page(self, title: str, layout: QLayout, at: int = -1) -> None:
        self.tabs.add(title, layout, at)

    def preview_on(self, fighter: Fighter) -> None:
        """Show the profile on the fighter whose it is, with the harm that it has taken."""
        self._fighter = fighter
        self.refresh()

    def _previewed(self, profile: Profile) -> Fighter:
        fighter: Fighter = self.system.rules.new_fighter(0, profile)
        if self._fighter is not None:
            fighter = self._fighter.copy()
            # The card has it alone.
            fighter.engaged, fighter.mount, fighter.rider = (), None, None
            take_profile(self.system, fighter, profile)
        return fighter

    def refresh(self) -> None:
        """While a number is half typed, the figure stays as it was."""
        on_paper = isinstance(self.on_paper, QCheckBox) and self.on_paper.isChecked()
        self._numbers.setVisible(not on_paper)
        self._paper.setVisible(on_paper)
        with suppress(Invalid):
            profile = self.form.build(name=self.form.values()["name"].strip()[:60] or "Unnamed")
            self.card.show_fighter(self._previewed(profile), self._options)
            self.gallery.suggest(suggested_look(profile.name, beast=profile.figure == "beast"))
            look = self.gallery.look_at(self.gallery.currentRow())
            self.styling.show_look(look)
            self.look_button.setText(f"Look: {look.title}")

    def listed(self, field: str, items: ItemList, read: Callable[[], Any] | None = None) -> ItemList:
        self.lists[field] = items
        self.form.bind(field, items, read or items.value)
        items.edited.connect(self.form.edited)
        return items

    def gear(self, field: str, section: str = "", *, single: bool = False) -> ItemList:
        """A list of bundled or own things from a section of the library, by default of the field's name."""
        source, had = LibrarySection(self.system, type(self), section or field), self.form.start[field]
        items = filter(None, [had]) if single else had
        title = self.form.title(field)
        return self.listed(field, LibraryList(source, title, items, dialog_for(source), single=single))

    def weapons(self) -> ItemList:
        items = self.gear("weapons")
        items.add_tool("Put first", items.put_first, "The first weapon is in hand when a fight starts")
        return items

    def _stand_in(self) -> ChoiceInput:
        had = self.form.start["stand_in"]
        names = {name: name for name in sorted({had, *(each.name for each in self.system.creatures)}) if name}
        choice = ChoiceInput({"": "The game's usual one"} | names, had)
        choice.edited.connect(self.form.edited)
        self.form.bind("stand_in", choice, choice.value)
        return choice

    def _look_page(self) -> QLayout:
        form = self.form
        self.gallery, self.styling = Gallery(form.start["look"]), StylingInput(form.start["styling"])
        # A released field that said only "human" or "beast". A look picked from the gallery replaces it.
        figure = ChoiceInput({"human": "Human", "beast": "Beast"}, form.start["figure"])
        figure.setParent(self)
        figure.hide()
        self.gallery.edited.connect(lambda: figure.show_value("human"))
        for name, part in (("look", self.gallery), ("styling", self.styling), ("figure", figure)):
            form.bind(name, part, part.value)
            part.edited.connect(form.edited)
        return column(self.gallery, self.styling)

    def _turn_to_look(self) -> None:
        if page := self.gallery.parentWidget():
            self.tabs.setCurrentWidget(page)
        self.gallery.setFocus()

    def _notes(self) -> QLayout:
        notes = NotesInput(self.form.start["notes"], "Anything the rules do not track.")
        notes.edited.connect(self.form.edited)
        self.form.bind("notes", notes, notes.value)
        return column(notes)
