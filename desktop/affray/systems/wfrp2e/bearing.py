"""A fighter's numbers as they stand: the sheet, with gear, injuries and conditions allowed for."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from affray.engine.effects import Effect, terms
from affray.engine.sums import Sum, Term
from affray.systems.wfrp2e.armour import protection
from affray.systems.wfrp2e.fighter import WfrpFighter
from affray.systems.wfrp2e.hands import Wielded, hands, injuries
from affray.systems.wfrp2e.options import WfrpOptions
from affray.systems.wfrp2e.profile import Stats
from affray.systems.wfrp2e.tables import MODIFIERS
from affray.systems.wfrp2e.talents import CHARACTERISTICS

_FRENZY = {"s": 10, "wp": 10, "ws": -10, "int": -10}


class Bearing:
    """Shared by all fighters in the same state, and hashed by identity, so plans can be cached on it."""

    def __init__(
        self,
        stats: Stats,
        main: int | None,
        off: int | None,
        snapped: tuple[int, ...],
        effects: tuple[Effect, ...],
        dents: tuple[str, ...],
        armour: str,
    ) -> None:
        profile = self.profile = stats.profile
        self.stats, self.talents, self.effects = stats, stats.talents, effects
        self.known = not profile.on_paper
        self.conditions = frozenset(word for effect in effects for word in effect.conditions)
        self.hurt = injuries(effects)
        self.hands = hands(stats, main, off, snapped, self.hurt)
        self.armour = protection(stats, dents, armour == "basic")
        self.scores = stats.scores
        if "frenzied" in self.conditions:
            self.scores = {key: max(0, score + _FRENZY.get(key, 0)) for key, score in stats.scores.items()}
        self.sb = max(0, self.scores["s"] // 10 + profile.sb_adjust)
        self.tb = profile.tb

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

    def wielded(self, fighter: WfrpFighter, id: str | None, *, melee: bool = False) -> Wielded:
        """The weapon with this id, or else the obvious one."""
        ready = self.hands.ready
        way = self.hands.ways.get(id) if id else None
        if way is not None:
            return way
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


_bearing = lru_cache(maxsize=2048)(Bearing)


def bearing_of(fighter: WfrpFighter, options: WfrpOptions | None = None) -> Bearing:
    """The options matter only to armour."""
    return _bearing(
        fighter.profile.stats,
        fighter.main,
        fighter.off,
        fighter.snapped,
        fighter.effects,
        fighter.dents,
        options.armour if options is not None else "advanced",
    )
