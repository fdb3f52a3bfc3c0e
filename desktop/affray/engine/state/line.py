"""Where fighters stand: yards along one line, with the fray at 0.

Either everyone in a fight has a position or no one has. Where no one has, nothing here changes anything.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from affray.engine.state.fight import AnyFight, F, Fight, O
from affray.engine.state.fighter import Fighter
from affray.engine.state.scene import FARTHEST, Altitude

# In yards.
ADJACENT = 2
FRAY = 0


def is_placed(fight: AnyFight) -> bool:
    return next((fighter.at is not None for fighter in fight.fighters.values()), False)


def distance(fight: AnyFight, one: Fighter, other: Fighter) -> int | None:
    """None in a fight where no one is placed."""
    return None if one.at is None or other.at is None else abs(one.at - other.at)


def adjacent(fight: AnyFight, one: Fighter, other: Fighter) -> bool:
    """Without positions, anyone may be."""
    return (distance(fight, one, other) or 0) <= ADJACENT


def within(fight: Fight[F, O], centre: Fighter, yards: int) -> list[F]:
    """Those in the fight whom the line puts inside an area, its centre too. Without positions, no one."""
    return [
        fighter
        for fighter in fight.present()
        if (apart := distance(fight, centre, fighter)) is not None and apart <= yards
    ]


class Shape(NamedTuple):
    """An area: a circle about its target, one around whoever makes it, or a cone from them."""

    kind: Literal["circle", "around", "cone"]
    # Its radius, or a cone's length.
    yards: int


def inside(fight: Fight[F, O], maker: F, target: F, shape: Shape) -> list[F]:
    """Whom the line puts in an area, the target first. The ground is wider, so the GM corrects the list."""
    found = within(fight, target if shape.kind == "circle" else maker, shape.yards)
    if shape.kind != "circle":
        found = [fighter for fighter in found if fighter not in fight.pair(maker)]
    if shape.kind == "cone":
        found = [fighter for fighter in found if _way(maker, fighter) == _way(maker, target)]
    return [target, *(f for f in found if f is not target and level(f) == level(target))]


def _way(one: Fighter, other: Fighter) -> int:
    """1 towards the higher yards, -1 towards the lower, and 0 on the same spot."""
    apart = (other.at or FRAY) - (one.at or FRAY)
    return apart // abs(apart) if apart else 0


def nearest_foe(fight: Fight[F, O], fighter: F) -> F | None:
    return min(fight.opponents(fighter), key=lambda foe: distance(fight, fighter, foe) or 0, default=None)


def sight_blocked(one: Fighter, other: Fighter) -> str:
    """Why the two cannot see each other, or ""."""
    for fighter in (other, one):
        if fighter.cover == "full" and one is not other:
            return f"{fighter} is in full cover, which blocks line of sight both ways"
    return ""


def level(fighter: Fighter) -> str:
    """Those on one level can come to blows. One who hovers fights as if on the ground."""
    return "ground" if fighter.altitude == "hovering" else fighter.altitude


# Where a move would end


def towards(mover: Fighter, target: Fighter | None, yards: int) -> int | None:
    """As far as the yards allow: to just short of the target or, with none, to the fray."""
    if mover.at is None:
        return None
    goal, short = (FRAY, 0) if target is None else (target.at or FRAY, ADJACENT)
    step = max(0, min(yards, abs(goal - mover.at) - short))
    return mover.at + step if goal > mover.at else mover.at - step


def lies_towards_the_fray(mover: Fighter, other: Fighter) -> bool:
    here, there = mover.at or FRAY, other.at or FRAY
    return there < here if here > FRAY else here < min(there, FRAY)


def beside(mover: Fighter, target: Fighter) -> int | None:
    """Just short of the target, however far that is. One who is there already stays."""
    return towards(mover, target, 2 * FARTHEST)


def away(fight: AnyFight, mover: Fighter, foe: Fighter | None, yards: int) -> int | None:
    """From this foe, or the nearest. From one on the same spot, it is towards the higher yards."""
    if mover.at is None:
        return None
    foe = foe or nearest_foe(fight, mover)
    danger = FRAY if foe is None else foe.at or FRAY
    return max(-FARTHEST, mover.at - yards) if danger > mover.at else min(FARTHEST, mover.at + yards)


# Changing positions


def move_to(fight: AnyFight, mover: Fighter, at: int | None) -> None:
    """A move made in the fight. It leaves any cover behind, with or without positions."""
    for fighter in fight.pair(mover):
        fighter.cover, fighter.moved = "none", True
    if at is not None and at != mover.at:
        place(fight, [mover], at)


def close_with(fight: AnyFight, attacker: Fighter, target: Fighter) -> None:
    """Put the attacker next to the target, as when the GM overrules the distance."""
    if attacker.at is not None and not adjacent(fight, attacker, target):
        move_to(fight, attacker, beside(attacker, target))


def place(fight: AnyFight, fighters: Iterable[Fighter], at: int) -> None:
    """The first position given puts everyone else in the fray. Those who end up apart are parted."""
    if not is_placed(fight):
        for fighter in fight.fighters.values():
            fighter.at = FRAY
    moved = [each for fighter in fighters for each in fight.pair(fighter)]
    for fighter in moved:
        fighter.at = at
    _part_the_distant(fight, moved)


def set_altitude(fight: AnyFight, flier: Fighter, altitude: Altitude) -> None:
    """A rider goes with its mount. Those who end up on different levels are parted."""
    pair = fight.pair(flier)
    for fighter in pair:
        fighter.altitude = altitude
    _part_the_distant(fight, pair)


def _part_the_distant(fight: AnyFight, moved: Iterable[Fighter]) -> None:
    for fighter in moved:
        for other in (*fight.engaged_with(fighter), *fight.held_by(fighter), *fight.holders_of(fighter)):
            if not adjacent(fight, fighter, other) or level(fighter) != level(other):
                fight.part(fighter, other)


def clear(fight: AnyFight) -> None:
    for fighter in fight.fighters.values():
        fighter.at = None


def melees(fight: Fight[F, O]) -> list[list[F]]:
    """Each knot of those engaged with one another, however indirectly. A mount is in its rider's."""
    found: list[list[F]] = []
    seen: set[int] = set()
    for first in fight.present():
        if first.engaged and first.id not in seen:
            ids = [first.id]
            for key in ids:
                fighter = fight.fighters[key]
                linked = (*fighter.engaged, *(each.id for each in fight.pair(fighter)))
                ids += [other for other in dict.fromkeys(linked) if other not in ids]
            seen.update(ids)
            found.append([fight.fighters[key] for key in ids])
    return found
