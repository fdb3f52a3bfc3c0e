"""Bundled and own creatures and gear, searched as the GM types."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSpinBox, QTabBar, QWidget

from affray.engine.abilities.record import Ability
from affray.engine.abilities.sentence import sentence
from affray.engine.model import Model, suffixed
from affray.engine.state.fight import MAX_FIGHTERS
from affray.engine.state.profile import Profile
from affray.engine.turn.roster import alone
from affray.storage.library import ABILITIES, CREATURES, Library, LibraryEntry
from affray.ui.dialogs.editors.ability.form import KINDS
from affray.ui.dialogs.editors.card import FighterCard
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.dialogs.editors.gear_dialog import dialog_for
from affray.ui.dialogs.editors.item_dialog import LibrarySection
from affray.ui.dialogs.editors.lists import SearchField
from affray.ui.dialogs.editors.profile_dialog import ProfileDialog
from affray.ui.dialogs.prep.copies_banner import CopiesBanner
from affray.ui.kit.background import ProgressLine
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.model_form import ModelForm, words
from affray.ui.kit.widgets import ENTER, LIST_KEYS, column, label, named, row, tip
from affray.ui.panes.roster.add_box import counted
from affray.ui.panes.roster.edits import add_fighters, side_chooser
from affray.ui.shell.controller import Controller

# More than anyone scrolls through. Typing finds the rest.
_MOST_ROWS = 300
_STATS_LISTED = 8


class LibraryDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__(f"{controller.system.title} library", parent)
        self._controller, self._system, self._library = controller, controller.system, Library()
        self._sections = [CREATURES, *self._system.gear, ABILITIES]
        self.entries: list[LibraryEntry] = []
        # Each creature's row, which would otherwise be worked out again at every key.
        self._worked_out: dict[tuple[Path | None, str], tuple[Profile, list[str]]] = {}
        # Whether the search starts with a count, as `5 gob` does.
        self._counted = False
        self.tabs = named(QTabBar(expanding=False), "Section")
        self._wording = editor_for(self._system)
        titles = {ABILITIES: "Traits and special rules", **self._wording.section_titles}
        for section in self._sections:
            self.tabs.addTab(titles.get(section) or words(section))
        self.search = named(SearchField(clearButtonEnabled=True), "Search")
        self.search.installEventFilter(self)
        self.list_view = ColumnList("Library entries", empty="Nothing of that name.")
        self.card = FighterCard(self._system)
        self.card.setAcceptDrops(True)
        self.card.picture_dropped.connect(lambda picture: self.attempt(partial(self._give_picture, picture)))
        self.card.picture_refused.connect(lambda cause: self.say(cause, "error"))
        self.faults = label(role="notice", wrap=True)
        self.copies = CopiesBanner(
            self, self._describe_file, lambda copy: self._library.keep_apart(self._system, self.section, copy)
        )
        self.progress = ProgressLine()
        self.count = named(QSpinBox(minimum=1, maximum=MAX_FIGHTERS, suffix=" ×"), "How many")
        self.side = side_chooser(controller.fight)

        self.new_button = self.command("New…", lambda: self._edit(None, self._add), "Ctrl+N")
        self.copy_button = self.command("Copy…", self._copy, "Ctrl+D", told="Make a new one from this")
        self.edit_button = self.command(
            "Edit…", self._change, "F2", told="A bundled entry stays as it is, and you get your own"
        )
        self.delete_button = self.command("Delete", self._delete)
        self.restore_button = self.command("Undo delete", self._restore, "Ctrl+Z")
        self.export_button = self.command("Export CSV…", self._export)
        self.add_button = self.command("Add to the encounter", self._enlist)
        tools = row(self.new_button, self.copy_button, self.edit_button, self.delete_button)
        left = column(self.tabs, self.search, self.list_view, self.progress, self.faults)
        left.addLayout(row(tools, self.restore_button, None, self.export_button))
        close = self.command("Close", self.reject)
        body = column(self.copies, row(left, self.card, spacing=14))
        self.lay_out(body, self.add_button, close, self.side, self.count, size=(1180, 660))

        self.tabs.currentChanged.connect(self._turn_section)
        self.search.textChanged.connect(self._typed)
        self.list_view.currentItemChanged.connect(self._preview)
        self.list_view.itemDoubleClicked.connect(self._double_clicked)
        self.list_view.delete_presses(self.delete_button)
        self.turn_by_keys(self.tabs)
        self.copies.settled.connect(self._refresh)
        self.progress.cancelled.connect(self.reject)
        controller.opened.connect(self.reject)
        if self._library.slow_to_search(self._system):
            load = partial(self._library.load, self._system)
            self.progress.run("Reading your creatures", load, lambda _: self._refresh())
        self._turn_section()

    @property
    def section(self) -> str:
        return self._sections[self.tabs.currentIndex()]

    @property
    def entry(self) -> LibraryEntry:
        return self.entries[self.list_view.at]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the matches while the GM types."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.list_view, event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in ENTER
            and self.section != CREATURES
            and self.focusWidget() in (self.search, self.list_view)
        ):
            self.edit_button.click()
        else:
            super().keyPressEvent(event)

    def _turn_section(self) -> None:
        creatures = self.section == CREATURES
        self.search.setPlaceholderText("Search. 3 wolves and Enter adds three" if creatures else "Search")
        for widget in (self.add_button, self.count, self.side, self.export_button):
            widget.setVisible(creatures)
        blank = self._system.profile_type.read({"name": "Anyone"})
        headings = ["Name", "From", *(self._stats(blank) if creatures else ["In short"])]
        self.list_view.setColumnCount(len(headings))
        self.list_view.setHeaderLabels(headings)
        self.search.clear()
        if not self.tabs.hasFocus():
            self.search.setFocus()
        self._refresh()

    def _typed(self) -> None:
        count, name = counted(self.search.text())
        was_counted, self._counted = self._counted, name != self.search.text().strip()
        if self._counted or was_counted:
            self.count.setValue(count)
        self._refresh()

    def _refresh(self, chosen: LibraryEntry | None = None) -> None:
        waiting = self.progress.worker.busy and self.section == CREATURES
        self.list_view.empty = "" if waiting else "Nothing of that name."
        found = (
            []
            if waiting
            else self._library.search(self._system, counted(self.search.text())[1], self.section)
        )
        if chosen and chosen not in found[:_MOST_ROWS]:
            found = [chosen, *(entry for entry in found if entry != chosen)]
        self.entries = found[:_MOST_ROWS]
        rows = [(e.item.name, "Bundled" if e.bundled else "Yours", *self._numbers(e)) for e in self.entries]
        self.list_view.fill(rows, self.entries.index(chosen) if chosen else 0)
        self.list_view.scrollTo(self.list_view.currentIndex())
        faults = self._library.faults
        notices = [f"Not listed: {fault}" for fault in faults[:1]]
        if len(faults) > 1:
            notices.append(f"Files that cannot be read: {len(faults)}. Point here for all.")
        if len(found) > _MOST_ROWS:
            notices.append(f"Showing {_MOST_ROWS} of {len(found)}. Type to find the rest.")
        self.faults.setText("\n".join(notices))
        self.faults.setToolTip(tip("\n".join(faults[:20])))
        self.faults.setVisible(bool(notices))
        self.copies.show_first(self._library.copies(self._system, self.section))
        self.restore_button.setEnabled(self._library.can_restore(self._system, self.section))
        self._preview()

    def _describe_file(self, path: Path) -> str:
        entry = self._library.read(self._system, self.section, path)
        return f"{entry.item.name} ({' '.join(self._numbers(entry)).strip()})"

    def _numbers(self, entry: LibraryEntry) -> list[str]:
        if entry.section != CREATURES:
            return [self._wording.line(self._system, entry.item)]
        key = (entry.path, entry.item.name)
        if key not in self._worked_out or self._worked_out[key][0] is not entry.item:
            self._worked_out[key] = (entry.item, list(self._stats(entry.item).values()))
        stats = self._worked_out[key][1]
        return [""] * (self.list_view.columnCount() - 3) + ["on paper"] if entry.item.on_paper else stats

    def _stats(self, profile: Profile) -> dict[str, str]:
        fighter = self._system.rules.new_fighter(0, profile)
        sheet, gauge = (
            self._system.present.sheet(alone(self._system, fighter), fighter),
            self._system.present.gauge(fighter),
        )
        return dict([*sheet.stats[:_STATS_LISTED], (gauge.label, str(gauge.full))])

    def _preview(self) -> None:
        own = bool(self.entries) and not self.entry.bundled
        for widget in (self.copy_button, self.edit_button, self.add_button):
            widget.setEnabled(bool(self.entries))
        self.delete_button.setEnabled(own)
        if not self.entries:
            self.card.show_text("Nothing of that name", "Try fewer letters, or press New to make your own.")
        elif self.section == CREATURES:
            fighter = self._system.rules.new_fighter(0, self.entry.item)
            self.card.show_fighter(fighter, self._controller.fight.options)
        else:
            self.card.show_text(self.entry.item.name, self._in_full(self.entry.item))

    def _in_full(self, gear: Model) -> str:
        """Its numbers, less the flags that are off and the numbers that do not apply."""
        if isinstance(gear, Ability):
            return self._ability_in_full(gear)
        form = ModelForm(type(gear), gear, self._wording.gear_captions)
        lines = [
            form.title(name) if value is True else f"{form.title(name)}: {_shown(value)}"
            for name, value in form.start.items()
            if value and name not in ("name", "specials")
        ]
        return "\n".join(
            [*self._numbers(self.entry), "", *lines, "", "Give it to someone in the profile editor."]
        )

    def _ability_in_full(self, ability: Ability) -> str:
        if ability.when == "spell":
            heading, ability = self._wording.describe(ability), self._wording.spelt_out(ability)
            where = "Give it to a caster in the profile editor."
        else:
            heading = KINDS.get(ability.category) or words(ability.category)
            where = (
                "Give it to someone under Special rules in the profile editor, or edit a weapon to add it."
            )
        parts = [heading, sentence(self._system.vocabulary, ability), ability.text, where]
        return "\n\n".join(dict.fromkeys(filter(None, parts)))

    def _double_clicked(self) -> None:
        self.attempt(self._enlist if self.section == CREATURES else self._change)

    def _edit(self, item: Any, store: Callable[[Model], object], subject: str = "") -> None:
        if self.section == CREATURES:
            ProfileDialog(self._system, item, self, store, subject).open()
        else:
            section = LibrarySection(self._system, self._wording, self.section)
            dialog_for(section)(section, item, store, self).open()

    def _add(self, item: Model) -> None:
        self._stored(self._library.add(self._system, item, self.section))

    def _copy(self) -> None:
        item = self.entry.item
        self._edit(item.revised(name=suffixed(item.name, " copy")), self._add)

    def _change(self) -> None:
        entry = self._library.fresh(self._system, self.entry)

        def store(item: Model) -> None:
            stored = self._library.replace(self._system, entry, item)
            self._stored(stored)
            if entry.path not in (None, stored.path):
                kept = f"yours is kept as {stored.item.name}"
                self.say(f"Another window changed {entry.item.name} meanwhile, so {kept}.", "notice")

        self._edit(entry.item, store, entry.path.stem if entry.path else "")

    def _give_picture(self, picture: str) -> None:
        entry = self._library.fresh(self._system, self.entry)
        pictured = entry.item.revised(styling=entry.item.styling.revised(picture=picture))
        self._stored(self._library.replace(self._system, entry, pictured))

    def _stored(self, entry: LibraryEntry) -> None:
        self.search.clear()
        self._refresh(entry)
        self.say(f"{entry.item.name} is in your library.")

    def _delete(self) -> None:
        entry = self.entry
        self._library.delete(entry)
        self._refresh()
        self.say(f"{entry.item.name} is deleted. Undo delete brings it back.")

    def _restore(self) -> None:
        if entry := self._library.restore(self._system, self.section):
            self._stored(entry)

    def _enlist(self) -> None:
        wanted = [(self.entry.item, self.count.value())]
        added = add_fighters(self._controller, wanted, self.side.currentData())
        if self._controller.view.step:
            # Their initiative is asked in the window.
            self.accept()
            return
        self.say(f"Added {added}.")
        self.count.setValue(1)
        self.search.setFocus()
        entry = self.entry
        self.search.setText(counted(self.search.text())[1])
        self._refresh(entry)
        self.search.selectAll()

    def _export(self) -> None:
        from affray.ui.dialogs.exchange.out import save_library_csv

        save_library_csv(self._controller, self)


def _shown(value: Any) -> str:
    if isinstance(value, Model):
        value = tuple(part for _, part in value if part)
    return ", ".join(map(_shown, value)) if isinstance(value, tuple) else str(value).replace("_", " ")
