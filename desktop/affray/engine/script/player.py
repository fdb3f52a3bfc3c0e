"""Plays a fight that is written down with its dice: for the command line, the examples and the tests."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from affray.engine.dice.questions import Answer, Choice, Question, T
from affray.engine.dice.table import LoggingTable, NoDice, Table
from affray.engine.errors import AffrayError, BadAnswer, Illegal
from affray.engine.game import AnySystem
from affray.engine.script.format import Combatant, Morale, Script, ScriptStep
from affray.engine.session.session import Session
from affray.engine.state.body import ALL_ZONES
from affray.engine.state.encounter import AnyEncounter, new_encounter
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import acting, gm_tools, mending, morale, riding, roster, turns
from affray.engine.turn.actions import Intent, checked

END_TURN = "end-turn"
# How many rounds a step may wait for its actor to arrive.
_LONGEST_WAIT = 100


class DiceTable(LoggingTable):
    """Answers from a step's list of faces."""

    def __init__(self, step: ScriptStep) -> None:
        super().__init__()
        self._step, self._faces = step, deque(step.dice)
        self.attacks = 0

    def begin_attack(self, target: Fighter) -> None:
        super().begin_attack(target)
        self.attacks += 1

    def ask(self, who: Fighter, question: Question[T]) -> T:
        if isinstance(question, Choice):
            answer = self._step.choice(question, max(0, self.attacks - 1))
        elif not question.rollable:
            raise BadAnswer(f"{question.name} for {who} needs numbers that are kept on paper")
        elif len(question.dice) > len(self._faces):
            needed, left = len(question.dice), len(self._faces)
            raise BadAnswer(f"too few dice: {question.name} for {who} takes {needed}, with {left} left")
        else:
            answer = Answer(tuple(self._faces.popleft() for _ in question.dice))
        result = question.take(answer)
        self.answered(who, question, answer, result)
        return result

    def finish(self) -> None:
        if self._faces:
            raise BadAnswer(f"too many dice: {', '.join(map(str, self._faces))} not used")


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except AffrayError as error:
        raise type(error)(f"{where}: {error}") from None


def prepare(system: AnySystem, script: Script) -> AnyEncounter:
    """The script's combatants as an encounter that has not started."""
    encounter = new_encounter(system, script.title)
    fight = encounter.fight
    fight.notes, fight.light, fight.footing = script.notes, script.light, script.footing
    fight.difficult_ground = script.difficult_ground
    with _within("options"):
        # An older script brings no dice for traits or curses.
        special_rules = "run" if script.format >= 2 else "remind"
        fight.options = system.options_type.read({"special_rules": special_rules} | script.options)
    by_name: dict[str, list[Fighter]] = {}
    for number, combatant in enumerate(script.combatants, 1):
        with _within(f"combatant {number} ({combatant.name})"):
            if any(other.name == combatant.name for other in fight.fighters.values()):
                raise AffrayError("name: another combatant has it")
            added = roster.add(system, NoDice(), fight, _fighter(system, combatant), combatant.count)
            if combatant.count == 1:
                added[0].name, added[0].group = combatant.name, combatant.group
            by_name[combatant.name] = added
    for number, combatant in enumerate(script.combatants, 1):
        if combatant.rides is not None:
            with _within(f"combatant {number} ({combatant.name}): rides"):
                mounts = by_name.get(combatant.rides) or [_named(fight, combatant.rides)]
                _mount(fight, by_name[combatant.name], mounts, placed=combatant.at is not None)
    for number, point in enumerate(script.morale, 1):
        with _within(f"morale {number}"):
            _set_morale(fight, point)
    mending.mend(system, NoDice(), fight)
    return encounter


def _mount(fight: AnyFight, riders: list[Fighter], mounts: list[Fighter], *, placed: bool) -> None:
    if len(riders) != len(mounts):
        raise AffrayError(f"needs one mount for each rider, and has {len(mounts)} for {len(riders)}")
    for rider, mount in zip(riders, mounts, strict=True):
        if not placed:
            rider.at = mount.at
        if mount.altitude == "ground":
            mount.altitude = rider.altitude
        riding.mount_up(NoDice(), fight, rider, mount)


def _set_morale(fight: AnyFight, point: Morale) -> None:
    side = _side(point.side)
    if not any(f.side == side and point.group in ("", f.group) for f in fight.fighters.values()):
        raise AffrayError(f"no combatant is of that {'group and side' if point.group else 'side'}")
    leader = None if point.leader is None else _named(fight, point.leader).id
    usual = morale.HALF if leader is None else 0
    share = usual if point.share is None else point.share
    morale.set_breaking_point(fight, side, point.group, share=share, leader=leader)


def _side(written: str) -> str:
    return written.lower() if written.lower() in (PARTY, FOES) else written


def _fighter(system: AnySystem, combatant: Combatant) -> Fighter:
    fields = {"name": combatant.name, **(combatant.model_extra or {})}
    if combatant.like is not None:
        creature = system.creatures.find(combatant.like)
        if creature is None:
            raise AffrayError(f"like: there is no bundled creature called {combatant.like!r}")
        fields = creature.model_dump() | fields
    fighter = roster.recruit(system, system.profile_type.read(fields), _side(combatant.side))
    fighter.hidden, fighter.arrives, fighter.group = combatant.hidden, combatant.arrives, combatant.group
    fighter.at, fighter.cover, fighter.altitude = combatant.at, combatant.cover, combatant.altitude
    if combatant.arrives:
        fighter.status = "waiting"
    with _within("start"):
        for word in combatant.start.conditions:
            if word.lower() not in system.rules.conditions:
                raise AffrayError(f"conditions: {word!r} is not one of {', '.join(system.rules.conditions)}")
            fighter.gain(system.rules.conditions[word.lower()])
        system.script.start_as(fighter, combatant.start.model_extra or {})
    return fighter


