"""A weapon, a piece of armour or a spell of the GM's own."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from affray.engine.model import Model
from affray.engine.system import AnySystem
from affray.storage.library import Library
from affray.ui.editors import editor_for
from affray.ui.editors.dialogs import FormDialog
from affray.ui.editors.draft import Draft
from affray.ui.widgets import column


class GearDialog(FormDialog):
    """`store` takes the result, and may refuse it. With a `library`, it can be kept there too."""

    def __init__(
        self,
        system: AnySystem,
        shelf: str,
        item: Model | None,
        store: Callable[[Any], object],
        parent: QWidget,
        library: Library | None = None,
    ) -> None:
        catalogue = system.gear[shelf]
        super().__init__(f"{'Edit' if item else 'New'} {catalogue.kind}", parent)
        self._system, self._shelf, self._store, self._library = system, shelf, store, library
        self.draft = Draft(catalogue.model, item, editor_for(system).gear_captions)
        name = self.draft.form(["name"])
        rest = self.draft.form(
            [field for field in catalogue.model.model_fields if field != "name"], columns=3
        )
        self.also_keep = QCheckBox("Keep it in the library too")
        self.also_keep.setChecked(library is not None and item is None)
        self.lay_out_form(column(name, rest), self.also_keep, size=(0, 0))
        self.also_keep.setVisible(library is not None)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.draft.inputs["name"].setFocus()

    def save(self) -> None:
        item = self.draft.build()
        if self._library and self.also_keep.isChecked():
            self._library.add(self._system, item, self._shelf)
        self._store(item)
