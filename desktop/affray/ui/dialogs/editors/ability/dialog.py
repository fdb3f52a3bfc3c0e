"""Edits one spell, trait, poison or special attack."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from affray.engine.abilities.record import Ability
from affray.ui.dialogs.editors.ability.form import AbilityForm
from affray.ui.dialogs.editors.item_dialog import ItemDialog, LibrarySection
from affray.ui.kit.widgets import column


class AbilityDialog(ItemDialog):
    def __init__(
        self, section: LibrarySection, item: Ability | None, store: Callable[[Any], object], parent: QWidget
    ) -> None:
        super().__init__(section, item, store, parent)
        self.editor = AbilityForm(section, item)
        self.form = self.editor.form
        self.lay_out_item(column(self.editor), self.form, (1040, 660))
        self.editor.rearranged.connect(self.order_tab_stops)

    def made(self) -> Ability:
        return self.editor.finished()
