"""Which weapons are in hand, carried, dropped or broken."""

from functools import lru_cache

from affray.engine.dice.sums import Term
from affray.engine.present.looks import look_of
from affray.systems.scarterra.sheet.gear import WEAPONS, Weapon
from affray.systems.scarterra.sheet.profile import OWN_WEAPON, ScarterraProfile
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of

Wielder = ScarterraFighter | Snapshot

_ANYONE_HAS = ("Punch", "Kick", "Humanoid bite")


@lru_cache(maxsize=REMEMBERED)
def spoken(weapon: Weapon) -> str:
    """A common weapon's name in mid-sentence. One with a name of its own keeps its capitals."""
    return weapon.name.lower() if weapon is OWN_WEAPON or WEAPONS.find(weapon.name) else weapon.name


def is_beast(profile: ScarterraProfile) -> bool:
    """A name alone does not make one: a man may be called Wolf."""
    return profile.figure == "beast" or bool(profile.look and not look_of(profile).two_legged)


def in_hand(fighter: Wielder) -> list[int]:
    return [place for place in (fighter.hand, fighter.off_hand) if place is not None]


def at_hand(fighter: Wielder) -> dict[str, Weapon]:
    """What the fighter could attack with, by id: held weapons, then natural ones, then fists and feet."""
    arsenal = fighter.profile.arsenal
    found = {str(place): arsenal[place] for place in in_hand(fighter)}
    found |= {str(place): weapon for place, weapon in enumerate(arsenal) if not weapon.holdable}
    armed_by_nature = any(not weapon.holdable and not weapon.grapple_only for weapon in arsenal)
    if not (armed_by_nature and is_beast(fighter.profile)):
        names = [weapon.name for weapon in found.values()]
        found |= {name.lower(): WEAPONS[name] for name in _ANYONE_HAS if name not in names}
    grappling = fighter.has("grappling")
    return {key: weapon for key, weapon in found.items() if grappling or not weapon.grapple_only}


def carried(fighter: ScarterraFighter) -> list[int]:
    elsewhere = (fighter.hand, fighter.off_hand, *fighter.dropped, *fighter.broken)
    return [n for n, weapon in enumerate(fighter.profile.arsenal) if weapon.holdable and n not in elsewhere]


def shield_fills_hand(fighter: Wielder) -> bool:
    shield = fighter.profile.shield
    return shield is not None and not shield.hand_free and fighter.shield_damage < SHIELD_LEVELS


def other_hand_busy(fighter: Wielder) -> bool:
    """With a shield, or with someone held in a grapple."""
    return shield_fills_hand(fighter) or fighter.has("holding")


def takes_both_hands(fighter: Wielder, weapon: Weapon) -> bool:
    profile = fighter.profile
    return weapon.needs_both_hands(weapon.one_hand_at if profile.on_paper else profile.strength)


def unwieldy(fighter: Wielder, weapon: Weapon) -> str:
    """Why the weapon cannot be used with the shield that the fighter carries, or ""."""
    if takes_both_hands(fighter, weapon) and shield_fills_hand(fighter):
        return f"The {spoken(weapon)} is two-handed, and any shield but a buckler rules that out"
    return ""


def handling(wielder: Snapshot, weapon: Weapon, place: int | None) -> list[Term]:
    """What makes it harder both to attack and to parry with a weapon."""
    harder = []
    if not wielder.profile.on_paper:
        harder.append(Term(max(0, weapon.min_strength - wielder.dots("strength")), "too heavy", "too-heavy"))
    if place is not None and place == wielder.off_hand and not spared(wielder, weapon, "off hand"):
        harder.append(Term(1, "off hand", "off-hand"))
    return harder


def spared(wielder: Snapshot, weapon: Weapon, hindrance: str) -> bool:
    """By a trait of the weapon, or by a merit of its wielder."""
    return hindrance in qualities_of(weapon).immunities or hindrance in wielder.standing.immunities


def take_first(fighter: ScarterraFighter) -> None:
    """Put in hand the first weapon that is not broken, unless that is a natural one."""
    whole = [(n, w) for n, w in enumerate(fighter.profile.arsenal) if n not in fighter.broken]
    fighter.hand = whole[0][0] if whole and whole[0][1].holdable else None


def take(fighter: ScarterraFighter, place: int, *, off_hand: bool = False) -> None:
    """Whatever was in that hand is put away."""
    _let_go(fighter, place)
    fighter.dropped = tuple(other for other in fighter.dropped if other != place)
    fighter.doubled = False
    # What was just taken in hand is what the next roll is for, whatever was chosen before.
    fighter.habits = {key: value for key, value in fighter.habits.items() if key != "weapon"}
    if off_hand:
        fighter.off_hand = place
        return
    fighter.hand = place
    if takes_both_hands(fighter, fighter.profile.arsenal[place]):
        fighter.off_hand = None


def drop(fighter: ScarterraFighter, place: int) -> None:
    _let_go(fighter, place)
    fighter.dropped = tuple(sorted({*fighter.dropped, place}))


def shatter(fighter: ScarterraFighter, place: int) -> None:
    _let_go(fighter, place)
    fighter.dropped = tuple(other for other in fighter.dropped if other != place)
    fighter.broken = tuple(sorted({*fighter.broken, place}))


def _let_go(fighter: ScarterraFighter, place: int) -> None:
    if fighter.hand == place:
        fighter.hand, fighter.doubled, fighter.aim = None, False, 0
    if fighter.off_hand == place:
        fighter.off_hand = None


def hand_over(owner: ScarterraFighter, place: int, taker: ScarterraFighter) -> int:
    """Move a weapon from one profile to the other. Returns its new place."""
    weapons, unloaded = owner.profile.weapons, place in owner.unloaded
    rearm(taker, taker.profile.revised(weapons=(*taker.profile.weapons, weapons[place])))
    rest = owner.profile.revised(weapons=(*weapons[:place], *weapons[place + 1 :]))
    _move(owner, rest, {n: n - (n > place) for n in range(len(weapons)) if n != place})
    gained = len(taker.profile.weapons) - 1
    if unloaded:
        taker.unloaded += (gained,)
    return gained


def rearm(fighter: ScarterraFighter, profile: ScarterraProfile) -> None:
    """Give the fighter a profile with other weapons. Those that it keeps stay where they are."""
    old, free = fighter.profile.arsenal, {n: w.name for n, w in enumerate(profile.arsenal) if w.holdable}
    moves = {}
    for place, weapon in enumerate(old):
        match = next((n for n, name in free.items() if name == weapon.name), None)
        if match is not None:
            moves[place] = match
            del free[match]
    replaced = not old or (fighter.hand is not None and fighter.hand not in moves)
    _move(fighter, profile, moves)
    if replaced and 0 in carried(fighter):
        take(fighter, 0)


def _move(fighter: ScarterraFighter, profile: ScarterraProfile, moves: dict[int, int]) -> None:
    fighter.profile = profile
    fighter.hand = None if fighter.hand is None else moves.get(fighter.hand)
    fighter.off_hand = None if fighter.off_hand is None else moves.get(fighter.off_hand)
    fighter.dropped, fighter.broken, fighter.unloaded = (
        tuple(moves[place] for place in places if place in moves)
        for places in (fighter.dropped, fighter.broken, fighter.unloaded)
    )
    fighter.doubled = fighter.doubled and fighter.hand is not None and not shield_fills_hand(fighter)
