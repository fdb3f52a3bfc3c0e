"""Running an ability: its tests, amounts and durations. A game says what its own verbs mean."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from affray.engine.abilities.record import COUNTED_UNITS, Ability, Amount, Clause, Duration
from affray.engine.abilities.sentence import clauses_in_words, sentence
from affray.engine.abilities.standing import settled
from affray.engine.abilities.vocabulary import (
    COND,
    EACH_TURN,
    END,
    LATER,
    MOD,
    RATING,
    REMIND,
    TEST,
    Vocabulary,
)
from affray.engine.dice.questions import D10
from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.engine.state.effects import Effect, Ends
from affray.engine.state.fight import F, Fight, O
from affray.engine.state.fighter import Fighter

_MOST_ROUNDS = 1_000_000
_UNTIL_REMOVED = Duration(unit="until removed")


@dataclass(slots=True)
class Use(Generic[F, O]):
    """One ability, used on one target."""

    table: Table
    fight: Fight[F, O]
    ability: Ability
    owner: F
    target: F
    # Numbers of this use alone, which amounts may name: a casting's successes, the Wounds just lost.
    numbers: dict[str, int] = field(default_factory=dict)
    # The ability's own duration in rounds, once it has been rolled.
    rounds: int | None = None
    # What it has left so far, by bearer and duration.
    left: dict[tuple[int, Ends, int], Effect] = field(default_factory=dict)

    def subject(self, clause: Clause) -> F:
        return self.owner if clause.on == "owner" else self.target


class Meanings(ABC, Generic[F, O]):
    """What a game's vocabulary does."""

    vocabulary: Vocabulary
    # The game's own verbs. One that only lasts needs no entry: the snapshot finds it on its bearer.
    # An entry for one of the engine's verbs replaces the engine's meaning.
    verbs: Mapping[str, Callable[[Use[F, O], Clause], None]]
    # What "cond" puts on, by its word.
    conditions: Mapping[str, Effect]

    @abstractmethod
    def number(self, use: Use[F, O], name: str) -> int:
        """One of the vocabulary's numbers, where the use itself does not hold it."""

    @abstractmethod
    def passes(self, use: Use[F, O], clause: Clause) -> bool:
        """Roll the clause's test for its subject."""

    @abstractmethod
    def is_kind(self, fight: Fight[F, O], fighter: F, kind: str) -> bool: ...

    @abstractmethod
    def is_immune(self, fight: Fight[F, O], fighter: F, word: str) -> bool:
        """To a condition, or to what carries a tag."""

    def rounds_a_minute(self, fight: Fight[F, O]) -> int:
        return self.vocabulary.rounds_a_minute

    def changes_nothing(self, use: Use[F, O], clause: Clause) -> bool:
        """Healing for the unhurt, say. No die is rolled for such a clause."""
        return False

    def gains(self, use: Use[F, O], bearer: F, effect: Effect) -> None:
        bearer.gain(effect)


def fire(meanings: Meanings[F, O], use: Use[F, O]) -> None:
    """An ability's trigger has come. It runs, or is left to the GM if the options or the record say so."""
    if use.ability.do and use.fight.options.special_rules == "run":
        run(meanings, use, use.ability.do)
    elif not use.ability.do or matters(meanings, use, use.ability.do):
        use.table.record(_whole_reminder, meanings.vocabulary, use.ability, use.owner, use.target)


def run(meanings: Meanings[F, O], use: Use[F, O], clauses: Sequence[Clause]) -> None:
    for clause in clauses:
        if not matters(meanings, use, [clause]):
            continue
        if clause.verb in meanings.verbs:
            meanings.verbs[clause.verb](use, clause)
        elif clause.verb == TEST:
            _test(meanings, use, clause)
        elif clause.verb == END:
            _end(use, clause)
        elif clause.verb == REMIND:
            _remind(meanings, use, clause)
        else:
            leave_on(meanings, use, clause)


def matters(meanings: Meanings[F, O], use: Use[F, O], clauses: Sequence[Clause]) -> bool:
    """Whether any of them could change anything. A roll that cannot is not made."""
    return any(_matters(meanings, use, clause) for clause in clauses)


def _matters(meanings: Meanings[F, O], use: Use[F, O], clause: Clause) -> bool:
    fight, subject = use.fight, use.subject(clause)
    if subject.status != "fighting" and clause.verb != REMIND:
        return False
    if clause.only and not any(meanings.is_kind(fight, subject, kind) for kind in clause.only):
        return False
    if any(meanings.is_kind(fight, subject, kind) for kind in clause.unless):
        return False
    words = [*clause.tags, *(use.ability.tags if clause.on == "target" else ())]
    if clause.verb == COND:
        words.append(clause.what)
    if any(meanings.is_immune(fight, subject, word) for word in words):
        return False
    if clause.verb == TEST:
        return matters(meanings, use, (*clause.fail, *clause.else_))
    return not meanings.changes_nothing(use, clause)


