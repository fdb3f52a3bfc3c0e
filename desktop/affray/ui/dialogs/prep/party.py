"""The party and the open encounter."""

from collections.abc import Mapping

from affray.engine.errors import AffrayError
from affray.engine.session.edits import LinkMembers
from affray.engine.state.encounter import AnyEncounter
from affray.engine.turn import roster
from affray.exchange.exporting.recap import listed
from affray.storage.members import AnyMember, counterpart
from affray.storage.parties import Parties
from affray.storage.party_edits import CatchUp, Join
from affray.systems import system_for
from affray.ui.files.banner import Banner
from affray.ui.shell.controller import Controller

COPY_NOTICE = "A sync tool left a conflicted copy of a party, which is not in use. Library > Parties shows it"


def catch_up(controller: Controller) -> None:
    """Before round 1, give the party's fighters what has befallen them since they were added."""
    fight = controller.fight
    if fight.round or not any(fighter.member for fighter in fight.fighters.values()):
        return
    parties = Parties(controller.system)
    behind = parties.behind(fight)
    notices = [f"A party could not be read: {fault}" for fault in parties.faults[:1]]
    if parties.copies:
        notices.append(COPY_NOTICE)
    if behind and controller.edit(CatchUp(behind)):
        names = [controller.fight.fighters[key].name for key in behind]
        notices.insert(0, f"Brought up to date from the party: {listed(names)}")
    if notices:
        controller.notify(". ".join(notices))


def remind_to_finish(controller: Controller, left: AnyEncounter, banner: Banner) -> None:
    """A fight that is over and was never finished would send its party into the next one unhurt."""
    system = system_for(left.system)
    if not roster.is_over(system, left.fight):
        return
    parties = Parties(system)
    homes = [(left.fight.fighters[key], member) for key, (_, member) in parties.homes(left.fight).items()]
    due = [fighter.name for fighter, member in homes if parties.standing(left, fighter, member) == "due"]
    joining = [
        fighter
        for fighter in parties.newcomers(left.fight)
        if parties.party_in(left.fight) and not fighter.member
    ]
    due += [fighter.name for fighter in joining]

    def carry() -> None:
        banner.hide()
        try:
            now = Parties(system)
            if joining:
                now.take_in(left, joining)
            now.finish(left)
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


def add_members(controller: Controller, title: str, members: list[AnyMember]) -> str:
    """Returns what happened, in a sentence or two."""
    absent = [member for member in members if counterpart(controller.fight, member) is None]
    coming = [member.fighter.name for member in absent if not member.dead]
    dead = [member.fighter.name for member in absent if member.dead]
    controller.edit_or_raise(Join(title, members))
    news = f"Added {listed(coming)}." if coming else f"No one to add: {title} is here already."
    left_out = f"Dead, and so left out: {listed(dead)}."
    return news if not dead else f"{news} {left_out}" if len(dead) < len(members) else left_out
