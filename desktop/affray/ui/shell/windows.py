"""Opens the other windows. Each is imported when it is first wanted, to keep the launch quick."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from affray.engine.errors import AffrayError
from affray.engine.model import Value
from affray.engine.session.edits import UseTool, names
from affray.engine.state.profile import Profile
from affray.engine.state.sides import PARTY
from affray.engine.turn.actions import AnyTool
from affray.ui.panes.roster.edits import add_fighters
from affray.ui.shell import commands
from affray.ui.shell.controller import Controller

if TYPE_CHECKING:
    from affray.ui.dialogs.help import HelpWindow
    from affray.ui.players.window import PlayersWindow


class Windows:
    def __init__(self, controller: Controller, window: QMainWindow) -> None:
        self._controller, self._window = controller, window
        self.players: PlayersWindow | None = None
        self._manual: HelpWindow | None = None
        # The open palette's field, which is owed the keys typed before the desktop gives it the focus.
        self.typing_into: QWidget | None = None

    def _show(self, dialog: QWidget, *, modal: bool = True) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if modal:
            dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.show()

    def _busy(self) -> bool:
        """Said before a form is filled in, rather than when it is saved."""
        return not self._controller.make_way()

    def encounter(self) -> None:
        from affray.ui.dialogs.prep.encounter import EncounterDialog

        if self._busy():
            return
        self._show(EncounterDialog(self._controller, self._window))

    def fighter(self) -> None:
        from affray.ui.dialogs.prep.fighter import FighterDialog

        if self._busy():
            return
        for key in self._controller.view.affected[-1:]:
            self._show(FighterDialog(self._controller, key, self._window))

    def new_fighter(self, *, party: bool) -> None:
        from affray.ui.dialogs.editors.profile_dialog import ProfileDialog

        if self._busy():
            return

        def add(profile: Profile) -> None:
            with suppress(AffrayError):  # The window shows it.
                add_fighters(self._controller, [(profile, 1)], PARTY if party else "")

        dialog = ProfileDialog(self._controller.system, None, self._window)
        dialog.saved.connect(add)
        self._show(dialog)

    def tool(self, tool: AnyTool) -> None:
        from affray.ui.kit.forms import SettingsDialog, SettingsForm

        if self._busy():
            return
        controller, ids = self._controller, self._controller.view.affected
        if not tool.settings:
            controller.edit(UseTool(ids, tool))
            return

        def use(values: dict[str, Value]) -> None:
            controller.edit_or_raise(UseTool(ids, tool, values))

        title = f"{tool.label}: {names(controller.fight, ids)}"
        SettingsDialog(title, tool.rule, SettingsForm(tool.settings), use, self._window).open()

    def library(self) -> None:
        from affray.ui.dialogs.prep.library import LibraryDialog

        self._show(LibraryDialog(self._controller, self._window))

    def parties(self) -> None:
        from affray.ui.dialogs.prep.party_dialog import PartyDialog

        self._show(PartyDialog(self._controller, self._window))

    def add_party(self) -> None:
        from affray.ui.dialogs.prep.party_dialog import add_party

        add_party(self._controller, self._window)

    def catch_up(self) -> None:
        """A prepared fight starts with the wounds that the party has now."""
        fight = self._controller.fight
        if not fight.round and any(fighter.member for fighter in fight.fighters.values()):
            from affray.ui.dialogs.prep.party import catch_up

            catch_up(self._controller)

    def aftermath(self) -> None:
        from affray.ui.dialogs.prep.aftermath import AftermathDialog

        self._show(AftermathDialog(self._controller, self._window))

    def forecast(self) -> None:
        from affray.ui.dialogs.forecast.dialog import ForecastDialog

        self._show(ForecastDialog(self._controller, self._window), modal=False)

    def paste(self, text: str | None = None) -> None:
        from affray.ui.dialogs.exchange.paste import PasteDialog

        if self._busy():
            return
        self._show(
            PasteDialog(
                self._controller, QApplication.clipboard().text() if text is None else text, self._window
            )
        )

    def dropped(self, path: Path) -> None:
        from affray.ui.dialogs.exchange.paste import open_dropped

        if self._busy():
            return
        open_dropped(self._controller, path, self._window)

    def import_file(self) -> None:
        from affray.ui.dialogs.exchange.paste import choose_file

        choose_file(self._controller, self._window)

    def players_on(self, screen: QScreen | None) -> None:
        from affray.ui.players.window import PlayersWindow

        if self.players is None:
            self.players = PlayersWindow(self._controller)
            self.players.typed.connect(self._take_key)
        self.players.show_on(screen)
        self._take_keyboard()

    def _take_key(self, event: QKeyEvent) -> None:
        self._take_keyboard()
        if QApplication.activeModalWidget() is None:
            QApplication.sendEvent(self._window, event)

    def _take_keyboard(self) -> None:
        # On the same monitor, that would hide the display and show the players the GM's window.
        if self.players and self.players.screen() is not self._window.screen():
            self._window.activateWindow()

    def toggle_players(self) -> None:
        """With a second monitor it fills that one."""
        if self.players and self.players.isVisible():
            self.players.close()
        else:
            self.players_on(next((s for s in QApplication.screens() if s is not self._window.screen()), None))

    def palette(self) -> None:
        from affray.ui.shell.palette import Palette

        palette = Palette(list(commands.within(self._window.menuBar().actions())), self._window)
        self.typing_into = palette.field
        palette.finished.connect(self._palette_closed)
        self._show(palette, modal=False)

    def _palette_closed(self) -> None:
        self.typing_into = None

    def manual(self, page: str = "index") -> None:
        from affray.ui.dialogs.help import HelpWindow

        self._manual = self._manual or HelpWindow(self._window)
        self._manual.show_page(page)
        self._manual.show()
        self._manual.raise_()

    def shortcuts(self) -> None:
        from affray.ui.dialogs.help import ShortcutSheet

        keys = commands.sheet(self._window.menuBar().actions(), self._controller.system.present.roll_keys)
        self._show(ShortcutSheet(keys, self._window), modal=False)

    def close_all(self) -> None:
        if self.players:
            self.players.close()
        for child in self._window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child.isWindow():
                child.close()
