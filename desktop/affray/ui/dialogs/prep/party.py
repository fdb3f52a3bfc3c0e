"""The party and the open encounter. On the launch path, so the rest is imported only when needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from affray.engine.errors import AffrayError
from affray.engine.session.edits import LinkMembers
from affray.engine.state.encounter import AnyEncounter
from affray.engine.turn import roster
from affray.exchange.exporting.recap import listed
from affray.systems import system_for
from affray.ui.files.banner import Banner
from affray.ui.shell.controller import Controller

if TYPE_CHECKING:
    from affray.storage.members import AnyMember


def catch_up(controller: Controller) -> None:
    """Before round 1, give the party's fighters what has befallen them since they were added."""
    fight = controller.fight
    if fight.round or not any(fighter.member for fighter in fight.fighters.values()):
        return
    from affray.storage.parties import Parties
    from affray.storage.party_edits import CatchUp

    parties = Parties(controller.system)
    behind = parties.behind(fight)

    notices = [f"A party could not be read: {fault}" for fault in parties.faults[:1]]
    if behind and controller.edit(CatchUp(behind)):
        names = [controller.fight.fighters[key].name for key in behind]
        notices.insert(0, f"Brought up to date from the party: {listed(names)}")
    if notices:
        controller.notify(". ".join(notices))


def remind_to_finish(controller: Controller, left: AnyEncounter, banner: Banner) -> None:
    """A fight that is over and was never finished would send its party into the next one unhurt."""
    from affray.storage.parties import Parties

    system = system_for(left.system)
    if not roster.is_over(system, left.fight):
        return
    parties = Parties(system)
    homes = [(left.fight.fighters[key], member) for key, (_, member) in parties.homes(left.fight).items()]
    due = [fighter.name for fighter, member in homes if parties.standing(left, fighter, member) == "due"]

    def carry() -> None:
        banner.hide()
        try:
            Parties(system).finish(left)
        except AffrayError as error:
            controller.notify(str(error))
        else:
            catch_up(controller)

    if due and banner.isHidden():
        words = f"The party does not yet have what “{left.fight.title}” did to {listed(due)}."
        banner.say("Not finished", words, {"Carry it to the party": carry, "Dismiss": banner.hide})


def link(controller: Controller, label: str, links: Mapping[int, str]) -> None:
    """Tell fighters which members they have become."""

    controller.edit_or_raise(LinkMembers(label, links))


def add_party(controller: Controller, parent: QWidget | None) -> None:
    """Add this game's one party. With none or several, the GM is asked."""
    from affray.storage.parties import Parties

    parties = Parties(controller.system)
    manned = [party for party in parties.playing if party.members]
    if len(manned) != 1 or parties.faults:
        from affray.ui.dialogs.prep.party_dialog import PartyDialog

        PartyDialog(controller, parent).open()
        return
    try:
        controller.notify(add_members(controller, manned[0].name, manned[0].members))
    except AffrayError as error:
        controller.notify(str(error))


def add_members(controller: Controller, title: str, members: "list[AnyMember]") -> str:
    """Returns what happened, in a sentence or two."""
    from affray.storage.members import counterpart
    from affray.storage.party_edits import Join

    absent = [member for member in members if counterpart(controller.fight, member) is None]
    coming = [member.fighter.name for member in absent if not member.dead]
    dead = [member.fighter.name for member in absent if member.dead]
    controller.edit_or_raise(Join(title, members))
    said = f"Added {listed(coming)}." if coming else f"No one to add: {title} is here already."
    left_out = f"Dead, and so left out: {listed(dead)}."
    return said if not dead else f"{said} {left_out}" if len(dead) < len(members) else left_out
