"""Every preparing dialog fits the laptop, and every control in it has a name and can be reached by Tab."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QTextEdit,
    QTreeView,
    QWidget,
)

from affray.systems import TITLES
from affray.ui.figure.view import FigureView
from affray.ui.shell import appearance
from tests.ui.dialogs.prep.preparing import front, press

CONTROLS = (
    *(QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit),
    *(QPlainTextEdit, QTabBar, QTextEdit, QTreeView, QListWidget),
)
OPENED_BY = {
    "library": "Ctrl+Shift+L",
    "new creature": "Ctrl+Shift+L Ctrl+N",
    "weapon": "Ctrl+Shift+L Ctrl+Tab Ctrl+N",
    "armour": "Ctrl+Shift+L Ctrl+Tab Ctrl+Tab Ctrl+N",
    "special rule": "Ctrl+Shift+L Ctrl+Shift+Tab venom Enter",
    "no party": "Ctrl+Shift+P",
    "party": "Ctrl+Shift+P odo Enter",
    "aftermath": "F8",
    "fighter": "Ctrl+A Ctrl+E",
    "encounter": "Ctrl+,",
}


def controls(dialog):
    """Less the parts of other controls, such as a spin box's own field."""
    found = [w for w in dialog.findChildren(QWidget) if isinstance(w, CONTROLS) and w.isVisible()]
    wholes = [*found, *dialog.findChildren(FigureView)]
    return [w for w in found if w.isEnabled() and not any(o is not w and o.isAncestorOf(w) for o in wholes)]


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("keys", OPENED_BY.values(), ids=OPENED_BY)
def test_every_control_is_named_and_reached_by_tab(launch, game, keys):
    gm = launch()
    gm.window.files.open_example(game)
    dialog = press(gm, keys)
    pages = max((tabs.count() for tabs in dialog.findChildren(QTabBar)), default=1)
    for _ in range(pages):
        wanted = controls(dialog)
        names = {w: w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in wanted}
        assert len(wanted) > 3
        assert [w for w in wanted if not names[w]] == []
        for key in ("Tab", "Shift+Tab"):
            reached = set()
            for _ in range(len(wanted) + 2):
                gm.run_on(key)
                reached.add(dialog.focusWidget())
            assert [names[w] for w in wanted if w not in reached] == []
        least = dialog.minimumSizeHint()
        assert least.width() <= 1366
        assert least.height() <= 700
        press(gm, "Ctrl+Tab")
    assert front(gm) is dialog


@pytest.mark.parametrize("game", TITLES)
def test_three_zoom_steps_leave_every_dialogs_buttons_on_a_laptops_screen(launch, game, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1366, 728))
    gm = launch()
    gm.window.files.open_example(game)
    appearance.step_zoom(3)
    try:
        for name, keys in OPENED_BY.items():
            dialog = press(gm, keys)
            assert (name, dialog.width() <= 1366, dialog.height() <= 700) == (name, True, True)
            [main] = [button for button in dialog.findChildren(QPushButton) if button.isDefault()]
            assert dialog.rect().contains(main.geometry())
            while dialog:
                dialog.reject()
                dialog = front(gm)
    finally:
        appearance.step_zoom(0)
