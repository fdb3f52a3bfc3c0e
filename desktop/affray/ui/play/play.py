"""Routes each key of play: to an aside, to the open question, or to the action about to be taken."""

from collections.abc import Callable

from affray.engine.dice.questions import Choice, Initiative, Option, Percentile
from affray.engine.errors import BadAnswer, Illegal
from affray.engine.model import Value
from affray.engine.session.session import Session
from affray.engine.session.step import Asked, Step
from affray.engine.session.step import Key as StepKey
from affray.engine.turn import acting, gm_tools
from affray.engine.turn.actions import AnyTool
from affray.ui.play.answering import OPTION, ROLL_KEYS, Answering
from affray.ui.play.choosing import Choosing
from affray.ui.play.declaration import Declaration, next_value
from affray.ui.play.guard import NUMBER_KEYS, DigitGuard
from affray.ui.play.modes import Amount, Mode, PickOne

# A button's key for an option that was passed over, followed by its place in `Play.extras`.
EXTRA = "extra:"
_OPEN = "A question is open: answer it, or press Esc"


def _takes_a_roll(asked: Asked | None) -> bool:
    return asked is not None and (not isinstance(asked.question, Choice) or asked.question.leads_on)


class Play:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.declaration = Declaration(session)
        self.choosing = choosing = Choosing(session, self.declaration)
        self.guard = DigitGuard()
        self.answering = Answering(session, self.guard)
        self.mode: Mode | None = None
        # Keys typed for an action that still lacks its target, or the GM's leave.
        self.held: list[str] = []
        self.notice = ""
        self.all_actions = False
        self._revision = session.revision
        self._commands: dict[str, Callable[[], object]] = {
            "Space": self._next_turn,
            "Esc": self._escape,
            "Backspace": self._back,
            "Ctrl+Enter": lambda: self.start(override=True),
            "Shift+Enter": self._step_on,
            "Up": lambda: choosing.turn_target("Up"),
            "Down": lambda: choosing.turn_target("Down"),
            "Ctrl+Up": lambda: choosing.turn_blow("Up"),
            "Ctrl+Down": lambda: choosing.turn_blow("Down"),
            "Left": lambda: self._turn_action(-1),
            "Right": lambda: self._turn_action(1),
            "+": lambda: choosing.step_modifier(1),
            "-": lambda: choosing.step_modifier(-1),
            ".": self._toggle_all_actions,
            "T": lambda: self._ask_target(self.declaration.aim_at),
            "W": choosing.turn_weapon,
            "E": choosing.toggle_engaged,
            "I": session.begin,
        }

    def follow(self) -> None:
        """Catch up with the session, if the fight has changed."""
        if self._revision == self.session.revision:
            return
        self._revision = self.session.revision
        self.declaration.follow()
        self.mode = None
        self.held.clear()
        if self.session.step is None:
            self.answering.clear()

    def press(self, key: str) -> None:
        if self.guard.swallows(key):
            self.notice = self.guard.notice
        elif self.mode and key != "Esc":
            self._in_mode(lambda mode: mode.press(key))
        else:
            self._route(key)

    def command(self, key: str) -> None:
        """What the key does when no question takes it."""
        self._commands[key]()

    def _route(self, key: str) -> None:
        session, step = self.session, self.session.step
        typing = key in NUMBER_KEYS or key == "Y" or (key == "Enter" and bool(self.answering.text))
        if step and step.open and self.answering.press(step.open, key):
            if typing and session.last is step and session.step is None:
                self._guard_after(key, step)
        elif self.held and key in (*NUMBER_KEYS, "Enter"):
            self.held.append(key)
            self.start()
        elif key in self._commands:
            self.command(key)
        elif key in ROLL_KEYS or key == "Enter" or not self._by_letter(key):
            self._start_with(key)

    def _guard_after(self, key: str, step: Step) -> None:
        blow, unused = self.session.latest_blow, step.total
        if blow and not blow.landed:
            self.guard.stand(blow.verdict)
            self.notice = "" if unused is None else f"{blow.verdict}: ={unused} not used"
        elif key != "Enter":
            # A d100 that was no attack, such as a test of nerve, may be followed by a damage die too.
            tests = [asked.question.name for asked in step.asked if isinstance(asked.question, Percentile)]
            self.guard.stand("" if blow or not tests else tests[-1])

    def _by_letter(self, key: str) -> bool:
        system, intent = self.session.system, self.declaration.highlighted()
        action = next((action.id for action in system.rules.actions.values() if action.key == key), None)
        settings = self.declaration.settings(intent) if intent else ()
        setting = next((s for s in settings if s.key == key and (s.choices or type(s.default) is bool)), None)
        picked = next((setting for setting in settings if key in setting.picks), None)
        tool = next((tool for tool in system.rules.tools if tool.key == key), None)
        extra = next((e for n, e in enumerate(self.extras()) if key in (e[1].key, f"{EXTRA}{n}")), None)
        if extra and (self.session.step or not action):
            self.answering.clear()
            self.session.take_extra(extra[0], extra[1].id)
        elif picked and self.session.step and self.session.step.answers:
            if not picked.fits(picked.picks[key]):
                raise Illegal(f"{picked.label}: {picked.picks[key]} is not open here")
            self.answering.clear()
            self.declaration.set(picked.id, picked.picks[key])
        elif action:
            self.choose(action)
        elif setting and intent:
            self.declaration.set(
                setting.id, next_value(setting, intent.settings.get(setting.id, setting.default))
            )
        elif tool:
            self.use_tool(tool)
        else:
            return False
        return True

    def extras(self) -> list[tuple[StepKey, Option]]:
        step = self.session.step or self.session.last
        return step.extras() if step else []

    # Starting an action

    def _start_with(self, key: str) -> None:
        if self.session.step is None and (key in ROLL_KEYS or key == "Enter" or self._opens_roll(key)):
            self.choosing.highlighted()
            self.held[:] = [key]
            self.start()

    def _opens_roll(self, key: str) -> bool:
        """A letter that the action's first question takes, such as a pool's B for a botch."""
        session, intent = self.session, self.declaration.highlighted()
        if intent is None or acting.refusals(session.system, session.fight, intent):
            return False
        asked = session.first_question(intent)
        return asked is not None and key in tuple(asked.question.characters)

    def choose(self, action: str) -> None:
        """Take an action. One that needs setting up is only highlighted by the first press."""
        step, before = self.session.step, self.declaration.highlighted()
        if step and (step.answers or not step.intent):
            raise Illegal(_OPEN)
        self.drop()
        self.declaration.highlight(action)
        self.all_actions = False
        intent = self.choosing.highlighted()
        unset = any(setting.prominent for setting in self.declaration.settings(intent))
        legal = not acting.refusals(self.session.system, self.session.fight, intent)
        if unset and legal and before and before.action != action and not self.session.first_question(intent):
            self.notice = "Set it up, then press Enter"
        else:
            self.start()

    def start(self, *, override: bool = False) -> None:
        """Open the highlighted action, and type into it the keys that were held."""
        session = self.session
        if session.step:
            return
        intent = self.choosing.highlighted()._replace(override=override)
        action = session.system.rules.actions[intent.action]
        if action.targets == "opponent" and intent.target is None:
            self._ask_target(lambda target: self._start_on(target, override))
            return
        acting.insist(session.system, session.fight, intent)
        keys, self.held[:] = self.held[:], []
        if keys and keys[0] != "Enter" and not _takes_a_roll(session.first_question(intent)):
            # The rest of the number must not go on to take the action, or to pick one of its options.
            self.guard.stand(f"{action.label} takes no roll")
            raise BadAnswer(f"{action.label} takes no roll: press Enter to take it")
        self.all_actions = False
        self.answering.clear()
        session.act(intent)
        for key in keys:
            if self.guard.swallows(key):
                self.notice = self.guard.notice
            elif session.step:
                self._route(key)

    def _start_on(self, target: int, override: bool) -> None:
        self.declaration.aim_at(target)
        if self.declaration.target == target:
            self.start(override=override)

    def _step_on(self) -> None:
        """One key for each foe: its attack, and before that the end of the turn just played."""
        session = self.session
        if session.step is None and self.choosing.turn_is_spent():
            session.next_turn()
            self.follow()
        actor = self.declaration.actor
        if session.step or (actor and actor.app_rolls):
            self._route("Enter")

    # Choosing

    def _ask_target(self, then: Callable[[int], object]) -> None:
        among = self.choosing.opponents()
        self.mode = PickOne(self.session.fight, "Which target?", among, then, self.held)

    def listed(self) -> list[str]:
        """The actions in the panel, in its order."""
        ids = self.declaration.suggested()
        intent = self.declaration.highlighted()
        rest = self.session.system.rules.actions if self.all_actions else [intent.action] if intent else []
        return list(dict.fromkeys([*ids, *rest])) if intent else []

    def _turn_action(self, by: int) -> None:
        if self.session.step is None or not self.session.step.answers:
            self.drop()
            self.choosing.turn_action(by)

    def _toggle_all_actions(self) -> None:
        self.all_actions = not self.all_actions and self.session.step is None

    # The mouse

    def click_row(self, fighter: int) -> None:
        asked, declaration = self.session.question, self.declaration
        if self.mode:
            self._in_mode(lambda mode: mode.pick(fighter))
        elif asked and isinstance(asked.question, Initiative):
            self.answering.redirect_to(fighter)
        elif declaration.actor and fighter in self.choosing.opponents():
            declaration.aim_at(fighter)
        else:
            declaration.selected = [fighter]

    def click_zone(self, zone: str) -> None:
        asked, declaration = self.session.question, self.declaration
        if asked and isinstance(asked.question, Choice) and any(o.id == zone for o in asked.question.options):
            self._route(OPTION + zone)
        else:
            declaration.change(zone=None if declaration.zone == zone else zone)

    # Asides

    def _in_mode(self, give: Callable[[Mode], None]) -> None:
        mode = self.mode
        if mode:
            give(mode)
            if mode.result:
                self.mode = None
                mode.result()

    def begin_mode(self, mode: Mode) -> None:
        self.make_way()
        self.mode = mode

    def make_way(self) -> None:
        """Drop what is open, unless that would lose dice that have been given."""
        if self.session.step and self.session.step.answers:
            raise Illegal(_OPEN)
        self.drop()

    def use_tool(self, tool: AnyTool, *, in_place: bool = False) -> None:
        """Ask for the tool's number and for whom, then use it on them."""

        def use(ids: list[int], values: dict[str, Value]) -> None:
            self.session.do(tool.label, lambda table, fight: gm_tools.use(tool, table, fight, ids, values))

        picked = self.declaration.affected
        self.begin_mode(Amount(self.session.fight, tool.label, picked, tool.settings, use, in_place=in_place))

    # Turns, and second thoughts

    def _next_turn(self) -> None:
        if self.session.step is None:
            self.all_actions = False
            (self.session.next_turn if self.session.fight.round else self.session.begin)()

    def _back(self) -> None:
        session = self.session
        if self.answering.text:
            self.answering.text = self.answering.text[:-1]
        elif self.held:
            self.held.pop()
        elif session.step is None and session.last and session.last.intent and not session.last.answers:
            session.undo()
        else:
            self.answering.clear()
            session.back()

    def _escape(self) -> None:
        if self.mode:
            self.mode = None
            self.held.clear()
        elif self.session.step or self.held or self.all_actions:
            self.all_actions = False
            self.drop()
        else:
            self.declaration.clear()

    def drop(self) -> None:
        """Leave whatever is open unfinished."""
        self.mode = None
        self.held.clear()
        self.answering.clear()
        self.session.cancel()
