"""What the editors of gear and of abilities share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.storage.library import ABILITIES, Library, catalogue
from affray.ui.dialogs.editors.editor_dialog import EditorDialog
from affray.ui.dialogs.editors.wording import GearWording
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.widgets import column


@dataclass(frozen=True)
class LibrarySection:
    """One section of one game's library: its weapons, say."""

    system: AnySystem
    wording: type[GearWording]
    name: str

    @property
    def model(self) -> Any:
        return catalogue(self.system, self.name).model

    @property
    def kind(self) -> str:
        return "special rule" if self.name == ABILITIES else catalogue(self.system, self.name).kind


class ItemDialog(EditorDialog):
    """`store` takes the result, and may refuse it. On a sheet, it can be kept in the library too."""

    def __init__(
        self, section: LibrarySection, item: Model | None, store: Callable[[Any], object], parent: QWidget
    ) -> None:
        super().__init__(f"{'Edit' if item else 'New'} {section.kind}", parent)
        self._section, self._item, self._store = section, item, store
        self.also_keep = QCheckBox("Keep it in the library too")

    def offer_library(self) -> None:
        self.also_keep.setChecked(self._item is None)
        self.also_keep.show()

    def lay_out_item(self, body: QLayout, form: ModelForm, size: tuple[int, int]) -> None:
        self.lay_out_form(column(self.offer, body), self.also_keep, size=size)
        self.also_keep.hide()
        self.keep_changes(
            f"{self._section.system.id} {self._section.name} {form.start.get('name', '')}", form
        )
        form.inputs["name"].setFocus()

    def made(self) -> Model:
        """Raises Invalid."""
        raise NotImplementedError

    def save(self) -> None:
        item = self.made()
        if self.also_keep.isChecked():
            Library().add(self._section.system, item, self._section.name)
        self._store(item)
