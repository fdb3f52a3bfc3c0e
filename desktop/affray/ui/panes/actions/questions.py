"""The question that is open, what has been typed, and a button for each key that applies."""

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from affray.ui.kit import painting, theme
from affray.ui.kit.chips import ChipBar, Keypad
from affray.ui.kit.hints import KeyHint
from affray.ui.kit.widgets import column, label, row, set_role
from affray.ui.panes.actions.answers import AnswerList
from affray.ui.panes.actions.matches import MatchList
from affray.ui.play.prompt import CLICKED, DIGITS, Prompt
from affray.ui.play.view import StepView, View
from affray.ui.shell.controller import Controller

_MARKS = {"question": "▶ ", "grave": "⚠ ", "result": ""}
_INKS = {"question": "accent", "grave": "danger", "result": "text"}
# After the digits and Enter come the signs that only some rolls take.
_SIGN_PLACES = 4
_ROLL_WIDTH = 108
_NOTHING_TO_ROLL = KeyHint("R", "Roll", "", closed=True)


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
    """It grows upwards, so the keypad along its foot and the Roll button above that never move."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "well")
        self.answers, self.matches = AnswerList(), MatchList()
        self.story, self.reminder = label(wrap=True), label(role="reminder", wrap=True)
        self.name = painting.OneLine(1.1, "accent", bold=True)
        self.why = label(wrap=True)
        self.typed = _Typed()
        self.hint = label(role="muted", wrap=True)
        self.keys, self.pad = ChipBar("Keys that apply now"), Keypad(len(DIGITS) + 1 + _SIGN_PLACES)
        asked = row(column(self.name, self.why, spacing=0), self.typed)
        asked.setStretch(0, 1)
        self.roll = Keypad(1)
        self.roll.setAccessibleName("Roll")
        buttons = row(self.keys, self.roll, spacing=4)
        buttons.setAlignment(self.roll, Qt.AlignmentFlag.AlignBottom)
        parts = (self.answers, self.matches, self.story, self.reminder, asked, self.hint, buttons, self.pad)
        self.setLayout(column(*parts, spacing=5, margin=8))
        self.answers.clicked.connect(self._reopen)
        self.matches.clicked.connect(self._take_match)
        self.keys.pressed.connect(controller.press_button)
        self.roll.pressed.connect(controller.press_button)
        # A number is clicked out as blindly as it is typed.
        self.pad.pressed.connect(controller.press)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def _show(self, view: View) -> None:
        shown, step = view.prompt, None if view.aside else view.step
        listing = view.aside or (view.panel is not None and bool(view.panel.groups))
        last = view.last if view.last and view.last.intent and not (view.panel and view.panel.fresh) else None
        self.answers.show_step(None if listing else step or last)
        self.matches.show_matches(shown.matches)
        self.name.say(_MARKS[shown.kind] + shown.name, _INKS[shown.kind])
        # What has happened so far in an open step is not in the log yet: a critical, before Fate is offered.
        told = [line.text for line in step.lines if line.kind != "reminder"] if step else []
        _say(self.story, told[-1] if told else "")
        _say(self.reminder, "" if listing else _reminders(step or view.last))
        self.why.setText(shown.why)
        self.why.setVisible(shown.why not in view.notice)
        self.typed.setText(shown.text or "")
        self.typed.setVisible(shown.text is not None)
        _say(self.hint, view.notice or shown.hint)
        set_role(self.hint, "notice" if view.notice else "muted")
        self.keys.show_keys([key for key in shown.keys if not key.rolls])
        self.roll.setFixedWidth(theme.px(_ROLL_WIDTH))
        self.roll.show_keys([next((key for key in shown.keys if key.rolls), _NOTHING_TO_ROLL)])
        self.pad.show_keys(_pad(shown))
        for keypad in (self.roll, self.pad):
            keypad.setVisible(bool(shown.pad or view.fight.round))

    def _reopen(self, index: QModelIndex) -> None:
        self._controller.reopen(self.answers.rows[index.row()].key)

    def _take_match(self, index: QModelIndex) -> None:
        self._controller.press_button(self.matches.rows[index.row()].key)


def _say(line: QLabel, text: str) -> None:
    line.setText(text)
    line.setVisible(bool(text))


def _reminders(step: StepView | None) -> str:
    lines = step.lines if step else ()
    return "\n".join(dict.fromkeys(line.text for line in lines if line.kind == "reminder"))


_SIGNS = {
    ",": "Between two dice",
    "=": "Starts a damage total",
    "/": "Starts the faces of a pool, one by one",
    "!": "Spends Willpower",
    "B": "A botch",
}


def _pad(shown: Prompt) -> list[KeyHint]:
    idle = not shown.pad
    signs = [sign for sign in shown.pad if sign in _SIGNS][:_SIGN_PLACES]
    return [
        *(KeyHint(CLICKED + digit, digit, "", closed=idle) for digit in DIGITS),
        KeyHint("Enter", "↵", "", "Enter", closed=idle),
        *(KeyHint(CLICKED + sign, sign, "", _SIGNS[sign]) for sign in signs),
    ]
