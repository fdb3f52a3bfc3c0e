"""The line as a strip shows it: who stands where, and who is in which melee."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.scene import ALTITUDE_LABELS, ALTITUDES, COVER_LABELS


class StripToken(NamedTuple):
    fighter: int
    # A letter or two to draw, and all of it in words.
    mark: str
    words: str
    side: str
    at: int
    covered: bool
    # Levels above the ground.
    height: int
    mounted: bool
    # It is hidden from the players, or yet to enter.
    unseen: bool


class Knot(NamedTuple):
    """Those in one melee, or those on one spot who are in none."""

    tokens: tuple[StripToken, ...]
    melee: bool

    @property
    def at(self) -> float:
        return sum(token.at for token in self.tokens) / len(self.tokens)


def knots(fight: AnyFight, shown: Sequence[Fighter], marks: Mapping[int, str]) -> tuple[Knot, ...]:
    """From the lowest yards up. Nothing is told of anyone who is not in `shown`. A pair is one token."""
    ids = {fighter.id for fighter in shown}
    tokens = {f.id: _token(fight, f, marks) for f in shown if f.at is not None and f.rider not in ids}
    found = []
    for melee in line.melees(fight):
        members = [fighter.id for fighter in melee if fighter.id in tokens]
        if len(members) > 1:
            found.append(Knot(tuple(tokens.pop(key) for key in sorted(members)), melee=True))
    spots = defaultdict(list)
    for key in sorted(tokens):
        spots[tokens[key].at].append(tokens[key])
    found += [Knot(tuple(together), melee=False) for together in spots.values()]
    return tuple(sorted(found, key=lambda knot: knot.at))


def _token(fight: AnyFight, fighter: Fighter, marks: Mapping[int, str]) -> StripToken:
    words = [f"{fighter} at {fighter.at} yards"]
    if mount := fight.mount_of(fighter):
        words.append(f"riding {mount}" if mount.id in marks else "mounted")
    if fighter.cover != "none":
        words.append(f"in {COVER_LABELS[fighter.cover]}")
    if fighter.altitude != "ground":
        words.append(ALTITUDE_LABELS[fighter.altitude])
    if fighter.status == "waiting":
        words.append("waiting to enter")
    return StripToken(
        fighter=fighter.id,
        mark=marks.get(fighter.id, ""),
        words=", ".join(words),
        side=fighter.side,
        at=fighter.at or line.FRAY,
        covered=fighter.cover != "none",
        height=ALTITUDES.index(fighter.altitude),
        mounted=fighter.mount is not None,
        unseen=fighter.hidden or fighter.status == "waiting",
    )
