"""All that the panes show of play, as one value."""

from collections.abc import Mapping
from typing import NamedTuple

from affray.engine.dice.questions import Option, initiative_id
from affray.engine.game import AnySystem
from affray.engine.session.edits import Edit
from affray.engine.session.log import Blow, Line
from affray.engine.session.step import Asked, Step
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Intent
from affray.ui.play.modes import AskAmount
from affray.ui.play.panel import Panel
from affray.ui.play.play import Play
from affray.ui.play.prompt import Prompt

_RECENT_LINES = 20


class StepView(NamedTuple):
    """A step of play, as far as it has got."""

    label: str
    # What it is: a fighter's action, an edit, or with neither the passing of a turn.
    intent: Intent | None
    edit: Edit | None
    # The questions answered, and the one that waits.
    answered: tuple[Asked, ...]
    question: Asked | None
    lines: tuple[Line, ...]
    # The zone that the blow has reached, with a caption for the figure.
    spot: tuple[str, str] | None
    # Whom a step for several has come to.
    about: int | None
    # What the GM can still reach for, such as a Fortune Point, the latest first.
    extras: tuple[Option, ...]


class View(NamedTuple):
    system: AnySystem
    # A step replaces the fight rather than changing it, so `is` tells whether it has changed.
    fight: AnyFight
    # Who acts, or is being asked.
    actor: Fighter | None
    target: int | None
    # Whom the figure shows, and the location chosen on it.
    subject: Fighter | None
    zone: str | None
    selected: tuple[int, ...]
    # Whom a command applies to: the selected, or else the subject.
    affected: tuple[int, ...]
    # The rows to light: the selected, or those picked in an aside.
    picked: tuple[int, ...]
    # Initiative totals that have been called out, until all are in.
    initiatives: Mapping[int, int]
    # A new value for the picked rows' health, while the GM types it.
    typed_health: str | None
    # The step that waits for an answer, and the one just finished.
    step: StepView | None
    last: StepView | None
    # The blow of the last finished step, if it had one.
    blow: Blow | None
    # The latest in the log's last few lines, whichever step it was of.
    recent_blow: Blow | None
    logged: bool
    # An aside has the keys: choosing a target, dealing damage, finding a spell.
    aside: bool
    prompt: Prompt
    notice: str
    panel: Panel | None
    # What undo and redo would do, or "".
    undo: str
    redo: str

    @property
    def asking(self) -> bool:
        return self.aside or self.step is not None


def view_of(play: Play, prompt: Prompt, panel: Panel | None) -> View:
    session, declaration, mode = play.session, play.declaration, play.mode
    asked, encounter = session.question, session.encounter
    return View(
        system=session.system,
        fight=session.fight,
        actor=declaration.actor or (asked.who if asked else None),
        target=declaration.target,
        subject=declaration.subject,
        zone=declaration.zone,
        selected=tuple(declaration.selected),
        affected=tuple(declaration.affected),
        picked=tuple(_picked(play)),
        initiatives=_initiatives(play),
        typed_health=mode.text if isinstance(mode, AskAmount) and mode.in_place else None,
        step=_step_view(session.step),
        last=_step_view(session.last),
        blow=session.latest_blow,
        recent_blow=next((line.blow for line in reversed(encounter.log[-_RECENT_LINES:]) if line.blow), None),
        logged=bool(encounter.log),
        aside=mode is not None,
        prompt=prompt,
        notice=play.notice,
        panel=panel,
        undo=encounter.undo[-1].label if encounter.undo else "",
        redo=encounter.redo[-1].label if encounter.redo else "",
    )


def _picked(play: Play) -> list[int]:
    if play.mode:
        return play.mode.picked
    if play.answering.redirect is not None:
        return [play.answering.redirect]
    if play.session.step and play.session.step.waiting:
        return list(play.session.step.waiting)
    return play.declaration.named or play.declaration.selected


def _initiatives(play: Play) -> dict[int, int]:
    step = play.session.step
    if step is None or step.intent:
        return {}
    called = {key: step.answers.get((initiative_id(key), 0)) for key in play.session.fight.fighters}
    return {key: answer.total for key, answer in called.items() if answer and answer.total is not None}


def _step_view(step: Step | None) -> StepView | None:
    if step is None:
        return None
    return StepView(
        label=step.label,
        intent=step.intent,
        edit=step.edit,
        answered=tuple(asked for asked in step.asked if asked.answer and not asked.passed_over),
        question=step.open,
        lines=tuple(step.lines),
        spot=step.spot,
        about=step.about,
        extras=tuple(option for _, option in step.extras()),
    )
