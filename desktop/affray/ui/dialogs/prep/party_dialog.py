"""The parties of the game being played, and the survivors kept from other fights."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from affray.engine.errors import AffrayError
from affray.engine.model import NAME_LENGTH, Value, suffixed
from affray.engine.state.profile import Profile
from affray.engine.state.sides import PARTY
from affray.engine.turn.actions import Setting
from affray.engine.turn.fighter_setup import take_profile
from affray.exchange.exporting.recap import left_with, listed
from affray.storage import members
from affray.storage.library import MY_VERSION, Library
from affray.storage.members import AnyMember, Member
from affray.storage.parties import FIRST_NAME, AnyParty, Parties
from affray.ui.dialogs.editors.card import FighterCard
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.editors.lists import Picker
from affray.ui.dialogs.editors.profile_dialog import ProfileDialog
from affray.ui.dialogs.prep.copies_banner import CopiesBanner
from affray.ui.dialogs.prep.health import Edit, health_dialog
from affray.ui.dialogs.prep.party import COPY_NOTICE, add_members, catch_up, link
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.forms import SettingsDialog, SettingsForm
from affray.ui.kit.widgets import column, label, named, row
from affray.ui.shell.controller import Controller

_WELCOME = (
    "Type a name and press Enter: that is enough for a character whose player keeps the numbers on paper."
    "\n\nNew character opens a whole sheet."
    "\n\nTake from the encounter makes members of those already on the party's side."
)


class PartyDialog(Dialog):
    """Every change is saved at once, to the party as it then is on disk."""

    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__(f"{controller.system.title} parties", parent)
        self._controller, self._system, self._library = controller, controller.system, Library()
        self._parties = Parties(self._system)
        # Each change that can be taken back: the party before it, and after.
        self._changes: list[tuple[AnyParty, AnyParty]] = []
        self.chooser = named(QComboBox(placeholderText="No party yet"), "Party")
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.setMinimumContentsLength(8)
        self.picker = Picker("Add someone: type a name", self._offer)
        self.list_view = ColumnList(
            "Members",
            "Name",
            "Health",
            "Last fight",
            "State",
            several=True,
            empty="No one yet. Type a name above and press Enter.",
        )
        self.card = FighterCard(self._system)
        self.faults = label(role="notice", wrap=True)
        self.copies = CopiesBanner(self, self._describe_file, lambda copy: self._parties.keep_apart(copy))

        self.new_party_button = self.command("New party…", self._new_party)
        self.rename_button = self.command("Rename…", self._rename)
        self.delete_button = self.command("Delete party", self._delete)
        self.restore_button = self.command("Undo delete", self._restore)
        self.new_button = self.command("New character…", self._new_character, "Ctrl+N")
        told = "Those on the party's side in the open encounter become members"
        self.take_button = self.command("Take from the encounter", self._take, told=told)
        self.edit_button = self.command("Edit…", self._edit, "F2")
        self.health_button = self.command("Health…", self._health, "F4")
        self.remove_button = self.command("Remove", self._remove)
        self.undo_button = self.command("Undo", self._undo, "Ctrl+Z")
        self.add_picked_button = self.command("Add the selected", lambda: self._add(self._picked()))
        self.add_button = self.command("Add the party", self._add_all)
        top = row(
            self.chooser, self.rename_button, self.new_party_button, self.delete_button, self.restore_button
        )
        top.setStretch(0, 1)
        tools = row(self.edit_button, self.health_button, self.remove_button, None, self.undo_button)
        adding = row(self.picker, self.new_button, self.take_button)
        halves = row(column(top, adding, self.list_view, self.faults, tools), self.card, spacing=14)
        body = column(self.copies, halves)
        close = self.command("Close", self.reject)
        self.lay_out(body, self.add_button, close, self.add_picked_button, size=(1180, 640))

        self.chooser.activated.connect(lambda: self._refresh(self.chooser.currentData()))
        self.copies.settled.connect(self._copy_settled)
        self.list_view.delete_presses(self.remove_button)
        self.picker.picked.connect(lambda profile: self.attempt(lambda: self._recruit(profile)))
        self.list_view.itemSelectionChanged.connect(self._preview)
        self.list_view.itemDoubleClicked.connect(self.edit_button.click)
        controller.opened.connect(self.reject)
        self._refresh(None)
        (self.list_view if self._members else self.picker).setFocus()

    @property
    def party(self) -> AnyParty | None:
        return next((party for party in self._parties.all if party.id == self.chooser.currentData()), None)

    @property
    def _members(self) -> list[AnyMember]:
        return self.party.members if self.party else []

    def _picked(self) -> list[AnyMember]:
        return [self._members[n] for n in self.list_view.picked]

    def _refresh(self, chosen: str | None, at: int = 0) -> None:
        self._parties = Parties(self._system)
        self.chooser.clear()
        for each in self._parties.all:
            self.chooser.addItem(each.name, each.id)
        self.chooser.setCurrentIndex(max(0, self.chooser.findData(chosen)))
        party = self.party
        self.list_view.fill([self._row(member) for member in self._members], at, bright=True)
        self.faults.setText("\n".join(f"Not listed: {fault}" for fault in self._parties.faults[:3]))
        self.faults.setVisible(bool(self._parties.faults))
        self.copies.show_first(self._parties.copies)
        for widget in (self.chooser, self.rename_button, self.delete_button):
            widget.setEnabled(party is not None)
        self.restore_button.setEnabled(self._parties.can_restore)
        self.undo_button.setEnabled(bool(self._changes))
        self.add_button.setEnabled(bool(self._members))
        survivors = party is not None and party.survivors
        self.add_button.setText("Add the selected" if survivors else "Add the party")
        self.add_picked_button.setVisible(not survivors)
        self._preview()

    def _describe_file(self, path: Path) -> str:
        party, gauge = self._parties.read(path), self._system.present.gauge
        return f"{party.name} ({', '.join(f'{m.fighter.name} {gauge(m.fighter)}' for m in party.members)})"

    def _copy_settled(self) -> None:
        self._refresh(self.chooser.currentData())
        catch_up(self._controller)

    def _row(self, member: AnyMember) -> tuple[str, ...]:
        fighter = member.fighter
        return (
            fighter.name,
            str(self._system.present.gauge(fighter)),
            member.last_fight,
            left_with(self._system, fighter),
        )

    def _preview(self) -> None:
        picked = self._picked()
        for widget in (self.edit_button, self.health_button, self.remove_button, self.add_picked_button):
            widget.setEnabled(bool(picked))
        if picked:
            self.card.show_fighter(picked[0].fighter)
        else:
            self.card.show_text("Who is in the party?", _WELCOME)

    def _offer(self, text: str) -> list[tuple[str, Profile]]:
        found = [
            (f"{e.item.name}  ·  from the library", e.item) for e in self._library.search(self._system, text)
        ]
        if not (name := text.strip()[:NAME_LENGTH]):
            return found
        on_paper = (
            f"{name}  ·  kept on paper",
            self._system.profile_type.read({"name": name, "on_paper": True}),
        )
        named = sum(profile.name.casefold() == name.casefold() for _, profile in found)
        return [*found[:named], on_paper, *found[named:]]

    # Changing a party

    def _change(self, change: Callable[[AnyParty], object], at: int | None = None) -> None:
        """The first change makes the first party."""
        self._parties = Parties(self._system)
        if self.party is None and self.chooser.currentData():
            name = self.chooser.currentText()
            self._refresh(None)
            raise AffrayError(f"{name} can no longer be read, so nothing was changed.")
        party = self.party or self._parties.new(FIRST_NAME)
        before = _copy(party)
        change(party)
        self._parties.save(party)
        if party != before:
            self._changes.append((before, _copy(party)))
        self._refresh(party.id, self.list_view.at if at is None else at)
        catch_up(self._controller)

    def _undo(self) -> None:
        before, after = self._changes.pop()
        self._refresh(before.id)
        if self.party != after:
            raise AffrayError(f"{after.name} has changed since, so that cannot be taken back.")
        self._parties.save(before)
        self._refresh(before.id)
        catch_up(self._controller)

    def _ask_name(self, title: str, name: str, then: Callable[[str], object]) -> None:
        def apply(values: dict[str, Value]) -> None:
            if not (typed := str(values["name"]).strip()[:NAME_LENGTH]):
                raise AffrayError("Name: must be filled in")
            then(typed)

        form = SettingsForm([Setting("name", "Name", name)])
        SettingsDialog(title, "One for each group that you run.", form, apply, self).open()

    def _new_party(self) -> None:
        def make(name: str) -> None:
            party = self._parties.new(name)
            self._parties.save(party)
            self._refresh(party.id)
            self.picker.setFocus()

        self._ask_name("New party", "", make)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._change(lambda party: setattr(party, "name", name))

        self._ask_name("Rename the party", self.chooser.currentText(), rename)

    def _delete(self) -> None:
        if party := self.party:
            self._parties.delete(party)
            self._refresh(None)
            self.say(f"{party.name} is deleted. Undo delete brings it back.")

    def _restore(self) -> None:
        if restored := self._parties.restore():
            self._refresh(restored.id)

    def _recruit(self, profile: Profile) -> None:
        def recruit(party: AnyParty) -> None:
            _insist_unused(party, profile.name)
            party.members.append(members.new_member(self._system, profile))

        self._change(recruit, len(self._members))

    def _new_character(self) -> None:
        typed = self.picker.text().strip()[:NAME_LENGTH]
        begun = self._system.profile_type.read({"name": typed}) if typed else None
        dialog = ProfileDialog(self._system, begun, self, self._recruit, "new member")
        dialog.saved.connect(self.picker.clear)
        dialog.open()

    def _take(self) -> None:
        encounter, links = self._controller.encounter, {}
        names = {member.fighter.name for member in self._members}
        strays = [
            f for f in encounter.fight.fighters.values() if f.side == PARTY and not self._parties.find(f)
        ]
        strays = [fighter for fighter in strays if fighter.name not in names]
        if not strays:
            raise AffrayError("No one on the party's side of the open encounter is without a party.")
        self._change(lambda party: links.update(self._parties.enrol(party, encounter, strays)))
        link(self._controller, "Make a party", links)
        self.say(f"Now members: {listed([fighter.name for fighter in strays])}.")

    def _change_member(self, key: str, edit: Edit) -> None:
        def change(party: AnyParty) -> None:
            member = next((member for member in party.members if member.id == key), None)
            if member is None:
                raise AffrayError("This character is no longer in the party.")
            name = member.fighter.name
            members.change(self._system, member, edit)
            if member.fighter.name != name:
                _insist_unused(party, member.fighter.name, member)

        self._change(change)

    def _as_now(self, key: str) -> AnyMember | None:
        """Another window may have changed the member since it was listed here."""
        return next((m for party in Parties(self._system).all for m in party.members if m.id == key), None)

    def _edit(self) -> None:
        picked = self._picked()[0]
        opened = _sheet(self._as_now(picked.id) or picked)

        def store(profile: Profile) -> None:
            now = self._as_now(picked.id)
            if now and _sheet(now) in (opened, profile):
                self._change_member(picked.id, lambda fighter: take_profile(self._system, fighter, profile))
            elif profile != opened:
                self._keep_both(now or picked, profile)

        dialog = ProfileDialog(self._system, opened, self, store, picked.id)
        dialog.editor.preview_on(picked.fighter)
        dialog.open()

    def _keep_both(self, theirs: AnyMember, profile: Profile) -> None:
        mine, name = Member(theirs.fighter), suffixed(profile.name, MY_VERSION)
        members.change(
            self._system, mine, lambda f: take_profile(self._system, f, profile.revised(name=name))
        )

        def add(party: AnyParty) -> None:
            _insist_unused(party, name)
            party.members.append(mine)

        self._change(add, len(self._members))
        self.say(
            f"Another window changed {theirs.fighter.name} meanwhile, so yours is kept as {name}.", "notice"
        )

    def _health(self) -> None:
        picked = self._picked()[0]
        seen = self._as_now(picked.id) or picked

        def store(edit: Edit) -> None:
            nonlocal seen
            now = self._as_now(picked.id)
            if now and now.stamp != seen.stamp:
                seen = now
                raise AffrayError(
                    f"Another window changed {now.fighter.name} meanwhile: "
                    f"{left_with(self._system, now.fighter)} Press OK again to make your change all the same."
                )
            self._change_member(picked.id, edit)

        health_dialog(self._system, seen.fighter, store, self).open()

    def _remove(self) -> None:
        gone = {member.id: member.fighter.name for member in self._picked()}
        self._change(lambda party: setattr(party, "members", [m for m in party.members if m.id not in gone]))
        self.say(f"Removed {listed(list(gone.values()))}. Undo takes that back.")

    # Into the encounter

    def _add_all(self) -> None:
        if self.party:
            self._add(self._picked() if self.party.survivors else self._members, self.party.name)

    def _add(self, chosen: list[AnyMember], title: str = "") -> None:
        if not chosen:
            raise AffrayError("Select who is to be added.")
        news = add_members(self._controller, title or listed([m.fighter.name for m in chosen]), chosen)
        self._controller.notify(news)
        self.accept()


def add_party(controller: Controller, parent: QWidget | None) -> None:
    """Add this game's one party. With none or several, the GM is asked."""
    parties = Parties(controller.system)
    manned = [party for party in parties.playing if party.members]
    if len(manned) != 1 or parties.faults:
        PartyDialog(controller, parent).open()
        return
    try:
        news = add_members(controller, manned[0].name, manned[0].members)
        controller.notify(f"{news} {COPY_NOTICE}" if parties.copies else news)
    except AffrayError as error:
        controller.notify(str(error))


def _sheet(member: AnyMember) -> Profile:
    sheet: Profile = member.fighter.profile.revised(name=member.fighter.name)
    return sheet


def _copy(party: AnyParty) -> AnyParty:
    return replace(party, members=[replace(member) for member in party.members])


def _insist_unused(party: AnyParty, name: str, but: AnyMember | None = None) -> None:
    if any(member.fighter.name == name for member in party.members if member is not but):
        raise AffrayError(f"Name: {party.name} already has a member called {name}")
