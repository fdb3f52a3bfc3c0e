"""From a fighter in the real fight to its situation, and the turn that is kept for it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from affray.engine.abilities.record import Amount
from affray.engine.state import line
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.actions.costs import WfrpAction
from affray.systems.wfrp2e.actions.grapple import BREAK_FREE, HOLD
from affray.systems.wfrp2e.actions.riding import STAND
from affray.systems.wfrp2e.harm.hazards import DOUSE
from affray.systems.wfrp2e.magic.declared import living_group
from affray.systems.wfrp2e.magic.repertoire import repertoire
from affray.systems.wfrp2e.state.conditions import IDLE
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of
from affray.systems.wfrp2e.tactics.courses import Act
from affray.systems.wfrp2e.tactics.gifts import lingers
from affray.systems.wfrp2e.tactics.situation import (
    Gifts,
    Ground,
    Mirror,
    Situation,
    charms_of,
    mirror_of,
    size_up,
)
from affray.systems.wfrp2e.tactics.targets import caught, patient_of
from affray.systems.wfrp2e.tactics.weighing import Weighing
from affray.systems.wfrp2e.traits.actions import AT_THE_GMS_WORD

_FORCED = {"grappled": BREAK_FREE, "snared": BREAK_FREE, "grappling": HOLD, "burning": DOUSE}
_COWED = IDLE | {"terrified", "controlled", "wandering"}
# Living magic grows no stronger past this many.
_LARGEST_GROUP = 9

_weighing = lru_cache(maxsize=1024)(Weighing)


@dataclass(frozen=True, slots=True)
class Nature:
    """What follows from a fighter's snapshot, worked out once."""

    mirror: Mirror
    # It loses the turn.
    cowed: bool
    forced: WfrpAction | None
    horrible: bool
    # It is cowed or forced, or may have to reload.
    has_chores: bool
    # The places in its kit of its missile weapons, and whether one is in hand.
    missiles: tuple[int, ...]
    shoots: bool
    # It has spells or special actions, and among them one that lingers, one for an area, one for its allies,
    # or one to heal.
    gifted: bool
    weakens: bool
    sweeps: bool
    blesses: bool
    heals: bool


def nature_of(fight: WfrpFight, fighter: WfrpFighter) -> Nature:
    own = snapshot_of(fighter, fight.options)
    nature: Nature | None = own.derived
    if nature is None:
        nature = own.derived = _nature(own)
    return nature


def _nature(own: Snapshot) -> Nature:
    forced = [action for word, action in (*_FORCED.items(), ("prone", STAND)) if word in own.conditions]
    gifts = [each for each in own.triggered("action") if AT_THE_GMS_WORD not in each.tags]
    if own.magic or own.has("living-magic"):
        gifts += repertoire(own.stats).spells.values()
    healing = [
        clause for each in gifts if each.reach != "self" for clause in each.do if clause.verb == "heal"
    ]
    cowed = not _COWED.isdisjoint(own.conditions)
    shoots = any(held is not None and held.ranged for held in (own.hands.main, own.hands.off))
    return Nature(
        mirror=mirror_of(own),
        cowed=cowed,
        forced=forced[0] if forced else None,
        horrible=any(map(own.has, fear.HORRORS)) or own.stats.elf,
        has_chores=cowed or bool(forced) or shoots,
        missiles=tuple(index for index, weapon in enumerate(own.stats.gear) if weapon.ranged),
        shoots=shoots,
        gifted=bool(gifts),
        weakens=any(each.reach not in ("self", "allies") and lingers(each.do) for each in gifts),
        sweeps=any(each.reach == "area" for each in gifts),
        blesses=any(each.reach == "allies" for each in gifts),
        heals=any(clause.amount != Amount() for clause in healing),
    )


def choose(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: Nature) -> tuple[Act, ...]:
    on_me, on_foe = len(fighter.engaged), len(foe.engaged)
    engaged = foe.id in fighter.engaged or (fighter.mount is not None and fighter.mount in foe.engaged)
    if on_me == 1 and on_foe > 1 and foe.target != fighter.id and foe.target in foe.engaged:
        on_me = 0
    if not engaged:
        on_foe += 1
    # In a melee on foot the ground is the same for both, and changes too little of what is best to do.
    toe_to_toe = engaged and fighter.mount is None and foe.cover == "none"
    return _best_turn(
        on_me if on_me < 3 else 3,
        on_foe if on_foe < 3 else 3,
        # By place, as the fields of `Situation`: building one only to look it up slows the forecast.
        nature.mirror,
        charms_of(fighter) if fighter.effects else (),
        size_up(snapshot_of(foe, fight.options), foe.parried, foe.dodged),
        fighter.halves,
        fighter.attacked,
        engaged,
        _useless(fighter, nature.missiles) if nature.missiles and (nature.shoots or not engaged) else (),
        None if toe_to_toe else _ground(fight, fighter, foe),
        _gifts(fight, fighter, foe, nature, min(3, on_foe)) if nature.gifted else None,
    )


@lru_cache(maxsize=8192)
def _best_turn(pressed: int, allies: int, *situation: Any) -> tuple[Act, ...]:
    return _weighing(Situation(*situation)).best_turn(pressed, allies)


def _useless(fighter: WfrpFighter, missiles: tuple[int, ...]) -> tuple[int, ...]:
    useless: tuple[int, ...] = ()
    for index in missiles:
        item = fighter.kit[index]
        spent = item.spent and not item.fires(fighter.profile.stats.gear[index])
        if spent or item.destroyed or item.jammed or not item.shots:
            useless += (index,)
    return useless


def _ground(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter) -> Ground | None:
    if (
        fighter.at is None
        and fighter.mount is None
        and fight.light == "day"
        and fight.footing == "firm"
        and fighter.cover == foe.cover == "none"
        and foe.altitude == "ground"
    ):
        return None
    mount, yards = fight.mount_of(fighter), line.distance(fight, fighter, foe)
    return Ground(
        yards=None if yards is None else max(yards, line.ADJACENT),
        cover=fighter.cover,
        foes_cover=foe.cover,
        foes_altitude=foe.altitude,
        light=fight.light,
        footing=fight.footing,
        difficult=fight.difficult_ground,
        mount=mirror_of(snapshot_of(mount, fight.options)) if mount else None,
        lame=(mount or fighter).has("lame"),
    )


def _gifts(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: Nature, allies: int) -> Gifts:
    friends = living_group(fight, fighter)[1:_LARGEST_GROUP]
    if nature.blesses and not friends:
        friends = [each for each in fight.present() if each.side == fighter.side and each is not fighter][:3]
    patient = patient_of(fight, fighter) if nature.heals else None
    return Gifts(
        has_cast=fighter.has_cast,
        casting=fighter.casting,
        used=tuple((id, fight.round - last) for id, last in fighter.used.items() if fight.round - last < 2),
        friends=len(friends),
        allies=allies if nature.weakens else 1,
        blessings=frozenset(e.ability for each in friends for e in each.effects if e.source == fighter.id),
        hurt=min(10, patient.profile.wounds - patient.wounds) if patient else 0,
        caught=len(caught(fight, fighter, foe)) if nature.sweeps else 0,
        foes_effects=tuple(effect.lasting(1) for effect in foe.effects if effect.ability),
    )
