"""What a sheet comes to under its abilities, conditions and lasting effects. Gear is the snapshot's."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from affray.engine.abilities.record import Ability, Trigger
from affray.engine.abilities.standing import Standing
from affray.engine.dice.sums import Sum, Term
from affray.engine.state.body import chart_of
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.sheet.options import House
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.tables import MODIFIERS
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, bundled, condition_rule
from affray.systems.wfrp2e.state.armour import burden
from affray.systems.wfrp2e.state.magic_weapons import CONJURE, CONJURED

_HUMANOID = ("biped", "winged biped")


class Numbers:
    """Shared by all whom the same rules touch, and hashed by identity, so an attack's plan can be kept."""

    # A forecast keeps thousands, and reads them at every attack.
    __slots__ = (
        *("profile", "stats", "house", "standing", "_changing", "known", "chart", "burden", "scores"),
        *("sb", "tb", "_own_attacks", "attacks", "magic", "auras", "quickened"),
    )

    def __init__(self, stats: Stats, house: House, standing: Standing) -> None:
        profile = self.profile = stats.profile
        self.stats, self.house, self.standing = stats, house, standing
        self._changing = standing.stats
        self.known = not profile.on_paper
        self.chart = chart_of(stats.body, house.detailed_charts)
        self.burden = burden(stats, house.basic_armour)
        self.scores = {key: self._changed(key, score, f"{key} score") for key, score in stats.scores.items()}
        self.sb = max(0, self.scores["s"] // 10 + profile.sb_adjust + self.total("sb"))
        self.tb = max(0, self.scores["t"] // 10 + profile.tb_adjust + self.total("tb"))
        self._own_attacks = max(0, profile.attacks + self.total("attacks"))
        lent = any("one more Attack" in each.clause.tags for each in standing.lasting(CONJURE))
        # With the obvious weapon.
        self.attacks = self._own_attacks + 1 if lent else self._own_attacks
        self.magic = max(0, profile.magic + self.total("magic"))
        self.auras = standing.lasting("aura")
        # Some attack action of its costs less, or makes more blows, than the book's.
        self.quickened = any(stat.endswith((" time", " blows")) for stat in standing.stats)

    def attacks_with(self, weapon: str | None) -> int:
        """An Attack that a conjured weapon lends is made with no other."""
        return self.attacks if weapon is None or weapon.startswith(CONJURED) else self._own_attacks

    def has(self, id: str) -> bool:
        """A talent or trait, its own or granted."""
        return id in self.standing.abilities

    def immune(self, word: str) -> bool:
        return word in self.standing.immunities

    def is_(self, kind: str) -> bool:
        """A kind of creature. Most are the id of a talent: "undead", "daemon", "animal"."""
        if kind == "living":
            return not (self.has("undead") or self.has("daemon"))
        if kind == "humanoid":
            return self.stats.body in _HUMANOID and not self.has("animal")
        if kind == "greenskin":
            return self.stats.greenskin
        return self.has(kind)

    def triggered(self, trigger: Trigger) -> Collection[Ability]:
        return self.standing.triggered.get(trigger, ())

    def terms(self, stat: str, circumstances: Collection[str] = ()) -> list[Term]:
        """Its own abilities and conditions count among the circumstances."""
        if stat not in self._changing:
            return []
        return self.standing.terms(stat, {*circumstances, *self.standing.abilities})

    def total(self, stat: str, circumstances: Collection[str] = ()) -> int:
        if stat not in self._changing:
            return 0
        return sum(term.value for term in self.terms(stat, circumstances))

    def _changed(self, key: str, base: int, stat: str) -> int:
        changed = max(0, base + self.total(stat))
        return changed // 2 if self.total(f"{key} halved") else changed

    @property
    def movement(self) -> int:
        yards = self.profile.movement
        if self.has("lame"):
            return min(1, yards)
        if self.burden.slows and yards and not self.immune("armour's weight"):
            yards = max(1, yards - 1)
        return self._changed("movement", yards, "movement")

    @property
    def flying(self) -> int:
        """Its Movement in the air, or 0."""
        wings = [self.standing.abilities[id].rating for id in ("flier", "hoverer") if self.has(id)]
        return max(0, max([self.profile.flying, *wings]) + self.total("flying"))

    def chance(
        self,
        stat: str,
        modifiers: Iterable[Term] = (),
        *,
        kinds: tuple[str, ...] = (),
        circumstances: Collection[str] = (),
        trained: bool = True,
        ignore: Collection[str] = (),
    ) -> Sum:
        """The number to roll against. `kinds` are the other numbers that such a test takes: "parry"."""
        score, label = self.scores[stat], CHARACTERISTICS[stat]
        base = Term(score, label) if trained else Term((score + 1) // 2, f"half {label}, untrained")
        every = list(modifiers)
        if stat == "ag" and self.burden.hinders_agility:
            every.append(MODIFIERS["armour"])
        for changed in (stat, "tests", *kinds):
            every += self.terms(changed, circumstances)
        return Sum.of(base, every, known=self.known, ignore=ignore)


def numbers_under(stats: Stats, house: House, effects: tuple[Effect, ...]) -> Numbers:
    """An effect counts by what it changes, so a timer's tick or a wound that only bleeds makes no new one."""
    words = {word for effect in effects for word in effect.conditions if condition_rule(word)}
    changes = tuple(
        Effect(effect.name, modifiers=effect.modifiers, ability=effect.id, standing=effect.standing)
        for effect in effects
        # A condition in an older file carries a copy of its rule's modifiers.
        if (effect.modifiers or effect.standing) and effect.name.lower() not in words
    )
    return _numbers(stats, house, frozenset(words), changes)


@lru_cache(maxsize=2048)
def _numbers(stats: Stats, house: House, words: frozenset[str], changes: tuple[Effect, ...]) -> Numbers:
    own = stats.abilities if house.runs_traits else stats.abilities_when_reminding
    rules = [rule for word in sorted(words) if (rule := condition_rule(word))]
    standing = Standing([*own, *rules], changes, bundled, {"magic": stats.profile.magic})
    more = {word for word in standing.conditions - words if condition_rule(word)}
    return _numbers(stats, house, words | more, changes) if more else Numbers(stats, house, standing)
