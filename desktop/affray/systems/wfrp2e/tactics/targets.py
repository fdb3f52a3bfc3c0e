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
    return _first_choice(fight, fighter)


def _first_choice(fight: WfrpFight, fighter: WfrpFighter) -> WfrpFighter | None:
    """The nearest that can be reached, then one with room round it, then the most dangerous for the Wounds
    that it has left. So a side gangs up, and fells its foes one by one.

    One who keeps back is screened by its friends, and prefers a foe who is in no melee.
    """
    _, keeps_back = _role(fighter.profile.stats, fighter.main)
    side, at = fighter.side, fighter.at
    best, first = None, None
    for foe in fight.fighters.values():
        if foe.side == side or foe.status != "fighting" or foe.rider is not None:
            continue
        menace, screened = _role(foe.profile.stats, foe.main)
        rank = (
            not menace and only_carries(foe),
            foe.cover == "full" or foe.altitude in ("low", "high"),
            0 if at is None or foe.at is None else abs(at - foe.at) // _ABREAST,
            len(foe.engaged) // (1 if keeps_back or screened else _GANG),
            -menace / (foe.wounds + 4),
        )
        if (first is None or rank < first) and (not foe.effects or still_fights(foe)):
            best, first = foe, rank
    return best


@lru_cache(maxsize=256)
def _role(stats: Stats, main: int | None) -> tuple[float, bool]:
    """Its menace, and whether it keeps back to shoot or cast.

    Menace is roughly what it deals in a turn, over what it takes to get a Wound through to it.
    """
    profile = stats.profile
    deals = profile.attacks * max(profile.ws, profile.bs) / 100 * (profile.sb + 1) + profile.magic
    armour = sum(stats.layers["body"].values()) + stats.natural_armour["body"]
    keeps_back = profile.magic > 0 or (main is not None and stats.gear[main].ranged)
    return deals / 10 * max(1, 9 - profile.tb - armour), keeps_back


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
