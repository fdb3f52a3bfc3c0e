"""The pasted text, with the lines of the creature in view lit."""

from itertools import accumulate, zip_longest

from PySide6.QtGui import QFontDatabase, QFontMetricsF, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from affray.exchange.importing.step1_documents.document import split_lines
from affray.ui.kit import theme

# Longer text would be slow to lay out, so only a part of it is shown.
EDITABLE = 100_000
_EXCERPT_LINES, _EXCERPT_WIDTH = 400, 2000


class SourceView(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("Pasted text")
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(theme.px(12))
        self.setFont(font)
        self.setPlaceholderText("Paste stat blocks or a spreadsheet's cells here.")
        self._given = text
        self._lines = split_lines(text) if len(text) > EDITABLE else None
        self.setReadOnly(self._lines is not None)
        self.setPlainText("" if self._lines else "\n".join(split_lines(text)))
        self.light(1, 0)

    @property
    def text(self) -> str:
        return self.toPlainText() if self._lines is None else self._given

    def light(self, first: int, last: int) -> None:
        """Lines count from 1."""
        if self._lines is not None:
            shown = self._lines[first - 1 : first - 1 + _EXCERPT_LINES]
            self.setPlainText("\n".join(line[:_EXCERPT_WIDTH] for line in shown)[:EDITABLE])
            first, last = 1, last - first + 1
        lit = []
        for number in range(first - 1, min(last, first + _EXCERPT_LINES, self.blockCount())):
            line = self.document().findBlockByNumber(number)
            cursor = QTextCursor(line)
            # With its line break, the selection fills the width of a wrapped line too.
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(theme.mix(theme.colours().field, theme.colours().accent, 0.12))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            lit.append(mark)
        self.setExtraSelections(lit)
        if lit and not self.hasFocus():
            for mark in (lit[-1], lit[0]):
                self.setTextCursor(QTextCursor(self.document().findBlock(mark.cursor.selectionStart())))

    def line_up(self, *, table: bool) -> None:
        """Values must stand under their labels, so a table does not wrap and each tab is a column."""
        mode = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(mode.NoWrap if table else mode.WidgetWidth)
        rows = [line.split("\t")[:-1] for line in self.text[:EDITABLE].splitlines()[:_EXCERPT_LINES]]
        widths = (max(map(len, cells)) + 1.5 for cells in zip_longest(*rows, fillvalue=""))
        letter = QFontMetricsF(self.font()).horizontalAdvance("0")
        option = self.document().defaultTextOption()
        option.setTabArray([stop * letter for stop in accumulate(widths)])
        self.document().setDefaultTextOption(option)
