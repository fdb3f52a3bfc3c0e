"""Routes each key of play: to an aside, to the open question, or to the action about to be taken."""

from collections.abc import Callable
from functools import partial

from affray.engine.dice.questions import Choice, Initiative, Option, Percentile
from affray.engine.errors import BadAnswer, Illegal
from affray.engine.model import Value
from affray.engine.present.letters import FURTHER, letters_of
from affray.engine.session.edits import CallTest, UseTool
from affray.engine.session.session import Session
from affray.engine.session.step import Asked, Step
from affray.engine.session.step import Key as StepKey
from affray.engine.turn import acting, morale
from affray.engine.turn.actions import AnyTool, Setting
from affray.ui.play.answering import OPTION, ROLL_KEYS, Answering
from affray.ui.play.choosing import Choosing
from affray.ui.play.declaration import Declaration, Offer
from affray.ui.play.finding import Find, FindTest
from affray.ui.play.guard import NUMBER_KEYS, DigitGuard
from affray.ui.play.modes import AskAmount, ByLetters, Mode, PickMany, PickOne, row_of
from affray.ui.play.prompt import CLICKED
from affray.ui.play.shortcuts import SHORTCUTS, Command

# A button's key for an option that was passed over, followed by its place in `Play.extras`.
EXTRA = "extra:"
# The key of the button that adds the forbidden actions to the full list.
FORBIDDEN = "forbidden"
_OPEN = "A question is open: answer it, or press Esc"


def _takes_a_roll(asked: Asked | None) -> bool:
    return asked is not None and (not isinstance(asked.question, Choice) or asked.question.leads_on)


