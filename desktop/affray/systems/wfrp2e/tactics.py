"""How fighters behave in a forecast. They take the same actions as at the table."""

from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from affray.engine.dice.table import Table
from affray.engine.game import Tactic
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions import fear, shooting
from affray.systems.wfrp2e.actions.attacks import ALL_OUT_ATTACK, CHARGE, STANDARD, SWIFT
from affray.systems.wfrp2e.actions.costs import FULL, WfrpAction
from affray.systems.wfrp2e.actions.grapple import BREAK_FREE, HOLD
from affray.systems.wfrp2e.actions.ready import READY, stowed
from affray.systems.wfrp2e.actions.riding import STAND
from affray.systems.wfrp2e.actions.stances import AIM, PARRYING_STANCE
from affray.systems.wfrp2e.harm.hazards import DOUSE
from affray.systems.wfrp2e.magic import casting
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.conditions import IDLE, idle, still_fights
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of

DESCRIPTION = (
    "Each fighter goes for the foe with the fewest opponents, and stays on it. Archers and casters shoot "
    "until they are engaged. The others charge, then make swift attacks if they can. With one Attack they "
    "aim and strike if they have a defence, strike and take a parrying stance if that gives them one, and "
    "otherwise go all out. The best defence is always used, and Fate is spent to avoid death."
)
NOT_MODELLED = (
    "Distance and cover: everyone is a charge, or a short shot, away.",
    "Fortune Points, healing, flight and surrender. The terrified only lose their turns.",
    "Feints, new grapples, Strike to Stun, Disarm, Frenzy, and any spell but a magic missile.",
)
RISKS = {"critical": "Critical", "fate": "Needs Fate", "dead": "Dies"}
_FORCED = {"grappled": BREAK_FREE, "snared": BREAK_FREE, "grappling": HOLD, "burning": DOUSE}
# The same few are declared over and over, and one is quicker to look up than to build.
_intent = lru_cache(maxsize=1024)(Intent)


@dataclass(frozen=True, slots=True)
class _Habit:
    """What follows from a fighter's snapshot, worked out once."""

    attacks: int
    # Loses the turn.
    cowed: bool
    frenzied: bool
    prone: bool
    forced: WfrpAction | None
    blade: str
    missile: Wielded | None
    casts: bool
    # Has nothing better than its fists or a shield in hand.
    empty_handed: bool
    defends: bool
    could_parry: bool


@lru_cache(maxsize=512)
def _habit(own: Snapshot) -> _Habit:
    usable = [way for way in own.hands.ready if not way.closed]
    blade = next(way for way in usable if not way.ranged)
    parries = [way for way in (own.hands.main, own.hands.off) if way in usable and way and not way.ranged]
    dodges = own.stats.skill("Dodge Blow") is not None and "lame" not in own.conditions
    spells = [spell for spell in own.profile.spells if spell.kind != "other"]
    frenzied = "frenzied" in own.conditions
    return _Habit(
        own.attacks,
        "terrified" in own.conditions or not IDLE.isdisjoint(own.conditions),
        frenzied,
        "prone" in own.conditions,
        next((action for word, action in _FORCED.items() if word in own.conditions), None),
        blade.id,
        usable[0] if usable[0].ranged and not frenzied else None,
        bool(own.profile.magic and spells and spells[0].kind == "missile") and not frenzied,
        blade.weapon.special == "unarmed",
        dodges or any(way.off_hand for way in parries),
        bool(parries),
    )


def risks(before: WfrpFighter, after: WfrpFighter) -> list[str]:
    return (
        ["critical"] * (after.criticals > before.criticals)
        + ["fate"] * (after.fate < before.fate)
        + ["dead"] * (after.status == "dead")
    )


def _foe(fight: WfrpFight, fighter: WfrpFighter) -> WfrpFighter | None:
    fighters = fight.fighters
    if fighter.target is not None and (fighter.target in fighter.engaged or not fighter.engaged):
        last = fighters[fighter.target]
        if last.status == "fighting" and last.side != fighter.side and still_fights(last):
            return last
    for key in fighter.engaged:
        if fighters[key].side != fighter.side and still_fights(fighters[key]):
            return fighters[key]
    best, fewest, side = None, len(fighters), fighter.side
    for other in fighters.values():
        if other.side != side and other.status == "fighting" and len(other.engaged) < fewest:
            if still_fights(other):
                best, fewest = other, len(other.engaged)
            if not fewest:
                break
    return best


