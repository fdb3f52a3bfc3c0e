"""What a fighter holds, and each way that it could attack."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, Literal

from affray.engine.abilities.record import Clause
from affray.engine.abilities.standing import Standing
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Weapon
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.talents import QUALITIES, bundled
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.magic_weapons import CONJURE, CONJURED, conjured, enchanted

MAIN_ARM: Final = "right_arm"
OFF_ARM: Final = "left_arm"
ARMS: tuple[Literal["right_arm", "left_arm"], ...] = (MAIN_ARM, OFF_ARM)
UNARMED = "unarmed"
# An arm, and "arm" or "hand" for how much of it is out of use.
Injuries = frozenset[tuple[str, str]]
_UNUSABLE = {"arm unusable": "arm", "hand unusable": "hand"}
_FISTS = "Unarmed"
_BETTER_THAN_FISTS = {
    "chilling-touch": "Chilling touch",
    "fearful-touch": "Fearful touch",
    "natural-weapons": "Natural weapons",
}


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
    # What its qualities and its own special rules come to.
    standing: Standing = field(init=False)
    # It does more in the wielder's first round of melee.
    first_round_counts: bool = field(init=False)

    def __post_init__(self) -> None:
        weapon = self.weapon
        standing = Standing([*weapon.specials, *(QUALITIES[name] for name in weapon.qualities)], (), bundled)
        object.__setattr__(self, "standing", standing)
        object.__setattr__(self, "first_round_counts", weapon.special == "choppa" or standing.has("tiring"))

    def __str__(self) -> str:
        return self.weapon.name


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    # Everything carried, by id.
    by_id: dict[str | None, Wielded]
    # Those ready to use, the obvious one first.
    ready: tuple[Wielded, ...]
    main: Wielded | None
    off: Wielded | None
    # Those of the ready ones that are loaded and shot.
    launchers: tuple[Wielded, ...]


# A weapon stays the same one, with the same plans, whatever befalls the other hand.
_wielded = lru_cache(maxsize=1024)(Wielded)


@lru_cache(maxsize=1024)
def hands(
    stats: Stats,
    main: int | None,
    off: int | None,
    snapped: tuple[int, ...],
    hurt: Injuries,
    bare: str,
    spells: tuple[Clause, ...] = (),
) -> Hands:
    """`bare` names the bundled weapon that its empty hands are. `spells` conjure or enchant its weapons."""
    conjurings = [clause for clause in spells if clause.verb == CONJURE]
    if any("alone" in clause.tags for clause in conjurings):
        main = off = None
    summoned = [_wielded(f"{CONJURED} {n}", conjured(clause), False) for n, clause in enumerate(conjurings)]
    uses = list(summoned)
    for index, weapon in enumerate(stats.gear):
        if weapon.special == "unarmed":
            continue
        trained = stats.trained_in(weapon)
        closed = _why_closed(stats, index, main, off, hurt)
        for suffix, use in enumerate(_uses(enchanted(weapon, spells), trained, index in snapped)):
            uses.append(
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
                )
            )
    if stats.profile.on_paper and not stats.gear:
        # The player knows the weapons. The missile counts as thrown, so no load is tracked.
        missile = Weapon(name="Missile weapon", short_range=1, long_range=1)
        uses.append(Wielded("melee", Weapon(name="Melee weapon"), False))
        uses.append(Wielded("missile", missile, True, thrown=True))
        uses.append(Wielded("pistol", missile.revised(name="Pistol", fires_in_melee=True), True, thrown=True))
    if stats.profile.on_paper and not uses:
        uses.append(Wielded(UNARMED, Weapon(name="Own weapon"), False))
    elif bare == _FISTS:
        uses.append(_wielded(UNARMED, WEAPONS[bare], False, off_hand=not free(hurt, MAIN_ARM)))
    else:
        # The sheet may list them with qualities of their own.
        listed = next((weapon for weapon in stats.gear if weapon.name == bare), WEAPONS[bare])
        uses.append(_wielded(UNARMED, listed, False))

    def rank(wielded: Wielded) -> int:
        if wielded.index is None:
            return -1 if wielded in summoned else 3
        if wielded.index == off:
            return 4 if wielded.weapon.shape == "shield" else 2
        return 0 if wielded.index == main else 1

    in_hand = [each for each in uses if each.in_hand]
    if any(each.weapon is uses[-1].weapon for each in in_hand[:-1]):
        in_hand.pop()
    ready = tuple(sorted(in_hand, key=rank))
    by_id: dict[str | None, Wielded] = {wielded.id: wielded for wielded in uses}
    launchers = tuple(each for each in ready if each.ranged and not each.thrown)
    return Hands(
        by_id, ready, summoned[0] if summoned else by_id.get(str(main)), by_id.get(str(off)), launchers
    )


def bare_hands(standing: Standing) -> str:
    return next((weapon for id, weapon in _BETTER_THAN_FISTS.items() if standing.has(id)), _FISTS)


def has_an_arm(hurt: Injuries) -> bool:
    return any(free(hurt, arm) for arm in ARMS)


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
