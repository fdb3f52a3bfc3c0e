"""An encounter being played: the open step, and the history of finished ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from affray.engine.dice.questions import Answer, Choice
from affray.engine.dice.table import LoggingTable, Table
from affray.engine.errors import BadAnswer, Illegal
from affray.engine.game import AnySystem
from affray.engine.session.edits import Edit
from affray.engine.session.endings import ended
from affray.engine.session.history import UNDO_DEPTH, Change, difference, restored
from affray.engine.session.log import Blow, Line
from affray.engine.session.retarget import retargeted
from affray.engine.session.step import Asked, Key, Procedure, Step, fitting, throw
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.engine.turn import acting, mending, turns
from affray.engine.turn.actions import Intent


class Session:
    """Nothing changes until a step finishes, so a step that fails leaves the fight as it was."""

    def __init__(self, system: AnySystem, encounter: AnyEncounter, dice: Random | None = None) -> None:
        self.system, self.encounter = system, encounter
        self.dice = dice or Random()
        # The step that waits for an answer, and the one just finished.
        self.step: Step | None = None
        self.last: Step | None = None
        # Counts changes to the encounter, so that a caller can tell when to save.
        self.revision = 0

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    @property
    def question(self) -> Asked | None:
        return self.step.open if self.step else None

    @property
    def latest_blow(self) -> Blow | None:
        """The blow of the last finished step, if it had one."""
        log, undo = self.encounter.log, self.encounter.undo
        lines = log[max(0, len(log) - undo[-1].drop_lines) :] if undo else []
        return next((line.blow for line in reversed(lines) if line.blow), None)

    # Starting a step

    def edit(self, edit: Edit) -> None:
        """Start a step in place of any that is open."""
        procedure = self._mended(partial(edit.apply, self.system))
        self._run(Step(edit.label(self.fight), procedure, edit=edit, rolling=edit.rolls_at_once))

    def would_ask(self, edit: Edit) -> bool:
        return Step("", self._mended(partial(edit.apply, self.system))).run(self.fight, Random()) is None

    def do(self, label: str, procedure: Procedure, *, rolling: bool = False) -> None:
        """The same for a bare procedure. With `rolling`, the app rolls its dice at once."""
        self._run(Step(label, self._mended(procedure), rolling=rolling))

    def apply(self, label: str, table: LoggingTable, procedure: Procedure) -> None:
        """Take a whole step whose answers come from elsewhere, such as a script."""
        after = self.fight.copy()
        procedure(table, after)
        self.system.rules.settle(after)
        self.step = self.last = None
        self._commit(label, after, add=ended(table.lines, self.fight, after))

    def act(self, intent: Intent) -> None:
        self._run(Step(self._label(intent), self._procedure(intent), intent))

    def first_question(self, intent: Intent) -> Asked | None:
        """The question that a legal action would stop at. Nothing is rolled or changed."""
        trial = Step("", self._procedure(intent))
        trial.run(self.fight, self.dice)
        return trial.open

    def begin(self, *, roll: bool = True) -> None:
        if self.fight.round:
            raise Illegal("The fight has already started")

        def procedure(table: Table, fight: AnyFight) -> None:
            turns.begin(self.system, table, fight, roll=roll)
            turns.pass_idle(self.system, table, fight)

        self.do("Roll initiative" if roll else "Start the fight", procedure, rolling=True)

    def next_turn(self) -> None:
        if not self.fight.round:
            raise Illegal("The fight has not started: roll initiative first")

        def procedure(table: Table, fight: AnyFight) -> None:
            turns.next_turn(self.system, table, fight)
            turns.pass_idle(self.system, table, fight)

        self.do(
            f"End the turn of {self.fight.acting}" if self.fight.acting else "Next turn",
            procedure,
            rolling=True,
        )

    def reset(self) -> None:
        """Go back to the prepared encounter, keeping its present title, notes and options."""
        now = self.fight
        fresh = replace(self.encounter.prepared, title=now.title, notes=now.notes, options=now.options)
        self.step = self.last = None
        self._commit("Reset to prepared", fresh, drop=len(self.encounter.log))

    # Answering

    def answer(self, answer: Answer, key: Key | None = None) -> None:
        """Answer the open question, or ahead of time the one with this key."""
        step, asked = self._waiting()
        if key is None or key == asked.key:
            asked.question.take(answer)
            step.held = None
        step.answers[key or asked.key] = answer
        # A choice is no die: after one, the app's first roll can still be typed.
        step.rolling = step.rolling or answer.choice is None
        self._run(step)

    def lead_on(self) -> None:
        """Take the open choice's best option, and leave the chooser's next die to be typed."""
        step, asked = self._waiting()
        if isinstance(asked.question, Choice):
            step.rolling = step.rolling and not asked.who.app_rolls
            self.answer(Answer(choice=asked.question.best))

    def hit_for(self, total: int) -> None:
        """Pass the open test, and give this total to the first question that takes one."""
        step, asked = self._waiting()
        if not asked.question.takes_verdict:
            raise BadAnswer(f"{asked.question.name}: {asked.question.hint}")
        step.total = total
        self.answer(Answer(verdict=True))

    def roll(self) -> None:
        """Roll the open question's dice, whoever's they are."""
        step, asked = self._waiting()
        if not asked.question.rollable:
            raise BadAnswer(f"{asked.question.name} cannot be rolled here: {asked.question.hint}")
        self.answer(fitting(asked.question, step.kept.get(asked.key)) or throw(asked.question, self.dice))

    def run_on(self) -> None:
        """Answer for the fighters whose dice the app rolls, until a person must."""
        step, asked = self._waiting()
        if asked.who.app_rolls:
            if isinstance(asked.question, Choice):
                step.answers[asked.key] = Answer(choice=asked.question.best)
            step.held, step.rolling = None, True
            self._run(step, pushed=True)

    def call_on(self, fighter: int) -> None:
        """Take the dice of one of those who wait their turn in the open step."""
        step, _ = self._waiting()
        step.call_on(fighter)
        self._run(step)

    def cancel(self) -> None:
        self.step = None

    # Changing one's mind

    def back(self) -> None:
        """Take back an answer, in the open step or else in the one just finished."""
        step = self.step or self.last
        key = step.last_answer() if step else None
        if key is not None:
            self.reopen(key)
        else:
            self.cancel()

    def reopen(self, key: Key) -> None:
        """Ask one of the step's questions again."""
        step = self._editable()
        step.rewind(key)
        step.held = key
        self._run(step)

    def take_extra(self, key: Key, choice: str) -> None:
        """Reach for an option that was passed over, such as a Fortune Point."""
        step = self._editable()
        step.rewind(key)
        step.answers[key], step.held = Answer(choice=choice), None
        self._run(step)

    def amend(self, intent: Intent) -> None:
        """Run the step again with the same dice and other modifiers."""
        acting.insist(self.system, self._before(), intent)
        step = self._editable()
        self._run(replace(step, label=self._label(intent), procedure=self._procedure(intent), intent=intent))

    def retarget(self, target: int) -> None:
        """Run the step again with the same dice, and its latest blow at someone else."""
        step = self.step or self.last
        if step is None or step.intent is None or step.intent.target is None:
            raise Illegal("Only the attack just made can be moved to another target")
        intent, before = step.intent, self._before()
        takes = self.system.rules.actions[intent.action].takes(before, intent)
        if takes.several:
            self.amend(retargeted(intent, takes, step.blows, target))
        elif target != intent.target:
            self.amend(acting.redirected(self.system, before, intent, target))

    def _before(self) -> AnyFight:
        """The fight that the open step, or else the last one, began from."""
        if self.step is None and self.last is None:
            raise Illegal("There is no action to change")
        return self.fight if self.step else restored(self.system, self.fight, self.encounter.undo[-1])

    def undo(self) -> None:
        self._travel(self.encounter.undo, self.encounter.redo)

    def redo(self) -> None:
        self._travel(self.encounter.redo, self.encounter.undo)

    # The works

    def _label(self, intent: Intent) -> str:
        return f"{self.fight.fighters[intent.actor]}: {self.system.rules.actions[intent.action].label}"

    def _mended(self, procedure: Procedure) -> Procedure:
        def and_what_follows(table: Table, fight: AnyFight) -> Sequence[int] | None:
            selects = procedure(table, fight)
            mending.mend(self.system, table, fight)
            return selects

        return and_what_follows

    def _procedure(self, intent: Intent) -> Procedure:
        return lambda table, fight: acting.act(self.system, table, fight, intent)

    def _waiting(self) -> tuple[Step, Asked]:
        if self.step is None or self.step.open is None:
            raise BadAnswer("No question is open")
        return self.step, self.step.open

    def _editable(self) -> Step:
        """The open step, or the last one taken back. Redo brings that one back if it is then cancelled."""
        step = self.step or self.last
        if step is None:
            raise Illegal("There is no action to change")
        if step is self.last:
            self.undo()
        return step

    def _run(self, step: Step, *, pushed: bool = False) -> None:
        self.step = None
        after = step.run(self.fight, self.dice, pushed=pushed)
        if after is None:
            self.step = step
            return
        self.system.rules.settle(after)
        step.answers = {a.key: step.answers[a.key] for a in step.asked if a.key in step.answers}
        label = next((line.text for line in step.lines if line.blow), step.label)
        cast = step.intent is not None and step.intent.action == "cast"
        step.lines = ended(step.lines, self.fight, after, cast=cast)
        if self._commit(label, after, add=step.lines):
            self.last = step

    def _commit(self, label: str, after: AnyFight, *, drop: int = 0, add: Sequence[Line] = ()) -> bool:
        reverse = self._reverse(label, after, drop, add)
        if reverse.empty:
            return False
        self._become(after, drop, add)
        self.encounter.undo.append(reverse)
        del self.encounter.undo[:-UNDO_DEPTH]
        self.encounter.redo.clear()
        return True

    def _travel(self, source: list[Change], sink: list[Change]) -> None:
        if source:
            change = source[-1]
            after = restored(self.system, self.fight, change)
            drop = min(change.drop_lines, len(self.encounter.log))
            sink.append(self._reverse(change.label, after, drop, change.add_lines))
            source.pop()
            self._become(after, drop, change.add_lines)
        self.step = self.last = None

    def _reverse(self, label: str, after: AnyFight, drop: int, add: Sequence[Line]) -> Change:
        log = self.encounter.log
        change = difference(self.system, label, after, self.fight)
        return replace(change, drop_lines=len(add), add_lines=tuple(log[len(log) - drop :]))

    def _become(self, fight: AnyFight, drop: int, add: Sequence[Line]) -> None:
        encounter = self.encounter
        encounter.log[len(encounter.log) - drop :] = add
        encounter.fight = fight
        if not fight.round:
            encounter.prepared = fight
        self.revision += 1
