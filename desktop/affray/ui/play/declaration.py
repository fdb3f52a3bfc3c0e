"""What the GM has lined up for the next action: who, at whom, with what."""

from collections.abc import Sequence
from typing import Any

from affray.engine.model import Value
from affray.engine.session.session import Session
from affray.engine.state.fighter import Fighter
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent, Setting

_NOTHING = Intent(0, "")


class Declaration:
    """A change made while an action is open runs that action again with the same dice."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._wanted = _NOTHING
        self._turn = (session.fight.round, session.fight.turn)
        self.out_of_turn: int | None = None
        self.selected: list[int] = []
        # The ids of the actions taken in this turn.
        self.taken: list[str] = []

    @property
    def actor(self) -> Fighter | None:
        """No one, while a step that is no action asks its questions: the next turn's bleeding, say."""
        session = self._session
        if session.step and not self._open:
            return None
        key = self._open.actor if self._open else self.out_of_turn
        actor: Fighter | None = session.fight.acting if key is None else session.fight.fighters[key]
        return actor

    @property
    def target(self) -> int | None:
        """The opponent that an attack would go at."""
        actor, fight = self.actor, self._session.fight
        if self._open and self._open.target is not None:
            return self._open.target
        wanted = fight.fighters.get(self._wanted.target or 0)
        if wanted and wanted is not actor and wanted.status == "fighting":
            return self._wanted.target
        return acting.default_target(self._session.system, fight, actor) if actor else None

    @property
    def zone(self) -> str | None:
        return (self._open or self._wanted).zone

    @property
    def subject(self) -> Fighter | None:
        """Whom the figure shows."""
        session = self._session
        blow, actor = session.latest_blow, self.actor
        candidates = (
            session.step.struck if session.step else None,
            self._open.target if self._open else session.question.who.id if session.question else None,
            *reversed(self.selected),
            blow.target if blow else None,
            self.target,
            actor.id if actor else None,
            *session.fight.order[:1],
        )
        return next(
            (session.fight.fighters[key] for key in candidates if key in session.fight.fighters), None
        )

    @property
    def affected(self) -> list[int]:
        """Whom the GM's commands apply to."""
        subject = self.subject
        return self.selected or ([subject.id] if subject else [])

    @property
    def _open(self) -> Intent | None:
        return self._session.step.intent if self._session.step else None

    def suggested(self) -> list[str]:
        actor, system = self.actor, self._session.system
        if actor is None:
            return []
        intent = Intent(actor.id, next(iter(system.rules.actions)), self.target, self._weapon(actor))
        return list(system.present.suggested(self._session.fight, intent))

    def highlighted(self) -> Intent | None:
        actor = self.actor
        if self._open or actor is None:
            return self._open
        system = self._session.system
        first = self._wanted.action or system.rules.unfinished(actor) or next(iter(self.suggested()), "")
        return self.intent(actor, first or next(iter(system.rules.actions)))

    def intent(self, actor: Fighter, action: str) -> Intent:
        session = self._session
        kind = session.system.rules.actions[action].targets
        chosen = self.selected[-1] if self.selected else actor.id
        target = {"opponent": self.target, "anyone": chosen}.get(kind or "")
        intent = self._wanted._replace(
            actor=actor.id,
            action=action,
            target=target,
            weapon=self._weapon(actor),
            settings={},
            others=tuple(key for key in self.selected if key != target) if len(self.selected) > 1 else (),
        )
        if kind and target is None:
            return intent
        wanted = self._wanted.settings
        own = {s.id: wanted[s.id] for s in self.settings(intent) if s.id in wanted and s.fits(wanted[s.id])}
        return acting.with_habits(session.system, session.fight, intent._replace(settings=own))

    def settings(self, intent: Intent) -> Sequence[Setting]:
        action = self._session.system.rules.actions[intent.action]
        return (
            () if action.targets and intent.target is None else action.settings(self._session.fight, intent)
        )

    def _weapon(self, actor: Fighter) -> str | None:
        held = self._session.system.rules.weapons(actor)
        remembered = (self._wanted.weapon, actor.habits.get("weapon"))
        return next((str(weapon) for weapon in remembered if weapon in held), None)

    # Changing it

    def highlight(self, action: str) -> None:
        self._wanted = self._wanted._replace(action=action)

    def change(self, **fields: Any) -> None:
        if self._open:
            self._session.amend(self._open._replace(**fields))
        self._wanted = self._wanted._replace(**fields)

    def set(self, setting: str, value: Value) -> None:
        self.change(settings={**(self._open or self._wanted).settings, setting: value})

    def toggle_modifier(self, reason: str) -> None:
        self.change(ignored=(self._open or self._wanted).ignored ^ {reason})

    def aim_at(self, target: int) -> None:
        lined_up = self.highlighted()
        if lined_up and lined_up.target != target:
            kept = acting.not_the_targets(self.settings(lined_up), self._wanted.settings)
            self._wanted = self._wanted._replace(settings=kept)
        if self._open and self._open.target is None:
            self._wanted = self._wanted._replace(target=target)
        else:
            self.change(target=target)
        self.selected = [target]

    def act_as(self, fighter: int | None) -> None:
        self.out_of_turn = None if fighter == self._session.fight.turn else fighter
        self._wanted, self.selected = _NOTHING, []

    def clear(self) -> None:
        self.act_as(None)

    def follow(self) -> None:
        """Forget what the last change to the fight has used up."""
        session, fight = self._session, self._session.fight
        done = session.last.intent if session.last else None
        self.selected = [key for key in self.selected if key in fight.fighters]
        if self._turn != (fight.round, fight.turn):
            self._turn, self.taken = (fight.round, fight.turn), []
            self.clear()
        elif self.out_of_turn is not None and self.out_of_turn not in fight.fighters:
            self.clear()
        elif done:
            self._after(done)
        else:
            self._wanted = self._wanted._replace(action="")

    def _after(self, done: Intent) -> None:
        system, fight = self._session.system, self._session.fight
        unfinished = system.rules.unfinished(fight.fighters[done.actor])
        if done.actor == fight.turn:
            self.taken.append(done.action)
        elif not unfinished:
            self.clear()
            return
        self._wanted, self.selected = _NOTHING._replace(target=self._wanted.target), []
        if self._session.latest_blow and not unfinished:
            # A stray digit then meets the rule against a second attack, and starts nothing else.
            self.highlight(done.action)


def next_value(setting: Setting, value: Value) -> Value:
    """What a press on a flag or a list of choices gives."""
    if not setting.choices:
        return not value
    choices = list(setting.choices)
    return choices[(choices.index(str(value)) + 1) % len(choices)] if value in choices else choices[0]