class ScriptPlayer:
    """Plays steps through a session, so that what is saved can be undone in the window."""

    def __init__(self, system: AnySystem, script: Script) -> None:
        self.system = system
        self.session = Session(system, prepare(system, script))
        self._played = 0

    @property
    def fight(self) -> AnyFight:
        return self.session.fight

    def start(self) -> None:
        """Open round 1 if no step has. A step does it itself, since the first turn may need its dice."""
        if not self.fight.round:
            opening = ScriptStep(actor="", action="start")
            self.session.apply("Start the fight", DiceTable(opening), self._open)

    def play(self, step: ScriptStep) -> None:
        with self._numbered(step):
            table = DiceTable(step)
            self.session.apply(
                f"{step.actor}: {step.action}", table, lambda _, fight: self._play(table, fight, step)
            )

    def declare(self, step: ScriptStep) -> tuple[AnyFight, Intent]:
        """A copy of the fight on the step's turn, and its legal intent, with nothing rolled for it."""
        with self._numbered(step):
            fight = self.fight.copy()
            self._reach_turn(DiceTable(step), fight, step)
            intent = self._intent(fight, step, 0)
            acting.insist(self.system, fight, intent)
            return fight, intent

    @contextmanager
    def _numbered(self, step: ScriptStep) -> Iterator[None]:
        self._played += 1
        with _within(f"step {self._played} ({step.actor}, {step.action})"):
            yield

    def _open(self, table: Table, fight: AnyFight) -> None:
        turns.begin(self.system, table, fight, roll=False)

    def _play(self, table: DiceTable, fight: AnyFight, step: ScriptStep) -> None:
        tool = next((t for t in gm_tools.all_tools(self.system) if f"gm-{t.id}" == step.action), None)
        if tool is not None:
            if not fight.round:
                self._open(table, fight)
            ids = [_named(fight, name).id for name in (step.target or step.actor, *step.also)]
            gm_tools.use(tool, table, fight, ids, checked(tool.settings, step.model_extra or {}))
        elif step.action == END_TURN:
            self._reach_turn(table, fight, step)
            turns.next_turn(self.system, table, fight)
        else:
            self._reach_turn(table, fight, step)
            intent = self._intent(fight, step, 0)
            acting.act(self.system, table, fight, intent)
            while self._goes_on(fight, intent):
                acting.act(self.system, table, fight, self._intent(fight, step, table.attacks))
        mending.mend(self.system, table, fight)
        table.finish()

    def _goes_on(self, fight: AnyFight, intent: Intent) -> bool:
        involved = [fight.fighters[key] for key in (intent.actor, intent.target) if key is not None]
        standing = all(fighter.status == "fighting" for fighter in involved)
        return standing and self.system.rules.unfinished(involved[0]) == intent.action

    def _reach_turn(self, table: Table, fight: AnyFight, step: ScriptStep) -> None:
        actor = _named(fight, step.actor)
        if not fight.round:
            self._open(table, fight)
        while not fight.has_turn(actor):
            coming = actor.status == "waiting" and 0 < actor.arrives <= fight.round + _LONGEST_WAIT
            if actor.status != "fighting" and not coming:
                raise Illegal(f"{actor} is not in the fight ({actor.status})")
            turns.next_turn(self.system, table, fight)

    def _intent(self, fight: AnyFight, step: ScriptStep, attack: int) -> Intent:
        actor, actions = _named(fight, step.actor), self.system.rules.actions
        action, keys = step.action, step.model_extra or {}
        if action not in actions:
            special = self.system.script.special_action(fight, actor, action)
            if special is None:
                known = ", ".join([*actions, END_TURN])
                raise AffrayError(f"action: must be one of {known}, or a special action that {actor} has")
            action, keys = special[0], keys | special[1]
        if step.location not in (None, *ALL_ZONES):
            raise AffrayError(f"location: must be one of {', '.join(ALL_ZONES)}")
        target = None if step.target is None else _named(fight, step.target).id
        if target is None and actions[action].targets == "opponent":
            target = acting.default_target(self.system, fight, actor)
        partly = tuple(_named(fight, name).id for name in step.partly)
        others = (*(_named(fight, name).id for name in step.also), *partly)
        intent = Intent(
            actor.id, action, target, zone=step.location, others=others, partly=partly, override=step.override
        )
        return self.system.script.intent(fight, intent, keys, step.defence_against(attack))


def _named(fight: AnyFight, name: str) -> Fighter:
    fighters: list[Fighter] = list(fight.fighters.values())
    for fighter in fighters:
        if fighter.name == name:
            return fighter
    raise AffrayError(f"no combatant is called {name!r}")


def play(system: AnySystem, script: Script) -> Session:
    player = ScriptPlayer(system, script)
    for step in script.steps:
        player.play(step)
    player.start()
    return player.session