def take_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    foe = _foe(fight, fighter)
    own = snapshot_of(fighter, fight.options)
    habit = _habit(own)
    if foe is None or not habit.attacks:
        return
    if foe.profile.stats.abilities and (horror := fear.horror_of(fight, fighter, foe)):
        fear.face(table, fight, fighter, horror, fear.kind_of(foe))
        own = snapshot_of(fighter, fight.options)
        habit = _habit(own)
    if habit.cowed:
        return
    if habit.forced:
        intent = _intent(fighter.id, habit.forced.id)
        if not habit.forced.refusals(fight, intent):
            habit.forced.perform(table, fight, intent)
        return
    if habit.prone and fighter.halves:
        STAND.perform(table, fight, _intent(fighter.id, STAND.id))
    if fighter.engaged and foe.id not in fighter.engaged:
        # Only the helpless are left round it.
        fight.leave_melee(fighter)
    fighter.target = foe.id
    if not fighter.engaged and habit.casts:
        if fighter.halves and not fighter.has_cast:
            casting.CAST.perform(table, fight, _intent(fighter.id, casting.CAST.id, foe.id))
    elif fighter.engaged or not (habit.missile and _shoot(table, fight, fighter, foe, habit.missile)):
        if habit.empty_handed and fighter.halves and _draw(table, fight, fighter, own):
            habit = _habit(snapshot_of(fighter, fight.options))
        _close_in(table, fight, fighter, foe, habit)


def _shoot(table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, way: Wielded) -> bool:
    """False if the weapon is of no more use."""
    if fighter.kit[way.index or 0].jammed or shooting.ammunition(fighter, way) == 0:
        return False
    while fighter.halves and not fighter.kit[way.index or 0].destroyed and not idle(fighter):
        if not fighter.kit[way.index or 0].shots:
            shooting.RELOAD.perform(table, fight, _intent(fighter.id, shooting.RELOAD.id, None, way.id))
        elif fighter.attacked or shooting.why_silent(fighter, way):
            break
        elif fighter.halves >= FULL and fighter.profile.attacks > 1 and shooting.shoots_swiftly(fighter, way):
            _swift(table, fight, fighter, foe, None)
        else:
            STANDARD.perform(table, fight, _intent(fighter.id, STANDARD.id, foe.id, way.id))
    return True


def _draw(table: Table, fight: WfrpFight, fighter: WfrpFighter, own: Snapshot) -> bool:
    gear = own.stats.gear
    for index in stowed(fighter):
        weapon = gear[index]
        fits = not own.hurt or (len({arm for arm, _ in own.hurt}) == 1 and not weapon.two_handed)
        if fits and not weapon.ranged and weapon.shape != "shield":
            READY.perform(table, fight, _intent(fighter.id, READY.id, None, str(index)))
            return True
    return False


def _close_in(table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, habit: _Habit) -> None:
    full, frenzied = fighter.halves >= FULL, habit.frenzied
    if fighter.swings or (full and fighter.engaged and not fighter.attacked and habit.attacks > 1):
        _swift(table, fight, fighter, foe, habit.blade)
    elif fighter.attacked or not fighter.halves or (not full and (frenzied or not fighter.engaged)):
        return
    elif not fighter.engaged:
        CHARGE.perform(table, fight, _intent(fighter.id, CHARGE.id, foe.id, habit.blade))
    elif full and (frenzied or not (habit.defends or habit.could_parry)):
        ALL_OUT_ATTACK.perform(table, fight, _intent(fighter.id, ALL_OUT_ATTACK.id, foe.id, habit.blade))
    else:
        if full and habit.defends:
            AIM.perform(table, fight, _intent(fighter.id, AIM.id))
        STANDARD.perform(table, fight, _intent(fighter.id, STANDARD.id, foe.id, habit.blade))
        if fighter.halves and habit.could_parry and not habit.defends:
            PARRYING_STANCE.perform(table, fight, _intent(fighter.id, PARRYING_STANCE.id))


def _swift(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, weapon: str | None
) -> None:
    intent = _intent(fighter.id, SWIFT.id, foe.id, weapon)
    SWIFT.perform(table, fight, intent)
    while fighter.swings and foe.status == fighter.status == "fighting":
        SWIFT.perform(table, fight, intent)


class WfrpTactic(Tactic[WfrpFighter, WfrpOptions]):
    description, not_modelled, risk_labels = DESCRIPTION, NOT_MODELLED, RISKS
    stand_in = "Town guard"
    reprieves = MappingProxyType({"fate": "Fate is needed"})
    defeat_survived = (
        "Fate saves a life but not the fight: a beaten party lies at its foes' mercy, "
        "with less Fate for good."
    )
    take_turn = staticmethod(take_turn)
    risks = staticmethod(risks)


TACTIC = WfrpTactic()
