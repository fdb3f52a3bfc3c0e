"""Whom a forecast's fighter goes for, whom an area would catch, and who needs healing."""

from functools import lru_cache

from affray.engine.state import line
from affray.systems.wfrp2e.actions.riding import only_carries
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.state.conditions import still_fights
from affray.systems.wfrp2e.state.fighter import HEAVILY_WOUNDED, WfrpFight, WfrpFighter

# Foes within this many yards of one another are equally near.
_ABREAST = 8
# More than this many on one foe gain nothing by outnumbering it.
_GANG = 3
# With no map, an area is taken to catch this many at most, of those within this many yards of its target.
_MOST_CAUGHT, _HUDDLE = 3, 3


def foe_of(fight: WfrpFight, fighter: WfrpFighter) -> WfrpFighter | None:
    """It stays on its foe, or else turns on one that is upon it, or else picks another."""
    fighters, engaged, side = fight.fighters, fighter.engaged, fighter.side
    if fighter.target is not None and (fighter.target in engaged or (not engaged and fighter.at is None)):
        last = fighters[fighter.target]
        if last.status == "fighting" and last.side != side and (not last.effects or still_fights(last)):
            return last
    for key in engaged if fighter.mount is None else (*engaged, *fighters[fighter.mount].engaged):
        other = fighters[key]
        if other.side != side and (not other.effects or still_fights(other)):
            return other
    room = _room(fighter.profile.stats, fighter.main)
    best, first = None, None
    for other in fighters.values():
        if other.side != side and other.status == "fighting" and other.rider is None:
            rank = _rank(fighter, other, room)
            if (first is None or rank < first) and (not other.effects or still_fights(other)):
                best, first = other, rank
    return best


@lru_cache(maxsize=256)
def _room(own: Stats, main: int | None) -> int:
    """A shot or a spell is better spent on a foe who is in no melee."""
    return 1 if own.profile.magic or (main is not None and own.gear[main].ranged) else _GANG


def _rank(fighter: WfrpFighter, foe: WfrpFighter, room: int) -> tuple[float, ...]:
    """The nearest that can be reached, then one with fewer than `room` opponents, then the most dangerous
    for the Wounds that it has left. So a side gangs up, and fells its foes one by one."""
    menace = _menace(foe.profile.stats)
    if not menace and only_carries(foe):
        return (2,)
    hidden = foe.cover == "full" or foe.altitude in ("low", "high")
    away = 0 if fighter.at is None or foe.at is None else abs(fighter.at - foe.at) // _ABREAST
    return hidden, away, len(foe.engaged) // room, -menace / (foe.wounds + 4)


@lru_cache(maxsize=256)
def _menace(stats: Stats) -> float:
    """Roughly what it deals in a turn, over what it takes to get a Wound through to it."""
    profile = stats.profile
    deals = profile.attacks * max(profile.ws, profile.bs) / 100 * (profile.sb + 1) + profile.magic
    armour = sum(stats.layers["body"].values()) + stats.natural_armour["body"]
    return deals / 10 * max(1, 9 - profile.tb - armour)


def caught(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter) -> list[int]:
    """The foe and those beside it, or no one if a friend would be caught as well."""
    if any(key != fighter.id for key in foe.engaged):
        return []
    reach = line.distance(fight, fighter, foe) or 0
    beside = [
        other.id
        for other in fight.opponents(fighter)
        if other is not foe and other.engaged == foe.engaged and other.altitude == foe.altitude
        if (line.distance(fight, foe, other) or 0) <= _HUDDLE and other.cover != "full"
        if (line.distance(fight, fighter, other) or 0) <= reach
    ]
    return [foe.id, *beside][:_MOST_CAUGHT]


def patient_of(fight: WfrpFight, healer: WfrpFighter) -> WfrpFighter | None:
    """The worst hurt within a touch, of those near to falling. One in a melee tends only itself."""
    near = [healer] if healer.engaged else [each for each in fight.present() if each.side == healer.side]
    hurt = [
        each
        for each in near
        if each.wounds <= HEAVILY_WOUNDED + 1 < each.profile.wounds
        if line.adjacent(fight, healer, each) and line.level(each) == line.level(healer)
    ]
    return min(hurt, key=lambda each: each.wounds, default=None)
