"""Names Qt's key events in the words that `Play` uses."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from affray.ui.shell.controller import Controller

_NAMED: dict[int, str] = {
    Qt.Key.Key_Return: "Enter",
    Qt.Key.Key_Enter: "Enter",
    Qt.Key.Key_Space: "Space",
    Qt.Key.Key_Escape: "Esc",
    Qt.Key.Key_Backspace: "Backspace",
    Qt.Key.Key_Up: "Up",
    Qt.Key.Key_Down: "Down",
    Qt.Key.Key_Left: "Left",
    Qt.Key.Key_Right: "Right",
}
_CHARACTERS = frozenset("0123456789=,./!+-")


def key_name(event: QKeyEvent) -> str | None:
    modifiers, code = event.modifiers(), event.key()
    shift = "Shift+" if modifiers & Qt.KeyboardModifier.ShiftModifier else ""
    ctrl = "Ctrl+" if modifiers & Qt.KeyboardModifier.ControlModifier else ""
    if modifiers & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
        return None
    if code in _NAMED:
        return ctrl + shift + _NAMED[code]
    if ctrl:
        return None
    # By its text, since many layouts need Shift for digits and signs.
    if event.text() in _CHARACTERS:
        return event.text()
    return shift + chr(code) if Qt.Key.Key_A <= code <= Qt.Key.Key_Z else None


class PlayKeys:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def handle(self, event: QKeyEvent) -> bool:
        """False if it is no key of play. A held key does not repeat."""
        key = key_name(event)
        if key is not None and not event.isAutoRepeat():
            self._controller.press(key)
        return key is not None
