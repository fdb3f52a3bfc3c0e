"""A fighter's situation, and the small fight that stands for it.

The best turn is worked out on that model and on nothing else. So it can be kept for whoever is next in the
same situation, and a forecast's result never depends on what has been kept.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from affray.engine.state.effects import Effect
from affray.engine.state.fight import Fight
from affray.engine.state.relations import Relation
from affray.engine.state.scene import Altitude, Cover, Footing, Light
from affray.engine.state.sides import FOES, PARTY
from affray.systems.wfrp2e.actions.costs import FULL
from affray.systems.wfrp2e.attack.defence import DODGE, PARRY, defences, threat_of
from affray.systems.wfrp2e.sheet.options import House
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.state.conditions import CONDITIONS, LAME, PARRYING
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter, new_fighter
from affray.systems.wfrp2e.state.hands import OFF_ARM, Injuries
from affray.systems.wfrp2e.state.snapshot import Snapshot

# Their ids in a model.
ME, FOE, MOUNT, FRIEND = 1, 2, 3, 4
# Late enough that a first round of melee, or a special action's pause, can lie before it.
_ROUND = 5
# These change too little of what is best to do, and would multiply the situations.
_OVERLOOKED_IN_ITSELF = {"bleeding", "sudden death", "at risk", "staggered", "haunted"}
_OVERLOOKED_IN_ITSELF |= {"winded", "reeling", "impaired"}
_OVERLOOKED = _OVERLOOKED_IN_ITSELF | {"lame", "prone", "unsettled", "burning"}
# These have fields of their own.
_TOLD_APART = {"lame", "arm unusable", "hand unusable"}


@dataclass(frozen=True, slots=True, eq=False)
class Opponent:
    """A foe as its attacker sizes it up. There is one of each, so it is hashed by identity."""

    stats: Stats
    conditions: tuple[str, ...]
    parries: bool
    dodges: bool


@dataclass(frozen=True, slots=True, eq=False)
class Mirror:
    """A fighter's snapshot, less its dents and slighter injuries. Hashed by identity, like `Opponent`."""

    stats: Stats
    house: House
    main: int | None
    off: int | None
    snapped: tuple[int, ...]
    hurt: Injuries
    conditions: frozenset[str]


class Ground(NamedTuple):
    yards: int | None
    cover: Cover
    foes_cover: Cover
    foes_altitude: Altitude
    light: Light
    footing: Footing
    difficult: bool
    mount: Mirror | None
    # Of the fighter, or else of its mount.
    lame: bool


class Gifts(NamedTuple):
    """What matters only to one who has spells or special actions."""

    has_cast: bool = False
    casting: tuple[str, int] | None = None
    # Each special action used lately, and how many rounds ago.
    used: tuple[tuple[str, int], ...] = ()
    friends: int = 0
    # How many of its side, itself among them, gain if the foe is weakened.
    allies: int = 1
    # The abilities of its own that are at work on them.
    blessings: frozenset[str] = frozenset()
    # The Wounds that whoever needs healing has lost, and how many foes an area would catch.
    hurt: int = 0
    caught: int = 0
    # What spells and traits have left on the foe.
    foes_effects: tuple[Effect, ...] = ()


class Situation(NamedTuple):
    own: Mirror
    # What changes its numbers besides conditions: spells, auras and the GM's own effects.
    charms: tuple[Effect, ...]
    foe: Opponent
    halves: int
    attacked: bool
    engaged: bool
    # The places in its kit of weapons that are jammed, empty or destroyed.
    useless: tuple[int, ...]
    ground: Ground | None
    gifts: Gifts | None


_opponent = lru_cache(maxsize=1024)(Opponent)
_mirror = lru_cache(maxsize=2048)(Mirror)


