"""The encounter's title, notes and choice of rules."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from affray.engine.errors import AffrayError
from affray.engine.model import Model, Name
from affray.engine.session.edits import Describe
from affray.engine.state.options import Options
from affray.storage import house_rules
from affray.ui.dialogs.editors.editor_dialog import KEEP_MS, EditorDialog
from affray.ui.kit import theme
from affray.ui.kit.inputs import NotesInput
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.widgets import column, label, named, row
from affray.ui.shell.controller import Controller


class _Heading(Model):
    title: Name


class EncounterDialog(EditorDialog):
    """The notes are saved as they are typed. All that is changed in one sitting is one step to undo."""

    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__("Encounter", parent)
        self._controller, self._encounter = controller, controller.encounter
        fight = self._opened = controller.fight
        self._saved: Describe | None = None
        self._heading = ModelForm(_Heading, _Heading(title=fight.title))
        self.title = self._heading.input("title")
        hint = "The ground, the foes' plan, when they run. The players never see this."
        self.notes = named(NotesInput(fight.notes, hint), "Notes")
        self.form = ModelForm(controller.system.options_type, fight.options)
        notes_head = row(label("NOTES", "heading"), None, label("Saved as you type", "muted"))
        about = column(label("TITLE", "heading"), self.title, notes_head, self.notes)
        about.insertSpacing(2, theme.px(6))
        rules_head = row(
            label(f"RULES OF {controller.system.title.upper()}", "heading"),
            None,
            label("When you change these, new encounters start from them too", "muted"),
        )
        halves = row(about, column(rules_head, self._rules()), spacing=18)
        halves.setStretch(0, 2)
        halves.setStretch(1, 5)
        self.lay_out_form(column(self.offer, halves), size=(1140, min(660, 160 + 50 * len(self.form.inputs))))
        self.keep_changes(f"encounter {controller.encounter.id}", self._heading, self.form)

        self._notes_due = QTimer(self, singleShot=True, interval=KEEP_MS)
        self._notes_due.timeout.connect(self._save_notes)
        self.notes.edited.connect(self._notes_typed)
        self.rejected.connect(self._save_notes)
        controller.opened.connect(self.reject)
        self.title.setFocus()
        if isinstance(self.title, QLineEdit):
            self.title.selectAll()

    def _rules(self) -> QScrollArea:
        inside = QWidget()
        grid = QGridLayout(inside)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(theme.px(12))
        grid.setColumnStretch(2, 1)
        for n, name in enumerate(self.form.model.model_fields):
            widget = self.form.input(name)
            if isinstance(widget, QCheckBox):
                grid.addWidget(widget, n, 0, 1, 2)
            else:
                grid.addWidget(label(self.form.title(name)), n, 0)
                grid.addWidget(widget, n, 1)
            grid.addWidget(label(self.form.help(name), "muted", wrap=True), n, 2)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(inside)
        return area

    def save(self) -> None:
        options = self.form.build()
        self._describe(self._heading.build().title, options)
        self._notes_due.stop()
        if options != self._opened.options:
            try:
                house_rules.remember(self._controller.system, options)
            except AffrayError as error:
                self._controller.notify(f"New encounters will not start from these rules. {error}")

    def _notes_typed(self) -> None:
        if not self._notes_due.isActive():
            self._notes_due.start()

    def _save_notes(self) -> None:
        self._notes_due.stop()
        still_open = self._controller.encounter is self._encounter
        if still_open and self.notes.value() != self._controller.fight.notes:
            self.attempt(lambda: self._describe(self._opened.title, self._opened.options))

    def _describe(self, title: str, options: Options) -> None:
        titles = {name: self.form.title(name) for name in self.form.inputs}
        last = self._controller.view.last
        if last and self._saved and last.edit is self._saved:
            # The new step takes its place, so that typing does not crowd the fight out of the history.
            self._controller.undo()
        self._saved = Describe(title, options, self.notes.value(), titles)
        self._controller.edit_or_raise(self._saved)
