"""The aftermath's tests and treatments. Each is a step of the encounter, with dice that can be typed."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from affray.engine.dice.questions import Option
from affray.engine.errors import AffrayError
from affray.engine.model import Value
from affray.engine.session.edits import UseTool
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import AnyTool, Setting
from affray.ui.kit import theme
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.forms import SettingsForm
from affray.ui.kit.keyboard import KeyReader
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import column, label, literal, named, pane, row
from affray.ui.panes.actions.questions import QuestionBox
from affray.ui.play.guard import DigitGuard
from affray.ui.play.view import StepView, View
from affray.ui.shell.controller import Controller

_TURNS = {"Left": -1, "Right": 1}
_KEYS = "← → choose  ·  Ctrl+Enter uses"
_LINES_SHOWN = 4


class Treatments(QWidget):
    """`patients` gives the ids of those who are selected."""

    # A question has been opened, or the last one answered.
    asking_changed = Signal()

    def __init__(self, controller: Controller, dialog: Dialog, patients: Callable[[], list[int]]) -> None:
        super().__init__()
        self._controller, self._dialog, self._patients = controller, dialog, patients
        self._tools, self._keys = controller.system.rules.aftermath_tools, KeyReader()
        self._guard = DigitGuard(controller.clock)
        # The one last started here.
        self._edit: UseTool | None = None
        self.asking = False
        self.choice = named(QComboBox(maxVisibleItems=16), "Treatment or test")
        self.choice.addItems([tool.label for tool in self._tools])
        self.rule, self.hint = label(role="muted", wrap=True), label(role="muted")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._shown: list[Setting] = []
        self.form = SettingsForm(self._shown)
        self.target = named(label(wrap=True), "Target number")
        self.target.setStyleSheet("font-weight: bold")
        self.use_button = dialog.command("Use on the selected", self._use, "Ctrl+Return")
        self.extra_button = dialog.command("Try again", self._take_extra)
        self.settings, self.question = pane(), QuestionBox(controller)
        buttons = row(self.use_button, self.extra_button)
        self._settings = column(self.choice, self.rule, self.form, self.target, buttons, margin=theme.px(10))
        self.settings.setLayout(self._settings)
        head = row(label("TREAT AND TEST", "heading"), self.hint, spacing=14)
        head.setStretch(1, 1)
        self.setLayout(column(head, self.settings, self.question))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.choice.currentIndexChanged.connect(self._show_tool)
        controller.updated.connect(self._follow)
        controller.changed.connect(self._report)
        self._show_tool()
        self._follow(controller.view)

    @property
    def tool(self) -> AnyTool:
        return self._tools[self.choice.currentIndex()]

    def hear(self, event: QKeyEvent) -> bool:
        """A key pressed outside the settings. False if it means nothing here."""
        key = self._keys.read(event)
        if key is None:
            return False
        if self.asking:
            if not event.isAutoRepeat():
                self._controller.press(key)
            if not self.asking and key.isdigit():
                self._guard.stand("The roll is over")
            return True
        passed, notice = self._guard.sift(key)
        if not passed:
            self._dialog.say(notice or self._dialog.message.text())
        elif key in _TURNS:
            self.choice.setCurrentIndex((self.choice.currentIndex() + _TURNS[key]) % self.choice.count())
        elif key.isdigit():
            if not event.isAutoRepeat() and self._dialog.attempt(self._start_roll) and self.asking:
                self.hear(event)
        elif key in [option.key for option in self._extras()[:1]]:
            self.extra_button.click()
        else:
            return False
        return True

    def _start_roll(self) -> None:
        """As in play, a digit starts the chosen test as the start of its roll."""
        if not self._controller.would_ask(self._planned()):
            self._guard.stand("There is no roll")
            raise AffrayError(f"{self.tool.label} takes no roll now. Ctrl+Enter uses it.")
        self._use()

    def _planned(self) -> UseTool:
        return UseTool(self._patients(), self.tool, self.form.values())

    def _use(self) -> None:
        if not self.asking:
            self._guard.lift()
            self._edit = self._planned()
            self._controller.edit_or_raise(self._edit)

    def _is_ours(self, step: StepView | None) -> bool:
        return step is not None and step.edit is not None and step.edit is self._edit

    def _extras(self) -> Sequence[Option]:
        """What can still be done about a test made here, such as spending a Fortune Point on it."""
        last = self._controller.view.last
        return last.extras if last and self._is_ours(last) and not self.asking else ()

    def _take_extra(self) -> None:
        self._guard.lift()
        self._controller.take_extra(0)

    def _report(self) -> None:
        last = self._controller.view.last
        if last and self._is_ours(last):
            self._dialog.say(" · ".join(line.text for line in last.lines[-_LINES_SHOWN:]), "")

    def _follow(self, view: View) -> None:
        was, self.asking = self.asking, view.asking
        self.question.setVisible(self.asking)
        self.settings.setVisible(not self.asking)
        if view.step and view.step.about is not None and self._is_ours(view.step):
            self.hint.setText(f"{view.step.label} for {view.fight.fighters[view.step.about]}")
        else:
            self.hint.setText("" if self.asking else for_screen(_KEYS))
        extras = self._extras()
        self.extra_button.setVisible(bool(extras))
        for option in extras[:1]:
            self.extra_button.setText(literal(f"{option.label} ({option.key})"))
        if was != self.asking:
            self.asking_changed.emit()

    def follow_patients(self) -> None:
        """The selection has changed, or the fight. What the GM has set stays, if it is still on offer."""
        self.use_button.setEnabled(bool(self._patients()))
        if self._wanted_settings() != self._shown:
            defaults = {setting.id: setting.default for setting in self._shown}
            self._show_form({key: now for key, now in self.form.values().items() if now != defaults[key]})
        self._preview()

    def _first_patient(self) -> Fighter | None:
        fighters = self._controller.fight.fighters
        return next((fighters[key] for key in self._patients() if key in fighters), None)

    def _wanted_settings(self) -> list[Setting]:
        tool, patient = self.tool, self._first_patient()
        further = tool.settings_for(self._controller.fight, patient) if tool.settings_for and patient else ()
        return [*further, *tool.settings]

    def _preview(self) -> None:
        preview, patient = self.tool.preview, self._first_patient()
        try:
            words = (
                preview(self._controller.fight, patient, self.form.values()) if preview and patient else ""
            )
        except AffrayError as error:
            words = str(error)
        self.target.setText(words)
        self.target.setVisible(bool(words))

    def _show_tool(self) -> None:
        self.rule.setText(self.tool.rule)
        self._show_form({})
        self._preview()

    def _show_form(self, values: Mapping[str, Value]) -> None:
        self._shown = self._wanted_settings()
        old, self.form = self.form, SettingsForm(self._shown, values)
        self.form.edited.connect(self._preview)
        self._settings.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()
        self._dialog.order_tab_stops()
