"""Names key events in the words that play uses, whatever the keyboard's layout."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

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
    Qt.Key.Key_F5: "F5",
    Qt.Key.Key_F12: "F12",
}
_CHARACTERS = frozenset("0123456789=,./!+-")
# What the keypad sends while NumLock is off.
_UNLOCKED: dict[int, str] = {
    Qt.Key.Key_Insert: "0",
    Qt.Key.Key_End: "1",
    Qt.Key.Key_Down: "2",
    Qt.Key.Key_PageDown: "3",
    Qt.Key.Key_Left: "4",
    Qt.Key.Key_Clear: "5",
    Qt.Key.Key_Right: "6",
    Qt.Key.Key_Home: "7",
    Qt.Key.Key_Up: "8",
    Qt.Key.Key_PageUp: "9",
    Qt.Key.Key_Delete: ",",
}
# What a US keyboard has at each place: by scan code on a PC, and by key code on a Mac.
_PC_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,./"}
_PC_PLACES = {first + n: key for first, keys in _PC_ROWS.items() for n, key in enumerate(keys)}
_MAC_PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80 OU IP LJ K  ,/NM."))
# X11 and Wayland count the keys from 8.
_X11_OFFSET = 8
_BEYOND_ASCII = 0x80


def _place(event: QKeyEvent) -> str:
    if sys.platform == "darwin":
        return _MAC_PLACES.get(event.nativeVirtualKey(), "").strip()
    return _PC_PLACES.get(event.nativeScanCode() - (0 if sys.platform == "win32" else _X11_OFFSET), "")


def unlocked_digit(event: QKeyEvent) -> str | None:
    """The digit on a key of the keypad, with NumLock off. A Mac has no NumLock, and its arrows say keypad."""
    on_keypad = event.modifiers() == Qt.KeyboardModifier.KeypadModifier
    return _UNLOCKED.get(event.key()) if on_keypad and sys.platform != "darwin" else None


def key_name(event: QKeyEvent) -> str | None:
    modifiers, code, text = event.modifiers(), event.key(), event.text()
    shift = "Shift+" if modifiers & Qt.KeyboardModifier.ShiftModifier else ""
    ctrl = "Ctrl+" if modifiers & Qt.KeyboardModifier.ControlModifier else ""
    if modifiers & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
        return None
    if digit := unlocked_digit(event):
        return digit
    if code in _NAMED:
        return ctrl + shift + _NAMED[code]
    if ctrl:
        return None
    place = _place(event)
    if place.isdigit() and not shift:
        # French and Czech keyboards have signs and letters here, and the digits only with Shift.
        return place
    if text in _CHARACTERS:
        return text
    if Qt.Key.Key_A <= code <= Qt.Key.Key_Z:
        return shift + chr(code)
    # A Cyrillic or Greek letter stands for the Latin one printed beside it.
    if text.isalpha() and place.isalpha():
        return shift + place
    return place if text and place in ("-", ",", ".") and not shift else None


def in_latin(event: QKeyEvent) -> QKeyEvent | None:
    """Ctrl with a letter of another script, as it would be on a US keyboard. None for any other key."""
    held, code, place = event.modifiers(), event.key(), _place(event)
    # Windows reports AltGr as Ctrl+Alt, and that types a letter.
    if not place or not held & Qt.KeyboardModifier.ControlModifier or held & Qt.KeyboardModifier.AltModifier:
        return None
    # A Russian keyboard has its full stop where the slash would be.
    foreign = _BEYOND_ASCII <= code < Qt.Key.Key_Escape or (code == Qt.Key.Key_Period and place == "/")
    return QKeyEvent(event.type(), ord(place), held, "", event.isAutoRepeat()) if foreign else None


class LatinShortcuts(QObject):
    """Where no Latin layout is installed, X11 gives Qt no Latin letter to match a shortcut with."""

    def watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        latin, focus = in_latin(event), QGuiApplication.focusObject()
        if latin is None or focus is None:
            return False
        QGuiApplication.sendEvent(focus, latin)
        return True


class KeyReader:
    """Knows when Shift is only still held from a digit, as it is on a French keyboard."""

    def __init__(self) -> None:
        self._shift_is_for_digits = False

    def read(self, event: QKeyEvent) -> str | None:
        """None if it is no key of play."""
        if event.key() == Qt.Key.Key_Shift and not event.isAutoRepeat():
            self._shift_is_for_digits = False
        key = key_name(event)
        if key in _CHARACTERS:
            self._shift_is_for_digits = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        elif key and self._shift_is_for_digits and event.key() in _NAMED:
            return key.removeprefix("Shift+")
        return key
