"""The record of the fight, with the rolls and sums behind each line."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from affray.engine.session.log import Line
from affray.engine.state.encounter import AnyEncounter
from affray.ui.kit import theme
from affray.ui.kit.keyboard import unlocked_digit
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import column
from affray.ui.shell.controller import Controller

# Lines are loaded this many at a time, as the GM scrolls back.
_PAGE = 60
_MARGIN = 7
# A new line within the entry's block, indented.
_DETAIL = "\u2028\u2003"
_INKS = {"round": "accent", "grave": "danger", "reminder": "warning", "blow": "text", "note": "text"}
# A reminder must stand out without its colour too.
_SIGNS = {"reminder": "⚑ "}
_SCROLLS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


def _one_line(text: str) -> str:
    return for_screen(" ".join(text.split()))


class LogView(QPlainTextEdit):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._log: list[Line] = []
        # The lines on show are those of the log from `_first` on, one text block each.
        self._first = 0
        self._shown: list[Line] = []
        self._writing = False
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Log")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("QPlainTextEdit { background: transparent; border-color: transparent; }")
        self.setPlaceholderText("Every roll and sum of the fight will be listed here.")
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        controller.opened.connect(self._open)
        controller.changed.connect(self._follow)
        self._open(controller.encounter)

    def _open(self, encounter: AnyEncounter) -> None:
        self._log = encounter.log
        self._reload()

    def _reload(self) -> None:
        self._load(len(self._log) - _PAGE)
        self._to_end()

    def _load(self, first: int) -> None:
        self._writing = True
        self._first, self._shown = max(0, first), []
        self.clear()
        self._append(self._log[self._first :])
        self._writing = False

    def _follow(self, encounter: AnyEncounter) -> None:
        log = self._log = encounter.log
        kept = log[self._first : self._first + len(self._shown)]
        if len(kept) < len(self._shown) or (kept and kept[-1] is not self._shown[-1]):
            self._reload()
        else:
            self._append(log[self._first + len(kept) :])
            self._to_end()

    def _append(self, lines: list[Line]) -> None:
        colours, cursor = theme.colours(), QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in lines:
            if self._shown:
                cursor.insertBlock()
            style = QTextCharFormat()
            style.setFont(theme.font(0.95, line.kind in ("round", "grave", "reminder")))
            style.setForeground(getattr(colours, _INKS[line.kind]))
            if line.kind == "reminder":
                style.setBackground(theme.mix(colours.pane, colours.warning, 0.15))
            cursor.insertText(_SIGNS.get(line.kind, "") + _one_line(line.text), style)
            if line.details:
                style.clearBackground()
                style.setFont(theme.font(0.85))
                style.setForeground(colours.muted)
                cursor.insertText("".join(_DETAIL + _one_line(each) for each in line.details), style)
            self._shown.append(line)
        cursor.endEditBlock()

    def _to_end(self) -> None:
        self._writing = True
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._writing = False

    def _scrolled(self, value: int) -> None:
        if value == 0 and self._first and not self._writing:
            before = self._first
            self._load(before - max(_PAGE, len(self._shown)))
            block = self.document().findBlockByNumber(before - self._first)
            self.verticalScrollBar().setValue(block.firstLineNumber())

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() >= bar.maximum()
        super().resizeEvent(event)
        if at_end:
            self._to_end()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._reload()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (event.key() in _SCROLLS and not unlocked_digit(event)) or event.matches(
            QKeySequence.StandardKey.Copy
        ):
            super().keyPressEvent(event)
        else:
            event.ignore()


class LogPane(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self.view = LogView(controller)
        # It takes whatever room the actions and the question leave.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.view, margin=_MARGIN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Half a line would only be clutter.
        self.view.setVisible(self.height() >= theme.px(18) + 2 * _MARGIN)
