"""The GM's changes to who is in the fight."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.state import line
from affray.engine.state.fight import MAX_FIGHTERS, AnyFight, Fight
from affray.engine.state.fighter import Fighter, Status
from affray.engine.state.options import Options
from affray.engine.state.profile import Profile
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import initiative, riding, turns

# Leaves room for a number within a name's limit.
_STEM_LENGTH = 112

_TO_FIGHT = ("fighting", "waiting")
_STATUS_WORDS = {
    "fighting": "is back in the fight",
    "waiting": "waits to enter",
    "dead": "is dead",
    "fled": "has fled",
    "surrendered": "has surrendered",
    "out": "is out of the fight",
}


@lru_cache(maxsize=1024)
def stem(name: str) -> str:
    """A name without its miniature's number."""
    return re.sub(r" [0-9]+$", "", name)


def group_of(fight: AnyFight, key: int) -> list[Fighter]:
    """The fighter and those of its group and side who are in the fight or on the way."""
    one = fight.fighters[key]
    return [
        other
        for other in fight.fighters.values()
        if other is one
        or (one.group and (other.side, other.group) == (one.side, one.group) and other.status in _TO_FIGHT)
    ]


def _names(fight: AnyFight, name: str, count: int) -> list[str]:
    """Numbers go on from the highest in use, so no miniature changes its own."""
    taken = [fighter.name for fighter in fight.fighters.values()]
    base = stem(name)[:_STEM_LENGTH]
    numbers = [int(other[len(base) + 1 :][:6] or 1) for other in taken if stem(other) == base]
    if count == 1 and name not in taken and (not numbers or name != base):
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{base} {number}" for number in range(first, first + count)]


Entrance = Literal["at once", "hidden", "in reserve"]


def recruit(system: AnySystem, profile: Profile, side: str = FOES, entrance: Entrance = "at once") -> Fighter:
    """A fighter who is not yet in any fight. One in reserve waits until the GM calls it."""
    fighter: Fighter = system.rules.new_fighter(0, profile)
    fighter.side, fighter.app_rolls = side, side != PARTY and not profile.on_paper
    fighter.hidden = entrance == "hidden"
    if entrance == "in reserve":
        fighter.status = "waiting"
    return fighter


def alone(system: AnySystem, fighter: Fighter, options: Options | None = None) -> AnyFight:
    """A fight of one, for asking the rules about someone who is in none."""
    return Fight(options or system.options_type(), fighters={fighter.id: fighter}, order=(fighter.id,))


def add(system: AnySystem, table: Table, fight: AnyFight, model: Fighter, count: int = 1) -> list[Fighter]:
    """Add numbered copies of a fighter. In mid-fight they roll initiative, and the turn stays put."""
    if len(fight.fighters) + count > MAX_FIGHTERS:
        raise Illegal(f"An encounter holds at most {MAX_FIGHTERS} combatants")
    if model.at is not None and not line.is_placed(fight):
        line.place(fight, [], line.FRAY)
    at = (model.at or line.FRAY) if line.is_placed(fight) else model.at
    added = []
    for key, name in enumerate(_names(fight, model.name, count), max(fight.fighters, default=0) + 1):
        fighter = model.copy()
        fighter.id, fighter.name, fighter.at = key, name, at
        fighter.group = model.group or (stem(name) if name != model.name else "")
        fight.fighters[key] = fighter
        fight.order += (key,)
        added.append(fighter)
    if model.status == "fighting" and fight.round:
        turns.enter(system, table, fight, added)
    return added


def duplicate(system: AnySystem, table: Table, fight: AnyFight, original: Fighter) -> Fighter:
    """Another of the same kind, unhurt, in the same place and on the same kind of mount."""
    twin = _twin(system, table, fight, original)
    if mount := fight.mount_of(original):
        add_mount(system, table, fight, twin, mount.profile)
        line.set_altitude(fight, twin, original.altitude)
    return twin


def add_mount(system: AnySystem, table: Table, fight: AnyFight, rider: Fighter, profile: Profile) -> None:
    """A new mount under the rider. It rolls no initiative, since it shares the rider's."""
    (mount,) = add(system, table, fight, recruit(system, profile, rider.side, "in reserve"))
    riding.mount_up(table, fight, rider, mount)
    move(fight, mount, rider.id)