def mirror_of(own: Snapshot) -> Mirror:
    # An arm whose hand is out of use still bears its shield. Otherwise one is as bad as the other.
    shielded = own.exposure.shielded
    hurt = frozenset((arm, "hand" if shielded and arm == OFF_ARM else "arm") for arm, _ in own.hurt)
    conditions = own.conditions - _OVERLOOKED_IN_ITSELF - _TOLD_APART
    return _mirror(own.stats, own.house, own.main, own.off, own.snapped, hurt, conditions)


@lru_cache(maxsize=4096)
def size_up(foe: Snapshot, parried: bool, dodged: bool) -> Opponent:
    words = tuple(word for word in CONDITIONS if word in foe.conditions and word not in _OVERLOOKED)
    open = defences(foe, threat_of(), parried, dodged, False).open()
    return _opponent(foe.stats, words, PARRY in open, DODGE in open)


def charms_of(fighter: WfrpFighter) -> tuple[Effect, ...]:
    """Without their timers."""
    charms: tuple[Effect, ...] = ()
    for each in fighter.effects:
        if each.standing or (each.modifiers and not each.conditions):
            charms += (Effect(each.name, modifiers=each.modifiers, standing=each.standing),)
    return charms


def face_to_face(situation: Situation) -> Situation:
    """The same two fighters, less the time, the yards and the friends, which change what can be done."""
    ground, gifts = situation.ground, situation.gifts
    return situation._replace(
        halves=FULL,
        attacked=False,
        useless=(),
        ground=ground and ground._replace(yards=None),
        gifts=gifts and Gifts(foes_effects=gifts.foes_effects),
    )


def model_of(situation: Situation) -> WfrpFight:
    me, foe = _stand_in(ME, situation.own), _foe(situation)
    me.effects += situation.charms
    me.halves, me.attacked = situation.halves, situation.attacked
    for index in situation.useless:
        me.change_item(index, shots=0, jammed=True, destroyed=index not in (me.main, me.off))
    fighters = [me, foe]
    relations: list[Relation] = []
    if situation.engaged:
        relations.append(Relation(ME, "engages", FOE))
        me.first_melee, me.target = 1, FOE
    if gifts := situation.gifts:
        me.has_cast, me.casting = gifts.has_cast, gifts.casting
        me.used = {id: _ROUND - ago for id, ago in gifts.used}
        fighters += [_stand_in(FRIEND + number, situation.own) for number in range(gifts.friends)]
    if ground := situation.ground:
        me.cover, foe.cover, foe.altitude = ground.cover, ground.foes_cover, ground.foes_altitude
        foe.at = ground.yards
        if ground.mount:
            fighters.append(_stand_in(MOUNT, ground.mount))
            relations.append(Relation(ME, "rides", MOUNT))
        if ground.lame:
            (fighters[-1] if ground.mount else me).gain(LAME)
    ids = tuple(each.id for each in fighters)
    by_id = dict(zip(ids, fighters, strict=True))
    options = situation.own.house.options
    model = Fight(options, fighters=by_id, order=ids, round=_ROUND, turn=ME, relations=tuple(relations))
    if ground:
        model.light, model.footing, model.difficult_ground = ground.light, ground.footing, ground.difficult
    return model


def _stand_in(id: int, own: Mirror) -> WfrpFighter:
    fighter = new_fighter(id, own.stats.profile)
    fighter.side, fighter.fortune = PARTY, 0
    fighter.main, fighter.off, fighter.snapped = own.main, own.off, own.snapped
    fighter.effects = (
        *(Effect(word, (word,)) for word in sorted(own.conditions)),
        *(Effect(part, (f"{part} unusable",), zone=arm) for arm, part in sorted(own.hurt)),
    )
    return fighter


def _foe(situation: Situation) -> WfrpFighter:
    seen = situation.foe
    foe = new_fighter(FOE, seen.stats.profile)
    foe.side, foe.fortune = FOES, 0
    foe.effects = tuple(CONDITIONS[word] for word in seen.conditions)
    if situation.gifts:
        foe.effects += situation.gifts.foes_effects
    foe.parried, foe.dodged = not seen.parries, not seen.dodges
    if seen.parries:
        foe.gain(PARRYING)
    return foe
