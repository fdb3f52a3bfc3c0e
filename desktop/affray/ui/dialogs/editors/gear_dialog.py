"""A weapon, a piece of armour or a spell of the GM's own."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.storage.library import Library
from affray.ui.dialogs.editors import editor_for
from affray.ui.dialogs.editors.model_inputs import ModelInputs
from affray.ui.kit.dialog import FormDialog
from affray.ui.kit.widgets import column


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
        self._editor, self._item = editor_for(system), item
        self.draft = ModelInputs(catalogue.model, item, self._editor.gear_captions)
        name = self.draft.form(["name"])
        fields = [field for field in catalogue.model.model_fields if field != "name"]
        last = self._editor.rarely_changed
        rest = self.draft.form(sorted(fields, key=lambda field: field in last), columns=3)
        self.also_keep = QCheckBox("Keep it in the library too")
        self.also_keep.setChecked(library is not None and item is None)
        self.lay_out_form(column(name, rest, None), self.also_keep, size=(860, 0))
        self.also_keep.setVisible(library is not None)
        self.draft.edited.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        self.draft.inputs["name"].setFocus()

    def _fit(self) -> None:
        """A part of the form may have been unfolded, or folded away."""
        self.resize(self.width(), self.sizeHint().height())

    def save(self) -> None:
        item = self._editor.credited(self.draft.build(), self._item)
        if self._library and self.also_keep.isChecked():
            self._library.add(self._system, item, self._shelf)
        self._store(item)