def amount_of(meanings: Meanings[F, O], use: Use[F, O], amount: Amount, purpose: str, *, id: str) -> int:
    """The owner rolls any dice. `purpose` names the roll: "Wounds healed"."""
    total = settled(amount, lambda name: _number(meanings, use, name))
    if amount.dice:
        rolled = use.table.ask(
            use.owner, D10(f"{use.ability.name}: {purpose}", abs(amount.dice), id=f"{use.ability.id}: {id}")
        )
        total += rolled if amount.dice > 0 else -rolled
    return total


def _number(meanings: Meanings[F, O], use: Use[F, O], name: str) -> int:
    if name == RATING:
        return use.ability.rating
    return use.numbers[name] if name in use.numbers else meanings.number(use, name)


def _test(meanings: Meanings[F, O], use: Use[F, O], clause: Clause) -> None:
    passed = meanings.passes(use, clause)
    use.table.note(
        "{} {} {}", use.subject(clause), "resists" if passed else "fails against", use.ability.name
    )
    run(meanings, use, clause.else_ if passed else clause.fail)


def _end(use: Use[F, O], clause: Clause) -> None:
    subject = use.subject(clause)
    for effect in subject.effects:
        if clause.what in effect.conditions:
            subject.shed(effect)
            use.table.note("{}: {} ends", subject, effect.name)


def _remind(meanings: Meanings[F, O], use: Use[F, O], clause: Clause) -> None:
    text = clause.text or use.ability.text
    use.table.record(reminder, use.ability.name, text, use.owner, use.subject(clause))
    if clause.lasts or use.ability.lasts:
        effect = Effect(use.ability.name, text=text, ability=use.ability.id, source=use.owner.id)
        meanings.gains(use, use.subject(clause), timed(meanings, use, effect, clause.lasts))


def leave_on(meanings: Meanings[F, O], use: Use[F, O], clause: Clause) -> None:
    """Put a lasting clause on its subject. An ability's clauses that last equally long are one effect."""
    bearer, ability = use.subject(clause), use.ability
    effect = Effect(ability.name, helpful=bearer.side == use.owner.side)
    if clause.verb == COND:
        effect = meanings.conditions[clause.what]
        told = f"is {effect.name.lower()}"
    else:
        if clause.verb in (EACH_TURN, LATER):
            clause = _with_numbers(meanings, use, clause)
        else:
            amount = amount_of(meanings, use, clause.amount, "how much", id="how-much")
            clause = clause.model_copy(update={"amount": Amount(base=amount)})
        told = clauses_in_words(meanings.vocabulary, ability, [clause.model_copy(update={"lasts": None})])
        effect = replace(_carrying(effect, clause), text=f"{told[:1].upper()}{told[1:]}.")
    effect = replace(effect, ability=ability.id, source=use.owner.id, tags=(*ability.tags, *clause.tags))
    if clause.verb != COND or clause.lasts or (ability.lasts and effect.ends == "removed"):
        effect = timed(meanings, use, effect, clause.lasts)
    if clause.verb != COND:
        effect = _joined(use, bearer, effect)
    meanings.gains(use, bearer, effect)
    duration = _duration_in_words(meanings, use, effect)
    if clause.verb in (EACH_TURN, LATER):
        then = clauses_in_words(meanings.vocabulary, ability, clause.then)
        use.table.note("{}: {}, {} {}", ability.name, _moment(clause, effect, duration), bearer, then)
    else:
        use.table.note("{}: {} {}", ability.name, bearer, f"{told} {duration}".strip())


def _duration_in_words(meanings: Meanings[F, O], use: Use[F, O], effect: Effect) -> str:
    """Whole hours are told as hours, since no one counts them in rounds."""
    hours, rest = divmod(effect.turns, 60 * meanings.rounds_a_minute(use.fight))
    if effect.ends != "turns" or not hours or rest:
        return effect.duration
    return "for 1 hour" if hours == 1 else f"for {hours} hours"


def _moment(clause: Clause, effect: Effect, duration: str) -> str:
    """When a repeated or delayed clause will run."""
    if clause.verb == EACH_TURN:
        return f"at the start of each turn {duration}".strip()
    if effect.ends == "turns" and effect.turns:
        return duration.replace("for", "after", 1)
    return "next turn" if effect.ends == "next turn" else "when it ends"


