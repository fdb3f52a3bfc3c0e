"""Whom a fighter in a forecast goes for, and who else has a part in that."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from affray.engine.state import line
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of, unhurt
from affray.systems.scarterra.tactics.attacks import pace

# In a crowd a fighter sizes up only so many foes, and counts on only so many friends.
_MOST_SIZED_UP, _MOST_FRIENDS = 12, 4


@lru_cache(maxsize=REMEMBERED)
def might(snapshot: Snapshot) -> float:
    """Roughly how dangerous a fighter is: its best pool, times the damage behind it."""
    profile = snapshot.profile
    skill = max(profile.melee, profile.brawl, profile.archery, *profile.schools.values())
    bonus = max((weapon.soft for weapon in profile.weapons), default=0)
    pool, damage = snapshot.dots("dexterity") + skill - snapshot.wounds, snapshot.dots("strength") + bonus
    return max(1, pool) * max(1, damage)


def _stands(fighter: ScarterraFighter) -> bool:
    return fighter.status == "fighting" and still_fights(fighter)


def opponent(fight: ScarterraFight, fighter: ScarterraFighter) -> ScarterraFighter | None:
    """The last while it stands and is in reach, or else the most danger for the least work.

    Friends judge alike, so they gang up: a foe's defence loses a die with each attack, and it falls sooner.
    """
    last = None if fighter.target is None else fight.fighters[fighter.target]
    if last and last.side != fighter.side and _stands(last) and _in_reach(fight, fighter, last):
        return last
    own = unhurt(snapshot_of(fighter, fight.options))

    def urgency(foe: ScarterraFighter) -> float:
        theirs = snapshot_of(foe, fight.options)
        return might(theirs) * pace(own, False, theirs, foe.boxes_left)

    nearest = _nearest(fight, fighter)
    return max(nearest, key=urgency) if len(nearest) > 1 else next(iter(nearest), None)


def _in_reach(fight: ScarterraFight, fighter: ScarterraFighter, foe: ScarterraFighter) -> bool:
    return fighter.at is None or line.adjacent(fight, fighter, foe)


def _nearest(fight: ScarterraFight, fighter: ScarterraFighter) -> list[ScarterraFighter]:
    """All within a free walk count as equally near. A rider comes before its mount."""
    reach = ground.ADJACENT
    if fighter.at is not None and not fighter.has("grappling"):
        reach += ground.paces(fight, fighter).walk

    def how_far(foe: ScarterraFighter) -> tuple[bool, int, bool]:
        apart = foe.altitude != fighter.altitude and line.level(foe) != line.level(fighter)
        yards = reach if foe.at is None else max(reach, line.distance(fight, fighter, foe) or 0)
        return apart or foe.cover == "full", yards, foe.rider is not None

    foes = [
        (how_far(foe), foe) for foe in fight.fighters.values() if foe.side != fighter.side and _stands(foe)
    ]
    least = min([far for far, _ in foes], default=None)
    return [foe for far, foe in foes if far == least][:_MOST_SIZED_UP]


class Striker(NamedTuple):
    snapshot: Snapshot
    # It has Willpower for its next blow.
    willed: bool


def striker(fight: ScarterraFight, fighter: ScarterraFighter) -> Striker:
    return Striker(snapshot_of(fighter, fight.options), willpower.points(fighter) > 0)


class Company(NamedTuple):
    """Who stands to gain or lose by what a fighter does to its target."""

    # Those who are at the same target, or are free to join in.
    friends: tuple[Striker, ...]
    # The fighter's other attackers.
    pressing: tuple[Striker, ...]
    # Whom the target is attacking, if that is someone else.
    victim: Snapshot | None
    target_willed: bool
    # The fighter will have Willpower left after this action.
    still_willed: bool


def company(fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter) -> Company:
    side = (each for each in fight.fighters.values() if each.side == fighter.side and each is not fighter)
    friends = (each for each in side if _stands(each) and _quarry(fight, each) in (None, target.id))
    others = (fight.fighters[key] for key in fighter.engaged if key != target.id)
    pressing = (each for each in others if each.target == fighter.id and _stands(each))
    victim = _quarry(fight, target)
    return Company(
        friends=tuple(striker(fight, each) for each in islice(friends, _MOST_FRIENDS)),
        pressing=tuple(striker(fight, each) for each in islice(pressing, _MOST_FRIENDS)),
        victim=None
        if victim is None or victim == fighter.id
        else snapshot_of(fight.fighters[victim], fight.options),
        target_willed=willpower.points(target) > 0,
        still_willed=willpower.points(fighter) > 1,
    )


def _quarry(fight: ScarterraFight, fighter: ScarterraFighter) -> int | None:
    """Its target's id, while that one stands."""
    return fighter.target if fighter.target is not None and _stands(fight.fighters[fighter.target]) else None
