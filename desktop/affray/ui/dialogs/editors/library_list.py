"""A sheet's list of things from the library, each of which can be changed for that sheet alone."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from affray.engine.abilities.record import Ability
from affray.storage.library import Library
from affray.ui.dialogs.editors.item_dialog import ItemDialog, LibrarySection
from affray.ui.dialogs.editors.lists import ItemList, Picker

# Makes the editor of an item, or of a new one, given what is to take the result.
DialogMaker = Callable[[LibrarySection, Any, Callable[[Any], object], QWidget], ItemDialog]


class LibraryList(ItemList):
    """`suits` narrows which bundled things are offered. The GM's own always are."""

    def __init__(
        self,
        section: LibrarySection,
        title: str,
        items: Iterable[Any],
        dialog: DialogMaker,
        *,
        single: bool = False,
        suits: Callable[[Any], bool] = lambda _: True,
    ) -> None:
        self._section, self._dialog, self._suits = section, dialog, suits
        picker = Picker(f"{'Choose' if single else 'Add'}: type, or click for the list", self._offer)
        picker.setAccessibleName(f"{title}: choose")
        empty = "None. Choose above, or press New to make your own."
        super().__init__(title, items, picker, self._row, single=single, empty=empty)
        self.add_tool("Edit", self._edit, f"Change this {section.kind} here alone")
        self.add_tool(
            "New", partial(self._open, None, self.add), f"Make your own {section.kind}", always=True
        )
        self.list_view.itemDoubleClicked.connect(self._edit)

    def _row(self, item: Any) -> tuple[str, str]:
        name = item.label if isinstance(item, Ability) else item.name
        return name, self._section.wording.line(self._section.system, item)

    def _offer(self, text: str) -> list[tuple[str, Any]]:
        found = Library().search(self._section.system, text, self._section.name)
        return [
            (
                f"{entry.item.name}{'' if entry.bundled else ' (yours)'}  ·  {self._row(entry.item)[1]}",
                entry.item,
            )
            for entry in found
            if not entry.bundled or self._suits(entry.item)
        ]

    def _edit(self) -> None:
        at = self.list_view.at
        self._open(self.items[at], partial(self.replace, at))

    def _open(self, item: Any, store: Callable[[Any], object]) -> None:
        dialog = self._dialog(self._section, item, store, self)
        dialog.offer_library()
        dialog.open()
