"""A fighter's numbers as they stand: the sheet, with gear, injuries and conditions allowed for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect, terms
from affray.systems.wfrp2e.sheet.options import House, WfrpOptions
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.tables import MODIFIERS
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS
from affray.systems.wfrp2e.state.armour import Protection, protection
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.hands import Injuries, Wielded, hands, injuries

_FRENZY = {"s": 10, "wp": 10, "ws": -10, "int": -10}
# These act as a turn starts, after a blow has landed, or only through modifiers and `Injuries`.
_NO_BEARING = {"bleeding", "sudden death", "at risk", "staggered", "winded", "reeling", "impaired"}
_NO_BEARING |= {"arm unusable", "hand unusable"}
# All that an attack may ask about its target, defences aside.
_EXPOSING = {"helpless", "unaware", "snared", "stunned", "prone", "running", "defensive stance"}
_EXPOSING |= {"grappled", "grappling"}
# All that it may ask about the attacker.
_ATTACKING = {"aiming", "frenzied"}
_NONE: frozenset[Any] = frozenset()
_BY_THE_BOOK = WfrpOptions.model_construct().house


@dataclass(frozen=True, slots=True, eq=False)
class Exposure:
    """A fighter as a target. Most injuries and stances leave it the same, so plans outlive them."""

    stats: Stats
    conditions: frozenset[str]
    shielded: bool
    armour: Protection
    # What effects add to each location's Armour Points.
    more_armour: int


class Snapshot:
    """Shared by all fighters in the same state, and hashed by identity, so plans can be cached on it."""

    def __init__(
        self,
        stats: Stats,
        house: House,
        main: int | None,
        off: int | None,
        snapped: tuple[int, ...],
        armour: Protection,
        hurt: Injuries,
        conditions: frozenset[str],
        effects: tuple[Effect, ...],
    ) -> None:
        """`effects` are only those with modifiers, without their places and timers."""
        profile = self.profile = stats.profile
        self.stats, self.talents, self.known = stats, stats.talents, not profile.on_paper
        self.house, self.outfit = house, (stats, house, main, off, snapped, armour)
        self.hurt, self.armour, self.conditions, self.effects = hurt, armour, conditions, effects
        self.hands = hands(stats, main, off, snapped, hurt)
        self.scores = stats.scores
        if "frenzied" in self.conditions:
            self.scores = {key: max(0, score + _FRENZY.get(key, 0)) for key, score in stats.scores.items()}
        self.sb = max(0, self.scores["s"] // 10 + profile.sb_adjust)
        self.tb = profile.tb
        held = (self.hands.main, self.hands.off)
        shielded = any(way and way.weapon.special == "shield" and not way.closed for way in held)
        more_armour = sum(term.value for term in terms(effects, "armour"))
        self.exposure = _exposure(stats, conditions & _EXPOSING, shielded, armour, more_armour)
        # The same fighter with only what bears on its own attacks. The weapon is planned for apart.
        undented = protection(stats, (), house.basic_armour)
        bare = (stats, house, None, None, (), undented, _NONE, conditions & _ATTACKING, effects)
        self.prowess: Snapshot = self if bare == (*self.outfit, hurt, conditions, effects) else _shared(*bare)

    @property
    def movement(self) -> int:
        yards = self.profile.movement
        if "lame" in self.conditions:
            return min(1, yards)
        slowed = max(1, yards - 1) if self.armour.slows and yards else yards
        return max(0, slowed + sum(term.value for term in terms(self.effects, "movement")))

    def chance(
        self,
        stat: str,
        modifiers: Iterable[Term] = (),
        *,
        kinds: tuple[str, ...] = (),
        trained: bool = True,
        ignore: Collection[str] = (),
    ) -> Sum:
        """The number to roll against. `kinds` say what sort of test it is, for effects that ask."""
        score, label = self.scores[stat], CHARACTERISTICS[stat]
        base = Term(score, label) if trained else Term((score + 1) // 2, f"half {label}, untrained")
        armour = [MODIFIERS["armour"]] if stat == "ag" and self.armour.hinders_agility else []
        lame = [MODIFIERS["lame"]] if "legs" in kinds and "lame" in self.conditions else []
        every = [*modifiers, *armour, *lame, *terms(self.effects, stat, "tests", *kinds)]
        return Sum.of(base, every, known=self.known, ignore=ignore)

    def wielded(self, fighter: WfrpFighter, id: str | None, melee: bool = False) -> Wielded:
        """The weapon with this id, or else the obvious one."""
        ways = self.hands.ways
        return ways[id] if id in ways else self._obvious(fighter, melee)

    def _obvious(self, fighter: WfrpFighter, melee: bool) -> Wielded:
        ready = self.hands.ready
        first = ready[0]
        if not first.ranged:
            return first
        if melee:
            return next((way for way in ready if not way.ranged and way.index is not None), first)
        if fighter.engaged and not first.weapon.fires_in_melee:
            # A javelin or a throwing axe is kept in the hand.
            return next((way for way in ready if not way.ranged and way.index == first.index), first)
        missiles = (way for way in ready if way.ranged and not (way.thrown or way.closed))
        return next((way for way in missiles if fighter.kit[way.index or 0].fires(way.weapon)), first)


_exposure = lru_cache(maxsize=512)(Exposure)
_shared = lru_cache(maxsize=512)(Snapshot)


@lru_cache(maxsize=256)
def _bare(name: str, modifiers: tuple[tuple[str, int], ...]) -> Effect:
    return Effect(name, modifiers=modifiers)


@lru_cache(maxsize=512)
def _affected(plain: Snapshot, effects: tuple[Effect, ...]) -> Snapshot:
    """Leaves out what changes no number, so that a timer's tick makes no new bearing, and no new plans."""
    return _shared(
        *plain.outfit,
        injuries(effects),
        frozenset([word for effect in effects for word in effect.conditions if word not in _NO_BEARING]),
        tuple([_bare(effect.name, effect.modifiers) for effect in effects if effect.modifiers]),
    )


