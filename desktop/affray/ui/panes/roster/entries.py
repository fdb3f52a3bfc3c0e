"""What each row of the combatant lists says."""

from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.present.views import Badge, Gauge
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import FOES, PARTY, Fighter

_HEADINGS = ("Waiting to enter", "Out of the fight")
_SECTIONS = {"fighting": 0, "waiting": 1}


class Slot(NamedTuple):
    """A place in the list: a heading, or a fighter."""

    fighter: int | None
    heading: str = ""
    present: bool = False


def slots(fight: AnyFight) -> list[Slot]:
    sections: tuple[list[Slot], ...] = ([], [], [])
    for key in fight.order:
        section = _SECTIONS.get(fight.fighters[key].status, 2)
        sections[section].append(Slot(key, "", not section))
    listed = sections[0]
    for heading, absent in zip(_HEADINGS, sections[1:], strict=True):
        listed += [Slot(None, heading), *absent] if absent else []
    return listed


class RosterRow(NamedTuple):
    name: str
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

    def __str__(self) -> str:
        lines = [
            f"{self.letter}: " * bool(self.letter)
            + f"{self.name}, {self.side}"
            + (f", {self.part}" if self.part else ""),
            f"{self.gauge.label} {self.gauge}"
            + (f", initiative {self.initiative}" if self.initiative else ""),
            self.status,
            f"Engaged with {self.engaged_names}" if self.engaged else "",
            f"Can still use: {self.defences}" if self.defences else "",
            *(f"{badge.text}: {badge.tip}" if badge.tip else badge.text for badge in self.badges),
        ]
        return "\n".join(line for line in lines if line)


def entry(
    system: AnySystem, fight: AnyFight, fighter: Fighter, letters: dict[int, str], part: str, selected: bool
) -> RosterRow:
    present = fighter.status == "fighting"
    badges = sorted(system.present.badges(fighter) if present else (), key=lambda badge: badge.helpful)
    if fighter.hidden:
        badges.insert(0, Badge("Hidden", True, "The players' display leaves it out until it acts"))
    if fighter.side not in (PARTY, FOES):
        badges.insert(0, Badge(fighter.side, True, "Its side"))
    others = [fight.fighters[key] for key in fighter.engaged]
    names = ", ".join(other.name for other in others)
    return RosterRow(
        fighter.name,
        letters.get(fighter.id, ""),
        fighter.side,
        "" if fighter.initiative is None else str(fighter.initiative),
        system.present.gauge(fighter),
        tuple(badges),
        " ".join(system.present.defences(fight, fighter)) if present else "",
        names
        if len(others) < 2 and not badges
        else " ".join(letters.get(other.id, other.name) for other in others),
        names,
        _status(fighter),
        part,
        selected,
    )


def _status(fighter: Fighter) -> str:
    if fighter.status == "waiting":
        return f"round {fighter.arrives}" if fighter.arrives else "when called"
    if fighter.status == "fighting":
        return ""
    return fighter.status + (f", round {fighter.left_in}" if fighter.left_in else "")