def _carrying(effect: Effect, clause: Clause) -> Effect:
    if clause.verb == EACH_TURN:
        return replace(effect, each_turn=clause.then, helpful=False)
    if clause.verb == LATER:
        return replace(effect, at_end=clause.then, helpful=False)
    if clause.verb == MOD and not clause.while_:
        return replace(effect, modifiers=((clause.what, clause.amount.base),))
    return replace(effect, standing=(clause,))


def _joined(use: Use[F, O], bearer: F, new: Effect) -> Effect:
    """With what this use has already left on the bearer. What an earlier use left is renewed instead."""
    old = use.left.get((bearer.id, new.ends, new.turns))
    if old is not None:
        new = replace(
            new,
            modifiers=old.modifiers + new.modifiers,
            standing=old.standing + new.standing,
            each_turn=old.each_turn + new.each_turn,
            at_end=old.at_end + new.at_end,
            helpful=old.helpful and new.helpful,
            text=f"{old.text} {new.text}",
        )
    use.left[bearer.id, new.ends, new.turns] = new
    return new


def _with_numbers(meanings: Meanings[F, O], use: Use[F, O], clause: Clause) -> Clause:
    """What runs later keeps the numbers of now, though its dice wait."""

    def fixed(amount: Amount) -> Amount:
        return Amount(base=settled(amount, lambda name: _number(meanings, use, name)), dice=amount.dice)

    def inner(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
        return tuple(_with_numbers(meanings, use, each) for each in clauses)

    lasts = clause.lasts and Duration(amount=fixed(clause.lasts.amount), unit=clause.lasts.unit)
    changes = {"amount": fixed(clause.amount), "count": fixed(clause.count), "lasts": lasts}
    lists = {"fail": inner(clause.fail), "else_": inner(clause.else_), "then": inner(clause.then)}
    return clause.model_copy(update=changes | lists)


def timed(meanings: Meanings[F, O], use: Use[F, O], effect: Effect, lasts: Duration | None = None) -> Effect:
    """The effect with this duration, or else the ability's own."""
    duration = lasts or use.ability.lasts or _UNTIL_REMOVED
    if duration.unit in COUNTED_UNITS:
        if lasts is not None:
            return effect.lasting(_rounds(meanings, use, duration))
        if use.rounds is None:
            use.rounds = _rounds(meanings, use, duration)
        return effect.lasting(use.rounds)
    if duration.unit == "this turn":
        return counted_on(use.fight.acting or use.owner, effect.lasting(0))
    if duration.unit == "owner's next turn":
        return counted_on(use.owner, replace(effect, ends="next turn", turns=0))
    if duration.unit == "next turn":
        return replace(effect, ends="next turn", turns=0)
    return replace(effect, ends="never" if duration.unit == "for good" else "removed", turns=0)


def counted_on(counter: Fighter, effect: Effect) -> Effect:
    """The effect, counted down by this fighter's turns whoever bears it."""
    counter.keeps_time = True
    return replace(effect, counted_by=counter.id)


def _rounds(meanings: Meanings[F, O], use: Use[F, O], duration: Duration) -> int:
    minute = meanings.rounds_a_minute(use.fight)
    each = {"rounds": 1, "minutes": minute, "hours": 60 * minute}[duration.unit]
    return min(
        _MOST_ROUNDS, max(1, amount_of(meanings, use, duration.amount, duration.unit, id="duration") * each)
    )


def run_left(
    meanings: Meanings[F, O],
    table: Table,
    fight: Fight[F, O],
    bearer: F,
    effect: Effect,
    clauses: Sequence[Clause],
) -> None:
    """Run what an effect repeats each turn, or has put off to its end."""
    owner = bearer if effect.source is None else fight.fighters.get(effect.source, bearer)
    ability = Ability(name=effect.name, id=effect.ability, tags=effect.tags, when="turn start")
    run(meanings, Use(table, fight, ability, owner, bearer), clauses)


def reminder(name: str, text: str, owner: Fighter, target: Fighter) -> Line:
    whose = f"{owner}'s {name}" if target is owner else f"{owner}'s {name}, on {target}"
    return Line(f"{whose}: {text}" if text else whose, "reminder")


def _whole_reminder(vocabulary: Vocabulary, ability: Ability, owner: Fighter, target: Fighter) -> Line:
    return reminder(ability.label, ability.text or sentence(vocabulary, ability), owner, target)
