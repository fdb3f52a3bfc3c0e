"""A fighter as its pools see it. Fighters in the same state share one, so a plan is made only once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect, terms
from affray.systems.scarterra.actions import willpower
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.state.fighter import ScarterraFighter

# How many snapshots, and plans made from them, are remembered.
REMEMBERED = 8192


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    profile: ScarterraProfile
    options: ScarterraOptions
    wounds: int
    fatigue: int
    hand: int | None
    off_hand: int | None
    doubled: bool
    shield_damage: int
    effects: tuple[Effect, ...]
    no_willpower: str

    def has(self, condition: str) -> bool:
        return any(condition in effect.conditions for effect in self.effects)

    @property
    def hurts(self) -> list[Term]:
        """Fatigue costs dice wherever wounds do."""
        return [Term(-self.wounds, "wounds"), Term(-self.fatigue, "fatigue")]

    def pool(
        self, traits: Iterable[str], modifiers: Iterable[Term] = (), ignore: Collection[str] = ()
    ) -> Sum:
        """An attribute and an ability, with only these modifiers: a reflexive roll has no wound penalty."""
        names = tuple(traits)
        base = Term(sum(getattr(self.profile, name) for name in names), " + ".join(names).title())
        return Sum.of(base, modifiers, known=not self.profile.on_paper, ignore=ignore)

    def action_pool(
        self, traits: Iterable[str], modifiers: Iterable[Term] = (), ignore: Collection[str] = ()
    ) -> Sum:
        """Every action roll gets its dice here, so none can miss the wound penalty."""
        return self.pool(traits, [*modifiers, *self.hurts, *terms(self.effects, "dice")], ignore)


# Keyed by the identity of profile and options, which are slow to hash. A snapshot keeps both alive.
_forms: dict[tuple[Any, ...], Snapshot] = {}


def snapshot_of(fighter: ScarterraFighter, options: ScarterraOptions) -> Snapshot:
    state = (
        health.penalty(fighter),
        fighter.fatigue,
        fighter.hand,
        fighter.off_hand,
        fighter.doubled,
        fighter.shield_damage,
        fighter.effects,
        willpower.barred(fighter),
    )
    key = (id(fighter.profile), id(options), state)
    snapshot = _forms.get(key)
    if snapshot is None:
        if len(_forms) >= REMEMBERED:
            _forms.clear()
        snapshot = _forms[key] = Snapshot(fighter.profile, options, *state)
    return snapshot
