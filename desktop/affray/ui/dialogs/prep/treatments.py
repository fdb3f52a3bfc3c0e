"""The aftermath's tests and treatments. Each is a step of the encounter, with dice that can be typed."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from affray.engine.dice.questions import Option
from affray.engine.dice.table import Table
from affray.engine.errors import AffrayError
from affray.engine.session.step import Deed, Key, Step
from affray.engine.state.fight import AnyFight
from affray.engine.turn import gm_tools
from affray.engine.turn.actions import AnyTool
from affray.ui.kit import theme
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.forms import SettingsForm
from affray.ui.kit.widgets import column, label, literal, named, pane, row
from affray.ui.panes.actions.questions import QuestionBox
from affray.ui.play.keys import PlayKeys, key_name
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
        self._tools, self._keys = controller.system.rules.aftermath_tools, PlayKeys(controller)
        # The deed last started here, and whom it had reached when it stopped to ask.
        self._deed: Deed | None = None
        self._patient = ""
        self.asking = False
        self.choice = named(QComboBox(maxVisibleItems=16), "Treatment or test")
        self.choice.addItems([tool.label for tool in self._tools])
        self.rule, self.hint = label(role="muted", wrap=True), label(role="muted")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.form = SettingsForm(())
        self.use_button = dialog.command("Use on the selected", self._use, "Ctrl+Return")
        self.extra_button = dialog.command("Try again", self._take_extra)
        self.settings, self.question = pane(), QuestionBox(controller)
        buttons = row(self.use_button, self.extra_button)
        self._settings = column(self.choice, self.rule, self.form, buttons, margin=theme.px(10))
        self.settings.setLayout(self._settings)
        head = row(label("TREAT AND TEST", "heading"), self.hint, spacing=14)
        head.setStretch(1, 1)
        self.setLayout(column(head, self.settings, self.question))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.choice.currentIndexChanged.connect(self._show_tool)
        controller.updated.connect(self._follow)
        controller.changed.connect(self._report)
        self._show_tool()
        self._follow()

    @property
    def tool(self) -> AnyTool:
        return self._tools[self.choice.currentIndex()]

    def hear(self, event: QKeyEvent) -> bool:
        """A key pressed outside the settings. False if it means nothing here."""
        play, key = self._controller.play, key_name(event)
        if key is None:
            return False
        if self.asking:
            self._keys.handle(event)
            if not self.asking and key.isdigit():
                play.guard.stand("The roll is over")
        elif play.guard.swallows(key):
            self._dialog.say(play.guard.notice or self._dialog.message.text())
        elif key in _TURNS:
            self.choice.setCurrentIndex((self.choice.currentIndex() + _TURNS[key]) % self.choice.count())
        elif key.isdigit():
            if not event.isAutoRepeat() and self._dialog.attempt(self._start_roll) and self.asking:
                self.hear(event)
        elif key in [option.key for _, option in self._extras()[:1]]:
            self.extra_button.click()
        else:
            return False
        return True

    def _start_roll(self) -> None:
        """As in play, a digit starts the chosen test as the start of its roll."""
        if Step("", self._planned()).run(self._controller.fight, Random()) is not None:
            self._controller.play.guard.stand("There is no roll")
            raise AffrayError(f"{self.tool.label} takes no roll now. Ctrl+Enter uses it.")
        self._use()

    def _planned(self) -> Deed:
        tool, values, ids = self.tool, self.form.values(), self._patients()

        def deed(table: Table, fight: AnyFight) -> None:
            for key in ids:
                self._patient = f"{tool.label} for {fight.fighters[key]}"
                gm_tools.use(tool, table, fight, [key], values)

        return deed

    def _use(self) -> None:
        if not self.asking:
            self._deed = self._planned()
            # The app waits, so that any die can be typed. Enter has it roll its own.
            self._controller.take(self.tool.label, self._deed, rolling=False)

    def _is_ours(self, taken: Step | None) -> bool:
        return taken is not None and taken.deed is self._deed

    def _extras(self) -> list[tuple[Key, Option]]:
        """What can still be done about a test made here, such as spending a Fortune Point on it."""
        ours = self._is_ours(self._controller.session.last) and not self.asking
        return self._controller.play.extras() if ours else []

    def _take_extra(self) -> None:
        key, option = self._extras()[0]
        self._controller.click(lambda: self._controller.session.take_extra(key, option.id))

    def _report(self) -> None:
        last = self._controller.session.last
        if last and self._is_ours(last):
            self._dialog.say(" · ".join(line.text for line in last.lines[-_LINES_SHOWN:]), "")

    def _follow(self) -> None:
        session, was = self._controller.session, self.asking
        self.asking = bool(session.question or self._controller.play.mode)
        self.question.setVisible(self.asking)
        self.settings.setVisible(not self.asking)
        self.hint.setText(self._patient * self._is_ours(session.step) if self.asking else _KEYS)
        extras = self._extras()
        self.extra_button.setVisible(bool(extras))
        for _, option in extras[:1]:
            self.extra_button.setText(literal(f"{option.label} ({option.key})"))
        if was != self.asking:
            self.asking_changed.emit()

    def _show_tool(self) -> None:
        self.rule.setText(self.tool.rule)
        old, self.form = self.form, SettingsForm(self.tool.settings)
        self._settings.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()
        self._dialog.order_tab_stops()
