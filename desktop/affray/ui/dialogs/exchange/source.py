"""The text that was read. The lines of the creature in view are coloured by what each word became."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QFontMetricsF,
    QMouseEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTextEdit

from affray.engine.stat_block.entries import Role
from affray.exchange.importing.step1_documents.document import split_lines
from affray.exchange.importing.step5_creatures.creatures import Creature
from affray.exchange.importing.step5_creatures.highlights import Highlight, highlights
from affray.ui.kit import theme

# Longer text would be slow to lay out, so only a part of it is shown.
EDITABLE = 100_000
_EXCERPT_LINES, _EXCERPT_WIDTH, _LINES_ABOVE = 400, 2000, 3

# What the legend calls each role. Those of one name share a colour.
_LEGEND: dict[Role, str] = {
    "name": "numbers",
    "number": "numbers",
    "weapon": "gear",
    "armour": "gear",
    "skill": "skills, talents, rules",
    "talent": "skills, talents, rules",
    "spell": "skills, talents, rules",
    "rule": "skills, talents, rules",
    "note": "notes",
    "unknown": "not understood",
}
_BECAME: dict[Role, str] = {
    "name": "The name",
    "number": "A number of the profile",
    "weapon": "A weapon",
    "armour": "Armour",
    "skill": "A skill",
    "talent": "A talent",
    "spell": "A spell",
    "rule": "A special rule",
    "note": "Kept in the notes",
    "unknown": "Not understood",
}


def _tint(role: Role) -> QColor:
    colours = theme.colours()
    inks = {"numbers": colours.accent, "gear": colours.party, "notes": colours.muted}
    ink = colours.danger if role == "unknown" else inks.get(_LEGEND[role], colours.good)
    return theme.mix(colours.field, ink, 0.3)


def legend() -> QLabel:
    """Only our own words go into its markup."""
    keys = {words: _tint(role).name() for role, words in _LEGEND.items()}
    spans = [f'<span style="background:{tint}">&nbsp;{words}&nbsp;</span>' for words, tint in keys.items()]
    made = QLabel(" ".join(spans[:-1]) + f" <u>{spans[-1]}</u>", wordWrap=True)
    made.setFont(theme.font(0.9))
    made.setAccessibleName("What the colours mean")
    return made


class SourceView(QPlainTextEdit):
    # Words that the GM may explain, and where on the screen they were clicked.
    phrase_clicked = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("Pasted text")
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(theme.px(12))
        self.setFont(font)
        self.setMouseTracking(True)
        self.setPlaceholderText("Paste stat blocks or a spreadsheet's cells here.")
        # The whole of a text that is too long to show, and the line at which the excerpt starts.
        self._long_text: list[str] | None = None
        self._first_shown = 1
        self._coloured: list[tuple[QTextCursor, Highlight]] = []

    def show_text(self, text: str, *, editable: bool) -> None:
        lines = split_lines(text)
        self._long_text = lines if len(text) > EDITABLE else None
        self.setReadOnly(self._long_text is not None or not editable)
        self._set_lines(lines, 1)

    def show_creature(self, creature: Creature | None) -> None:
        self._coloured = []
        if creature is None:
            self.setExtraSelections([])
            return
        first, last = creature.block.first_line, creature.block.last_line
        if self._long_text:
            self._set_lines(self._long_text, max(1, first - _LINES_ABOVE))
        shown = range(first, min(last + 1, first + _EXCERPT_LINES, self._first_shown + self.blockCount()))
        lit = [self._lit(number) for number in shown]
        for found in highlights(creature, self._long_text or self.toPlainText().split("\n")):
            if found.line in shown:
                self._coloured.append((self._cursor_over(found), found))
        self.setExtraSelections([*lit, *(_colouring(cursor, found.role) for cursor, found in self._coloured)])
        if lit and not self.hasFocus():
            for line in (lit[-1], lit[0]):
                self.setTextCursor(QTextCursor(self.document().findBlock(line.cursor.selectionStart())))

    def line_up(self, *, table: bool) -> None:
        """Values must stand under their labels, so a table does not wrap and each tab is a column."""
        mode = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(mode.NoWrap if table else mode.WidgetWidth)
        lines = self._long_text or self.toPlainText().split("\n")
        rows = [line.split("\t")[:-1] for line in lines[:_EXCERPT_LINES]]
        widths = (min(40, max(map(len, cells))) + 1.5 for cells in zip_longest(*rows, fillvalue=""))
        letter = QFontMetricsF(self.font()).horizontalAdvance("0")
        option = self.document().defaultTextOption()
        option.setTabArray([stop * letter for stop in accumulate(widths)])
        self.document().setDefaultTextOption(option)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        found = self._under(event.position().toPoint())
        invites = found is not None and bool(found.phrase)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if invites else Qt.CursorShape.IBeamCursor
        )
        words = _BECAME[found.role] if found else ""
        self.setToolTip(f"{words}. Click to say what it is." if invites else words)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        found = self._under(event.position().toPoint())
        is_click = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if is_click and found and found.phrase:
            self.phrase_clicked.emit(found.phrase, event.globalPosition().toPoint())

    def _under(self, point: QPoint) -> Highlight | None:
        nearest = self.cursorForPosition(point)
        # Past the end of a line the nearest place is its last word, which is not being pointed at.
        if abs(self.cursorRect(nearest).x() - point.x()) > self.fontMetrics().averageCharWidth():
            return None
        at = nearest.position()
        under = (
            found for over, found in self._coloured if over.selectionStart() <= at <= over.selectionEnd()
        )
        return next(under, None)

    def _set_lines(self, lines: Sequence[str], first: int) -> None:
        if self._long_text:
            lines = [line[:_EXCERPT_WIDTH] for line in lines[first - 1 : first - 1 + _EXCERPT_LINES]]
        self._first_shown = first
        self.blockSignals(True)
        self.setPlainText("\n".join(lines)[:EDITABLE])
        self.blockSignals(False)

    def _lit(self, number: int) -> QTextEdit.ExtraSelection:
        cursor = QTextCursor(self.document().findBlockByNumber(number - self._first_shown))
        # With its line break, the selection fills the width of a wrapped line too.
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        line = QTextEdit.ExtraSelection()
        line.cursor = cursor
        line.format.setBackground(theme.mix(theme.colours().field, theme.colours().accent, 0.07))
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return line

    def _cursor_over(self, found: Highlight) -> QTextCursor:
        line = self.document().findBlockByNumber(found.line - self._first_shown)
        # Qt counts in UTF-16 units, of which an emoji takes two.
        start, end = (
            len(line.text()[:at].encode("utf-16-le", "replace")) // 2 for at in (found.start, found.end)
        )
        cursor = QTextCursor(line)
        cursor.setPosition(line.position() + start)
        cursor.setPosition(line.position() + end, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _colouring(cursor: QTextCursor, role: Role) -> QTextEdit.ExtraSelection:
    words = QTextEdit.ExtraSelection()
    words.cursor = cursor
    words.format.setBackground(_tint(role))
    if role == "unknown":
        # So that it does not go by colour alone.
        words.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
    return words
