"""How fighters behave in a forecast. They take the same actions as at the table, chosen in `choosing/`."""

from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from affray.engine.abilities.record import Amount
from affray.engine.dice.table import Table
from affray.engine.parts import Tactic
from affray.engine.state import line
from affray.engine.state.scene import ALTITUDES
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions import fear, shooting
from affray.systems.wfrp2e.actions.costs import WfrpAction
from affray.systems.wfrp2e.actions.grapple import BREAK_FREE, HOLD
from affray.systems.wfrp2e.actions.movement import MOVE
from affray.systems.wfrp2e.actions.riding import MOUNT_ATTACK, STAND
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.choosing.gifts import lingers
from affray.systems.wfrp2e.choosing.options import Step
from affray.systems.wfrp2e.choosing.situation import (
    Gifts,
    Ground,
    Likeness,
    Situation,
    charms_of,
    likeness_of,
    size_up,
)
from affray.systems.wfrp2e.choosing.targets import caught, foe_of, patient_of
from affray.systems.wfrp2e.choosing.turns import Choices
from affray.systems.wfrp2e.harm.hazards import DOUSE
from affray.systems.wfrp2e.magic.declared import living_group
from affray.systems.wfrp2e.magic.repertoire import repertoire
from affray.systems.wfrp2e.rules import RULES
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.conditions import IDLE, idle, still_fights
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of
from affray.systems.wfrp2e.traits.actions import AT_THE_GMS_WORD

DESCRIPTION = (
    "Each fighter goes for the nearest foe with the fewest opponents, and stays on it. Each turn it takes "
    "the legal actions that deal the most for the least taken: attacks, aim, feints, stances, spells and "
    "special actions. Everyone tests Fear. The best defence is always used, Fortune is spent on re-rolls "
    "and extra defences, and Fate to avoid death."
)
NOT_MODELLED = (
    "Retreating, taking cover, and fighting from the air: fliers come down, and the terrified and the "
    "controlled only lose their turns. Where no one is placed, everyone is a charge or a short shot away.",
    "New grapples, shoves, Strike to Stun, Disarm, Frenzy, Heal tests, and Fortune's extra half action.",
    "Ingredients, Dispel, summons, wards, and whatever a spell or trait leaves to the GM. An area catches "
    "three foes at most, and is never used where it would catch a friend.",
)
RISKS = {"critical": "Critical", "fate": "Needs Fate", "dead": "Dies"}
_FORCED = {"grappled": BREAK_FREE, "snared": BREAK_FREE, "grappling": HOLD, "burning": DOUSE}
_COWED = IDLE | {"terrified", "controlled", "wandering"}
# After one of these, the next step is checked against the rules, since anything may have happened.
_UNFORESEEABLE = {"cast", "special"}
# After one of these, the fighter chooses again.
_PREPARING = {"ready", "move", "special"}
_MOST_CHOICES = 4
# Living magic grows no stronger past this many.
_LARGEST_GROUP = 9

# The same few are declared over and over, and one is quicker to look up than to build.
_intent = lru_cache(maxsize=4096)(Intent)
_choices = lru_cache(maxsize=1024)(Choices)


@dataclass(frozen=True, slots=True)
class _Nature:
    """What follows from a fighter's snapshot, worked out once."""

    likeness: Likeness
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


