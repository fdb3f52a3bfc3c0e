"""What the fight has left everyone with: patch them up, copy a recap, and carry it all to the party."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QTextBrowser, QWidget

from affray.engine import tools
from affray.engine.errors import AffrayError
from affray.engine.fighter import PARTY, Fighter
from affray.engine.questions import Option
from affray.engine.step import Key
from affray.exchange.recap import recap
from affray.storage.parties import FIRST_NAME, Parties
from affray.ui import theme
from affray.ui.controller import Controller
from affray.ui.editors.dialogs import ENTER, Dialog, named
from affray.ui.editors.listing import Listing
from affray.ui.forms import SettingsForm
from affray.ui.panel.questions import QuestionBox
from affray.ui.play.keys import PlayKeys, key_name
from affray.ui.prep.steps import left_with, link, listed, step
from affray.ui.widgets import column, label, pane, row, tip

_STANDINGS = {"carried": "up to date", "due": "to be carried", "overtaken": "has changed since"}
_TURNS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class AftermathDialog(Dialog):
    """Its tools are steps of the encounter, with dice that can be typed, and undone."""

    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__("Aftermath", parent)
        self._controller, self._system, self._keys = controller, controller.system, PlayKeys(controller)
        self._parties = Parties(self._system)
        self._fighters: list[Fighter] = []
        self._last_blow = controller.session.last
        # The length of the log when a tool was last used, so that its result can be shown.
        self._logged: int | None = None
        self.listing = Listing("Fighters", "Name", "Party", "What the fight has left", several=True)
        self.listing.empty = "No one is in this encounter yet. Close this, and add combatants."
        self.recap = named(QTextBrowser(), "Recap")
        self.recap.setOpenLinks(False)
        self.recap.setTabChangesFocus(True)
        self.recap.document().setIndentWidth(theme.px(16))
        self.question = QuestionBox(controller)
        self.copy_button = self.command(
            "Copy", self._copy, "Ctrl+Shift+C", "flat", "Copy the recap, as Markdown"
        )
        told = "Of any side. It can be added to a later fight, as wounded as it is now"
        self.keep_button = self.command("Keep as a survivor", self._keep, "Ctrl+K", told=told)
        self.extra_button = self.command("", self._take_extra)
        self.undo_button = self.command("Undo", self._undo, "Ctrl+Z")
        self.overwrite_button = self.command(
            "Overwrite with this fight", lambda: self._finish(overwrite=True)
        )
        told = "Carry all this to the party, for the next fight"
        self.finish_button = self.command("Finish", self._finish, told=told)

        self.tool_pane = pane()
        self.tool = named(QComboBox(maxVisibleItems=16), "Treatment or test")
        self.tool.addItems([tool.label for tool in self._system.aftermath_tools])
        self.rule = label(role="muted", wrap=True)
        self.form = SettingsForm(())
        self.use_button = self.command("Use on the selected", self._use, "Ctrl+Return")
        self._tool_layout = column(self.tool, self.rule, self.form, self.use_button, margin=theme.px(10))
        self.tool_pane.setLayout(self._tool_layout)
        side = QWidget()
        side.setFixedWidth(theme.px(430))
        tool_head = row(
            label("TREAT AND TEST", "heading"), None, label("← → choose  ·  Ctrl+Enter uses", "muted")
        )
        recap_head = row(label("RECAP", "heading"), None, self.copy_button)
        side.setLayout(column(tool_head, self.tool_pane, self.question, recap_head, self.recap))
        left = column(self.listing, row(self.keep_button, None, self.extra_button, self.undo_button))
        close = self.command("Close", self.reject)
        self.lay_out(
            row(left, side, spacing=14), self.finish_button, self.overwrite_button, close, size=(1180, 640)
        )
        self.overwrite_button.hide()

        for widget in (self.listing, self.recap):
            widget.installEventFilter(self)
        self.tool.currentIndexChanged.connect(self._show_tool)
        self.listing.itemSelectionChanged.connect(self._follow_selection)
        controller.changed.connect(self._refresh)
        controller.updated.connect(self._follow_question)
        controller.notified.connect(self._notified)
        controller.opened.connect(self.reject)
        self._asking = False
        self._show_tool()
        self._refresh()
        self._follow_question()
        self.listing.setFocus()

    @property
    def picked(self) -> list[Fighter]:
        return [self._fighters[n] for n in self.listing.picked]

    @property
    def _asked(self) -> bool:
        return bool(self._controller.session.question or self._controller.play.mode)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if self._answers(event):
            return
        if event.key() in ENTER and focus and self.tool_pane.isAncestorOf(focus):
            self.use_button.click()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if self._answers(event):
            return True
        extras = self._extras()
        if extras and key_name(event) == extras[0][1].key:
            self.extra_button.click()
        elif event.key() in _TURNS:
            self.tool.setCurrentIndex((self.tool.currentIndex() + _TURNS[event.key()]) % self.tool.count())
        else:
            return False
        return True

    def _answers(self, event: QKeyEvent) -> bool:
        if self._asked:
            return self._keys.handle(event)
        # The rest of a number that was typed blind, or a held key, must not finish the fight.
        return event.key() in ENTER and (
            event.isAutoRepeat() or self._controller.play.guard.swallows("Enter")
        )

    def _extras(self) -> list[tuple[Key, Option]]:
        """What can still be done about a test made here, such as spending a Fortune Point on it."""
        session = self._controller.session
        ours = session.last is not None and session.last is not self._last_blow and not self._asked
        return self._controller.play.extras() if ours else []

    def _take_extra(self) -> None:
        key, option = self._extras()[0]
        self._logged = len(self._controller.encounter.log) - self._controller.encounter.undo[-1].drop_lines
        self._controller.click(lambda: self._controller.session.take_extra(key, option.id))

    def _notified(self, text: str) -> None:
        self.say(text, "notice")

    def _refresh(self) -> None:
        encounter, picked = self._controller.encounter, {fighter.id for fighter in self.picked}
        self._parties = Parties(self._system)
        homes = self._parties.homes(encounter.fight)
        self._fighters = sorted(
            encounter.fight.fighters.values(),
            key=lambda f: (f.side != PARTY, f.id not in homes, f.status == "dead"),
        )
        rows = []
        for fighter in self._fighters:
            home = "In no party" if fighter.side == PARTY else ""
            if fighter.id in homes:
                party, member = homes[fighter.id]
                home = f"{party.name}: {_STANDINGS[self._parties.standing(encounter, fighter, member)]}"
            rows.append((fighter.name, home, left_with(self._system, fighter)))
        again = [n for n, fighter in enumerate(self._fighters) if fighter.id in picked]
        self.listing.fill(rows, *(again or [0]), bright=True)
        # Set a size smaller, the headings leave room for the rest.
        self.recap.setMarkdown(re.sub(r"(?m)^#", "###", recap(self._system, encounter)))
        self.finish_button.setText("Finish and make a party" if self._founders() else "Finish")
        self.undo_button.setEnabled(bool(encounter.undo))
        self.undo_button.setToolTip(tip(encounter.undo[-1].label if encounter.undo else ""))
        if self._logged is not None and not self._asked:
            self.say(" · ".join(line.text for line in encounter.log[self._logged :][-4:]))
            self._logged = None
        elif self._parties.faults:
            self.say(f"A party could not be read: {self._parties.faults[0]}", "error")
        self._follow_selection()

    def _follow_selection(self) -> None:
        picked = self.picked
        self.use_button.setEnabled(bool(picked))
        self.keep_button.setEnabled(bool(self._strays()))

    def _follow_question(self) -> None:
        asking, extras = self._asked, self._extras()
        self.extra_button.setVisible(bool(extras))
        self.extra_button.setText(f"{extras[0][1].label} ({extras[0][1].key})" if extras else "Try again")
        self.question.setVisible(asking)
        self.tool_pane.setVisible(not asking)
        self.finish_button.setEnabled(not asking)
        if asking != self._asking:
            self.listing.setFocus()
        self._asking = asking

    def _show_tool(self) -> None:
        tool, old = self._system.aftermath_tools[self.tool.currentIndex()], self.form
        self.rule.setText(tool.rule)
        self.form = SettingsForm(tool.settings)
        self._tool_layout.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()
        self.order_tab_stops()

    def _use(self) -> None:
        tool, values = self._system.aftermath_tools[self.tool.currentIndex()], self.form.values()
        ids = [fighter.id for fighter in self.picked]
        self._logged = len(self._controller.encounter.log)
        # The app waits, so that any die can be typed. Enter has it roll its own.
        step(
            self._controller,
            tool.label,
            lambda table, fight: tools.use(tool, table, fight, ids, values),
            rolling=False,
        )

    def _undo(self) -> None:
        self._logged = None
        self._controller.undo()

    def _copy(self) -> None:
        QApplication.clipboard().setText(recap(self._system, self._controller.encounter))
        self.say("The recap is on the clipboard.")

    def _strays(self) -> list[Fighter]:
        homes = self._parties.homes(self._controller.fight)
        return [fighter for fighter in self.picked if fighter.id not in homes and fighter.status != "dead"]

    def _keep(self) -> None:
        self._parties, self._logged = Parties(self._system), None
        strays = self._strays()
        link(self._controller, "Keep a survivor", self._parties.keep(self._controller.encounter, strays))
        self.say(f"Kept: {listed([fighter.name for fighter in strays])}. Parties lists the survivors.")

    def _founders(self) -> list[Fighter]:
        """The party's side, if none of them belongs to a party. A party that cannot be read may be theirs."""
        homes = self._parties.homes(self._controller.fight)
        if self._parties.faults or any(not party.survivors for party, _ in homes.values()):
            return []
        return [fighter for fighter in self._fighters if fighter.side == PARTY and fighter.id not in homes]

    def _finish(self, *, overwrite: bool = False) -> None:
        encounter = self._controller.encounter
        parties = self._parties = Parties(self._system)
        self._logged = None
        founders = self._founders()
        if founders:
            link(
                self._controller, "Make a party", parties.enrol(parties.new(FIRST_NAME), encounter, founders)
            )
        carried = parties.finish(encounter, overwrite=overwrite)
        self._refresh()
        self.overwrite_button.setVisible(bool(carried.newer))
        names = [*(fighter.name for fighter in founders), *carried.changed]
        said = f"Carried to the next fight: {listed(names)}." if names else "Nothing new to carry."
        if parties.faults:
            raise AffrayError(f"{said} A party could not be read: {parties.faults[0]}")
        if carried.newer:
            since = [f"{m.fighter.name} ({m.last_fight or 'edited'})" for m in carried.newer]
            self.say(f"{said} Left alone, as the party has something newer: {listed(since)}.", "notice")
        else:
            self._controller.notify(said)
            self.accept()
