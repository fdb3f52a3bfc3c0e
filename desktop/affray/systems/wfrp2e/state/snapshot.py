"""A fighter as it stands: the sheet, with its gear, injuries, conditions and effects allowed for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.sheet.options import House, WfrpOptions
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.state.armour import Protection, protection
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.hands import Injuries, Wielded, bare_hands, hands, injuries
from affray.systems.wfrp2e.state.magic_weapons import CONJURE, ENCHANT
from affray.systems.wfrp2e.state.numbers import Numbers, numbers_under

_BY_THE_BOOK = WfrpOptions.model_construct().house


@dataclass(frozen=True, slots=True, eq=False)
class Exposure:
    """A fighter as a target. What a condition does to attacks on its bearer is among the `numbers`."""

    numbers: Numbers
    armour: Protection
    shielded: bool
    helpless: bool
    unaware: bool
    feeding: bool


class Snapshot(Numbers):
    """Shared by all fighters in the same state, and hashed by identity, so more can be cached on it."""

    __slots__ = (
        *(
            "armour",
            "conditions",
            "derived",
            "exposure",
            "hands",
            "hurt",
            "main",
            "numbers",
            "off",
            "snapped",
        ),
    )

    def __init__(
        self,
        numbers: Numbers,
        main: int | None,
        off: int | None,
        snapped: tuple[int, ...],
        dents: tuple[str, ...],
        hurt: Injuries,
        conditions: frozenset[str],
    ) -> None:
        for name in Numbers.__slots__:
            setattr(self, name, getattr(numbers, name))
        # The same without its gear and injuries, which is all that its own attacks depend on.
        self.numbers = numbers
        self.main, self.off, self.snapped = main, off, snapped
        self.hurt, self.conditions = hurt, conditions | numbers.standing.conditions
        spells = tuple(each.clause for verb in (CONJURE, ENCHANT) for each in self.standing.lasting(verb))
        self.hands = hands(self.stats, main, off, snapped, hurt, bare_hands(self.standing), spells)
        self.armour = protection(
            self.stats,
            self.chart,
            dents,
            basic=self.house.basic_armour,
            natural=self.total("natural armour"),
            magical=self.total("armour"),
            capped=self.total("armour to 5"),
        )
        # Room for what the forecast's tactic makes of it.
        self.derived: Any = None
        held = (self.hands.main, self.hands.off)
        self.exposure = _exposure(
            numbers,
            self.armour,
            shielded=any(each and each.weapon.special == "shield" and not each.closed for each in held),
            helpless="helpless" in self.conditions,
            unaware="unaware" in self.conditions,
            feeding="feeding" in self.conditions,
        )

    def wielded(self, fighter: WfrpFighter, id: str | None, melee: bool = False) -> Wielded:
        """The weapon with this id, or else the obvious one."""
        return self.hands.by_id.get(id) or self.obvious_weapon(fighter, melee)

    def obvious_weapon(self, fighter: WfrpFighter, melee: bool) -> Wielded:
        ready = self.hands.ready
        first = ready[0]
        if not first.ranged:
            return first
        if melee:
            return next((each for each in ready if not each.ranged and each.index is not None), first)
        if fighter.engaged and not first.weapon.fires_in_melee:
            # A javelin or a throwing axe is kept in the hand.
            return next((each for each in ready if not each.ranged and each.index == first.index), first)
        missiles = (each for each in ready if each.ranged and not (each.thrown or each.closed))
        return next((each for each in missiles if fighter.kit[each.index or 0].fires(each.weapon)), first)


_exposure = lru_cache(maxsize=2048)(Exposure)
_shared = lru_cache(maxsize=2048)(Snapshot)


class _Remembered:
    """The snapshot that a fighter last had, and all that it followed from."""

    __slots__ = ("dents", "effects", "main", "off", "options", "profile", "snapped", "snapshot", "under")

    def __init__(self, fighter: WfrpFighter, options: WfrpOptions | None) -> None:
        self.profile, self.options = fighter.profile, options
        self.main, self.off, self.snapped, self.dents = (
            fighter.main,
            fighter.off,
            fighter.snapped,
            fighter.dents,
        )
        house = _BY_THE_BOOK if options is None else options.house
        self.under = _equipped(self.profile.stats, house, self.main, self.off, self.snapped, self.dents)
        self.effects, self.snapshot = fighter.effects, self.under(fighter.effects)


def snapshot_of(fighter: WfrpFighter, options: WfrpOptions | None = None) -> Snapshot:
    """Without the encounter's options, they are the book's."""
    # Fields are replaced, never changed in place, and seeing that none has been is quicker than hashing them.
    last: _Remembered | None = fighter.derived
    if (
        last is None
        or last.profile is not fighter.profile
        or last.options is not options
        or last.main is not fighter.main
        or last.off is not fighter.off
        or last.snapped is not fighter.snapped
        or last.dents is not fighter.dents
    ):
        last = fighter.derived = _Remembered(fighter, options)
    elif last.effects is not fighter.effects:
        last.effects, last.snapshot = fighter.effects, last.under(fighter.effects)
    return last.snapshot


@lru_cache(maxsize=512)
def _equipped(
    stats: Stats,
    house: House,
    main: int | None,
    off: int | None,
    snapped: tuple[int, ...],
    dents: tuple[str, ...],
) -> Callable[[tuple[Effect, ...]], Snapshot]:
    """Its snapshot under any effects. The two caches are keyed on the whole of the state between them."""

    @lru_cache(maxsize=256)
    def under(effects: tuple[Effect, ...]) -> Snapshot:
        conditions = frozenset([word for effect in effects for word in effect.conditions])
        numbers = numbers_under(stats, house, effects)
        # States that differ only in a timer share one snapshot.
        return _shared(numbers, main, off, snapped, dents, injuries(effects), conditions)

    return under
