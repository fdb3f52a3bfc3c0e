"""A weapon, a shield or a piece of armour of the GM's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from affray.engine.abilities.record import Ability
from affray.engine.model import Model
from affray.storage.library import ABILITIES
from affray.ui.dialogs.editors.ability.dialog import AbilityDialog
from affray.ui.dialogs.editors.item_dialog import ItemDialog, LibrarySection
from affray.ui.dialogs.editors.library_list import DialogMaker, LibraryList
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.pages import Pages
from affray.ui.kit.widgets import column


def dialog_for(section: LibrarySection) -> DialogMaker:
    return AbilityDialog if issubclass(section.model, Ability) else GearDialog


class GearDialog(ItemDialog):
    def __init__(
        self, section: LibrarySection, item: Model | None, store: Callable[[Any], object], parent: QWidget
    ) -> None:
        super().__init__(section, item, store, parent)
        self.form = ModelForm(section.model, item, section.wording.gear_captions)
        self.form.blanks["drawing"] = "As its name suggests"
        name = self.form.grid(["name"])
        fields = [field for field in section.model.model_fields if field != "name"]
        last = section.wording.rarely_changed
        rest = self.form.grid(sorted(fields, key=lambda field: field in last), columns=3)
        self.specials = self._specials() if "specials" in fields else None
        numbers = column(name, rest, None)
        body = column(self._pages(numbers, self.specials)) if self.specials else numbers
        self.lay_out_item(body, self.form, (900, 0))
        # An edit may unfold a part of the form, or fold it away.
        self.form.edited.connect(self.fit_height, Qt.ConnectionType.QueuedConnection)
        self.fit_height()

    def _pages(self, numbers: QLayout, specials: QWidget) -> Pages:
        pages = Pages()
        pages.add("Numbers", numbers)
        pages.add("Poisons and special rules", column(specials))
        self.turn_by_keys(pages.tabBar())
        return pages

    def _specials(self) -> LibraryList:
        section, had = replace(self._section, name=ABILITIES), self.form.start["specials"]
        specials = LibraryList(section, "With this weapon", had, AbilityDialog, suits=_suits_a_weapon)
        specials.edited.connect(self.form.edited)
        self.form.bind("specials", specials, specials.value)
        return specials

    def made(self) -> Model:
        if self.specials:
            self.specials.insist_on_nothing_pending()
        made: Model = self._section.wording.credited(self.form.build(), self._item)
        return made


def _suits_a_weapon(ability: Ability) -> bool:
    return ability.category == "poison" or ability.when in ("on hit", "on wound")