def _twin(system: AnySystem, table: Table, fight: AnyFight, original: Fighter) -> Fighter:
    twin = recruit(system, original.profile, original.side)
    original.group = original.group or stem(original.name)
    twin.name, twin.group, twin.hidden = stem(original.name), original.group, original.hidden
    twin.app_rolls, twin.asks = original.app_rolls, original.asks
    twin.at, twin.cover, twin.altitude = original.at, original.cover, original.altitude
    if original.status == "waiting":
        twin.status, twin.arrives = "waiting", original.arrives
    return add(system, table, fight, twin)[0]


def remove(system: AnySystem, table: Table, fight: AnyFight, fighters: Sequence[Fighter]) -> None:
    gone = {fighter.id for fighter in fighters}
    for fighter in fighters:
        fight.forget(fighter)
        if fight.round:
            table.note("{} is removed", fighter)
    if fight.turn in gone:
        turns.next_turn(system, table, fight)
        turns.pass_idle(system, table, fight)
    fight.fighters = {key: fighter for key, fighter in fight.fighters.items() if key not in gone}
    initiative.reorder(fight, [key for key in fight.order if key not in gone])
    bands = {(other.side, group) for other in fight.fighters.values() for group in ("", other.group)}
    fight.breaking_points = tuple(p for p in fight.breaking_points if (p.side, p.group) in bands)


def move(fight: AnyFight, fighter: Fighter, before: int | None) -> None:
    """Put a fighter ahead of another in the turn order, or last."""
    if before != fighter.id:
        order = [key for key in fight.order if key != fighter.id]
        order.insert(len(order) if before is None else order.index(before), fighter.id)
        initiative.reorder(fight, order)


def shift(fight: AnyFight, fighters: Sequence[Fighter], by: int) -> None:
    """Move fighters one place earlier (-1) or later (1) among those in the fight."""
    moving = {fighter.id for fighter in fighters}
    order = list(fight.order)
    places = [n for n, key in enumerate(order) if fight.fighters[key].status == "fighting"][::-by]
    for ahead, behind in pairwise(places):
        if order[behind] in moving and order[ahead] not in moving:
            order[ahead], order[behind] = order[behind], order[ahead]
    initiative.reorder(fight, order)


def hold(table: Table, fight: AnyFight, fighter: Fighter, arrives: int) -> None:
    """Keep a fighter in reserve until a round, or with 0 until the GM calls it."""
    fight.set_status(fighter, "waiting")
    for each in fight.pair(fighter):
        each.arrives = arrives
    if fight.round:
        table.note("{} waits {}", fighter, f"for round {arrives}" if arrives else "to enter")


def due_first(waiting: Sequence[Fighter]) -> list[Fighter]:
    """The reserves that would arrive next. Those without a round come last."""
    first = min((fighter.arrives for fighter in waiting if fighter.arrives), default=0)
    return [fighter for fighter in waiting if fighter.arrives == first]


def set_status(
    system: AnySystem, table: Table, fight: AnyFight, fighters: Sequence[Fighter], status: Status
) -> None:
    """Every status can be reversed."""
    entering = [fighter for fighter in fighters if fighter.status == "waiting" and status == "fighting"]
    for fighter in fighters:
        if fighter.status != status and fighter not in entering:
            fight.set_status(fighter, status)
            if status == "waiting":
                for each in fight.pair(fighter):
                    each.arrives = 0
            table.note("{} {}", fighter, _STATUS_WORDS[status])
    if entering:
        turns.enter(system, table, fight, entering)


def takes_part(system: AnySystem, fighter: Fighter) -> bool:
    """It counts for its side: it fights on or is yet to come, and is more than a mount."""
    rules, status = system.rules, fighter.status
    if status == "waiting" or (status == "fighting" and rules.still_fights(fighter)):
        return not rules.scene.only_carries(fighter)
    return False


def is_over(system: AnySystem, fight: AnyFight) -> bool:
    """At most one side has anyone who takes part."""
    sides = {fighter.side for fighter in fight.fighters.values() if takes_part(system, fighter)}
    return fight.round > 0 and len(sides) < 2


def toggle_engaged(table: Table, fight: AnyFight, one: Fighter, other: Fighter) -> None:
    if other.id in one.engaged:
        fight.release(one, other)
        table.note("{} and {} are no longer engaged", one, other)
    elif one is not other and one.status == other.status == "fighting":
        line.close_with(fight, one, other)
        fight.engage(one, other)
        table.note("{} and {} are engaged", one, other)
    else:
        raise Illegal("It takes two who are in the fight to be engaged")
