"""A row of the combatant lists, as far as it is known without the game's rules."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from affray.engine.present.views import Badge, Gauge
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.ui.panes.roster.slots import Slot


class RosterRow(NamedTuple):
    name: str
    letter: str
    side: str
    initiative: str
    gauge: Gauge
    # For one who is not in the fight: "round 3", "fled, round 2".
    status: str
    # "acting", "target" or "".
    part: str
    selected: bool = False
    # Whose head is drawn.
    profile: Profile | None = None
    badges: tuple[Badge, ...] = ()
    defences: str = ""
    engaged: str = ""
    engaged_names: str = ""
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


def plain_entry(fight: AnyFight, letters: Mapping[int, str], fighter: Fighter) -> RosterRow:
    left, full = fighter.health
    return RosterRow(
        name=fighter.name,
        letter=letters.get(fighter.id, ""),
        side=fighter.side,
        initiative="" if fighter.initiative is None else str(fighter.initiative),
        gauge=Gauge(label="", left=left, full=full, words=""),
        status=_status(fighter),
        part="acting" if fighter.id == fight.turn else "",
    )


def row_of(fight: AnyFight, slot: Slot, entry_of: Callable[[Fighter], RosterRow]) -> RosterRow:
    """A folded row is headed by whichever of its group matters now."""
    first = fight.fighters[slot.fighter or 0]
    chips = tuple(entry_of(fight.fighters[key]) for key in slot.chips)
    if not slot.folded:
        return entry_of(first)._replace(chips=chips)
    selected = [chip for chip in chips if chip.selected]
    mattering = [chip for part in ("acting", "target") for chip in chips if chip.part == part]
    if mattering or len(selected) == 1:
        return (mattering or selected)[0]._replace(chips=chips)
    count = sum(fight.fighters[key].rider is None for key in slot.chips)
    return chips[0]._replace(
        chips=chips, group=f"{count} × {first.group}", selected=len(selected) == len(chips)
    )


def _status(fighter: Fighter) -> str:
    if fighter.status == "waiting":
        return f"round {fighter.arrives}" if fighter.arrives else "when called"
    if fighter.status == "fighting":
        return ""
    return fighter.status + (f", round {fighter.left_in}" if fighter.left_in else "")