class Play:
    def __init__(self, session: Session, guard: DigitGuard) -> None:
        self.session, self.guard = session, guard
        self.declaration = Declaration(session)
        self.choosing = choosing = Choosing(session, self.declaration)
        self.answering = Answering(session, guard)
        self.mode: Mode | None = None
        # Keys typed for an action that still lacks its target, or the GM's leave.
        self.held: list[str] = []
        self.notice = ""
        # What has been typed ahead of the letter of a row past the 25th.
        self._further = ""
        # The panel lists every action that is open, and perhaps those that a rule forbids too.
        self.all_actions = self.forbidden_too = False
        self._revision = session.revision
        self._commands: dict[Command, Callable[[], object]] = {
            Command.ROLL_INITIATIVE: session.begin,
            Command.NEXT_TURN: self._next_turn,
            Command.STEP_ON: self._step_on,
            Command.OVERRULE: partial(self.start, override=True),
            Command.BLOW_UP: partial(choosing.turn_blow, "Up"),
            Command.BLOW_DOWN: partial(choosing.turn_blow, "Down"),
            Command.ALL_ACTIONS: self._toggle_all_actions,
            Command.CHOOSE_TARGET: self._choose_targets,
            Command.NEXT_WEAPON: choosing.turn_weapon,
            Command.ENGAGE: choosing.toggle_engaged,
        }
        # What a key does when no question takes it.
        self._by_key: dict[str, Callable[[], object]] = {
            **{SHORTCUTS[command]: run for command, run in self._commands.items()},
            "Esc": self._escape,
            "Backspace": self._back,
            "Up": partial(choosing.turn_target, "Up"),
            "Down": partial(choosing.turn_target, "Down"),
            "Left": partial(self._turn_action, -1),
            "Right": partial(self._turn_action, 1),
            "+": partial(choosing.step_setting, up=True),
            "-": partial(choosing.step_setting, up=False),
            FORBIDDEN: self._toggle_forbidden,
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

    def press(self, key: str, text: str = "") -> None:
        """`text` is what the key would write, for a list that is searched by typing."""
        passed, self.notice = self.guard.sift(key.removeprefix(CLICKED))
        if passed:
            self._type(passed[:-1])
            self._hear(key, text)

    def pause(self) -> None:
        """The GM has stopped typing, so a number that the guard held is a roll."""
        self._type(self.guard.release())

    def _type(self, keys: list[str]) -> None:
        for key in keys:
            self.press(key)
            self.follow()

    def _hear(self, key: str, text: str) -> None:
        if self.guard.standing and key.removeprefix(CLICKED) in NUMBER_KEYS:
            # The digits that were let through ahead of it have ended another attack.
            self.press(key)
            return
        further, self._further = self._further, ""
        if self._takes_letters():
            if key == FURTHER and row_of(self.session.fight, f"{further}{key}A"):
                self._further = further + key
                return
            *modifiers, letter = key.split("+")
            if row_of(self.session.fight, further + letter):
                key = "+".join([*modifiers, further + letter])
        if self.mode and key != "Esc":
            self.mode.press(key.removeprefix(CLICKED), text)
            self._leave_finished_mode()
        elif key in (rows := self.row_letters()):
            self.click_row(rows[key])
        else:
            bare = key.removeprefix("Shift+")
            self._route(bare if bare in rows else key.removeprefix(CLICKED))

    def _takes_letters(self) -> bool:
        step = self.session.step
        if self.mode:
            return isinstance(self.mode, ByLetters)
        return bool(step.waiting) if step else self.declaration.named is not None

    def run(self, command: Command) -> None:
        """A command of play from a menu or a button, which no question or aside may take for its key."""
        self.mode = None
        self._commands[command]()

    def row_letters(self) -> dict[str, int]:
        """The letters that name a row just now: a spell's next target, or whose die comes next in a test.

        With Shift, each keeps its usual meaning.
        """
        step, ids = self.session.step, list[int]()
        if step and not self.answering.text and _takes_a_roll(step.open):
            ids = list(step.waiting)
        elif step is None and self.declaration.named is not None and not self.held:
            ids = [fighter.id for fighter in self.session.fight.present()]
        letters = letters_of(self.session.fight) if ids else {}
        return {letters[key]: key for key in ids if key in letters}

    def _route(self, key: str) -> None:
        session, step = self.session, self.session.step
        typing = key in NUMBER_KEYS or key == "Y" or (key == "Enter" and bool(self.answering.text))
        if step and step.open and self.answering.press(step.open, key):
            if typing and session.last is step and session.step is None:
                self._guard_after(key, step)
        elif self.held and key in (*NUMBER_KEYS, "Enter"):
            self.held.append(key)
            self.start()
        elif key in self._by_key:
            self._by_key[key]()
        elif key in ROLL_KEYS or key == "Enter" or not self._by_letter(key):
            self._start_with(key)

    def _guard_after(self, key: str, step: Step) -> None:
        blow, unused = self.session.latest_blow, step.total
        first = step.asked[0] if step.asked else None
        actor = self.session.fight.fighters.get(step.intent.actor) if step.intent else None
        more = actor is not None and self.session.system.rules.unfinished(actor) is not None
        d100 = first is not None and isinstance(first.question, Percentile)
        if blow and not blow.landed:
            # No one calls out damage for a pool that has no successes, so the next number is the next pool.
            obvious = more and first and not d100 and first.question.succeeded(first.result) is False
            self.guard.stand("" if obvious else blow.verdict, roll_may_follow=more and d100)
            self.notice = "" if unused is None else f"{blow.verdict}: ={unused} not used"
        elif key != "Enter":
            # A d100 that was no attack, such as a test of nerve, may be followed by a damage die too.
            tests = [asked.question.name for asked in step.asked if isinstance(asked.question, Percentile)]
            self.guard.stand("" if blow or not tests else tests[-1], roll_may_follow=actor is not None)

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
            self.choose(Offer(action))
        elif setting:
            self.turn_setting(setting.id)
        elif tool:
            self.use_tool(tool)
        elif any(option.extra and option.key == key for option in morale.OFFER.options):
            fled = SHORTCUTS[Command.MARK_FLED]
            self.notice = f"No side is breaking just now. To have some flee, select them and press {fled}"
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
        intent = self.declaration.highlighted()
        if intent is None or self.declaration.refusals(intent):
            return False
        asked = self.session.first_question(intent)
        return asked is not None and key in tuple(asked.question.characters)

    def choose(self, offer: Offer) -> None:
        """Take an action. One that needs setting up is only highlighted by the first press."""
        declaration, step, before = self.declaration, self.session.step, self.declaration.highlighted()
        if step and (step.answers or not step.intent):
            raise Illegal(_OPEN)
        self.drop()
        declaration.highlight(offer)
        self.all_actions = False
        intent = self.choosing.highlighted()
        settings = declaration.settings(intent)
        searched = next((setting for setting in settings if setting.searched and setting.choices), None)
        unset = any(setting.prominent and not setting.listed for setting in settings)
        newly = before is not None and before.action != offer.action
        if searched:
            self._find(searched, then_targets=True)
        elif declaration.takes(intent).several:
            declaration.named = []
        elif unset and newly and not declaration.refusals(intent) and not self.session.first_question(intent):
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
        if self.declaration.needs_target(intent):
            self._ask_target(partial(self._start_on, override=override))
            return
        acting.insist(session.system, session.fight, intent)
        keys, self.held[:] = self.held[:], []
        if keys and keys[0] != "Enter" and not _takes_a_roll(session.first_question(intent)):
            # The rest of the number must not go on to take the action, or to pick one of its options.
            typed = "".join(key for key in keys if key in NUMBER_KEYS)
            self.guard.stand(f"{action.label} takes no roll", dropped=typed)
            raise BadAnswer(f"{action.label} takes no roll: press Enter to take it")
        self.all_actions = False
        self.answering.clear()
        session.act(intent)
        for key in keys:
            if session.step or self.guard.standing:
                self.follow()
                self.press(CLICKED + key)

    def _start_on(self, target: int, *, override: bool) -> None:
        self.declaration.aim_at(target)
        if self.declaration.target == target:
            self.start(override=override)

    def _step_on(self) -> None:
        """One key for each foe: its attack, and before that the end of the turn just played."""
        session = self.session
        if session.step is None and self.choosing.turn_is_spent():
            session.next_turn()
            self.follow()
            if session.last and any(line.kind == "reminder" for line in session.last.lines):
                # The GM must see it before the turn is played.
                return
        actor = self.declaration.actor
        if session.step or (actor and actor.app_rolls):
            self._route("Enter")

    # Choosing

    def _choose_targets(self) -> None:
        intent = self.declaration.highlighted()
        if intent and self.session.step is None and self.declaration.takes(intent).several:
            self.declaration.named = []
        else:
            self._ask_target(self.declaration.aim_at)

    def _ask_target(self, then: Callable[[int], object]) -> None:
        among = self.choosing.opponents()
        self.mode = PickOne(self.session.fight, "Which target?", among, then, self.held)

    def turn_setting(self, setting_id: str) -> None:
        """Switch a flag, take the next of a few choices, or search among many."""
        intent = self.choosing.highlighted()
        for setting in self.declaration.settings(intent):
            if setting.id != setting_id:
                continue
            if setting.searched:
                self._find(setting, then_targets=self.session.step is None)
            else:
                self.declaration.set(
                    setting.id, setting.after(intent.settings.get(setting.id, setting.default))
                )

    def find_setting(self, setting_id: str) -> None:
        """List a setting's choices, to take one."""
        for setting in self.declaration.settings(self.choosing.highlighted()):
            if setting.id == setting_id:
                self._find(setting, then_targets=False)

    def _find(self, setting: Setting, *, then_targets: bool) -> None:
        intent = self.choosing.highlighted()

        def found(choice: str) -> None:
            self.declaration.set(setting.id, choice)
            if then_targets and self.session.system.rules.actions[intent.action].targeting:
                self.declaration.named = (
                    [] if self.declaration.takes(self.choosing.highlighted()).kind else None
                )

        current = str(intent.settings.get(setting.id, setting.default))
        self.mode = Find(
            self.session.fight, setting.label, setting.choices, found, notes=setting.notes, current=current
        )

    def _turn_action(self, by: int) -> None:
        if self.session.step is None or not self.session.step.answers:
            self.drop()
            self.choosing.turn_action(by)

    def _toggle_all_actions(self) -> None:
        self.all_actions = not self.all_actions and self.session.step is None
        self.forbidden_too = False

    def _toggle_forbidden(self) -> None:
        self.forbidden_too = not self.forbidden_too

    # The mouse

    def click_row(self, fighter: int) -> None:
        step, asked, declaration = self.session.step, self.session.question, self.declaration
        if self.mode:
            self.mode.pick(fighter)
            self._leave_finished_mode()
        elif asked and isinstance(asked.question, Initiative):
            self.answering.redirect_to(fighter)
        elif step and fighter in step.waiting:
            self.answering.clear()
            self.session.call_on(fighter)
        elif step is None and declaration.named is not None:
            declaration.name_target(fighter)
        elif declaration.actor and fighter in self.choosing.opponents():
            declaration.aim_at(fighter)
        else:
            declaration.selected = [fighter]

    def click_zone(self, zone: str) -> None:
        asked = self.session.question
        if asked and isinstance(asked.question, Choice) and any(o.id == zone for o in asked.question.options):
            self._route(OPTION + zone)
        else:
            self.declaration.toggle_zone(zone)

    # Asides

    def _leave_finished_mode(self) -> None:
        if self.mode and (result := self.mode.result):
            self.mode = None
            result()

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
            self.session.edit(UseTool(ids, tool, values))

        picked = self.declaration.affected
        self.begin_mode(
            AskAmount(self.session.fight, tool.label, picked, tool.settings, use, in_place=in_place)
        )

    def select_by_letters(self) -> None:
        def keep(ids: list[int]) -> None:
            self.declaration.selected = ids

        self.begin_mode(PickMany(self.session.fight, "Select", [], keep))

    def ask_who_acts(self) -> None:
        fight = self.session.fight
        present = [fighter.id for fighter in fight.present()]
        self.begin_mode(PickOne(fight, "Who acts out of turn?", present, self.declaration.act_as, []))

    def call_test(self) -> None:
        """Ask what the selected, or else everyone, must test. An opposed test then asks against whom."""
        fight, tests = self.session.fight, self.session.system.rules.tests
        choices = tests.choices(fight)

        def found(called: FindTest, test: str) -> None:
            def opposed_by(opponent: int) -> None:
                ids = [key for key in called.picked if key != opponent]
                if not ids:
                    raise Illegal("An opposed test needs someone else")
                self.mode = Find(
                    fight,
                    f"What does {fight.fighters[opponent]} test?",
                    choices,
                    lambda theirs: self.session.edit(CallTest(ids, test, called.values, (opponent, theirs))),
                    current=test,
                )

            if called.opposed:
                self.mode = PickOne(fight, "Opposed by whom?", fight.order, opposed_by, [])
            else:
                self.session.edit(CallTest(called.picked, test, called.values))

        self.begin_mode(FindTest(fight, choices, tests.settings, self.declaration.selected, found))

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
        elif session.step is None and self.declaration.named is not None:
            del self.declaration.named[-1:]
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

    @property
    def turn_is_played(self) -> bool:
        """The actor has acted, and what is highlighted is a refusal that the GM has not asked for."""
        declaration, intent = self.declaration, self.declaration.highlighted()
        if intent is None or self.session.step or self.held or declaration.insisted:
            return False
        blow = self.session.latest_blow
        fight, struck = self.session.fight, blow is not None and blow.attacker == intent.actor
        if not (declaration.taken or struck) or intent.actor != fight.turn:
            return False
        if declaration.needs_target(intent) and not struck:
            # After a Fear test or a half move, a target may be all that is missing.
            foes = fight.opponents(fight.fighters[intent.actor])
            return all(declaration.refusals(intent._replace(target=foe.id)) for foe in foes)
        return bool(declaration.refusals(intent))