class _Seen:
    """A fighter's bearing before its effects and with the last ones seen, and all that it comes from."""

    __slots__ = ("affected", "dents", "effects", "main", "off", "options", "plain", "profile", "snapped")

    def __init__(self, fighter: WfrpFighter, options: WfrpOptions | None) -> None:
        self.profile, self.options = fighter.profile, options
        self.main, self.off = fighter.main, fighter.off
        self.snapped, self.dents = fighter.snapped, fighter.dents
        stats, house = self.profile.stats, _BY_THE_BOOK if options is None else options.house
        armour = protection(stats, tuple(sorted(self.dents)), house.basic_armour)
        self.plain = _shared(stats, house, self.main, self.off, self.snapped, armour, _NONE, _NONE, ())
        self.effects: tuple[Effect, ...] = ()
        self.affected = self.plain


# By fighter's id. Gear seldom changes, and seeing that it has not is far quicker than reading the sheet.
_last_seen: dict[int, _Seen] = {}


def snapshot_of(fighter: WfrpFighter, options: WfrpOptions | None = None) -> Snapshot:
    """Armour, attacks and defences need the options. Without them they are the book's."""
    seen = _last_seen.get(fighter.id)
    if (
        seen is None
        or seen.profile is not fighter.profile
        or seen.options is not options
        or seen.main is not fighter.main
        or seen.off is not fighter.off
        or seen.snapped is not fighter.snapped
        or seen.dents is not fighter.dents
    ):
        seen = _last_seen[fighter.id] = _Seen(fighter, options)
    effects = fighter.effects
    if not effects:
        return seen.plain
    if effects != seen.effects:
        seen.effects, seen.affected = effects, _affected(seen.plain, effects)
    return seen.affected
