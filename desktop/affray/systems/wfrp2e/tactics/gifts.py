"""What a spell or a special action is worth, in Wounds dealt, read from its clauses."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from affray.engine.abilities.record import Ability, Amount, Clause, Duration
from affray.engine.abilities.running import Use, matters, run
from affray.engine.abilities.standing import settled
from affray.engine.abilities.vocabulary import COND, EACH_TURN, GRANT, MOD, TEST
from affray.engine.dice.questions import Choice, Question, T
from affray.engine.dice.table import Table
from affray.engine.state.fighter import Fighter
from affray.systems.wfrp2e.abilities import gates
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.use import WfrpUse
from affray.systems.wfrp2e.state.fighter import WfrpFight
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.tactics.blows import in_a_turn, of_a_hit, opposed_share, share
from affray.systems.wfrp2e.tactics.situation import FOE, ME, Situation, model_of

# Fights are short: whatever lasts is counted for this many rounds at most.
HORIZON = 3
# What it takes to fell someone who has no Wounds left.
_LAST_BLOW = 4
# A Wound given back to one who is about to fall is worth more than one dealt.
_HEALING = 1.5
_LASTING = (COND, MOD, GRANT, "weapon", "enchant")


class MiddlingDice(Table):
    """For trying something out on a model."""

    def ask(self, who: Fighter, question: Question[T]) -> T:
        if isinstance(question, Choice):
            return question.best  # type: ignore[return-value]
        return question.read([sides // 2 for sides in question.dice])


MIDDLING = MiddlingDice()


@dataclass(frozen=True, slots=True)
class Appraiser:
    model: WfrpFight
    magic: int
    # The model's `exchange`.
    blows: tuple[float, float]
    # The Wounds that whoever needs healing has lost.
    hurt: int = 0
    # What the fighter deals in a turn as it is, and how many of its side gain when the foe is weakened.
    # While the first is 0, only what happens at once is counted.
    turn: float = 0.0
    allies: int = 1
    _worths: dict[Hashable, float] = field(default_factory=dict)

    def worth(self, ability: Ability, on: int) -> float:
        """On one target, if it takes effect."""
        key = (ability.when, ability.id, ability.name, on, self.turn, self.allies if on == FOE else 1)
        if key not in self._worths:
            self._worths[key] = self._worth(ability, on)
        return self._worths[key]

    def _worth(self, ability: Ability, on: int) -> float:
        fighters = self.model.fighters
        numbers = {"magic": self.magic, "halves": ability.halves}
        use = Use(MIDDLING, self.model, ability, fighters[ME], fighters[on], numbers)
        worth = self._clauses(use, ability.do)
        return min(worth, fighters[FOE].wounds + _LAST_BLOW)

    def _clauses(self, use: WfrpUse, clauses: Sequence[Clause]) -> float:
        live = [each for each in clauses if each.verb == "heal" or matters(MEANINGS, use, [each])]
        lasting = [each for each in live if each.verb in _LASTING]
        at_once = sum(self._clause(use, each) for each in live if each.verb not in _LASTING)
        return at_once + (self._lasting(use, lasting) if lasting and self.turn else 0.0)

    def _clause(self, use: WfrpUse, clause: Clause) -> float:
        subject = use.subject(clause)
        own = snapshot_of(subject, self.model.options)
        sign = 1 if subject.id == FOE else -1
        match clause.verb:
            case "missile" | "hit":
                each = of_a_hit(use, clause, round(self._mean(use, clause.amount)))
                return sign * self._mean(use, clause.count) * each
            case "lose":
                return sign * self._mean(use, clause.amount)
            case "slay":
                return sign * (subject.wounds + _LAST_BLOW)
            case "heal" if "once a fight" not in clause.tags:
                return -sign * _HEALING * min(self.hurt, self._mean(use, clause.amount))
            case "fear" | "terror" if not subject.has("terrified"):
                return sign * (1 - share(own.chance("wp"))) * self.turn
            case "struggle":
                will = snapshot_of(use.owner, self.model.options).scores["wp"]
                return opposed_share(will, own.scores["wp"]) * self._clauses(use, clause.then)
            case "one of":
                return self._clauses(use, clause.then[:1])
        if clause.verb == EACH_TURN and not any(each.ability == use.ability.id for each in subject.effects):
            return self._rounds(use, clause.lasts) * self._clauses(use, clause.then)
        return self._test(use, clause) if clause.verb == TEST else 0.0

    def _test(self, use: WfrpUse, clause: Clause) -> float:
        if gates.is_spared(use, clause):
            return self._clauses(use, clause.else_)
        chance = gates.chance_against(use, clause)
        fails = 1 - share(chance)
        if clause.opposed:
            fails = opposed_share(gates.opposing_chance(use, clause).total, chance.total)
        return fails * self._clauses(use, clause.fail) + (1 - fails) * self._clauses(use, clause.else_)

    def _lasting(self, use: WfrpUse, clauses: Sequence[Clause]) -> float:
        """Tried on a copy: how much more the fighter then deals, and how much less it takes, each round."""
        changed = self.model.copy()
        owner, target = changed.fighters[ME], changed.fighters[use.target.id]
        run(MEANINGS, replace(use, fight=changed, owner=owner, target=target, left={}), clauses)
        (dealt, taken), (deals, takes) = self.blows, exchange(changed)
        # Better blows help only as far as they beat the best thing that it does already.
        more = max(deals, self.turn) - max(dealt, self.turn) if deals >= dealt else deals - dealt
        less = (1 - takes / taken) * self.turn if taken else 0.0
        rounds = max(self._rounds(use, each.lasts) if each.what != "prone" else 1 for each in clauses)
        return rounds * (more + less) * (self.allies if target.id == FOE else 1)

    def _rounds(self, use: WfrpUse, lasts: Duration | None) -> float:
        duration = lasts or use.ability.lasts
        if duration is None or duration.unit in ("minutes", "hours", "until removed", "for good"):
            return HORIZON
        return min(HORIZON, self._mean(use, duration.amount)) if duration.unit == "rounds" else 1

    def _mean(self, use: WfrpUse, amount: Amount) -> float:
        known = {"rating": use.ability.rating, **use.numbers}
        return settled(amount, lambda name: known.get(name) or MEANINGS.number(use, name)) + 5.5 * amount.dice


@lru_cache(maxsize=512)
def appraiser_for(duel: Situation, magic: int, hurt: int) -> Appraiser:
    """One serves all the situations that are the same `face_to_face`."""
    model = model_of(duel)
    return Appraiser(model, magic, exchange(model), hurt)


def lingers(clauses: Sequence[Clause]) -> bool:
    """Some of them leave what is worth something only in the turns that follow."""
    return any(
        each.verb in (*_LASTING, "fear", "terror") or lingers((*each.then, *each.fail, *each.else_))
        for each in clauses
    )


def exchange(model: WfrpFight) -> tuple[float, float]:
    """What the fighter deals in a round of plain blows, and what it takes."""
    me, foe = model.fighters[ME], model.fighters[FOE]
    return in_a_turn(model, me, foe), in_a_turn(model, foe, me)
