"""Drives the real window as a GM does, and counts the keys."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from affray.engine.present.letters import letters_of
from affray.ui.kit.chips import Chip
from affray.ui.panes.roster.painter import chip_rects
from affray.ui.play.guard import PAUSE
from affray.ui.shell import commands

_NAMES = {"Enter": "Return", "Comma": ","}


def settle():
    """Nested layouts and queued signals take a pass of the event loop each, which no timed wait ensures."""
    for _ in range(6):
        QApplication.processEvents()


class Loaded(Random):
    """The app's dice: the faces given, and then seeded ones."""

    faces = ()

    def randint(self, low, high):
        if not self.faces:
            return super().randint(low, high)
        face, *self.faces = self.faces
        assert low <= face <= high
        return face


class Gm:
    def __init__(self, window):
        self.window, self.controller = window, window.controller
        self.dice = self.controller.dice = Loaded(1)
        self.now = 0.0
        self.controller.clock = lambda: self.now

    def pause(self):
        self.now += PAUSE + 0.1

    def settle(self):
        settle()

    def app_rolls(self, *faces):
        self.dice.faces = faces

    def keys(self, keys):
        """Keys apart by spaces, after a pause: "37 8 Enter", "Ctrl+Z". Gives how many were pressed."""
        self.pause()
        return self.run_on(keys)

    def run_on(self, keys):
        count = 0
        for word in keys.split():
            if word[0].isupper():
                self._chord(word)
                count += 1
            else:
                count += self.type(word)
        return count

    def type(self, text):
        for character in text:
            QTest.keyClick(self.focus, character)
            QApplication.processEvents()
        return len(text)

    def _chord(self, word):
        *modifiers, key = word.split("+")
        chord = QKeySequence("+".join([*modifiers, _NAMES.get(key, key)]))[0]
        QTest.keyClick(self.focus, chord.key(), chord.keyboardModifiers())
        QApplication.processEvents()

    @property
    def focus(self):
        QApplication.processEvents()
        if QApplication.activeWindow() is None:
            # With no window manager, nothing hands the keyboard back when a dialog closes.
            self.window.activateWindow()
            QApplication.processEvents()
        return QApplication.focusWidget() or QApplication.activeWindow() or self.window

    # The mouse

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        self.pause()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center())
        self.settle()
        return 1

    def chip(self, words):
        chips = [chip for chip in self.window.findChildren(Chip) if chip.isVisible()]
        found = [chip for chip in chips if chip.key.label == words] or [
            c for c in chips if words in c.key.label
        ]
        assert found, [chip.key.label for chip in chips]
        return found[0]

    def click_chips(self, *words):
        return sum(self.click(self.chip(each)) for each in words)

    def row(self, name):
        view = self.window.roster.view
        return next(n for n, slot in enumerate(view.rows) if self[name].id in slot.ids)

    def click_row(self, name, modifier=Qt.KeyboardModifier.NoModifier):
        view = self.window.roster.view
        n = self.row(name)
        chips = dict(zip(view.rows[n].chips, chip_rects(view.rect_of(n), view.rows[n]), strict=True))
        return self.click(view.viewport(), chips.get(self[name].id, view.rect_of(n)).center(), modifier)

    def click_action(self, action):
        view = self.window.panel.list
        if action not in [row.id for row in view.rows]:
            self.click_chips("All actions")
            return 1 + self.click_chips(self.controller.system.rules.actions[action].label)
        n = [row.id for row in view.rows].index(action)
        view.reveal(n)
        return self.click(view.viewport(), view.rect_of(n).center())

    def click_match(self, label):
        view = self.window.panel.box.matches
        n = [match.label for match in view.rows].index(label)
        view.reveal(n)
        return self.click(view.viewport(), view.rect_of(n).center())

    def click_zone(self, zone):
        figure = self.window.figure.figure
        return self.click(figure, figure.buttons[zone].geometry().center())

    def command(self, text):
        """A menu's command, by its words."""
        next(
            a for a in commands.within(self.window.menuBar().actions()) if commands.name_of(a) == text
        ).trigger()

    def wait_until_saved(self):
        for _ in range(500):
            if self.window.saved.text() == "Saved":
                return
            QTest.qWait(10)
        raise AssertionError(self.window.saved.text())

    # What the window shows

    @property
    def scrolling(self):
        """The panes that do not fit. Only the log may scroll."""
        window = self.window
        areas = {"roster": window.roster.view, "panel": window.panel.scroller, "actions": window.panel.list}
        return [
            name for name, area in areas.items() if area.isVisible() and area.verticalScrollBar().maximum()
        ]

    @property
    def squeezed(self):
        """Whether the action panel has less height than its parts need, so that they overlap."""
        inside = self.window.panel.scroller.widget()
        return inside.isVisible() and inside.height() < inside.heightForWidth(inside.width())

    @property
    def fight(self):
        return self.controller.fight

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters.values() if fighter.name == name)

    def letter(self, name):
        return letters_of(self.fight)[self[name].id]

    def entry(self, name):
        shown = self.window.roster.view.entry(self.row(name))
        return next((chip for chip in shown.chips if chip.name == name), shown)

    def left(self, name):
        return self.entry(name).gauge.left

    def badges(self, name):
        return " ".join(badge.text for badge in self.entry(name).badges).lower()

    @property
    def lit(self):
        return self.window.figure.figure.scene.lit

    @property
    def result(self):
        return self.window.figure.caption.text(), self.window.figure.working.text()

    @property
    def log_so_far(self):
        """The pane loads only the latest lines."""
        return "\n".join(line.text for line in self.controller.encounter.log)

    @property
    def acting(self):
        return self.fight.acting.name

    @property
    def asked(self):
        return self.window.panel.box.name.text().lstrip("▶⚠ ")

    @property
    def notice(self):
        return self.window.panel.box.hint.text() if self.controller.view.notice else ""

    @property
    def log(self):
        return self.window.log.view.toPlainText()
