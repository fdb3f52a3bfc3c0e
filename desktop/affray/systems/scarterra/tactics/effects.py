"""What an ability's clauses are worth, whether a spell, a venom or a breath brings them."""

from collections.abc import Sequence
from functools import lru_cache

from affray.engine.abilities.record import Ability, Amount, Clause
from affray.engine.abilities.standing import settled
from affray.systems.scarterra.attack.damage import soak_pool
from affray.systems.scarterra.sheet.abilities import UNDEAD
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot
from affray.systems.scarterra.tactics.chances import NO_DICE, Dice, less, net, share_of_health, successes

# Rough weights, as shares of the bearer's health: a point of a modifier, and a condition, for a whole fight.
_A_POINT, _A_CONDITION = 0.12, 0.3
_ROUNDS_THAT_MATTER = 4
_MEAN_D10 = 5.5


@lru_cache(maxsize=REMEMBERED)
def harm_of(ability: Ability, scored: int, owner: Snapshot, target: Snapshot, boxes: int) -> float:
    """The share of the target that it takes away. What helps the target is negative."""
    if target.standing.immunities.intersection(ability.tags):
        return 0.0
    return min(1.0, _Weighing(ability, scored, owner, target, boxes).all(ability.do))


class _Weighing:
    def __init__(self, ability: Ability, scored: int, owner: Snapshot, target: Snapshot, boxes: int) -> None:
        self.ability, self.owner, self.target, self.boxes = ability, owner, target, boxes
        self.numbers = {"successes": scored, "levels": 1, "rating": ability.rating}

    def all(self, clauses: Sequence[Clause]) -> float:
        return sum(self._one(clause) for clause in clauses if self._touches(clause))

    def _touches(self, clause: Clause) -> bool:
        kinds = {"undead": self.target.standing.has(UNDEAD), "beast": hands.is_beast(self.target.profile)}
        if clause.on == "owner" or self.target.standing.immunities.intersection(clause.tags):
            return False
        if "unarmoured" in clause.while_ and self.target.profile.armour:
            return False
        wanted = not clause.only or any(kinds[kind] for kind in clause.only)
        return wanted and not any(kinds[kind] for kind in clause.unless)

    def _amount(self, amount: Amount) -> int:
        fixed = settled(amount, lambda name: self.numbers.get(name) or self.owner.dots(name))
        return fixed + round(amount.dice * _MEAN_D10)

    def _one(self, clause: Clause) -> float:
        verb, amount, target = clause.verb, self._amount(clause.amount), self.target
        if verb in ("damage", "levels"):
            dealt = successes(Dice(amount)) if verb == "damage" else _exactly(amount)
            return share_of_health(less(dealt, successes(self._soak(clause))), self.boxes)
        if verb == "venom":
            lost = less(_exactly(amount), successes(Dice(target.dots("stamina"))))
            return share_of_health(lost, self.boxes if clause.what == "lethal" else target.dots(clause.what))
        if verb == "drain":
            return share_of_health(_exactly(amount), target.dots(clause.what))
        if verb == "flee":
            return 1.0 if self.numbers["successes"] >= amount else 0.0
        if verb == "test":
            dice = Dice(target.pool(clause.what.split(" + ")).total, min(10, max(2, 6 + clause.modifier)))
            fails = net(dice, NO_DICE)[0]
            return fails * self.all(clause.fail) + (1 - fails) * self.all(clause.else_)
        if verb in ("each turn", "later"):
            return self.all(clause.then) * (1 if verb == "later" else 2)
        if any(effect.ability == self.ability.id for effect in target.effects):
            return 0.0
        if verb == "cond" and not target.has(clause.what):
            out = clause.what in ("incapacitated", "unconscious")
            return self._lasts(clause) * (1.0 if out else _A_CONDITION)
        return -_A_POINT * amount * _helps(clause.what) * self._lasts(clause) if verb == "mod" else 0.0

    def _soak(self, clause: Clause) -> Dice:
        if "no soak" in clause.tags:
            return NO_DICE
        return Dice.of(soak_pool(self.target, "bashing" if clause.what == "bashing" else "lethal"))

    def _lasts(self, clause: Clause) -> float:
        lasts = clause.lasts or self.ability.lasts
        if lasts is None or lasts.unit in ("minutes", "hours", "until removed", "for good"):
            return 1.0
        rounds = self._amount(lasts.amount) if lasts.unit == "rounds" else 1
        return min(1.0, rounds / _ROUNDS_THAT_MATTER)


def _exactly(amount: int) -> tuple[float, ...]:
    return (*[0.0] * min(amount, 100), 1.0)


def _helps(stat: str) -> int:
    """1 where more of the number is good for its bearer, and −1 where it is bad."""
    of_foes = stat.endswith((" against", " to be hit"))
    return 1 if ("difficulty" in stat) == of_foes else -1
