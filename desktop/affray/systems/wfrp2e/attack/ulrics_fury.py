"""The damage dice, and Ulric's Fury."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from affray.engine.dice.questions import D10, Answer, Number, TenSided, Test
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.state.fighter import WfrpFighter

_FURY_DIE = D10("Fury's damage", why=", and again on a 10", id="furys-damage")
_TOTAL = Number("Damage", "the total, before Toughness and armour", id="damage")


class Rolled(NamedTuple):
    dice: int
    # Whether a die showed 10; once the roll is over, whether Fury came of it.
    fury: bool = False
    # The GM gave the whole total, so nothing is added to it.
    whole: bool = False


# Quicker to look up than to build.
_rolled = lru_cache(maxsize=128)(Rolled)


@dataclass(frozen=True, slots=True)
class DamageDice(TenSided[Rolled]):
    characters = "0123456789,="
    hint = "type the dice, then Enter; =11 is a total"
    takes_total = True

    # Of the first two dice only the higher counts.
    impact: bool = False

    def read(self, faces: Sequence[int]) -> Rolled:
        if self.impact:
            faces = (max(faces[0], faces[1]), *faces[2:])
        return _rolled(sum(faces), 10 in faces)

    def take(self, answer: Answer) -> Rolled:
        if answer.total is not None:
            return Rolled(answer.total, whole=True)
        if self.impact and len(answer.faces) == self.count - 1 and not answer.by_app:
            # A player often calls out only the higher die.
            answer = answer._replace(faces=(answer.faces[0], *answer.faces))
        return TenSided.take(self, answer)


class DamageRoll(NamedTuple):
    """How a hit's dice are rolled."""

    # None when the attacker's numbers are on paper.
    question: DamageDice | None
    furious: bool = False
    # None when Fury needs no test.
    confirmation: Test | None = None


def roll_damage(table: Table, who: WfrpFighter, dice: DamageRoll) -> Rolled:
    """A natural 10 calls for one more test. If that passes, dice are added for as long as they show 10."""
    if dice.question is None:
        return Rolled(table.ask(who, _TOTAL), whole=True)
    rolled = table.ask(who, dice.question)
    if not rolled.fury:
        return rolled
    if not dice.furious or (dice.confirmation and not table.ask(who, dice.confirmation)):
        return Rolled(rolled.dice)
    total, die = rolled.dice, 10
    while die == 10:
        total += (die := table.ask(who, _FURY_DIE))
    return Rolled(total, fury=True)
