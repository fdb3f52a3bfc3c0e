"""The one way from the panes to the rules."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.session.session import Session
from affray.engine.session.step import Deed
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fight import AnyFight
from affray.systems import system_for
from affray.ui.play.declaration import Declaration
from affray.ui.play.play import Play
from affray.ui.shell.faults import apology


class Controller(QObject):
    opened = Signal()
    # The encounter is different: a finished step, an undo or a redo.
    changed = Signal()
    # Anything is different, down to a typed digit.
    updated = Signal()
    notified = Signal(str)
    # A pane wants one of the menus' commands: a `Command`.
    command_wanted = Signal(object)

    def __init__(self, encounter: AnyEncounter) -> None:
        super().__init__()
        self.play = Play(Session(system_for(encounter.system), encounter))

    @property
    def session(self) -> Session:
        return self.play.session

    @property
    def system(self) -> AnySystem:
        return self.session.system

    @property
    def encounter(self) -> AnyEncounter:
        return self.session.encounter

    @property
    def fight(self) -> AnyFight:
        return self.session.fight

    @property
    def declaration(self) -> Declaration:
        return self.play.declaration

    @property
    def selected(self) -> list[int]:
        return self.declaration.selected

    def open(self, encounter: AnyEncounter) -> None:
        self.play = Play(Session(system_for(encounter.system), encounter, self.session.dice))
        self.opened.emit()
        self.updated.emit()

    def attempt(self, move: Callable[[], object]) -> bool:
        """Make a move and tell the panes. A failure becomes a notice, and leaves the fight as it was."""
        play, worked, revision = self.play, False, self.session.revision
        play.notice = ""
        try:
            move()
            worked = True
        except AffrayError as error:
            play.notice = str(error)
        except Exception as error:
            play.drop()
            play.notice = apology(error)
        notice = play.notice
        play.follow()
        if play.session.revision != revision:
            self.changed.emit()
        self.updated.emit()
        if notice:
            self.notified.emit(notice)
        return worked

    def press(self, key: str) -> None:
        self.attempt(lambda: self.play.press(key))

    def click(self, move: Callable[[], object]) -> bool:
        """A move made with the mouse or a menu, so the GM is looking."""
        self.play.guard.lift()
        return self.attempt(move)

    def do(self, label: str, deed: Deed, *, rolling: bool = True) -> bool:
        """One step that can be undone. False, with a notice, if it is refused."""

        def move() -> None:
            self.play.make_way()
            self.session.do(label, deed, rolling=rolling)

        return self.click(move)

    def take(self, label: str, deed: Deed, *, rolling: bool = True) -> None:
        """The same from a dialog, which may hide the notice: a refusal is raised."""
        if not self.do(label, deed, rolling=rolling):
            raise AffrayError(self.play.notice)

    def select(self, ids: Sequence[int]) -> None:
        self.declaration.selected = list(ids)
        self.updated.emit()

    def undo(self) -> None:
        """An open action counts as the last thing done."""
        unfinished = self.session.step or self.play.mode
        self.play.drop()
        self.click((lambda: None) if unfinished else self.session.undo)

    def redo(self) -> None:
        self.play.drop()
        self.click(self.session.redo)

    def notify(self, text: str) -> None:
        self.play.notice = text
        self.updated.emit()
        self.notified.emit(text)
