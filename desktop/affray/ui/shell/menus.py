"""The menu bar: which commands there are, with their keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from affray.engine.state.fighter import Status
from affray.engine.turn import gm_tools
from affray.systems import TITLES
from affray.ui.dialogs.exchange import out
from affray.ui.files.open_encounter import OpenEncounter
from affray.ui.panes.roster.edits import Edits
from affray.ui.play.declaration import Offer
from affray.ui.play.prompt import SHORTCUTS, Command
from affray.ui.shell import appearance
from affray.ui.shell.commands import arm, command, within
from affray.ui.shell.controller import Controller
from affray.ui.shell.windows import Windows

_STATUSES: tuple[tuple[str, Status, str], ...] = (
    ("Mark as fled", "fled", "Ctrl+F"),
    ("Mark as dead", "dead", "Ctrl+Shift+D"),
    ("Mark as surrendered", "surrendered", ""),
    ("Mark as out of the fight", "out", ""),
    ("Put back in the fight", "fighting", ""),
)
_THEMES = {"system": "Theme of the system", "dark": "Dark theme", "light": "Light theme"}


class Menus(QObject):
    # For the commands that a pane carries out.
    add_wanted = Signal()
    options_wanted = Signal()
    guide_wanted = Signal()

    def __init__(
        self, window: QMainWindow, controller: Controller, files: OpenEncounter, windows: Windows
    ) -> None:
        super().__init__(window)
        self._window, self._controller, self._files, self._windows = window, controller, files, windows
        self._edits = Edits(controller)
        self._game, self._armed = "", True
        self.by_id: dict[Command, QAction] = {}
        self._encounter_menu(self._menu("&Encounter"))
        self._edit_menu(self._menu("E&dit"))
        self.combatant = self._menu("&Combatant")
        self._combatant_menu(self.combatant)
        self._fight_menu(self._menu("&Fight"))
        self._library_menu(self._menu("&Library"))
        self._view_menu(self._menu("&View"))
        self._help_menu(self._menu("&Help"))
        controller.command_wanted.connect(self.trigger)
        window.installEventFilter(self)
        controller.opened.connect(self.follow_game)
        controller.changed.connect(self._enable)

    def trigger(self, wanted: Command) -> None:
        self.by_id[wanted].trigger()

    def _arm(self) -> None:
        """A Mac's menu bar takes its shortcuts from every window: Cmd+F in the manual would mean fled."""
        armed = QApplication.activeWindow() in (None, self._window)
        if armed != self._armed:
            self._armed = armed
            for action in within(self._window.menuBar().actions()):
                arm(action, armed or action.menuRole() == QAction.MenuRole.QuitRole)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ActivationChange:
            self._arm()
        return False

    def _offered(
        self, menu: QMenu, id: Command, text: str, run: Callable[[], object], sign: str = ""
    ) -> QAction:
        """A command that a pane can ask for by its id."""
        self.by_id[id] = command(menu, text, run, SHORTCUTS[id], sign=sign)
        return self.by_id[id]

    def _menu(self, title: str, parent: QMenu | None = None) -> QMenu:
        menu = QMenu(title, self._window)
        menu.setToolTipsVisible(True)
        menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        (parent or self._window.menuBar()).addMenu(menu)
        return menu

    def _played(self, menu: QMenu, text: str, key: str, told: str = "") -> None:
        command(menu, text, partial(self._controller.run_key, key), key, told=told, played=True)

    def _out(self, run: Callable[[Controller, QWidget], None]) -> Callable[[], None]:
        return partial(run, self._controller, self._window)

    def _encounter_menu(self, menu: QMenu) -> None:
        files = self._files
        for id, title in TITLES.items():
            command(menu, f"New {title} encounter", partial(files.new, id))
        for id, title in TITLES.items():
            command(menu, f"Open the {title} example", partial(files.open_example, id))
        command(menu, "Encounters…", files.browse, "Ctrl+O", sign="folder")
        command(menu, "Open a file…", files.open_file, "Ctrl+Shift+O")
        menu.addSeparator()
        self._offered(
            menu, Command.ENCOUNTER, "Title, notes and rules options…", self._windows.encounter, "settings"
        )
        self._offered(
            menu, Command.SCENE, "Light, ground and morale…", partial(self._edits.set_scene, self._window)
        )
        told = "Back to the encounter as it stood before round 1. Undo brings the fight back."
        command(menu, "Reset to prepared", self._reset, told=told)
        menu.addSeparator()
        command(menu, "Export as one file…", files.export, "Ctrl+Shift+S")
        self._offered(menu, Command.ROSTER, "Roster as PDF…", self._out(out.save_roster_pdf), "print")
        command(menu, "Log as Markdown…", self._out(out.save_log))
        command(menu, "Copy a recap", self._out(out.copy_recap))
        menu.addSeparator()
        command(menu, "Quit", self._window.close, "Ctrl+Q", role=QAction.MenuRole.QuitRole)

    def _reset(self) -> None:
        self._controller.reset()
        self._windows.catch_up()

    def _edit_menu(self, menu: QMenu) -> None:
        edits = self._edits
        command(menu, "Undo", self._controller.undo, "Ctrl+Z", sign="undo")
        command(menu, "Redo", self._controller.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), sign="redo")
        menu.addSeparator()
        self._offered(menu, Command.ADD, "Add combatants", self.add_wanted.emit, "add")
        self._offered(menu, Command.ADD_PARTY, "Add the party", self._windows.add_party, "party")
        command(menu, "New character…", partial(self._windows.new_fighter, party=True))
        command(menu, "New foe…", partial(self._windows.new_fighter, party=False), "Ctrl+Shift+N")
        self._offered(menu, Command.PASTE, "Paste stat blocks", self._windows.paste, "paste")
        command(menu, "Import a PDF, spreadsheet or text file…", self._windows.import_file)
        menu.addSeparator()
        command(menu, "Select all foes", partial(edits.select_side, party=False), "Ctrl+A")
        command(menu, "Select the party", partial(edits.select_side, party=True), "Ctrl+Shift+A")
        command(menu, "Select by letters", self._controller.select_by_letters, "Ctrl+L")

    def _combatant_menu(self, menu: QMenu) -> None:
        edits = self._edits
        self._offered(menu, Command.EDIT_FIGHTER, "Edit the combatant…", self._windows.fighter, "edit")
        self._offered(menu, Command.SET_HEALTH, "Correct its health", edits.set_gauge, "heal")
        self._offered(menu, Command.PLACE, "Position, cover and mount…", partial(edits.place, self._window))
        told = "The selected, or else everyone, make one test. Those who fail stay selected."
        command(menu, "Call for a test…", self._controller.call_test, "Ctrl+G", told=told, sign="dice")
        self._tools = self._menu("Damage, healing and conditions", menu)
        command(menu, "Let it act now", edits.let_act, sign="acting")
        command(menu, "Move the last blow to it", edits.take_blow, sign="target")
        menu.addSeparator()
        for text, status, key in _STATUSES:
            command(menu, text, partial(edits.set_status, text, status), key)
        command(menu, "Hold in reserve", edits.hold_in_reserve, "Ctrl+R")
        command(menu, "Hide from the players, or reveal", edits.toggle_hidden, "Ctrl+Shift+H", sign="hidden")
        command(menu, "Switch who rolls its dice", edits.toggle_dice, "Ctrl+Shift+R", sign="dice")
        menu.addSeparator()
        command(menu, "Earlier in the order", partial(edits.shift, -1), "Alt+Up")
        command(menu, "Later in the order", partial(edits.shift, 1), "Alt+Down")
        command(menu, "Copy as a stat block", self._out(out.copy_stat_block), "Ctrl+Shift+C")
        command(menu, "Duplicate", edits.duplicate, "Ctrl+D", sign="duplicate")
        command(menu, "Remove", edits.remove, "Del", sign="remove")

    def _fight_menu(self, menu: QMenu) -> None:
        controller = self._controller
        self._played(menu, "Roll initiative", "I")
        command(menu, "Start in the order listed", controller.begin_in_order)
        self._played(menu, "Next turn", "Space")
        told = "Ends the turn just played, and rolls the next foe's attack."
        self._played(menu, "Step through the foes", "Shift+Enter", told)
        command(menu, "Bring in the reserves", self._edits.bring_in, "Ctrl+B", sign="flag")
        menu.addSeparator()
        self._actions = self._menu("Actions", menu)
        self._played(menu, "Show all actions", ".")
        self._offered(menu, Command.OPTIONS, "Options of the action…", self.options_wanted.emit)
        self._played(menu, "Choose the target", "T")
        self._played(menu, "Next weapon", "W")
        self._played(menu, "Engage or release the target", "E")
        self._played(menu, "Go ahead against the rule", "Ctrl+Enter")
        command(menu, "Act out of turn", controller.ask_who_acts, "Ctrl+T")
        self._played(menu, "Move the blow to the foe above", "Ctrl+Up")
        self._played(menu, "Move the blow to the foe below", "Ctrl+Down")
        menu.addSeparator()
        self._offered(menu, Command.FORECAST, "Forecast…", self._windows.forecast, "forecast")
        self._offered(menu, Command.AFTERMATH, "Aftermath…", self._windows.aftermath)

    def _library_menu(self, menu: QMenu) -> None:
        self._offered(menu, Command.LIBRARY, "Creatures and gear…", self._windows.library, "library")
        command(menu, "Parties…", self._windows.parties, "F7")
        command(menu, "Library as CSV…", self._out(out.save_library_csv))

    def _view_menu(self, menu: QMenu) -> None:
        self._offered(menu, Command.PLAYERS, "Players' display", self._windows.toggle_players, "display")
        self._screens = self._menu("Players' display on", menu)
        self._screens.aboutToShow.connect(self._list_screens)
        menu.addSeparator()
        group, chosen = QActionGroup(self), appearance.mode()
        for mode, text in _THEMES.items():
            action = group.addAction(
                command(menu, text, partial(self._restyle, partial(appearance.set_mode, mode)))
            )
            action.setCheckable(True)
            action.setChecked(mode == chosen)
        menu.addSeparator()
        command(
            menu,
            "Larger text",
            partial(self._restyle, partial(appearance.step_zoom, 1)),
            ("Ctrl++", "Ctrl+="),
        )
        command(menu, "Smaller text", partial(self._restyle, partial(appearance.step_zoom, -1)), "Ctrl+-")
        command(menu, "Normal text size", partial(self._restyle, partial(appearance.step_zoom, 0)), "Ctrl+0")

    def _restyle(self, change: Callable[[], None]) -> None:
        change()
        self._controller.refresh()

    def _list_screens(self) -> None:
        self._screens.clear()
        command(self._screens, "A window of its own", partial(self._windows.players_on, None))
        for number, screen in enumerate(QApplication.screens(), 1):
            size = screen.size()
            words = f"Monitor {number}, full screen ({size.width()} × {size.height()})"
            command(self._screens, words, partial(self._windows.players_on, screen))

    def _help_menu(self, menu: QMenu) -> None:
        command(menu, "Find a command…", self._windows.palette, "Ctrl+K", sign="search")
        command(menu, "Guide me through a few turns", self.guide_wanted.emit)
        command(menu, "Keys", self._windows.shortcuts, "Ctrl+/")
        command(menu, "Manual", self._windows.manual, "F1", sign="help")
        command(
            menu, "This game's rules and rulings", lambda: self._windows.manual(self._controller.system.id)
        )

    def follow_game(self) -> None:
        """The actions and tools are the open game's own. Listing them loads its rules."""
        if self._controller.system.id != self._game:
            self._list_actions()
        self._enable()

    def _list_actions(self) -> None:
        system = self._controller.system
        self._game = system.id
        self._actions.clear()
        self._tools.clear()
        for action in sorted(system.rules.actions.values(), key=lambda action: action.label):
            run = partial(self._controller.choose_action, Offer(action.id))
            command(self._actions, action.label, run, action.key, told=action.rule, played=True)
        for tool in gm_tools.all_tools(system):
            text, played = f"{tool.label}…" if tool.settings else tool.label, "Ctrl" not in tool.key
            command(
                self._tools, text, partial(self._windows.tool, tool), tool.key, told=tool.rule, played=played
            )

    def _enable(self) -> None:
        anyone = bool(self._controller.fight.fighters)
        for action in (*self.combatant.actions(), *self._tools.actions()):
            action.setEnabled(anyone)
