"""One step of play. It is run again from its start, on a copy of the fight, as each answer arrives."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from affray.engine.dice.questions import Answer, Choice, Option, Question, T
from affray.engine.dice.table import LoggingTable, Table
from affray.engine.errors import BadAnswer
from affray.engine.session.edits import Edit
from affray.engine.session.log import Line
from affray.engine.state.fight import AnyFight, F
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Intent

# What a step does to the fight. It may give whom to leave selected.
Procedure = Callable[[Table, AnyFight], Sequence[int] | None]
# A question's id and its occurrence in the step.
Key = tuple[str, int]


class Asked(NamedTuple):
    key: Key
    who: Fighter
    question: Question[Any]
    answer: Answer | None = None
    result: Any = None

    @property
    def typed(self) -> bool:
        return self.answer is not None and not self.answer.by_app

    @property
    def passed_over(self) -> bool:
        """A choice that no one had to make."""
        return isinstance(self.question, Choice) and self.question.quiet and not self.typed


@dataclass
class Step:
    label: str
    procedure: Procedure
    intent: Intent | None = None
    edit: Edit | None = None
    answers: dict[Key, Answer] = field(default_factory=dict)
    # The app's dice from before a step back. It rolls them again the same, so nothing can be fished for.
    kept: dict[Key, Answer] = field(default_factory=dict)
    # Until something is answered the app waits, so that even its fighters' dice can be typed.
    rolling: bool = False
    # A question that the GM has stepped back to, which the app must leave open.
    held: Key | None = None
    # A total called out ahead of its question: "11 to the arm".
    total: int | None = None
    # The order in which the players have called out their dice, for each round of questions put to several.
    called: dict[int, list[int]] = field(default_factory=dict)

    # What the last run found.
    asked: list[Asked] = field(default_factory=list)
    open: Asked | None = None
    # The target of each blow begun.
    blows: list[int] = field(default_factory=list)
    # Each round of questions put to several, with whom it has reached, and who is still to come in the last.
    served: list[list[int]] = field(default_factory=list)
    waiting: tuple[int, ...] = ()
    about: int | None = None
    selects: Sequence[int] | None = None
    spot: tuple[str, str] | None = None
    lines: list[Line] = field(default_factory=list)

    @property
    def struck(self) -> int | None:
        return self.blows[-1] if self.blows else None

    def run(self, fight: AnyFight, dice: Random, *, pushed: bool = False) -> AnyFight | None:
        """The fight after the step, or None if it stops at a question."""
        table = _PlayTable(self, dice, pushed)
        after = fight.copy()
        try:
            self.selects, self.open = self.procedure(table, after), None
        except _Unanswered as stop:
            self.open = stop.asked
        self.asked, self.blows, self.spot = table.asked, table.blows, table.spot
        self.served, self.waiting, self.about = table.served, table.waiting, table.about
        self.lines = table.told if self.open else table.lines
        return None if self.open else after

    def call_on(self, fighter: int) -> None:
        """Take this fighter's dice next, ahead of the one who is being asked."""
        self.called[len(self.served) - 1] = [*self.served[-1][:-1], fighter]

    def rewind(self, key: Key) -> None:
        """Forget the answers from this question on."""
        self.total = None
        keys = [asked.key for asked in self.asked]
        for later in keys[keys.index(key) :] if key in keys else []:
            answer = self.answers.pop(later, None)
            if answer and answer.by_app:
                self.kept[later] = answer

    def last_answer(self) -> Key | None:
        """What Backspace reopens: the last thing a person gave, or else the app's last die."""
        given = [asked for asked in self.asked if asked.key in self.answers]
        latest = [asked for asked in given if asked.typed] or given
        return latest[-1].key if latest else None

    def extras(self) -> list[tuple[Key, Option]]:
        """The options that the GM can still reach for, the latest first."""
        found: list[tuple[Key, Option]] = []
        fresh = self.open is not None
        for place, asked in reversed(list(enumerate(self.asked))):
            if not isinstance(asked.question, Choice):
                fresh = False
            elif asked.result == asked.question.default:
                for option in asked.question.options:
                    if option.extra and not option.closed and (option.late or fresh):
                        # The same offer after an earlier roll names that roll.
                        again = place and any(option.label == later.label for _, later in found)
                        label = f"{option.label} {self.asked[place - 1].question.name}"
                        found.append((asked.key, option._replace(label=label) if again else option))
        return found


def throw(question: Question[Any], dice: Random) -> Answer:
    return Answer(tuple(dice.randint(1, sides) for sides in question.dice), by_app=True)


class _Unanswered(Exception):
    def __init__(self, asked: Asked) -> None:
        self.asked = asked


class _PlayTable(LoggingTable):
    def __init__(self, step: Step, dice: Random, pushed: bool) -> None:
        super().__init__()
        self.asked: list[Asked] = []
        self._step, self._dice, self._pushed = step, dice, pushed
        self._seen: Counter[str] = Counter()
        # Once the GM types one of a fighter's dice, the app waits for the rest.
        self._typed_for: set[int] = set()
        self.blows: list[int] = []
        self.served: list[list[int]] = []
        self.waiting: tuple[int, ...] = ()
        self.about: int | None = None

    def begin_attack(self, target: Fighter) -> None:
        super().begin_attack(target)
        self.blows.append(target.id)

    def in_any_order(self, fighters: Sequence[F]) -> Iterator[F]:
        left = {fighter.id: fighter for fighter in fighters}
        called, served, outer = self._step.called.get(len(self.served), []), list[int](), self.about
        self.served.append(served)
        while left:
            self.about = next(key for key in (*called, *left) if key in left)
            served.append(self.about)
            fighter = left.pop(self.about)
            self.waiting = tuple(left)
            yield fighter
        self.about = outer

    def ask(self, who: Fighter, question: Question[T]) -> T:
        # Among several, an answer stays with its fighter whatever order they are asked in.
        id = question.id if self.about is None else f"{question.id} about {self.about}"
        key = (id, self._seen[id])
        self._seen[id] += 1
        step = self._step
        if step.total is not None and question.takes_total and key not in step.answers:
            step.answers[key], step.total = Answer(total=step.total), None
        answer = fitting(question, step.answers.get(key)) or self._by_app(key, who, question)
        if answer is None:
            raise _Unanswered(Asked(key, who, question))
        result = question.take(answer)
        if (answer.faces or answer.total is not None) and not answer.by_app:
            self._typed_for.add(who.id)
        self.asked.append(Asked(key, who, question, answer, result))
        self.answered(who, question, answer, result)
        return result

    def _by_app(self, key: Key, who: Fighter, question: Question[Any]) -> Answer | None:
        step = self._step
        if key == step.held:
            return None
        if isinstance(question, Choice):
            if question.quiet:
                return Answer(choice=question.default, by_app=True)
            decides = who.app_rolls and not who.asks and not question.always_ask
            return Answer(choice=question.best, by_app=True) if decides else None
        waits = not step.rolling or who.id in self._typed_for
        if not who.app_rolls or not question.rollable or (waits and not self._pushed):
            return None
        step.answers[key] = fitting(question, step.kept.get(key)) or throw(question, self._dice)
        return step.answers[key]


def fitting(question: Question[Any], answer: Answer | None) -> Answer | None:
    """An earlier answer, unless the question has changed under it."""
    if answer is not None:
        try:
            question.take(answer)
        except BadAnswer:
            return None
    return answer
