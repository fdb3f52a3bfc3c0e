"""The whole state of a fight: who is in it, whose turn it is, and who is engaged with whom."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic import with_config

from affray.engine.model import STATE_CONFIG, Count, Name, Options
from affray.engine.state.fighter import Fighter, Status

MAX_FIGHTERS = 500

F = TypeVar("F", bound=Fighter)
O = TypeVar("O", bound=Options)  # noqa: E741


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Fight(Generic[F, O]):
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

    def copy(self) -> Self:
        return replace(self, fighters={key: fighter.copy() for key, fighter in self.fighters.items()})

    def check(self) -> None:
        """Raise ValueError, naming the field, if the state refers to someone who is not there."""
        if len(self.fighters) > MAX_FIGHTERS:
            raise ValueError(f"fighters: an encounter holds at most {MAX_FIGHTERS} combatants")
        if sorted(self.order) != sorted(self.fighters):
            raise ValueError("order: must list each fighter's id once")
        self._check_ids("turn", self.turn)
        self._check_ids("to_act", *self.to_act)
        for key, fighter in self.fighters.items():
            if key != fighter.id:
                raise ValueError(f"fighters.{key}.id: is {fighter.id}, but must match its key")
            self._check_ids(f"fighters.{key}.target", fighter.target)
            self._check_ids(f"fighters.{key}.engaged", *fighter.engaged)
            if any(other == key or key not in self.fighters[other].engaged for other in fighter.engaged):
                raise ValueError(f"fighters.{key}.engaged: must be mutual, and with someone else")
            try:
                fighter.check()
            except ValueError as error:
                raise ValueError(f"fighters.{key}.{error}") from None

    def _check_ids(self, where: str, *ids: int | None) -> None:
        for key in ids:
            if key is not None and key not in self.fighters:
                raise ValueError(f"{where}: there is no fighter with id {key}")

    @property
    def acting(self) -> F | None:
        return None if self.turn is None else self.fighters[self.turn]

    def present(self) -> list[F]:
        """Those in the fight now, in turn order."""
        return [fighter for key in self.order if (fighter := self.fighters[key]).status == "fighting"]

    def opponents(self, fighter: F) -> list[F]:
        return [other for other in self.present() if other.side != fighter.side]

    def engaged_with(self, fighter: F) -> list[F]:
        """In turn order."""
        return [self.fighters[key] for key in sorted(fighter.engaged, key=self.order.index)]

    def engage(self, one: F, other: F) -> None:
        if other.id not in one.engaged and one is not other:
            one.engaged += (other.id,)
            other.engaged += (one.id,)

    def release(self, one: F, other: F) -> None:
        one.engaged = _without(one.engaged, other.id)
        other.engaged = _without(other.engaged, one.id)

    def leave_melee(self, fighter: F) -> None:
        for key in fighter.engaged:
            self.release(fighter, self.fighters[key])

    def let_go_by(self, attacker: F) -> int | None:
        """Whom turning on a new melee target releases: the last one, unless it is attacking back."""
        last = attacker.target
        return last if last in attacker.engaged and self.fighters[last].target != attacker.id else None

    def turn_on(self, attacker: F, target: F) -> None:
        if attacker.target != target.id:
            if (last := self.let_go_by(attacker)) is not None:
                self.release(attacker, self.fighters[last])
            attacker.target = target.id
        if target.id not in attacker.engaged:
            self.engage(attacker, target)

    def set_status(self, fighter: F, status: Status) -> None:
        fighter.status = status
        fighter.left_in = 0 if status in ("fighting", "waiting") else self.round
        if status != "fighting":
            self.leave_melee(fighter)


def _without(ids: tuple[int, ...], key: int) -> tuple[int, ...]:
    if key not in ids:
        return ids
    place = ids.index(key)
    return _without(ids[:place] + ids[place + 1 :], key)


AnyFight = Fight[Any, Any]
