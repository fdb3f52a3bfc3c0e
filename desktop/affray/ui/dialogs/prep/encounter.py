"""The encounter's title, notes and choice of rules."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QScrollArea, QWidget

from affray.engine.model import NAME_LENGTH
from affray.engine.session.edits import Describe
from affray.ui.kit import theme
from affray.ui.kit.dialog import FormDialog, Invalid
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.widgets import column, label, named, row
from affray.ui.shell.controller import Controller


class EncounterDialog(FormDialog):
    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__("Encounter", parent)
        self._controller = controller
        fight = controller.fight
        self.title = named(QLineEdit(fight.title), "Title")
        self.title.setMaxLength(NAME_LENGTH)
        self.notes = named(QPlainTextEdit(tabChangesFocus=True), "Notes")
        self.notes.setPlaceholderText(
            "The ground, the foes' plan, when they run. The players never see this."
        )
        self.notes.setPlainText(fight.notes)
        self.form = ModelForm(controller.system.options_type, fight.options)
        about = column(label("TITLE", "heading"), self.title, label("NOTES", "heading"), self.notes)
        about.insertSpacing(2, theme.px(6))
        rules = column(label(f"RULES OF {controller.system.title.upper()}", "heading"), self._rules())
        body = row(about, rules, spacing=18)
        body.setStretch(0, 2)
        body.setStretch(1, 5)
        self.lay_out_form(body, size=(1140, min(660, 130 + 50 * len(self.form.inputs))))
        controller.opened.connect(self.reject)
        self.title.setFocus()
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
        title, options = self.title.text().strip(), self.form.build()
        if not title:
            raise Invalid("Title: must be filled in", self.title)
        notes = self.notes.toPlainText() if self.notes.document().isModified() else None
        titles = {name: self.form.title(name) for name in self.form.inputs}
        self._controller.edit_or_raise(Describe(title, options, notes, titles))
