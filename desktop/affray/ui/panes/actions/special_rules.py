"""The acting fighter's special rules and notes, in view for the whole of its turn."""

from collections.abc import Sequence
from html import escape
from textwrap import shorten

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from affray.ui.kit import theme
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import tip

# A longer text goes on in the tooltip.
_LONGEST = 400
# More rules than this run on, to save room.
_MOST_LINES = 6


class SpecialRules(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.rules: Sequence[tuple[str, str]] = ()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName("Special rules and notes")
        self.hide()

    def show_rules(self, rules: Sequence[tuple[str, str]]) -> None:
        if rules != self.rules:
            self.rules = rules
            self._write()
            self.setToolTip(tip("\n".join(f"{name}: {words}" if words else name for name, words in rules)))
            self.setVisible(bool(rules))

    def _write(self) -> None:
        accent, size = theme.colours().accent.name(), theme.font(0.9).pixelSize()
        parts = [
            f'<b style="color: {accent}">{escape(for_screen(name))}</b> '
            + escape(for_screen(shorten(words, _LONGEST, placeholder=" …")))
            for name, words in self.rules
        ]
        between = "<br>" if len(parts) <= _MOST_LINES else " &nbsp; "
        self.setText(f'<div style="font-size: {size}px">{between.join(parts)}</div>')

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._write()
