"""All that a fighter's abilities and lasting effects come to. Each game's snapshot holds one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from affray.engine.abilities.record import Ability, Amount, Clause, Trigger
from affray.engine.abilities.vocabulary import COND, GRANT, IMMUNE, MOD, RATING
from affray.engine.dice.sums import Term
from affray.engine.state.effects import Effect


class Lasting(NamedTuple):
    """A clause in force, with its amount worked out and the name of what it comes from."""

    clause: Clause
    term: Term


def settled(amount: Amount, numbers: Callable[[str], int]) -> int:
    """The amount, less its dice."""
    if not amount.per:
        return amount.base
    return amount.base + numbers(amount.per) * amount.times // amount.over


class Standing:
    """Grants are followed through `find`. `numbers` are those that a standing amount may name."""

    def __init__(
        self,
        abilities: Iterable[Ability],
        effects: Sequence[Effect],
        find: Callable[[str], Ability | None],
        numbers: Mapping[str, int] | None = None,
    ) -> None:
        self._find, self._numbers = find, numbers or {}
        # By id. Of two with one id, the first counts.
        self.abilities: dict[str, Ability] = {}
        self.conditions: set[str] = set()
        self.immunities: set[str] = set()
        self.triggered: dict[Trigger, list[Ability]] = {}
        self._changes: dict[str, list[tuple[Term, tuple[str, ...]]]] = {}
        self._by_verb: dict[str, list[Lasting]] = {}
        for ability in abilities:
            self._take(ability)
        for effect in effects:
            self.conditions.update(effect.conditions)
            for stat, value in effect.modifiers:
                term = Term(value, effect.name.lower(), f"{effect.id}: {stat}")
                self._changes.setdefault(stat, []).append((term, ()))
            for clause in effect.standing:
                self._apply(
                    clause, Term(clause.amount.base, effect.name.lower(), f"{effect.id}: {clause.what}")
                )

    def has(self, id: str) -> bool:
        return id in self.abilities

    @property
    def stats(self) -> Collection[str]:
        """The numbers that it changes in any circumstances."""
        return self._changes

    def depends_on(self, circumstance: str) -> bool:
        return any(circumstance in needs for changes in self._changes.values() for _, needs in changes)

    def terms(self, stat: str, circumstances: Collection[str] = ()) -> list[Term]:
        """What changes the number in these circumstances, each with its reason."""
        changes = self._changes.get(stat, ())
        return [term for term, needs in changes if all(word in circumstances for word in needs)]

    def total(self, stat: str, circumstances: Collection[str] = ()) -> int:
        return sum(term.value for term in self.terms(stat, circumstances))

    def lasting(self, verb: str) -> Sequence[Lasting]:
        """The clauses in force with one of the game's own verbs, such as magical armour."""
        return self._by_verb.get(verb, ())

    def _take(self, ability: Ability) -> None:
        if ability.id in self.abilities:
            return
        self.abilities[ability.id] = ability
        if ability.when != "always":
            self.triggered.setdefault(ability.when, []).append(ability)
            return
        numbers = {**self._numbers, RATING: ability.rating}
        for clause in ability.do:
            value = settled(clause.amount, lambda name: numbers.get(name, 0))
            self._apply(clause, Term(value, ability.name, f"{ability.id}: {clause.what}"))

    def _apply(self, clause: Clause, term: Term) -> None:
        if clause.verb == MOD:
            self._changes.setdefault(clause.what, []).append((term, clause.while_))
        elif clause.verb == IMMUNE:
            self.immunities.add(clause.what)
        elif clause.verb == COND:
            self.conditions.add(clause.what)
        elif clause.verb == GRANT:
            granted = self._find(clause.what) or Ability(name=clause.what)
            self._take(granted.rated(term.value) if term.value else granted)
        else:
            self._by_verb.setdefault(clause.verb, []).append(Lasting(clause, term))
