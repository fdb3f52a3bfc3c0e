"""The changes that a GM makes to balance a fight. The forecast tries the very edit that a click applies."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.session.edits import Edit
from affray.engine.state.fight import MAX_FIGHTERS, AnyFight
from affray.engine.state.sides import FOES
from affray.engine.turn import morale, roster
from affray.forecast.lineup import Lineup, foe_kinds, line_up
from affray.forecast.simulation import SeededTable

# The kinds of foe that are tried, the most numerous first.
_MOST_KINDS = 4
# From the sturdiest to the most brittle.
_SHARES = (75, 50, 25)
_DELAYS = (2, 4, 6)


class Adjustment(Edit):
    @property
    @abstractmethod
    def words(self) -> str: ...

    def label(self, fight: AnyFight) -> str:
        return self.words[:1].upper() + self.words[1:]

    def includes(self, other: "Adjustment") -> bool:
        return self == other

    def tried_on(self, system: AnySystem, fight: AnyFight) -> Lineup:
        changed = fight.copy()
        self.apply(system, SeededTable("adjustment"), changed)
        return line_up(system, changed)


Ladder = Sequence[Adjustment]


@dataclass(frozen=True)
class Recount(Adjustment):
    kind: str
    ids: Sequence[int]
    count: int
    # The fall of one of them is a breaking point, which goes when the last of them does.
    leads: bool = False

    @property
    def words(self) -> str:
        if not self.count:
            who = self.kind if len(self.ids) == 1 else f"every {self.kind}"
            cost = " (this drops the breaking point for the leader's fall)" if self.leads else ""
            return f"leave out {who}{cost}"
        return f"use {self.count} × {self.kind} in place of {len(self.ids)}"

    def includes(self, other: Adjustment) -> bool:
        """Leaving out three goblins includes leaving out two."""
        if not isinstance(other, Recount) or other.kind != self.kind:
            return False
        now = len(self.ids)
        return self.count <= other.count < now or self.count >= other.count > now

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        leaders = {point.leader for point in fight.breaking_points}
        fighters = [fight.fighters[key] for key in self.ids]
        # A leader is the last to be left out, and a mount goes with its rider.
        left_out = sorted(fighters, key=lambda fighter: fighter.id not in leaders)[self.count :]
        roster.remove(system, table, fight, [each for rider in left_out for each in fight.pair(rider)])
        for _ in range(self.count - len(fighters)):
            roster.duplicate(system, table, fight, fighters[0])


@dataclass(frozen=True)
class LaterWave(Adjustment):
    who: str
    ids: Sequence[int]
    round: int

    @property
    def words(self) -> str:
        return f"{self.who} {'arrives' if len(self.ids) == 1 else 'arrive'} in round {self.round}"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for key in self.ids:
            roster.hold(table, fight, fight.fighters[key], self.round)


@dataclass(frozen=True)
class NoReserves(Adjustment):
    ids: Sequence[int]

    @property
    def words(self) -> str:
        return "the reserves are there from the start"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for key in self.ids:
            fight.set_status(fight.fighters[key], "fighting")
            fight.fighters[key].arrives = 0


@dataclass(frozen=True)
class Rout(Adjustment):
    """A share of 0 takes the side's breaking point away."""

    side: str
    share: int

    @property
    def words(self) -> str:
        who = "the foes" if self.side == FOES else f"those of “{self.side}”"
        shares = {25: "a quarter", 50: "half", 75: "three quarters"}
        return f"{who} run when {shares[self.share]} are down" if self.share else f"{who} fight to the last"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        point = morale.breaking_point(fight, self.side)
        leader = point.leader if point and self.share else None
        morale.set_breaking_point(fight, self.side, share=self.share, leader=leader)


@dataclass(frozen=True)
class Several(Adjustment):
    parts: Sequence[Adjustment]

    @property
    def words(self) -> str:
        return ", and ".join(part.words for part in self.parts)

    def includes(self, other: Adjustment) -> bool:
        if isinstance(other, Several):
            return all(map(self.includes, other.parts))
        return any(part.includes(other) for part in self.parts)

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for part in self.parts:
            part.apply(system, table, fight)


