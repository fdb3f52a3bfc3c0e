"""The strip across the window that says when something is wrong with a file."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from affray.ui.kit import theme
from affray.ui.kit.widgets import button, label


class Banner(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "banner")
        self.setAccessibleName("File warning")
        self.heading, self.message = label("", "notice"), label("", wrap=True)
        self.heading.setStyleSheet("font-weight: bold")
        self.buttons: dict[str, QPushButton] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(theme.px(10), theme.px(4), theme.px(6), theme.px(4))
        self._row.setSpacing(theme.px(10))
        self._row.addWidget(self.heading)
        self._row.addWidget(self.message, 1)
        self.hide()

    def say(self, heading: str, text: str, offers: Mapping[str, Callable[[], object]]) -> None:
        """The same words again change nothing, so a retry never pulls a button from under the pointer."""
        if text == self.message.text() and not self.isHidden():
            return
        self.heading.setText(heading)
        self.message.setText(text)
        self.setAccessibleDescription(f"{heading}. {text}")
        for old in self.buttons.values():
            self._row.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.buttons = {words: button(words, slot) for words, slot in offers.items()}
        for new in self.buttons.values():
            self._row.addWidget(new)
        self.show()
