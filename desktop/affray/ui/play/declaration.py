"""What the GM has lined up for the next action: who, at whom, with what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray.engine.errors import Illegal
from affray.engine.model import Value
from affray.engine.session.session import Session
from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent, Refusal, Setting, Targets

_NOTHING = Intent(0, "")


class Offer(NamedTuple):
    """A row among the actions: an action, or one choice of its listed setting, such as a troll's Vomit."""

    action: str
    setting: str = ""
    choice: str = ""


class _Suggestions(NamedTuple):
    fight: AnyFight
    intent: Intent
    actions: Sequence[str]


class Declaration:
    """A change made while an action is open runs that action again with the same dice."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._wanted = _NOTHING
        self._suggestions: _Suggestions | None = None
        self._turn = (session.fight.round, session.fight.turn)
        self.out_of_turn: int | None = None
        self.selected: list[int] = []
        # The ids of the actions taken in this turn.
        self.taken: list[str] = []
        # The GM asked for the highlighted action. Otherwise it is only a suggestion.
        self.insisted = False
        # The targets named so far, while the rows' letters name them. Otherwise None.
        self.named: list[int] | None = None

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
        """The opponent that an attack would go at, or the one that the open action has reached."""
        actor, fight, step = self.actor, self._session.fight, self._session.step
        if step and step.intent and step.intent.target is not None:
            return step.struck if step.struck in step.intent.targets else step.intent.target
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
        blow, actor, asked = session.latest_blow, self.actor, session.question
        candidates = (
            session.step.struck if session.step else None,
            self._open.target if self._open else asked.who.id if asked else None,
            *reversed(self.named or ()),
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
        # Ranking every legal action is the dearest part of a key, and most keys change nothing that it needs.
        fight, known = self._session.fight, self._suggestions
        if known is None or known.fight is not fight or known.intent != intent:
            known = self._suggestions = _Suggestions(fight, intent, system.present.suggested(fight, intent))
        return list(known.actions)

    def highlighted(self) -> Intent | None:
        actor = self.actor
        if self._open or actor is None:
            return self._open
        system = self._session.system
        first = self._wanted.action or system.rules.unfinished(actor) or next(iter(self.suggested()), "")
        return self.intent(actor, Offer(first or next(iter(system.rules.actions))))

    def offers(self, actor: Fighter, action: str) -> list[Offer]:
        settings = self.settings(self.intent(actor, Offer(action)))
        listed = next((setting for setting in settings if setting.listed and setting.choices), None)
        return [Offer(action, listed.id, choice) for choice in listed.choices] if listed else [Offer(action)]

    def offer_of(self, intent: Intent) -> Offer:
        for setting in self.settings(intent):
            if setting.listed and setting.choices:
                return Offer(intent.action, setting.id, str(intent.settings.get(setting.id, setting.default)))
        return Offer(intent.action)

    def intent(self, actor: Fighter, offer: Offer) -> Intent:
        action = self._session.system.rules.actions[offer.action]
        wanted = {**self._wanted.settings, offer.setting: offer.choice}
        bare = self._wanted._replace(
            actor=actor.id, action=action.id, weapon=self._weapon(actor), settings={}
        )
        intent = self._set_up(self._aimed(bare, Targets(action.targets)), wanted)
        if action.targeting:
            # The spell decides whom it takes, and which other settings there are.
            intent = self._set_up(self._aimed(intent, self.takes(intent)), wanted)
        return intent

    def _aimed(self, intent: Intent, takes: Targets) -> Intent:
        fight, action = self._session.fight, self._session.system.rules.actions[intent.action]
        chosen = self.selected[-1] if self.selected else intent.actor
        if action.targeting and chosen in (foe.id for foe in fight.opponents(fight.fighters[intent.actor])):
            # That row was clicked as someone to attack. A blessing goes to a foe only if it is then named.
            chosen = intent.actor
        usual = {"opponent": self.target, "anyone": chosen}.get(takes.kind or "")
        if action.heads_for_target:
            usual = acting.heading(self._session.system, fight, fight.fighters[intent.actor], self.target)
        targets: Sequence[int | None] = [usual]
        if self.named and takes.kind:
            targets = self.named
        elif takes.several and len(self.selected) > 1:
            targets = self.selected if takes.area else self.selected[: takes.most]
        elif usual is not None and takes.shape:
            targets = self._inside(intent, usual, takes.shape)
        others = tuple(key for key in targets[1:] if key is not None) if takes.several else ()
        partly = tuple(key for key in self._wanted.partly if key in targets) if takes.partly else ()
        return intent._replace(target=targets[0], others=others, partly=partly)

    def _inside(self, intent: Intent, centre: int, shape: line.Shape) -> list[int]:
        fight = self._session.fight
        return [f.id for f in line.inside(fight, fight.fighters[intent.actor], fight.fighters[centre], shape)]

    def _set_up(self, intent: Intent, wanted: Mapping[str, Value]) -> Intent:
        if self._lacks_target(intent):
            return intent
        own = {s.id: wanted[s.id] for s in self.settings(intent) if s.id in wanted and s.fits(wanted[s.id])}
        return acting.with_habits(self._session.system, self._session.fight, intent._replace(settings=own))

    def _lacks_target(self, intent: Intent) -> bool:
        action = self._session.system.rules.actions[intent.action]
        return action.targets is not None and not action.targeting and intent.target is None

    def settings(self, intent: Intent) -> Sequence[Setting]:
        action = self._session.system.rules.actions[intent.action]
        return () if self._lacks_target(intent) else action.settings(self._session.fight, intent)

    def takes(self, intent: Intent) -> Targets:
        return self._session.system.rules.actions[intent.action].takes(self._session.fight, intent)

    def needs_target(self, intent: Intent) -> bool:
        return intent.target is None and self.takes(intent).kind == "opponent"

    def refusals(self, intent: Intent) -> list[Refusal]:
        return acting.refusals(self._session.system, self._session.fight, intent)

    def _weapon(self, actor: Fighter) -> str | None:
        held = self._session.system.rules.weapons(actor)
        remembered = (self._wanted.weapon, actor.habits.get("weapon"))
        return next((str(weapon) for weapon in remembered if weapon in held), None)

    # Changing it

    def highlight(self, offer: Offer) -> None:
        self._wanted = self._wanted._replace(action=offer.action)
        self.insisted, self.named = True, None
        if offer.setting:
            self.set(offer.setting, offer.choice)

    def _change(self, changed: Intent) -> None:
        if self._open:
            self._session.amend(changed)
        self._wanted = self._wanted._replace(
            weapon=changed.weapon, zone=changed.zone, settings=changed.settings, ignored=changed.ignored
        )

    @property
    def _now(self) -> Intent:
        return self._open or self._wanted

    def wield(self, weapon: str) -> None:
        self._change(self._now._replace(weapon=weapon))

    def set(self, setting: str, value: Value) -> None:
        self._change(self._now._replace(settings={**self._now.settings, setting: value}))

    def set_all(self, settings: Mapping[str, Value], ignored: frozenset[str]) -> None:
        self._change(self._now._replace(settings=settings, ignored=ignored))

    def toggle_modifier(self, id: str) -> None:
        self._change(self._now._replace(ignored=self._now.ignored ^ {id}))

    def toggle_zone(self, zone: str) -> None:
        """Before any die this is a called shot. After one, it only says where the blow landed."""
        intent, step = self.highlighted(), self._session.step
        chosen, settings = None if self.zone == zone else zone, dict(self._now.settings)
        if intent and not (step and step.answers):
            for setting in self.settings(intent):
                if setting.for_zone:
                    settings[setting.id] = setting.for_zone(chosen) if chosen else setting.default
        self._change(self._now._replace(zone=chosen, settings=settings))

    def aim_at(self, target: int) -> None:
        lined_up = self.highlighted()
        if lined_up and lined_up.target != target:
            kept = acting.not_the_targets(self.settings(lined_up), self._wanted.settings)
            self._wanted = self._wanted._replace(settings=kept)
        if self._open and self._open.target is not None:
            self._session.retarget(target)
        self._wanted = self._wanted._replace(target=target)
        self.selected = [target]
        if self.named:
            self.named = []

    def name_target(self, fighter: int) -> None:
        """One more missile at a fighter. In an area it goes in, perhaps partly in, and then out."""
        intent, named = self.highlighted(), self.named
        if intent is None or named is None:
            return
        takes, in_part = self.takes(intent), set(self._wanted.partly) & set(named)
        if not takes.several:
            named[:] = [fighter]
        elif not takes.area:
            if len(named) >= takes.most:
                raise Illegal(f"All {takes.most} have a target. Backspace takes the last one back")
            named.append(fighter)
        elif not named and takes.shape:
            named[:] = self._inside(intent, fighter, takes.shape)
        elif fighter not in named:
            named.append(fighter)
        elif takes.partly and fighter not in in_part:
            in_part.add(fighter)
        else:
            named.remove(fighter)
            in_part.discard(fighter)
        self._wanted = self._wanted._replace(partly=tuple(sorted(in_part)))

    def act_as(self, fighter: int | None) -> None:
        self.out_of_turn = None if fighter == self._session.fight.turn else fighter
        self._wanted, self.selected = _NOTHING, []
        self.insisted, self.named = False, None

    def clear(self) -> None:
        self.act_as(None)

    def follow(self) -> None:
        """Forget what the last change to the fight has used up."""
        last, fight = self._session.last, self._session.fight
        self.selected = [key for key in self.selected if key in fight.fighters]
        self.insisted, self.named = False, None
        if self._turn != (fight.round, fight.turn):
            self._turn, self.taken = (fight.round, fight.turn), []
            self.clear()
        elif self.out_of_turn is not None and self.out_of_turn not in fight.fighters:
            self.clear()
        elif last and last.intent:
            self._after(last.intent)
        else:
            self._wanted = self._wanted._replace(action="")
        if last and last.selects is not None:
            self.selected = list(last.selects)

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
            self._wanted = self._wanted._replace(action=done.action)
