"""What the fight has left everyone with: patch them up, copy a recap, and carry it all to the party."""

import re

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QTextBrowser, QWidget

from affray.engine.errors import AffrayError
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY
from affray.exchange.exporting.loot import loot
from affray.exchange.exporting.recap import left_with, listed, recap
from affray.storage.parties import Parties
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.prep.party import COPY_NOTICE, link
from affray.ui.dialogs.prep.treatments import Treatments
from affray.ui.kit import theme
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.widgets import ENTER, column, label, literal, named, row, tip
from affray.ui.shell.controller import Controller

_STANDINGS = {"carried": "up to date", "due": "Finish updates it", "overtaken": "has changed since"}
_NAMES_LENGTH = 40


class AftermathDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__("Aftermath", parent)
        self._controller, self._system = controller, controller.system
        self._parties = Parties(self._system)
        self._fighters: list[Fighter] = []
        self.list_view = ColumnList("Fighters", "Name", "Party", "What the fight has left", several=True)
        self.list_view.empty = "No one is in this encounter yet. Close this, and add combatants."
        self.recap = named(QTextBrowser(), "Recap")
        self.recap.setOpenLinks(False)
        self.recap.setTabChangesFocus(True)
        self.recap.document().setIndentWidth(theme.px(16))
        self.treatments = Treatments(controller, self, lambda: [fighter.id for fighter in self.picked])
        self.copy_button = self.command("Copy", self._copy, "Ctrl+Shift+C", "flat", "Copy it as Markdown")
        told = "Of any side. It can be added to a later fight, as wounded as it is now"
        self.keep_button = self.command("Keep as a survivor", self._keep, "Ctrl+K", told=told)
        self.take_in = QCheckBox()
        self.take_in.setChecked(True)
        self.take_in.setToolTip(
            tip("They are on the party's side, and in no party yet. Members keep their wounds.")
        )
        self._left_out = self._once_removed()
        told = "A summoned creature or a guide for the day need not join the party"
        self.leave_out_button = self.command("Leave out of the party", self._leave_out, told=told)
        self.loot = ColumnList("What the fallen carried", "Who", "What", headed=False)
        self.loot.setFixedHeight(theme.px(110))
        self.fallen = QWidget()
        copy_loot = named(self.command("Copy", self._copy_loot, role="flat"), "Copy what the fallen carried")
        heading = row(label("WHAT THE FALLEN CARRIED", "heading"), None, copy_loot)
        self.fallen.setLayout(column(heading, self.loot, spacing=2))
        self.undo_button = self.command("Undo", self._undo, "Ctrl+Z")
        self.on_key("Ctrl+Shift+Z", controller.redo)
        self.overwrite_button = self.command(
            "Overwrite with this fight", lambda: self._finish(overwrite=True)
        )
        told = "Carry all this to the party, for the next fight"
        self.finish_button = self.command("Finish", self._finish, told=told)

        side = QWidget()
        side.setFixedWidth(theme.px(430))
        # At the foot, the keypad stays where it is from one roll to the next.
        right = column(row(label("RECAP", "heading"), None, self.copy_button), self.recap, self.treatments)
        right.setStretch(1, 1)
        side.setLayout(right)
        tools = row(self.keep_button, self.leave_out_button, None, self.undo_button)
        left = column(self.list_view, self.take_in, tools, self.fallen)
        left.setStretch(0, 1)
        close = self.command("Close", self.reject, told="Leave the party as it is for now")
        body = row(left, side, spacing=14)
        self.lay_out(body, self.finish_button, self.overwrite_button, close, size=(1180, 640))
        self.overwrite_button.hide()

        for widget in (self.list_view, self.recap):
            widget.installEventFilter(self)
        self.list_view.itemSelectionChanged.connect(self._follow_selection)
        self.take_in.toggled.connect(self._refresh)
        self.treatments.asking_changed.connect(self._follow_question)
        controller.changed.connect(self._refresh)
        controller.notified.connect(self._notified)
        controller.opened.connect(self.reject)
        self._refresh()
        self._follow_question()

    @property
    def picked(self) -> list[Fighter]:
        return [self._fighters[n] for n in self.list_view.picked]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus, treatments = self.focusWidget(), self.treatments
        if treatments.asking and treatments.hear(event):
            return
        if (
            event.key() in ENTER
            and focus
            and (focus is treatments.choice or treatments.form.isAncestorOf(focus))
        ):
            treatments.use_button.click()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and self.treatments.hear(event)
        )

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
        rows, joining = [], {fighter.id for fighter in self._joining()}
        for fighter in self._fighters:
            home = "In no party" if fighter.side == PARTY else ""
            if fighter.id in joining:
                home = "Joins on Finish"
            elif fighter.id in homes:
                party, member = homes[fighter.id]
                home = f"{party.name}: {_STANDINGS[self._parties.standing(encounter, fighter, member)]}"
            rows.append((fighter.name, home, left_with(self._system, fighter)))
        again = [n for n, fighter in enumerate(self._fighters) if fighter.id in picked]
        self.list_view.fill(rows, *(again or [0]), bright=True)
        # Set a size smaller, the headings leave room for the rest.
        self.recap.setMarkdown(re.sub(r"(?m)^#", "###", recap(self._system, encounter)))
        self._offer_newcomers()
        carried = loot(self._system, encounter.fight)
        self.loot.fill(carried, bright=True)
        self.fallen.setVisible(bool(carried))
        self.undo_button.setEnabled(bool(encounter.undo))
        self.undo_button.setToolTip(tip(encounter.undo[-1].label if encounter.undo else ""))
        if self._parties.copies and not self.message.text():
            self.say(COPY_NOTICE, "notice")
        if self._parties.faults and not self.message.text():
            self.say(f"A party could not be read: {self._parties.faults[0]}", "error")
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.treatments.follow_patients()
        newcomers = self._picked_newcomers()
        self.leave_out_button.setVisible(bool(newcomers))
        self.leave_out_button.setText(
            "Take in after all" if newcomers <= self._left_out else "Leave out of the party"
        )
        self.keep_button.setEnabled(bool(self._strays()))

    def _follow_question(self) -> None:
        self.finish_button.setEnabled(not self.treatments.asking)
        self.list_view.setFocus()

    def _undo(self) -> None:
        undone = self._controller.encounter.undo[-1].label
        asking = self.treatments.asking
        self._controller.undo()
        self.say("" if asking else f"Undone: {undone}")

    def _copy(self) -> None:
        QApplication.clipboard().setText(recap(self._system, self._controller.encounter))
        self.say("The recap is on the clipboard.")

    def _copy_loot(self) -> None:
        rows = loot(self._system, self._controller.fight)
        QApplication.clipboard().setText("".join(f"{who}: {what}\n" for who, what in rows))
        self.say("What the fallen carried is on the clipboard.")

    def _once_removed(self) -> set[int]:
        """Those who have been taken out of the party do not come back unasked."""
        fight = self._controller.fight
        newcomers = self._parties.newcomers(fight) if self._parties.party_in(fight) else []
        return {fighter.id for fighter in newcomers if fighter.member}

    def _strays(self) -> list[Fighter]:
        homes = self._parties.homes(self._controller.fight)
        return [fighter for fighter in self.picked if fighter.id not in homes and fighter.status != "dead"]

    def _keep(self) -> None:
        self._parties = Parties(self._system)
        strays = self._strays()
        link(self._controller, "Keep a survivor", self._parties.keep(self._controller.encounter, strays))
        self.say(f"Kept: {listed([fighter.name for fighter in strays])}. Parties lists the survivors.")

    def _joining(self) -> list[Fighter]:
        """The newcomers whom Finish takes into the party."""
        newcomers = self._parties.newcomers(self._controller.fight) if self.take_in.isChecked() else []
        return [fighter for fighter in newcomers if fighter.id not in self._left_out]

    def _picked_newcomers(self) -> set[int]:
        newcomers = self._parties.newcomers(self._controller.fight)
        return {fighter.id for fighter in newcomers} & {fighter.id for fighter in self.picked}

    def _leave_out(self) -> None:
        picked = self._picked_newcomers()
        self._left_out = self._left_out - picked if picked <= self._left_out else self._left_out | picked
        self._refresh()

    def _offer_newcomers(self) -> None:
        fight = self._controller.fight
        party, newcomers = self._parties.party_in(fight), self._parties.newcomers(fight)
        names = [fighter.name for fighter in newcomers if fighter.id not in self._left_out]
        whom = listed(names) if len(listed(names)) <= _NAMES_LENGTH else f"{len(names)} newcomers"
        words = f"Take {whom} into {party.name[:_NAMES_LENGTH]}" if party else f"Make a party of {whom}"
        self.take_in.setText(literal(words))
        self.take_in.setVisible(bool(names))
        self.finish_button.setText("Finish and make a party" if self._joining() and not party else "Finish")

    def _finish(self, *, overwrite: bool = False) -> None:
        encounter = self._controller.encounter
        parties = self._parties = Parties(self._system)
        joining = self._joining()
        if joining:
            link(self._controller, "Join the party", parties.take_in(encounter, joining))
        carried = parties.finish(encounter, overwrite=overwrite)
        self._refresh()
        self.overwrite_button.setVisible(bool(carried.newer))
        names = [*(fighter.name for fighter in joining), *carried.changed]
        news = f"Carried to the next fight: {listed(names)}." if names else "Nothing new to carry."
        if parties.faults:
            raise AffrayError(f"{news} A party could not be read: {parties.faults[0]}")
        if carried.newer:
            since = [f"{m.fighter.name} ({m.last_fight or 'edited'})" for m in carried.newer]
            self.say(f"{news} Left alone, as the party has something newer: {listed(since)}.", "notice")
        else:
            self._controller.notify(news)
            self.accept()
