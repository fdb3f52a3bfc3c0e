"""Small makers that every pane and dialog shares."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from affray.ui.kit.text import for_screen

W = TypeVar("W", bound=QWidget)

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# What a search field passes on to its list.
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def named(widget: W, name: str) -> W:
    """With the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(for_screen(text))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text: Qt would otherwise read a name such as `<b>` as markup."""
    made = _Label()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def literal(text: str) -> str:
    """For a button or a menu, where `&` would mark a shortcut."""
    return for_screen(text).replace("&", "&&")


def button(text: str, slot: Callable[[], object], role: str = "") -> QPushButton:
    """A click leaves the focus where it was, so Space and Enter keep their meaning in play."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: slot())
    return made


def pane(role: str = "pane") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def tip(text: str) -> str:
    """A tooltip that wraps, and shows the text as it stands."""
    return f"<p>{escape(for_screen(text))}</p>".replace("\n", "<br>") if text else ""


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def row(*items: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    """None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def column(*items: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    """None is a stretch."""
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
