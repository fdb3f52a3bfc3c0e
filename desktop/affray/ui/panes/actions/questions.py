"""The question that is open, what has been typed, and a button for each key that applies."""

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from affray.ui.kit import painting, theme
from affray.ui.kit.chips import ChipBar
from affray.ui.kit.widgets import column, label, row, set_role
from affray.ui.panes.actions.answers import AnswerList
from affray.ui.play.asking import prompt
from affray.ui.play.prompt import COMMAND, Command, KeyHint
from affray.ui.shell.controller import Controller


class _Typed(QLabel):
    """Looks like a field, but never takes the focus: the keys of play reach it from anywhere."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAccessibleName("What has been typed")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        width = painting.width_of(self.text(), theme.font(1.5, True)) + theme.px(28)
        return QSize(max(theme.px(84), min(theme.px(260), width)), theme.px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painting.box(painter, self.rect(), colours.card, colours.accent, thick=2)
            text = self.text()[-15:] + "|"
            painting.write(painter, self.rect(), text, theme.font(1.5, True), colours.text, painting.CENTRE)


class QuestionBox(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "well")
        self.answers = AnswerList()
        self.story = label(wrap=True)
        self.name = painting.OneLine(1.1, "accent", bold=True)
        self.why = label(wrap=True)
        self.typed = _Typed()
        self.hint = label(role="muted", wrap=True)
        self.keys, self.pad = ChipBar("Keys that apply now"), ChipBar("Keypad", spread=True)
        asked = row(column(self.name, self.why, spacing=0), self.typed)
        asked.setStretch(0, 1)
        self.setLayout(
            column(self.answers, None, self.story, asked, self.hint, self.keys, self.pad, spacing=5, margin=8)
        )
        self.answers.clicked.connect(self._reopen)
        self.keys.pressed.connect(self._press)
        self.pad.pressed.connect(self._press_digit)
        controller.updated.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        play = self._controller.play
        shown = prompt(play)
        last = play.session.last if play.session.last and play.session.last.intent else None
        self.answers.show_step(None if play.mode or play.all_actions else play.session.step or last)
        self.name.say(f"▶ {shown.name}")
        step = None if play.mode else play.session.step
        # What has happened so far in an open step is not in the log yet: a critical, before Fate is offered.
        self.story.setText(step.lines[-1].text if step and step.lines else "")
        self.story.setVisible(bool(self.story.text()))
        self.why.setText(shown.why)
        self.why.setVisible(shown.why not in play.notice)
        self.typed.setText(shown.text or "")
        self.typed.setVisible(shown.text is not None)
        self.hint.setText(play.notice or shown.hint)
        self.hint.setVisible(bool(self.hint.text()))
        set_role(self.hint, "notice" if play.notice else "muted")
        self.keys.show_keys(shown.keys)
        pad = [
            *(KeyHint(character, character, "") for character in shown.pad),
            KeyHint("Enter", "↵", "", "Enter"),
        ]
        self.pad.show_keys(pad if shown.pad else [])
        self.pad.setVisible(bool(shown.pad))

    def _press(self, key: str) -> None:
        if key.startswith(COMMAND):
            self._controller.command_wanted.emit(Command[key.removeprefix(COMMAND)])
        else:
            self._controller.click(lambda: self._controller.play.press(key))

    def _press_digit(self, key: str) -> None:
        self._controller.press(key)

    def _reopen(self, index: QModelIndex) -> None:
        play, key = self._controller.play, self.answers.rows[index.row()].key
        play.answering.clear()
        self._controller.click(lambda: play.session.reopen(key))
