"""What each row of the combatant lists says."""

from collections.abc import Mapping
from typing import NamedTuple

from affray.engine.present.views import Badge, Gauge
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.engine.state.scene import ALTITUDE_LABELS, COVER_LABELS
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import morale
from affray.ui.panes.roster.slots import Slot
from affray.ui.play.view import View


class RosterRow(NamedTuple):
    name: str
    profile: Profile
    letter: str
    side: str
    initiative: str
    gauge: Gauge
    badges: tuple[Badge, ...]
    defences: str
    engaged: str
    engaged_names: str
    # For one who is not in the fight: "round 3", "fled, round 2".
    status: str
    # "acting", "target" or "".
    part: str
    selected: bool
    # Its mount, or each of a folded group.
    chips: tuple["RosterRow", ...] = ()
    # What a folded row is called while none of its group acts, is the target or is selected.
    group: str = ""

    def __str__(self) -> str:
        if self.group:
            return "\n".join([self.group, *map(str, self.chips)])
        who = ", ".join(filter(None, (self.name, self.side, self.part)))
        health = f"{self.gauge.label} {self.gauge}"
        lines = [
            f"{self.letter}: {who}" if self.letter else who,
            f"{health}, initiative {self.initiative}" if self.initiative else health,
            self.status,
            f"Engaged with {self.engaged_names}" if self.engaged else "",
            f"Can still use: {self.defences}" if self.defences else "",
            *(f"{badge.text}: {badge.tip}" if badge.tip else badge.text for badge in self.badges),
            *(str(chip) for chip in self.chips if chip.name != self.name),
        ]
        return "\n".join(line for line in lines if line)


def row_of(view: View, slot: Slot, letters: Mapping[int, str]) -> RosterRow:
    """A folded row is headed by whichever of its group matters now."""
    first = view.fight.fighters[slot.fighter or 0]
    chips = tuple(entry(view, view.fight.fighters[key], letters) for key in slot.chips)
    if not slot.folded:
        return entry(view, first, letters)._replace(chips=chips)
    selected = [chip for chip in chips if chip.selected]
    mattering = [chip for part in ("acting", "target") for chip in chips if chip.part == part]
    if mattering or len(selected) == 1:
        return (mattering or selected)[0]._replace(chips=chips)
    count = sum(view.fight.fighters[key].rider is None for key in slot.chips)
    return chips[0]._replace(
        chips=chips, group=f"{count} × {first.group}", selected=len(selected) == len(chips)
    )


def entry(view: View, fighter: Fighter, letters: Mapping[int, str]) -> RosterRow:
    fight, present = view.fight, view.system.present
    fighting = fighter.status == "fighting"
    badges = _scene_badges(fight, fighter)
    if fighting:
        badges += present.badges(fighter)
    badges.sort(key=lambda badge: badge.helpful)
    if fighter.hidden:
        badges.insert(0, Badge("Hidden", True, "The players' display leaves it out until it acts"))
    if fighter.side not in (PARTY, FOES):
        badges.insert(0, Badge(fighter.side, True, "Its side"))
    ids = dict.fromkeys(key for each in fight.pair(fighter) for key in each.engaged)
    others = [fight.fighters[key] for key in ids]
    names = ", ".join(other.name for other in others)
    by_letter = " ".join(letters.get(other.id, other.name) for other in others)
    initiative = view.initiatives.get(fighter.id, fighter.initiative)
    parts = {view.target: "target", view.actor.id if view.actor else None: "acting"}
    return RosterRow(
        name=fighter.name,
        profile=fighter.profile,
        letter=letters.get(fighter.id, ""),
        side=fighter.side,
        initiative="" if initiative is None else str(initiative),
        gauge=present.gauge(fighter),
        badges=tuple(badges),
        defences=" ".join(present.defences(fight, fighter)) if fighting else "",
        engaged=by_letter if len(others) > 1 or badges else names,
        engaged_names=names,
        status=_status(fighter),
        part=parts.get(fighter.id, ""),
        selected=fighter.id in view.picked,
    )


def _scene_badges(fight: AnyFight, fighter: Fighter) -> list[Badge]:
    badges = []
    if fighter.altitude != "ground":
        badges.append(Badge(ALTITUDE_LABELS[fighter.altitude].capitalize(), True))
    if fighter.cover != "none":
        badges.append(Badge(COVER_LABELS[fighter.cover].capitalize(), True, "Lost when it moves"))
    led = [point for point in fight.breaking_points if point.leader == fighter.id and not point.reached]
    if led:
        badges.append(Badge("Leader", True, ". ".join(morale.describe(fight, point) for point in led)))
    return badges


def _status(fighter: Fighter) -> str:
    if fighter.status == "waiting":
        return f"round {fighter.arrives}" if fighter.arrives else "when called"
    if fighter.status == "fighting":
        return ""
    return fighter.status + (f", round {fighter.left_in}" if fighter.left_in else "")
