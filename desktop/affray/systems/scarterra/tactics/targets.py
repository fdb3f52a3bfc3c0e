"""Whom a fighter in a forecast goes for, and who is at the same foe."""

from affray.engine.state import line
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import Snapshot, snapshot_of


def opponent(fight: ScarterraFight, fighter: ScarterraFighter) -> ScarterraFighter | None:
    """The last while it stands and is in reach, or else one in melee, the nearest, and the least beset."""
    last = None if fighter.target is None else fight.fighters[fighter.target]
    fights_on = last and last.status == "fighting" and last.side != fighter.side and still_fights(last)
    if last and fights_on and (fighter.at is None or line.adjacent(fight, fighter, last)):
        return last
    reach = ground.paces(fight, fighter).walk + ground.ADJACENT if fighter.at is not None else 0

    def rank(other: ScarterraFighter) -> tuple[int, ...]:
        hidden = other.cover == "full" or line.level(other) != line.level(fighter)
        far = max(reach, line.distance(fight, fighter, other) or 0)
        return hidden, other.id not in fighter.engaged, other.rider is not None, far, len(other.engaged)

    return min((other for other in fight.opponents(fighter) if still_fights(other)), key=rank, default=None)


def friends_at(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter
) -> tuple[Snapshot, ...]:
    """Those who are at the same target, or have no other to go for."""
    standing = [other for other in fight.present() if other is not fighter and still_fights(other)]
    only_foe = all(other is target or other.side == fighter.side for other in standing)
    return tuple(
        snapshot_of(other, fight.options)
        for other in standing
        if other.side == fighter.side and (only_foe or other.target == target.id)
    )
