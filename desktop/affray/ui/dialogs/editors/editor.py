"""What both games' profile editors share: the name, the gear lists, the notes and the live figure."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QTabWidget, QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Model
from affray.engine.state.options import Options
from affray.engine.state.profile import Profile
from affray.storage.library import Library
from affray.ui.dialogs.editors.card import FighterCard
from affray.ui.dialogs.editors.gear_dialog import GearDialog, GearWording
from affray.ui.dialogs.editors.lists import ItemList, Picker
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import NotesInput
from affray.ui.kit.model_form import Captions, ModelForm
from affray.ui.kit.widgets import column, label, row

_CAPTIONS = {
    "on_paper": ("Kept on paper", "The player holds the numbers, so a name is enough."),
    "figure": ("Figure", "The shape drawn for its hit locations."),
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
        self.system, self._options, self._library = system, options, Library()
        self.form = form = ModelForm(system.profile_type, profile, {**_CAPTIONS, **self.captions})
        self.lists: dict[str, ItemList] = {}
        self.name, self.on_paper = form.input("name"), form.input("on_paper")
        head = row(label("Name"), self.name, self.on_paper, label("Figure"), form.input("figure"))
        head.setStretch(1, 1)
        self._numbers = QWidget()
        self._numbers.setLayout(self.numbers())
        self._paper_words = label(
            "The player holds the numbers. In a fight the app asks whether each roll succeeds, "
            "and reports the location and the damage for the player to apply.",
            "muted",
            wrap=True,
        )
        self.tabs = QTabWidget()
        # With its bar as its proxy, Tab comes round to the bar again and never to the name.
        self.tabs.setFocusProxy(None)  # type: ignore[arg-type]
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBar().setAccessibleName("Pages")
        for title, page in {**self.pages(), "Notes": self._notes()}.items():
            self.add_page(title, page)
        self.card = FighterCard(system, details=False)
        sheet = column(head, self._numbers, self._paper_words, self.tabs)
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
        page = QWidget()
        layout.setContentsMargins(0, 8, 0, 0)
        page.setLayout(layout)
        self.tabs.insertTab(at, page, title)

    def refresh(self) -> None:
        """While a number is half typed, the figure stays as it was."""
        on_paper = isinstance(self.on_paper, QCheckBox) and self.on_paper.isChecked()
        self._numbers.setVisible(not on_paper)
        self._paper_words.setVisible(on_paper)
        with suppress(Invalid):
            profile = self.form.build(name=self.form.values()["name"].strip()[:60] or "Unnamed")
            self.card.show_fighter(self.system.rules.new_fighter(0, profile), self._options)

    def listed(self, field: str, items: ItemList, read: Callable[[], Any] | None = None) -> ItemList:
        self.lists[field] = items
        self.form.bind(field, items, read or items.value)
        items.edited.connect(self.form.edited)
        return items

    def gear(self, field: str, section: str = "", *, single: bool = False) -> ItemList:
        """A list of bundled or own gear, each piece of which can be changed for this profile alone."""
        section, had = section or field, self.form.start[field]
        kind = self.system.gear[section].kind
        picker = Picker(
            f"{'Choose' if single else 'Add'}: type, or Down for the list", partial(self._offer, section)
        )
        picker.setAccessibleName(f"{self.form.title(field)}: choose")
        items = ItemList(
            self.form.title(field),
            filter(None, [had]) if single else had,
            picker,
            lambda piece: (piece.name, self.describe(piece)),
            single=single,
            empty="None. Choose above, or press New to make your own.",
        )

        def edit() -> None:
            at = items.listing.at
            self._edit_gear(section, items.items[at], partial(items.replace, at))

        items.add_tool("Edit", edit, f"Change this {kind} for this profile alone")
        items.add_tool(
            "New", lambda: self._edit_gear(section, None, items.add), f"Make your own {kind}", always=True
        )
        items.listing.itemDoubleClicked.connect(edit)
        return self.listed(field, items)

    def weapons(self) -> ItemList:
        items = self.gear("weapons")
        items.add_tool("Put first", items.put_first, "The first weapon is in hand when a fight starts")
        return items

    def _offer(self, section: str, text: str) -> list[tuple[str, Any]]:
        return [
            (f"{e.item.name}{'' if e.bundled else ' (yours)'}  ·  {self.describe(e.item)}", e.item)
            for e in self._library.search(self.system, text, section)
        ]

    def _edit_gear(self, section: str, piece: Model | None, store: Callable[[Any], object]) -> None:
        GearDialog(self.system, type(self), section, piece, store, self, self._library).open()

    def _notes(self) -> QLayout:
        notes = NotesInput(self.form.start["notes"], "Anything the rules do not track.")
        notes.edited.connect(self.form.edited)
        self.form.bind("notes", notes, notes.value)
        return column(notes)
