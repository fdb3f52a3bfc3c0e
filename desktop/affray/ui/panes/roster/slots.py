"""Which rows the combatant lists have. Where they would not fit, groups fold and the foes' rows grow thin."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY

_HEADINGS = ("Waiting to enter", "Out of the fight")
_SECTIONS = {"fighting": 0, "waiting": 1}
# A larger group takes several rows, so that a crowd costs no more to paint than a screenful.
_MOST_FOLDED = 10


class Slot(NamedTuple):
    """A place in the list: a heading, or a fighter."""

    fighter: int | None
    heading: str = ""
    present: bool = False
    # Those who have a chip in the row: a rider's mount, or all of a folded group with their mounts.
    chips: tuple[int, ...] = ()
    # It has one line.
    thin: bool = False

    @property
    def folded(self) -> bool:
        return self.fighter in self.chips

    @property
    def ids(self) -> tuple[int, ...]:
        return self.chips if self.fighter is None or self.folded else (self.fighter, *self.chips)


def slots(fight: AnyFight, room: int, least_height: Callable[[Slot], int]) -> list[Slot]:
    """`room` is the height that those in the fight should fit in."""
    sections: tuple[list[Fighter], ...] = ([], [], [])
    for key in fight.order:
        fighter = fight.fighters[key]
        if fighter.rider is None or fighter.status != "fighting":
            sections[_SECTIONS.get(fighter.status, 2)].append(fighter)
    listed = _fitted(sections[0], room, least_height)
    for heading, absent in zip(_HEADINGS, sections[1:], strict=True):
        if absent:
            listed += [Slot(None, heading), *(Slot(fighter.id) for fighter in absent)]
    return listed


def _fitted(present: list[Fighter], room: int, least_height: Callable[[Slot], int]) -> list[Slot]:
    """The largest groups fold first. The party's rows stay whole."""
    runs = [list(run) for _, run in groupby(present, key=_group)]
    rows = [[_own_row(fighter) for fighter in run] for run in runs]
    excess = sum(least_height(slot) for row in rows for slot in row) - room
    for n in sorted(range(len(runs)), key=lambda n: -len(runs[n])):
        if excess <= 0 or len(runs[n]) < 2:
            break
        folded = [
            _folded(runs[n][first : first + _MOST_FOLDED]) for first in range(0, len(runs[n]), _MOST_FOLDED)
        ]
        excess -= sum(map(least_height, rows[n])) - sum(map(least_height, folded))
        rows[n] = folded
    return [
        slot._replace(thin=excess > 0 and run[0].side != PARTY and not slot.chips)
        for run, row in zip(runs, rows, strict=True)
        for slot in row
    ]


def _group(fighter: Fighter) -> tuple[str, str] | int:
    return (fighter.side, fighter.group) if fighter.group and fighter.side != PARTY else fighter.id


def _own_row(fighter: Fighter) -> Slot:
    return Slot(fighter.id, present=True, chips=() if fighter.mount is None else (fighter.mount,))


def _folded(members: list[Fighter]) -> Slot:
    chips = tuple(key for member in members for key in (member.id, member.mount) if key is not None)
    return Slot(members[0].id, present=True, chips=chips)