@lru_cache(maxsize=2048)
def _nature(own: Snapshot) -> _Nature:
    forced = [action for word, action in (*_FORCED.items(), ("prone", STAND)) if word in own.conditions]
    gifts = [each for each in own.triggered("action") if AT_THE_GMS_WORD not in each.tags]
    if own.magic or own.has("living-magic"):
        gifts += repertoire(own.stats).spells.values()
    healing = [
        clause for each in gifts if each.reach != "self" for clause in each.do if clause.verb == "heal"
    ]
    cowed = not _COWED.isdisjoint(own.conditions)
    shoots = any(held is not None and held.ranged for held in (own.hands.main, own.hands.off))
    return _Nature(
        likeness=likeness_of(own),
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


def risks(before: WfrpFighter, after: WfrpFighter) -> list[str]:
    befell = {
        "critical": after.criticals > before.criticals,
        "fate": after.fate < before.fate,
        "dead": after.status == "dead",
    }
    return [risk for risk, happened in befell.items() if happened]


def take_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if fighter.target is None:
        _face_fears(table, fight, fighter)
    foe = foe_of(fight, fighter)
    if foe is None:
        return
    nature = _nature(snapshot_of(fighter, fight.options))
    if nature.horrible and fight.round > 1:
        _spread_fear(table, fight, fighter)
    if foe.id not in fighter.engaged and fighter.engaged and fighter.mount is None:
        # Only the helpless are left round it.
        fight.leave_melee(fighter)
    fighter.target = foe.id
    if nature.has_chores or fighter.swings or fighter.altitude != "ground":
        if nature.cowed or not _chores(table, fight, fighter, foe, nature):
            return
        nature = _nature(snapshot_of(fighter, fight.options))
    choices = 1
    while fighter.halves and _play(table, fight, fighter, foe, _choose(fight, fighter, foe, nature)):
        choices += 1
        if choices > _MOST_CHOICES:
            break
        nature = _nature(snapshot_of(fighter, fight.options))
    if fighter.mount is not None and (fighter.id in foe.engaged or fighter.mount in foe.engaged):
        _if_legal(table, fight, MOUNT_ATTACK, Intent(fighter.id, MOUNT_ATTACK.id, foe.id))


def _if_legal(table: Table, fight: WfrpFight, action: WfrpAction, intent: Intent) -> bool:
    if action.refusals(fight, intent):
        return False
    action.perform(table, fight, intent)
    return True


def _face_fears(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if fear.unfaced(fight, fighter):
        _if_legal(table, fight, fear.FACE_FEAR, Intent(fighter.id, fear.FACE_FEAR.id))


def _spread_fear(table: Table, fight: WfrpFight, horror: WfrpFighter) -> None:
    """Those who were in the fight before it came, or before the forecast began, have yet to test."""
    kind = fear.kind_of(horror)
    for other in fight.opponents(horror):
        if other.target is not None and kind not in other.faced and fear.horror_of(fight, other, horror):
            _face_fears(table, fight, other)


def _chores(table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: _Nature) -> bool:
    """What must be done before there is anything to choose. False if that is the end of the turn."""
    if fighter.swings:
        _swing_on(table, fight, fighter, foe, None)
    if nature.forced:
        done = _if_legal(table, fight, nature.forced, Intent(fighter.id, nature.forced.id))
        if not done or nature.forced is not STAND:
            return False
    while fighter.altitude != "ground" and fighter.status == "fighting":
        lower = (
            "ground" if fighter.altitude == "hovering" else ALTITUDES[ALTITUDES.index(fighter.altitude) - 1]
        )
        settings = {"altitude": lower, "stay": bool(fighter.engaged)}
        if not _if_legal(table, fight, MOVE, Intent(fighter.id, MOVE.id, foe.id, settings=settings)):
            return False
    main = fighter.main
    empty = main is not None and not fighter.kit[main].shots and not fighter.kit[main].jammed
    if empty and not in_melee(fight, fighter):
        _if_legal(table, fight, shooting.RELOAD, Intent(fighter.id, shooting.RELOAD.id, None, str(main)))
    return fighter.status == "fighting" and not idle(fighter)


def _choose(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: _Nature) -> tuple[Step, ...]:
    on_me, on_foe = len(fighter.engaged), len(foe.engaged)
    engaged = foe.id in fighter.engaged or (fighter.mount is not None and fighter.mount in foe.engaged)
    if on_me == 1 and on_foe > 1 and foe.target != fighter.id and foe.target in foe.engaged:
        on_me = 0
    if not engaged:
        on_foe += 1
    plain = (
        fighter.at is None
        and fighter.mount is None
        and fight.light == "day"
        and fight.footing == "firm"
        and fighter.cover == "none"
        and foe.cover == "none"
        and foe.altitude == "ground"
    )
    return _best_turn(
        on_me if on_me < 3 else 3,
        on_foe if on_foe < 3 else 3,
        # By place, as the fields of `Situation`: building one only to look it up slows the forecast.
        nature.likeness,
        charms_of(fighter) if fighter.effects else (),
        size_up(snapshot_of(foe, fight.options), foe.parried, foe.dodged),
        fighter.halves,
        fighter.attacked,
        engaged,
        _useless(fighter, nature.missiles) if nature.missiles and (nature.shoots or not engaged) else (),
        None if plain else _ground(fight, fighter, foe),
        _gifts(fight, fighter, foe, nature, min(3, on_foe)) if nature.gifted else None,
    )


@lru_cache(maxsize=8192)
def _best_turn(pressed: int, allies: int, *situation: Any) -> tuple[Step, ...]:
    return _choices(Situation(*situation)).best_turn(pressed, allies)


def _useless(fighter: WfrpFighter, missiles: tuple[int, ...]) -> tuple[int, ...]:
    useless: tuple[int, ...] = ()
    for index in missiles:
        item = fighter.kit[index]
        spent = item.spent and not item.fires(fighter.profile.stats.gear[index])
        if spent or item.destroyed or item.jammed or not item.shots:
            useless += (index,)
    return useless


def _ground(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter) -> Ground:
    mount, yards = fight.mount_of(fighter), line.distance(fight, fighter, foe)
    return Ground(
        yards=None if yards is None else max(yards, line.ADJACENT),
        cover=fighter.cover,
        foes_cover=foe.cover,
        foes_altitude=foe.altitude,
        light=fight.light,
        footing=fight.footing,
        difficult=fight.difficult_ground,
        mount=likeness_of(snapshot_of(mount, fight.options)) if mount else None,
        lame=(mount or fighter).has("lame"),
    )


def _gifts(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: _Nature, allies: int) -> Gifts:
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


def _play(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, steps: tuple[Step, ...]
) -> bool:
    """True if the fighter is to choose again."""
    last = ""
    for action, at, weapon, settings in steps:
        if last and (
            fighter.status != "fighting" or not fighter.halves or (fighter.effects and idle(fighter))
        ):
            return False
        if at == "foe":
            if foe.status != "fighting":
                continue
            intent = _intent(fighter.id, action.id, foe.id, weapon)
        elif at == "no one":
            intent = _intent(fighter.id, action.id, None, weapon)
        else:
            ids = _aimed_at(fight, fighter, foe, at)
            target, others = ids[0] if ids else None, tuple(ids[1:])
            intent = Intent(fighter.id, action.id, target, others=others)
        if settings:
            intent = intent._replace(settings=settings)
        if action.id in _UNFORESEEABLE or last in _UNFORESEEABLE:
            if not _if_legal(table, fight, action, intent):
                return False
        else:
            action.perform(table, fight, intent)
        if fighter.swings:
            _swing_on(table, fight, fighter, foe, weapon)
        last = action.id
    return last in _PREPARING and fighter.status == foe.status == "fighting" and not idle(fighter)


def _aimed_at(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, at: str) -> list[int]:
    if at == "area":
        return caught(fight, fighter, foe)
    return [(patient_of(fight, fighter) or fighter).id]


def _swing_on(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, weapon: str | None
) -> None:
    """The rest of an action's blows. When the foe is down, they go to another that is upon the fighter."""
    action = RULES.actions[fighter.swinging]
    intent = _intent(fighter.id, action.id, foe.id, weapon)
    # A shot may jam or empty its weapon, so each is checked against the rules.
    steady = weapon is not None and foe.id in fighter.engaged
    steady = steady and not snapshot_of(fighter, fight.options).wielded(fighter, weapon).ranged
    for _ in range(fighter.swings):
        if not fighter.swings or fighter.status != "fighting" or (fighter.effects and idle(fighter)):
            return
        if steady and foe.status == "fighting" and still_fights(foe):
            action.perform(table, fight, intent)
            continue
        others = (each for each in (foe, *fight.engaged_with(fighter)) if each.side != fighter.side)
        foe = next((each for each in others if each.status == "fighting" and still_fights(each)), fighter)
        intent = intent._replace(target=foe.id)
        # With no weapon named it is the obvious one, such as the other pistol.
        ways = () if foe is fighter else (intent, intent._replace(weapon=None))
        if not any(_if_legal(table, fight, action, each) for each in ways):
            return


class WfrpTactic(Tactic[WfrpFighter, WfrpOptions]):
    description, not_modelled, risk_labels = DESCRIPTION, NOT_MODELLED, RISKS
    stand_in = "Town guard"
    defeat_survived = (
        "Fate saves a life but not the fight: a beaten party lies at its foes' mercy, "
        "with less Fate for good."
    )
    reprieves = MappingProxyType({"fate": "Fate is needed"})
    take_turn = staticmethod(take_turn)
    risks = staticmethod(risks)


TACTIC = WfrpTactic()
