"""The one way between the panes and the rules: named slots in, signals with values out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.model import Value
from affray.engine.session.edits import Edit
from affray.engine.session.session import Session
from affray.engine.session.step import Key
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.engine.turn.actions import AnyTool
from affray.systems import system_for
from affray.ui.play.asking import prompt
from affray.ui.play.declaration import Offer
from affray.ui.play.guard import PAUSE, DigitGuard
from affray.ui.play.panel import panel
from affray.ui.play.play import EXTRA, Play
from affray.ui.play.prompt import CLICKED, COMMAND, Prompt
from affray.ui.play.shortcuts import Command
from affray.ui.play.view import View, view_of
from affray.ui.shell.faults import apology


class Controller(QObject):
    """A slot that is refused leaves the fight as it was, and gives its reason as the view's notice."""

    # Another Encounter is open.
    opened = Signal(object)
    # The Encounter is different: a finished step, an undo or a redo.
    changed = Signal(object)
    # A new View: anything is different, down to a typed digit.
    updated = Signal(object)
    notified = Signal(str)
    # A pane has asked for one of the menus' commands, by its Command.
    command_wanted = Signal(object)

    def __init__(self, encounter: AnyEncounter) -> None:
        super().__init__()
        # The app's dice, and the seconds by which a pause in typing is told. Either may be replaced.
        self.dice = Random()
        self.clock: Callable[[], float] = monotonic
        self._pause = QTimer(self, singleShot=True, interval=round(PAUSE * 1000))
        self._pause.timeout.connect(self._paused)
        self._play = self._play_of(encounter)
        # The last one sent, for a pane that is made later.
        self.view = self._look()

    @property
    def system(self) -> AnySystem:
        return self._play.session.system

    @property
    def encounter(self) -> AnyEncounter:
        return self._play.session.encounter

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    def would_ask(self, edit: Edit) -> bool:
        """Whether the edit would stop for a die or a choice. Nothing is changed."""
        return self._play.session.would_ask(edit)

    # The encounter

    @Slot(object)
    def open(self, encounter: AnyEncounter) -> None:
        self._play = self._play_of(encounter)
        self.view = self._look()
        self.opened.emit(encounter)
        self.updated.emit(self.view)

    @Slot(object)
    def edit(self, edit: Edit) -> bool:
        """One step that can be undone. False if it is refused."""
        with self._move() as play:
            play.make_way()
            play.session.edit(edit)
            return True
        return False

    def edit_or_raise(self, edit: Edit) -> None:
        """The same from a dialog, which may hide the notice."""
        if not self.edit(edit):
            raise AffrayError(self.view.notice)

    @Slot()
    def make_way(self) -> bool:
        """Drop what is open, before a form is filled in. False if that would lose dice."""
        with self._move() as play:
            play.make_way()
            return True
        return False

    @Slot()
    def begin_in_order(self) -> None:
        with self._move() as play:
            play.session.begin(roll=False)

    @Slot()
    def reset(self) -> None:
        with self._move() as play:
            play.drop()
            play.session.reset()

    @Slot()
    def undo(self) -> None:
        """An open action counts as the last thing done."""
        with self._move() as play:
            play.drop()
            if not self.view.asking:
                play.session.undo()

    @Slot()
    def redo(self) -> None:
        with self._move() as play:
            play.drop()
            play.session.redo()

    # Keys and buttons

    @Slot(str)
    def press(self, key: str, text: str = "") -> None:
        """A key of play, typed perhaps without a look at the screen. `text` is what it would write."""
        with self._move(looking=False) as play:
            play.press(key, text)

    @Slot(str)
    def press_button(self, key: str) -> None:
        """A button that stands for a key, or for a menu's command."""
        if key.startswith(COMMAND):
            self.request(Command(key.removeprefix(COMMAND)))
            return
        with self._move() as play:
            play.press(CLICKED + key)

    @Slot(object)
    def run_command(self, command: Command) -> None:
        """One of the commands of play, such as the next turn."""
        with self._move() as play:
            play.run(command)

    @Slot(object)
    def request(self, command: Command) -> None:
        self.command_wanted.emit(command)

    # The action

    @Slot(object)
    def choose_action(self, offer: Offer) -> None:
        with self._move() as play:
            play.choose(offer)

    @Slot(str)
    def click_zone(self, zone: str) -> None:
        with self._move() as play:
            play.click_zone(zone)

    @Slot(str)
    def toggle_modifier(self, id: str) -> None:
        with self._move() as play:
            play.declaration.toggle_modifier(id)

    @Slot(str)
    def turn_setting(self, setting: str) -> None:
        with self._move() as play:
            play.turn_setting(setting)

    @Slot(str)
    def find_setting(self, setting: str) -> None:
        with self._move() as play:
            play.find_setting(setting)

    @Slot(str, object)
    def set_setting(self, setting: str, value: Value) -> None:
        with self._move() as play:
            play.declaration.set(setting, value)

    def set_options(self, settings: Mapping[str, Value], ignored: frozenset[str]) -> None:
        with self._move() as play:
            play.declaration.set_all(settings, ignored)

    def reopen(self, question: Key) -> None:
        with self._move() as play:
            play.answering.clear()
            play.session.reopen(question)

    @Slot(int)
    def take_extra(self, place: int) -> None:
        """One of the step's `extras`."""
        self.press_button(f"{EXTRA}{place}")

    # Fighters

    @Slot(int)
    def click_row(self, fighter: int) -> None:
        with self._move() as play:
            play.click_row(fighter)

    def select(self, ids: Sequence[int]) -> None:
        self._play.declaration.selected = list(ids)
        self.refresh()

    @Slot()
    def select_by_letters(self) -> None:
        with self._move() as play:
            play.select_by_letters()

    @Slot()
    def ask_who_acts(self) -> None:
        with self._move() as play:
            play.ask_who_acts()

    @Slot(int)
    def let_act(self, fighter: int) -> None:
        with self._move() as play:
            play.make_way()
            play.declaration.act_as(fighter)

    @Slot(int)
    def move_blow(self, target: int) -> None:
        with self._move() as play:
            play.choosing.move_blow(target)

    def ask_amount(self, tool: AnyTool, *, in_place: bool = False) -> None:
        """Take the tool's number and the rows' letters from the keys. With `in_place` the rows show it."""
        with self._move() as play:
            play.use_tool(tool, in_place=in_place)

    @Slot()
    def call_test(self) -> None:
        with self._move() as play:
            play.call_test()

    # Telling the panes

    @Slot(str)
    def notify(self, text: str) -> None:
        self._play.notice = text
        self.refresh()
        self.notified.emit(text)

    @Slot()
    def refresh(self) -> None:
        self.view = self._look()
        self.updated.emit(self.view)

    def _play_of(self, encounter: AnyEncounter) -> Play:
        session = Session(system_for(encounter.system), encounter, self.dice)
        return Play(session, DigitGuard(lambda: self.clock()))

    def _paused(self) -> None:
        if self._play.guard.undecided:
            with self._move(looking=False) as play:
                play.pause()

    @contextmanager
    def _move(self, *, looking: bool = True) -> Iterator[Play]:
        """Whatever happens inside is told to the panes. A GM who is looking needs no guard on the digits."""
        play, revision = self._play, self._play.session.revision
        play.notice, play.session.dice = "", self.dice
        if looking:
            play.guard.lift()
        try:
            yield play
        except AffrayError as error:
            play.notice = str(error)
        except Exception as error:
            play.drop()
            play.notice = apology(error)
        play.follow()
        if play.guard.undecided:
            self._pause.start()
        self.view = self._look()
        notice = play.notice
        if play.session.revision != revision:
            self.changed.emit(self.encounter)
        self.updated.emit(self.view)
        if notice:
            self.notified.emit(notice)

    def _look(self) -> View:
        play = self._play
        try:
            return view_of(play, prompt(play), panel(play))
        except Exception as error:
            # A fault in one action's preview must not freeze the other panes, or hold up the save.
            play.notice = apology(error)
            return view_of(play, Prompt("Press Esc, or Space for the next turn"), None)