def easier(system: AnySystem, lineup: Lineup) -> Iterator[Ladder]:
    """Each ladder's rungs go further and further. The likeliest ladders come first."""
    return filter(None, _easier(system, lineup))


def _easier(system: AnySystem, lineup: Lineup) -> Iterator[Ladder]:
    fight, kinds = lineup.fight, foe_kinds(system, lineup)
    fewest = 0 if len(kinds) > 1 else 1
    fewer = [
        [_cut(fight, kind, ids, count) for count in range(len(ids) - 1, fewest - 1, -1)]
        for kind, ids in list(kinds.items())[:_MOST_KINDS]
    ]
    yield from fewer[:1]
    side = lineup.sides[1]
    point = morale.breaking_point(fight, side)
    routs = [Rout(side, share) for share in _SHARES if not (point and 0 < point.share <= share)]
    yield routs
    yield from fewer[1:]
    if not fight.round:
        yield from _waves(fight, kinds)
    # One change is not always enough.
    yield from _with_fewer(fight, kinds)
    yield _thinned(fight, kinds)
    if routs:
        yield [Several((thinner, routs[len(routs) // 2])) for thinner in _thinned(fight, kinds)]


def _cut(fight: AnyFight, kind: str, ids: Sequence[int], count: int) -> Recount:
    return Recount(kind, ids, count, leads=any(point.leader in ids for point in fight.breaking_points))


def _waves(fight: AnyFight, kinds: dict[str, list[int]]) -> Iterator[Ladder]:
    for kind, ids in list(kinds.items())[:_MOST_KINDS]:
        present = [key for key in ids if fight.fighters[key].status == "fighting"]
        late = present if len(kinds) > 1 else present[(len(present) + 1) // 2 :]
        if late:
            who = kind if len(late) == 1 else f"{len(late)} × {kind}"
            yield [LaterWave(who, late, 1 + delay) for delay in _DELAYS]


def _with_fewer(fight: AnyFight, kinds: dict[str, list[int]]) -> Iterator[Ladder]:
    """A lone foe, who is often the real danger, stays away, and so do some of the most numerous kind."""
    for kind, ids in list(kinds.items())[1 : 1 + _MOST_KINDS]:
        if len(ids) == 1:
            many, crowd = next(iter(kinds.items()))
            fewer = (Recount(many, crowd, count) for count in range(len(crowd) - 1, 0, -1))
            yield [Several((_cut(fight, kind, ids, 0), each)) for each in fewer]


def _thinned(fight: AnyFight, kinds: dict[str, list[int]]) -> Ladder:
    """One foe at a time, always from the most numerous kind, until one is left."""
    counts = {kind: len(ids) for kind, ids in kinds.items()}
    rungs: list[Adjustment] = []
    while len(kinds) > 1 and sum(counts.values()) > 1:
        counts[max(counts, key=counts.__getitem__)] -= 1
        changed = [_cut(fight, kind, kinds[kind], n) for kind, n in counts.items() if n < len(kinds[kind])]
        if len(changed) > 1:
            rungs.append(Several(changed))
    return rungs


def room_for(fight: AnyFight, ids: Sequence[int]) -> int:
    """How many more of this kind the encounter can hold. A rider's twin brings a mount."""
    return (MAX_FIGHTERS - len(fight.fighters)) // len(fight.pair(fight.fighters[ids[0]]))


def harder(system: AnySystem, lineup: Lineup) -> Iterator[Ladder]:
    return filter(None, _harder(system, lineup))


def _harder(system: AnySystem, lineup: Lineup) -> Iterator[Ladder]:
    fight, kinds = lineup.fight, foe_kinds(system, lineup)
    for kind, ids in list(kinds.items())[:_MOST_KINDS]:
        most = min(room_for(fight, ids), max(2 * len(ids), 4 * len(lineup.characters)))
        yield [Recount(kind, ids, len(ids) + more) for more in range(1, most + 1)]
    if morale.breaking_point(fight, lineup.sides[1]):
        yield [Rout(lineup.sides[1], 0)]
    waiting = [key for ids in kinds.values() for key in ids if fight.fighters[key].status == "waiting"]
    if waiting and not fight.round:
        yield [NoReserves(waiting)]
