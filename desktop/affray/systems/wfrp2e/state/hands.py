"""What a fighter holds, and each way that it could attack."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Weapon
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.state.fighter import WfrpFighter

MAIN_ARM: Final = "right_arm"
OFF_ARM: Final = "left_arm"
ARMS: tuple[Literal["right_arm", "left_arm"], ...] = (MAIN_ARM, OFF_ARM)
UNARMED = "unarmed"
# An arm, and "arm" or "hand" for how much of it is out of use.
Injuries = frozenset[tuple[str, str]]
_UNUSABLE = {"arm unusable": "arm", "hand unusable": "hand"}


@dataclass(frozen=True, slots=True, eq=False)
class Wielded:
    """A weapon with the numbers it has in these hands. Hashed by identity, to key cached plans."""

    id: str
    weapon: Weapon
    ranged: bool
    # Its place in the kit; None for bare hands.
    index: int | None = None
    in_hand: bool = True
    off_hand: bool = False
    trained: bool = True
    # It leaves the hand, rather than needing a reload.
    thrown: bool = False
    # Why it cannot be used as things stand.
    closed: str = ""
    # It does more in the wielder's first round of melee.
    first_round_counts: bool = False

    def __str__(self) -> str:
        return self.weapon.name


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    # Everything carried, by id.
    ways: dict[str, Wielded]
    # Those ready to use, the obvious one first.
    ready: tuple[Wielded, ...]
    main: Wielded | None
    off: Wielded | None


# A weapon stays the same one, with the same plans, whatever befalls the other hand.
_wielded = lru_cache(maxsize=1024)(Wielded)


@lru_cache(maxsize=1024)
def hands(stats: Stats, main: int | None, off: int | None, snapped: tuple[int, ...], hurt: Injuries) -> Hands:
    ways = []
    for index, weapon in enumerate(stats.gear):
        if weapon.special == "unarmed":
            continue
        trained = stats.trained_in(weapon)
        closed = _why_closed(stats, index, main, off, hurt)
        for suffix, use in enumerate(_uses(weapon, trained, index in snapped)):
            ways.append(
                _wielded(
                    f"{index}{'+' * suffix}",
                    use,
                    use.ranged,
                    index,
                    in_hand=index in (main, off) or not weapon.held,
                    off_hand=index == off,
                    trained=trained or index in snapped,
                    thrown=use.ranged and not weapon.ranged,
                    closed=closed,
                    first_round_counts=use.special == "choppa" or "Tiring" in use.qualities,
                )
            )
    if stats.profile.on_paper and not stats.gear:
        # The player knows the weapons. The missile counts as thrown, so no load is tracked.
        missile = Weapon(name="Missile weapon", short_range=1, long_range=1)
        ways.append(Wielded("melee", Weapon(name="Melee weapon"), False))
        ways.append(Wielded("missile", missile, True, thrown=True))
    if stats.profile.on_paper and not ways:
        ways.append(Wielded(UNARMED, Weapon(name="Own weapon"), False))
    elif "Natural Weapons" in stats.talents:
        ways.append(_wielded(UNARMED, WEAPONS["Natural weapons"], False))
    else:
        ways.append(_wielded(UNARMED, WEAPONS["Unarmed"], False, off_hand=not free(hurt, MAIN_ARM)))

    def rank(way: Wielded) -> int:
        if way.index is None:
            return 3
        if way.index == off:
            return 4 if way.weapon.shape == "shield" else 2
        return 0 if way.index == main else 1

    ready = tuple(sorted((way for way in ways if way.in_hand), key=rank))
    by_id = {way.id: way for way in ways}
    return Hands(by_id, ready, by_id.get(str(main)), by_id.get(str(off)))


def _uses(weapon: Weapon, trained: bool, snapped: bool) -> list[Weapon]:
    if snapped:
        return [WEAPONS["Improvised"].revised(name=f"{weapon.name[:100]}, broken", shape=weapon.shape)]
    if not trained and (lesser := WEAPONS.find(weapon.untrained_as)):
        numbers = ("damage", "qualities", "short_range", "long_range")
        weapon = weapon.revised(**{name: getattr(lesser, name) for name in numbers})
    second = weapon.second_use
    if second is None:
        return [weapon]
    name = f"{weapon.name.removesuffix(', thrown')}, {second.label}"[:120]
    changes = second.model_dump(exclude={"label"})
    return [weapon, weapon.revised(name=name, long_range=0, **changes)]


def free(hurt: Injuries, arm: str, *, shield: bool = False) -> bool:
    """Whether the arm can use a weapon. A shield is strapped on, so it needs no hand."""
    return (arm, "arm") not in hurt and (shield or (arm, "hand") not in hurt)


def _why_closed(stats: Stats, index: int, main: int | None, off: int | None, hurt: Injuries) -> str:
    weapon = stats.gear[index]
    if not weapon.held:
        return ""
    if index not in (main, off):
        return f"{weapon.name} is not in hand: ready it first"
    arms = ARMS if weapon.two_handed else (OFF_ARM if index == off else MAIN_ARM,)
    for arm in arms:
        if not free(hurt, arm, shield=weapon.special == "shield"):
            return f"The {arm.replace('_', ' ')} is unusable, so it cannot use {weapon.name}"
    if main is not None and off is not None and (stats.gear[main].two_handed or stats.gear[off].two_handed):
        return "A two-handed weapon needs both hands, and leaves none for a second item"
    return ""


def injuries(effects: tuple[Effect, ...]) -> Injuries:
    return frozenset(
        [
            (effect.zone or MAIN_ARM, _UNUSABLE[word])
            for effect in effects
            for word in effect.conditions
            if word in _UNUSABLE
        ]
    )


def let_go(fighter: WfrpFighter, index: int, *, destroyed: bool = False) -> None:
    fighter.change_item(index, dropped=not destroyed, destroyed=destroyed)
    fighter.main, fighter.off = (None if hand == index else hand for hand in (fighter.main, fighter.off))


def held_in(fighter: WfrpFighter, arm: str) -> int | None:
    """The item that the arm can drop. A shield stays on."""
    gear = fighter.profile.stats.gear
    own, other = (fighter.main, fighter.off) if arm == MAIN_ARM else (fighter.off, fighter.main)
    if own is None and other is not None and gear[other].two_handed:
        return other
    return None if own is None or gear[own].special == "shield" else own


def take_up(fighter: WfrpFighter, index: int, *, off_hand: bool) -> None:
    """Whatever is in the way is stowed."""
    gear = fighter.profile.stats.gear
    other = fighter.main if off_hand else fighter.off
    if other is not None and (other == index or gear[other].two_handed or gear[index].two_handed):
        other = None
    fighter.main, fighter.off = (other, index) if off_hand else (index, other)
    fighter.change_item(index, dropped=False)
