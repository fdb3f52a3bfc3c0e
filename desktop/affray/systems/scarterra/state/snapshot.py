"""A fighter's numbers as they stand. Fighters in the same state share one, so a plan is made only once.

A snapshot holds nothing but the values that key it, so no rule can see what the cache has left out.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from affray.engine.abilities.standing import Standing
from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect
from affray.systems.scarterra.sheet.abilities import CONDITION_RULES, MERITS, QUALITIES
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ATTRIBUTES, ScarterraProfile
from affray.systems.scarterra.state.conditions import UNFLINCHING
from affray.systems.scarterra.state.fighter import ScarterraFighter

# How many snapshots, and plans made from them, are remembered.
REMEMBERED = 8192


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    profile: ScarterraProfile
    options: ScarterraOptions
    effects: tuple[Effect, ...]
    standing: Standing
    # The dice that wounds cost.
    wounds: int
    fatigue: int
    hand: int | None
    off_hand: int | None
    doubled: bool
    shield_damage: int

    def has(self, condition: str) -> bool:
        return condition in self.standing.conditions

    def dots(self, trait: str) -> int:
        """With what venom has drained and spells have added."""
        return dots_of(self.profile, self.standing, trait)

    def terms(self, *stats: str, circumstances: Collection[str] = ()) -> list[Term]:
        found = []
        for stat in stats:
            if stat in self.standing.stats:
                found += self.standing.terms(stat, circumstances)
        return found

    @property
    def hurts(self) -> list[Term]:
        """Fatigue costs dice wherever wounds do."""
        return [Term(-self.wounds, "wounds", "wounds"), Term(-self.fatigue, "fatigue", "fatigue")]

    def pool(
        self, traits: Iterable[str], modifiers: Iterable[Term] = (), ignore: Collection[str] = ()
    ) -> Sum:
        """An attribute and an ability, with only these modifiers: a reflexive roll has no wound penalty."""
        names = tuple(traits)
        base = Term(sum(map(self.dots, names)), " + ".join(names).title())
        return Sum.of(base, modifiers, known=not self.profile.on_paper, ignore=ignore)

    def action_pool(
        self, traits: Iterable[str], modifiers: Iterable[Term] = (), ignore: Collection[str] = ()
    ) -> Sum:
        """Every action roll gets its dice here, so none can miss the wound penalty."""
        return self.pool(traits, [*modifiers, *self.hurts, *self.terms("dice")], ignore)


def snapshot_of(fighter: ScarterraFighter, options: ScarterraOptions) -> Snapshot:
    state = (
        fighter.profile,
        options,
        fighter.effects,
        fighter.bashing + fighter.lethal + fighter.aggravated,
        fighter.fatigue,
        fighter.hand,
        fighter.off_hand,
        fighter.doubled,
        fighter.shield_damage,
    )
    # Fields are replaced, never changed in place, so to compare with the last state is quicker than to hash.
    last, snapshot = fighter.derived or (None, None)
    if state != last:
        profile, _, effects, levels, *rest = state
        snapshot = _snapshot(profile, options, _untimed(effects), profile.penalty_at(levels), *rest)
        fighter.derived = state, snapshot
    return snapshot  # type: ignore[return-value]


@lru_cache(maxsize=REMEMBERED)
def _untimed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """An effect does the same whenever it began, and however long it has left to run."""
    return tuple(replace(effect, ends="removed", turns=0, since=0) for effect in effects)


@lru_cache(maxsize=REMEMBERED)
def _snapshot(
    profile: ScarterraProfile,
    options: ScarterraOptions,
    effects: tuple[Effect, ...],
    box_penalty: int,
    fatigue: int,
    hand: int | None,
    off_hand: int | None,
    doubled: bool,
    shield_damage: int,
) -> Snapshot:
    standing = standing_of(profile, effects)
    return Snapshot(
        profile,
        options,
        effects,
        standing,
        wounds=felt(standing, box_penalty),
        fatigue=fatigue,
        hand=hand,
        off_hand=off_hand,
        doubled=doubled,
        shield_damage=shield_damage,
    )


@lru_cache(maxsize=REMEMBERED)
def supposing(snapshot: Snapshot, effect: Effect | None = None, *, hand: int | None = None) -> Snapshot:
    """The fighter as it would be with one more effect, or with another weapon in hand."""
    return _snapshot(
        snapshot.profile,
        snapshot.options,
        snapshot.effects if effect is None else _untimed((*snapshot.effects, effect)),
        snapshot.wounds,
        snapshot.fatigue,
        snapshot.hand if hand is None else hand,
        snapshot.off_hand,
        snapshot.doubled and hand is None,
        snapshot.shield_damage,
    )


@lru_cache(maxsize=REMEMBERED)
def unhurt(snapshot: Snapshot) -> Snapshot:
    """The same fighter without wounds or fatigue, which reflexive rolls never count.

    It then has no wounds to ignore either.
    """
    ignoring = _untimed((UNFLINCHING,))
    return _snapshot(
        snapshot.profile,
        snapshot.options,
        tuple(effect for effect in snapshot.effects if effect not in ignoring),
        0,
        0,
        snapshot.hand,
        snapshot.off_hand,
        snapshot.doubled,
        snapshot.shield_damage,
    )


@lru_cache(maxsize=REMEMBERED)
def standing_of(profile: ScarterraProfile, effects: tuple[Effect, ...]) -> Standing:
    """Its merits, its own special rules, its effects, and the rules of the conditions that those bring."""
    own = profile.records
    numbers = {name: profile.dots(name) for name in ATTRIBUTES}
    standing = Standing(own, effects, MERITS.find, numbers)
    rules = [rule for word in sorted(standing.conditions) if (rule := CONDITION_RULES.find(word))]
    return Standing([*own, *rules], effects, MERITS.find, numbers) if rules else standing


@lru_cache(maxsize=REMEMBERED)
def qualities_of(weapon: Weapon) -> Standing:
    """What a weapon's traits and special rules do for whoever attacks or parries with it."""
    return Standing([*weapon.specials, *(QUALITIES[trait] for trait in weapon.traits)], (), QUALITIES.find)


@lru_cache(maxsize=REMEMBERED)
def dots_of(profile: ScarterraProfile, standing: Standing, trait: str) -> int:
    return max(0, profile.dots(trait) + standing.total(trait.lower()))


def felt(standing: Standing, box_penalty: int) -> int:
    return 0 if "wound penalties" in standing.immunities else box_penalty
