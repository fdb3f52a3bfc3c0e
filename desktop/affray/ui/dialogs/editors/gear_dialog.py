"""A weapon, a piece of armour or a spell of the GM's own."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.storage.library import Library
from affray.ui.dialogs.editors.editor_dialog import EditorDialog
from affray.ui.kit.model_form import Captions, ModelForm
from affray.ui.kit.widgets import column


class GearWording:
    """How a game's gear is worded and shown."""

    gear_captions: ClassVar[Captions] = {}
    # For a section of the library whose profile field holds only one.
    section_titles: ClassVar[Mapping[str, str]] = {}
    # Fields of gear that its form puts last.
    rarely_changed: ClassVar[tuple[str, ...]] = ()

    @staticmethod
    def describe(gear: Any) -> str:
        """A piece of gear's numbers, in a line."""
        raise NotImplementedError

    @staticmethod
    def credited(gear: Any, was: Any) -> Any:
        """The gear as it is to be saved, given what it was made from, if anything."""
        return gear


class GearDialog(EditorDialog):
    """`store` takes the result, and may refuse it. With a `library`, it can be kept there too."""

    def __init__(
        self,
        system: AnySystem,
        wording: type[GearWording],
        section: str,
        item: Model | None,
        store: Callable[[Any], object],
        parent: QWidget,
        library: Library | None = None,
    ) -> None:
        catalogue = system.gear[section]
        super().__init__(f"{'Edit' if item else 'New'} {catalogue.kind}", parent)
        self._system, self._section, self._store, self._library = system, section, store, library
        self._wording, self._item = wording, item
        self.form = ModelForm(catalogue.model, item, self._wording.gear_captions)
        name = self.form.grid(["name"])
        fields = [field for field in catalogue.model.model_fields if field != "name"]
        last = self._wording.rarely_changed
        rest = self.form.grid(sorted(fields, key=lambda field: field in last), columns=3)
        self.also_keep = QCheckBox("Keep it in the library too")
        self.also_keep.setChecked(library is not None and item is None)
        self.lay_out_form(column(self.offer, name, rest, None), self.also_keep, size=(860, 0))
        self.also_keep.setVisible(library is not None)
        self.form.edited.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        self.form.inputs["name"].setFocus()
        self.keep_changes(f"{system.id} {section} {self.form.start.get('name', '')}", self.form)
        self._fit()

    def _fit(self) -> None:
        """A part of the form may have been unfolded, or folded away."""
        self.fit(QSize(self.width(), self.sizeHint().height()))

    def save(self) -> None:
        item = self._wording.credited(self.form.build(), self._item)
        if self._library and self.also_keep.isChecked():
            self._library.add(self._system, item, self._section)
        self._store(item)
