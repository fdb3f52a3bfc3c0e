"""Names keep their place in a line, and keys go by this system's names."""

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from affray.ui.kit.text import for_screen
from affray.ui.shell import commands
from tests.ui.cast import GOBLIN, KLAUS


def left_to_right(text, *pieces):
    """The pieces, in the order that they stand on the screen."""
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(5000)
    layout.endLayout()
    return sorted(pieces, key=lambda piece: line.cursorToX(text.index(piece) + 1)[0])


@pytest.mark.parametrize("name", ["דוד המלך", "أحمد", "\u202eevil"])
def test_a_right_to_left_name_leaves_its_log_line_in_order(sit_down, name):
    gm = sit_down(KLAUS | {"name": name}, GOBLIN)
    gm.keys("37 8 Enter")
    blow, *details = gm.log.partition("Round 1\n")[2].splitlines()
    own = name[1:4]
    assert left_to_right(blow, own, "hits", "Goblin", "left") == [own, "hits", "Goblin", "left"]
    assert left_to_right(details[0], own, "37", "against") == [own, "37", "against"]
    assert left_to_right(gm.window.panel.box.why.text(), own, "hits") == [own, "hits"]


def test_two_such_names_do_not_swap(qapp):
    assert left_to_right(for_screen("דוד, שרה: 12"), "דוד", "שרה", "12") == ["דוד", "שרה", "12"]


class OtherKeys(QTranslator):
    """Qt names keys through its translations here, as it does through symbols on a Mac."""

    def isEmpty(self):
        return False

    def translate(self, context, text, *_):
        return "Cmd" if text == "Ctrl" else None


def test_no_hint_says_ctrl_where_the_system_does_not(launch, qapp):
    keys = OtherKeys()
    qapp.installTranslator(keys)
    try:
        gm = launch()
        gm.window.files.new("wfrp2e")
        gm.keys("2 Space gob Enter")
        gm.window.windows.manual("keys")
        gm.window.windows.shortcuts()
        gm.window.windows.library()
        widgets = gm.window.findChildren(QWidget)
        shown = [widget.toolTip() for widget in widgets]
        shown += [widget.text() for widget in widgets if isinstance(widget, QLabel)]
        shown += [widget.placeholderText() for widget in widgets if isinstance(widget, QLineEdit)]
        shown += [widget.toPlainText() for widget in widgets if hasattr(widget, "toPlainText")]
        shown += [action.text() for action in commands.within(gm.window.menuBar().actions())]
    finally:
        QApplication.removeTranslator(keys)
    assert [text for text in shown if "Ctrl+" in text] == []
    assert sum("Cmd+" in text for text in shown) > 10
