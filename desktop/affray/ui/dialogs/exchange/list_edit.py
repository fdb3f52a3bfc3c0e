"""A field for a list, which grows so that its items stay in sight."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit

from affray.ui.kit.widgets import ENTER

_MOST_LINES = 3


class ListEdit(QPlainTextEdit):
    """Stands in for a QLineEdit, and has its names."""

    textEdited = Signal(str)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self._setting = False
        self.textChanged.connect(self._edited)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self._setting = True
        self.setPlainText(text)
        self._setting = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore() if event.key() in ENTER else super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def _edited(self) -> None:
        if not self._setting:
            self.textEdited.emit(self.text())

    def _fit(self) -> None:
        # A plain text document gives its height in lines.
        lines = max(1, round(self.document().size().height())) if self.isVisible() else 1
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if lines > _MOST_LINES else policy.ScrollBarAlwaysOff
        )
        edges = 2 * (self.frameWidth() + round(self.document().documentMargin())) + 2
        self.setFixedHeight(min(lines, _MOST_LINES) * self.fontMetrics().lineSpacing() + edges)
