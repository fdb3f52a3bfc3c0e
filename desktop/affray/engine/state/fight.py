"""The whole state of a fight: who is in it, whose turn it is, and how they stand to one another."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic import with_config

from affray.engine.model import STATE_CONFIG, Count, Name
from affray.engine.state.effects import Effect
from affray.engine.state.fighter import Fighter, Status
from affray.engine.state.options import Options
from affray.engine.state.relations import Relation, engagement
from affray.engine.state.scene import BreakingPoint, Footing, Light

MAX_FIGHTERS = 500
_AWAY = ("waiting", "fled")

F = TypeVar("F", bound=Fighter)
T = TypeVar("T")
O = TypeVar("O", bound=Options)  # noqa: E741


class _Bonds:
    """Whether anyone may be holding or riding another. It is no field, so it is never saved."""

    __slots__ = ("has_bonds",)
    has_bonds: bool


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Fight(_Bonds, Generic[F, O]):
    options: O
    title: Name = "Encounter"
    notes: str = ""
    # In roster order, which gives each its letter.
    fighters: dict[int, F] = field(default_factory=dict)
    # Every fighter, in turn order.
    order: tuple[int, ...] = ()
    # 0 while the encounter is being prepared.
    round: Count = 0
    turn: int | None = None
    # Who has yet to act in this round. A queue, so reordering can give no one a second turn.
    to_act: tuple[int, ...] = ()
    # Who is engaged with, holds or rides whom. Change them through the methods below.
    relations: tuple[Relation, ...] = ()
    light: Light = "day"
    footing: Footing = "firm"
    difficult_ground: bool = False
    breaking_points: tuple[BreakingPoint, ...] = ()

    def __post_init__(self) -> None:
        """Give each fighter its own entries in the relations, and a position if anyone has one."""
        engaged: dict[int, tuple[int, ...]] = {}
        mounts, riders = {}, {}
        self.has_bonds = any(kind != "engages" for _, kind, _ in self.relations)  # type: ignore[misc]
        for one, kind, other in self.relations:
            if kind == "engages":
                engaged[one] = (*engaged.get(one, ()), other)
                engaged[other] = (*engaged.get(other, ()), one)
            elif kind == "rides":
                mounts[one], riders[other] = other, one
        placed = any(fighter.at is not None for fighter in self.fighters.values())
        for key, fighter in self.fighters.items():
            at = (fighter.at or 0) if placed else None
            entries = (engaged.get(key, ()), mounts.get(key), riders.get(key), at)
            if entries != (fighter.engaged, fighter.mount, fighter.rider, fighter.at):
                # The state that this one was made from may share the fighter.
                own = self.fighters[key] = fighter.copy()
                own.engaged, own.mount, own.rider, own.at = entries

    def copy(self) -> Self:
        return replace(self, fighters={key: fighter.copy() for key, fighter in self.fighters.items()})

    def copies(self) -> Iterator[Self]:
        """Any number, of the fight as it is now, to be used one after another."""
        states = [(key, type(fighter), fighter.values()) for key, fighter in self.fighters.items()]
        last = self.copy().fighters
        while True:
            fighters = {key: kind(*values) for key, kind, values in states}
            for key, fighter in fighters.items():
                # A game checks that it still holds, and mostly it does.
                fighter.derived = last[key].derived
            yield replace(self, fighters=fighters)
            last = fighters

    def check(self) -> None:
        """Raise ValueError, naming the field, if the state refers to someone who is not there."""
        if len(self.fighters) > MAX_FIGHTERS:
            raise ValueError(f"fighters: an encounter holds at most {MAX_FIGHTERS} combatants")
        if sorted(self.order) != sorted(self.fighters):
            raise ValueError("order: must list each fighter's id once")
        self._check_ids("turn", self.turn)
        self._check_ids("to_act", *self.to_act)
        self._check_ids("breaking_points.leader", *(point.leader for point in self.breaking_points))
        self._check_relations()
        for key, fighter in self.fighters.items():
            if key != fighter.id:
                raise ValueError(f"fighters.{key}.id: is {fighter.id}, but must match its key")
            self._check_ids(f"fighters.{key}.target", fighter.target)
            try:
                fighter.check()
            except ValueError as error:
                raise ValueError(f"fighters.{key}.{error}") from None

    def _check_relations(self) -> None:
        for place, (one, kind, other) in enumerate(self.relations):
            self._check_ids(f"relations.{place}", one, other)
            if one == other or (kind == "engages" and one > other):
                raise ValueError(f"relations.{place}: needs two fighters, the lower id first if engaged")
        if len(set(self.relations)) < len(self.relations):
            raise ValueError("relations: lists one of them twice")
        in_pairs = [key for one, kind, other in self.relations if kind == "rides" for key in (one, other)]
        if len(set(in_pairs)) < len(in_pairs):
            raise ValueError("relations: a fighter can ride, or be ridden by, only one other")

    def _check_ids(self, where: str, *ids: int | None) -> None:
        for key in ids:
            if key is not None and key not in self.fighters:
                raise ValueError(f"{where}: there is no fighter with id {key}")

    @property
    def acting(self) -> F | None:
        return None if self.turn is None else self.fighters[self.turn]

    def has_turn(self, fighter: F) -> bool:
        """A mount shares its rider's."""
        return self.turn is not None and self.turn in (fighter.id, fighter.rider)

    def present(self) -> list[F]:
        """Those in the fight now, in turn order."""
        return [fighter for key in self.order if (fighter := self.fighters[key]).status == "fighting"]

    def opponents(self, fighter: F) -> list[F]:
        return [other for other in self.present() if other.side != fighter.side]

    def _bind(self, bond: Relation) -> None:
        self.relations += (bond,)
        self.has_bonds = True  # type: ignore[misc]  # mypy overlooks the slots of a dataclass's plain base.

    # Who is engaged with whom

    def engaged_with(self, fighter: F) -> list[F]:
        """In turn order."""
        return [self.fighters[key] for key in sorted(fighter.engaged, key=self.order.index)]

    def are_engaged(self, one: F, other: F) -> bool:
        """A rider and its mount count as one."""
        return any(foe.id in each.engaged for each in self.pair(one) for foe in self.pair(other))

    def engage(self, one: F, other: F) -> None:
        if other.id not in one.engaged and one is not other:
            self.relations += (engagement(one.id, other.id),)
            one.engaged += (other.id,)
            other.engaged += (one.id,)

    def release(self, one: F, other: F) -> None:
        self.relations = _without(self.relations, engagement(one.id, other.id))
        one.engaged = _without(one.engaged, other.id)
        other.engaged = _without(other.engaged, one.id)

    def leave_melee(self, fighter: F) -> None:
        """A rider and its mount leave together."""
        for leaver in self.pair(fighter):
            for key in leaver.engaged:
                self.release(leaver, self.fighters[key])

    def let_go_by(self, attacker: F) -> int | None:
        """Whom turning on a new target releases: the last one, unless it attacks back or they grapple."""
        last = attacker.target
        if last not in attacker.engaged or self.fighters[last].target == attacker.id:
            return None
        other = self.fighters[last]
        return None if self.holds(attacker, other) or self.holds(other, attacker) else last

    def turn_on(self, attacker: F, target: F) -> None:
        if attacker.target != target.id:
            if (last := self.let_go_by(attacker)) is not None:
                self.release(attacker, self.fighters[last])
            attacker.target = target.id
        if target.id not in attacker.engaged:
            self.engage(attacker, target)

    # Who holds whom

    def held_by(self, holder: F) -> list[F]:
        return [self.fighters[r.other] for r in self.relations if r.kind == "holds" and r.one == holder.id]

    def holders_of(self, held: F) -> list[F]:
        return [self.fighters[r.one] for r in self.relations if r.kind == "holds" and r.other == held.id]

    def holds(self, holder: F, held: F) -> bool:
        return (holder.id, "holds", held.id) in self.relations

    def take_hold(self, holder: F, held: F, holding: Effect, being_held: Effect) -> None:
        """The two effects are the game's conditions for each end. They last as long as the hold."""
        if not self.holds(holder, held):
            self._bind(Relation(holder.id, "holds", held.id))
        holder.gain(replace(holding, ends="while holding"))
        held.gain(replace(being_held, ends="while held"))

    def let_go(self, holder: F, held: F) -> None:
        self.relations = _without(self.relations, Relation(holder.id, "holds", held.id))
        if not self.held_by(holder):
            holder.expire("while holding")
        if not self.holders_of(held):
            held.expire("while held")

    def end_holds(self, fighter: F) -> None:
        for one, kind, other in self.relations:
            if kind == "holds" and fighter.id in (one, other):
                self.let_go(self.fighters[one], self.fighters[other])

    def part(self, one: F, other: F) -> None:
        """The two are no longer within reach of each other."""
        self.release(one, other)
        self.let_go(one, other)
        self.let_go(other, one)

    # Who rides whom

    def mount_of(self, rider: F) -> F | None:
        return None if rider.mount is None else self.fighters[rider.mount]

    def rider_of(self, mount: F) -> F | None:
        return None if mount.rider is None else self.fighters[mount.rider]

    def pair(self, fighter: F) -> tuple[F, ...]:
        """A rider and its mount, in that order, from either. Anyone else is alone."""
        if fighter.mount is not None:
            return fighter, self.fighters[fighter.mount]
        if fighter.rider is not None:
            return self.fighters[fighter.rider], fighter
        return (fighter,)

    def seat(self, rider: F, mount: F) -> None:
        self.part(rider, mount)
        self._bind(Relation(rider.id, "rides", mount.id))
        rider.mount, mount.rider = mount.id, rider.id

    def dismount(self, rider: F) -> None:
        if mount := self.mount_of(rider):
            self.relations = _without(self.relations, Relation(rider.id, "rides", mount.id))
            rider.mount = mount.rider = None

    # Leaving the fight

    def set_status(self, fighter: F, status: Status) -> None:
        """A rider and its mount wait, flee and come back together. If one falls, `mending` parts them."""
        together = status in _AWAY or (status == "fighting" and fighter.status in _AWAY)
        was = fighter.status
        for each in self.pair(fighter) if together else (fighter,):
            if each.status != was:
                continue
            each.status = status
            each.left_in = 0 if status in ("fighting", "waiting") else self.round
            if status != "fighting":
                for key in each.engaged:
                    self.release(each, self.fighters[key])
                if self.has_bonds:
                    self.end_holds(each)

    def forget(self, fighter: F) -> None:
        """Leave nothing that refers to one who is about to be removed."""
        self.set_status(fighter, "out")
        rider = self.pair(fighter)[0]
        if rider.mount is not None:
            self.dismount(rider)
            rider.altitude = "ground"
        points = (replace(p, leader=None) if p.leader == fighter.id else p for p in self.breaking_points)
        self.breaking_points = tuple(point for point in points if point.share or point.leader is not None)
        for other in self.fighters.values():
            if other.target == fighter.id:
                other.target = None


def _without(entries: tuple[T, ...], entry: T) -> tuple[T, ...]:
    if entry not in entries:
        return entries
    place = entries.index(entry)
    return entries[:place] + entries[place + 1 :]


AnyFight = Fight[Any, Any]
