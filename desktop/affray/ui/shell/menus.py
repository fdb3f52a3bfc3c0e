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
from affray.ui.play.shortcuts import SECOND_SHORTCUTS, SHORTCUTS, Command
from affray.ui.shell import appearance
from affray.ui.shell.commands import arm, command, find, within
from affray.ui.shell.controller import Controller
from affray.ui.shell.menu_titles import MENU_TITLES
from affray.ui.shell.windows import Windows

_STATUSES: dict[Status, tuple[Command, str]] = {
    "fled": (Command.MARK_FLED, "Mark as fled"),
    "dead": (Command.MARK_DEAD, "Mark as dead"),
    "surrendered": (Command.MARK_SURRENDERED, "Mark as surrendered"),
    "out": (Command.MARK_OUT, "Mark as out of the fight"),
    "fighting": (Command.MARK_FIGHTING, "Put back in the fight"),
}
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
        window.menuBar().clear()
        encounter, edit, self.combatant, fight, library, view, help = map(self._menu, MENU_TITLES)
        self._encounter_menu(encounter)
        self._edit_menu(edit)
        self._combatant_menu(self.combatant)
        self._fight_menu(fight)
        self._library_menu(library)
        self._view_menu(view)
        self._help_menu(help)
        controller.command_wanted.connect(self.trigger)
        window.installEventFilter(self)
        controller.opened.connect(self.follow_game)
        controller.changed.connect(self._enable)

    def trigger(self, wanted: Command) -> None:
        find(self._window.menuBar().actions(), wanted).trigger()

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

    def _add(
        self,
        menu: QMenu,
        id: Command,
        text: str,
        run: Callable[[], object],
        *,
        told: str = "",
        sign: str = "",
    ) -> QAction:
        keys = [shortcuts[id] for shortcuts in (SHORTCUTS, SECOND_SHORTCUTS) if id in shortcuts]
        return command(menu, id, text, run, key=keys, told=told, sign=sign)

    def _menu(self, title: str, parent: QMenu | None = None) -> QMenu:
        menu = QMenu(title, self._window)
        menu.setToolTipsVisible(True)
        menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        (parent or self._window.menuBar()).addMenu(menu)
        return menu

    def _played(self, menu: QMenu, id: Command, text: str, told: str = "") -> None:
        command(
            menu,
            id,
            text,
            partial(self._controller.run_command, id),
            key=SHORTCUTS[id],
            told=told,
            played=True,
        )

    def _out(self, run: Callable[[Controller, QWidget], None]) -> Callable[[], None]:
        return partial(run, self._controller, self._window)

    def _encounter_menu(self, menu: QMenu) -> None:
        files = self._files
        for id, title in TITLES.items():
            command(menu, f"new {id}", f"New {title} encounter", partial(files.new, id))
        for id, title in TITLES.items():
            command(menu, f"example {id}", f"Open the {title} example", partial(files.open_example, id))
        self._add(menu, Command.BROWSE, "Encounters…", files.browse, sign="folder")
        self._add(menu, Command.OPEN_FILE, "Open a file…", files.open_file)
        menu.addSeparator()
        self._add(
            menu,
            Command.ENCOUNTER,
            "Title, notes and rules options…",
            self._windows.encounter,
            sign="settings",
        )
        self._add(
            menu, Command.SCENE, "Light, ground and morale…", partial(self._edits.set_scene, self._window)
        )
        told = "Back to the encounter as it stood before round 1. Undo brings the fight back."
        self._add(menu, Command.RESET, "Reset to prepared", self._reset, told=told)
        menu.addSeparator()
        self._add(menu, Command.EXPORT, "Export as one file…", files.export)
        self._add(menu, Command.ROSTER, "Roster as PDF…", self._out(out.save_roster_pdf), sign="print")
        self._add(menu, Command.SAVE_LOG, "Log as Markdown…", self._out(out.save_log))
        self._add(menu, Command.COPY_RECAP, "Copy a recap", self._out(out.copy_recap))
        menu.addSeparator()
        self._add(menu, Command.QUIT, "Quit", self._window.close).setMenuRole(QAction.MenuRole.QuitRole)

    def _reset(self) -> None:
        self._controller.reset()
        self._windows.catch_up()

    def _edit_menu(self, menu: QMenu) -> None:
        edits = self._edits
        self._add(menu, Command.UNDO, "Undo", self._controller.undo, sign="undo")
        self._add(menu, Command.REDO, "Redo", self._controller.redo, sign="redo")
        menu.addSeparator()
        self._add(menu, Command.ADD, "Add combatants", self.add_wanted.emit, sign="add")
        self._add(menu, Command.ADD_PARTY, "Add the party", self._windows.add_party, sign="party")
        self._add(
            menu, Command.NEW_CHARACTER, "New character…", partial(self._windows.new_fighter, party=True)
        )
        self._add(menu, Command.NEW_FOE, "New foe…", partial(self._windows.new_fighter, party=False))
        self._add(menu, Command.PASTE, "Paste stat blocks", self._windows.paste, sign="paste")
        self._add(menu, Command.IMPORT, "Import a PDF, spreadsheet or text file…", self._windows.import_file)
        menu.addSeparator()
        self._add(menu, Command.SELECT_FOES, "Select all foes", partial(edits.select_side, party=False))
        self._add(menu, Command.SELECT_PARTY, "Select the party", partial(edits.select_side, party=True))
        self._add(menu, Command.SELECT_BY_LETTERS, "Select by letters", self._controller.select_by_letters)

    def _combatant_menu(self, menu: QMenu) -> None:
        edits = self._edits
        self._add(menu, Command.EDIT_FIGHTER, "Edit the combatant…", self._windows.fighter, sign="edit")
        self._add(menu, Command.SET_HEALTH, "Correct its health", edits.set_gauge, sign="heal")
        self._add(menu, Command.PLACE, "Position, cover and mount…", partial(edits.place, self._window))
        told = "The selected, or else everyone, make one test. Those who fail stay selected."
        self._add(
            menu, Command.CALL_TEST, "Call for a test…", self._controller.call_test, told=told, sign="dice"
        )
        self._tools = self._menu("Damage, healing and conditions", menu)
        self._add(menu, Command.LET_ACT, "Let it act now", edits.let_act, sign="acting")
        self._add(menu, Command.TAKE_BLOW, "Move the last blow to it", edits.take_blow, sign="target")
        menu.addSeparator()
        for status, (id, text) in _STATUSES.items():
            self._add(menu, id, text, partial(edits.set_status, text, status))
        self._add(menu, Command.RESERVE, "Hold in reserve", edits.hold_in_reserve)
        self._add(menu, Command.HIDE, "Hide from the players, or reveal", edits.toggle_hidden, sign="hidden")
        self._add(menu, Command.SWITCH_DICE, "Switch who rolls its dice", edits.toggle_dice, sign="dice")
        menu.addSeparator()
        self._add(menu, Command.EARLIER, "Earlier in the order", partial(edits.shift, -1))
        self._add(menu, Command.LATER, "Later in the order", partial(edits.shift, 1))
        self._add(menu, Command.COPY_STAT_BLOCK, "Copy as a stat block", self._out(out.copy_stat_block))
        self._add(menu, Command.DUPLICATE, "Duplicate", edits.duplicate, sign="duplicate")
        self._add(menu, Command.REMOVE, "Remove", edits.remove, sign="remove")

    def _fight_menu(self, menu: QMenu) -> None:
        controller = self._controller
        self._played(menu, Command.ROLL_INITIATIVE, "Roll initiative")
        self._add(menu, Command.BEGIN_IN_ORDER, "Start in the order listed", controller.begin_in_order)
        self._played(menu, Command.NEXT_TURN, "Next turn")
        told = "Ends the turn just played, and rolls the next foe's attack."
        self._played(menu, Command.STEP_ON, "Step through the foes", told)
        self._add(menu, Command.BRING_IN, "Bring in the reserves", self._edits.bring_in, sign="flag")
        menu.addSeparator()
        self._actions = self._menu("Actions", menu)
        self._played(menu, Command.ALL_ACTIONS, "Show all actions")
        self._add(menu, Command.OPTIONS, "Options of the action…", self.options_wanted.emit)
        self._played(menu, Command.CHOOSE_TARGET, "Choose the target")
        self._played(menu, Command.NEXT_WEAPON, "Next weapon")
        self._played(menu, Command.ENGAGE, "Engage or release the target")
        self._played(menu, Command.OVERRULE, "Go ahead against the rule")
        self._add(menu, Command.OUT_OF_TURN, "Act out of turn", controller.ask_who_acts)
        self._played(menu, Command.BLOW_UP, "Move the blow to the foe above")
        self._played(menu, Command.BLOW_DOWN, "Move the blow to the foe below")
        menu.addSeparator()
        self._add(menu, Command.FORECAST, "Forecast…", self._windows.forecast, sign="forecast")
        self._add(menu, Command.AFTERMATH, "Aftermath…", self._windows.aftermath)

    def _library_menu(self, menu: QMenu) -> None:
        self._add(menu, Command.LIBRARY, "Creatures and gear…", self._windows.library, sign="library")
        self._add(menu, Command.PARTIES, "Parties…", self._windows.parties)
        self._add(menu, Command.LIBRARY_CSV, "Library as CSV…", self._out(out.save_library_csv))

    def _view_menu(self, menu: QMenu) -> None:
        self._add(menu, Command.PLAYERS, "Players' display", self._windows.toggle_players, sign="display")
        self._screens = self._menu("Players' display on", menu)
        self._screens.aboutToShow.connect(self._list_screens)
        menu.addSeparator()
        group, chosen = QActionGroup(self), appearance.mode()
        for mode, text in _THEMES.items():
            action = group.addAction(
                command(
                    menu, f"theme {mode}", text, partial(self._restyle, partial(appearance.set_mode, mode))
                )
            )
            action.setCheckable(True)
            action.setChecked(mode == chosen)
        menu.addSeparator()
        self._add(
            menu, Command.LARGER, "Larger text", partial(self._restyle, partial(appearance.step_zoom, 1))
        )
        self._add(
            menu, Command.SMALLER, "Smaller text", partial(self._restyle, partial(appearance.step_zoom, -1))
        )
        self._add(
            menu,
            Command.NORMAL_SIZE,
            "Normal text size",
            partial(self._restyle, partial(appearance.step_zoom, 0)),
        )

    def _restyle(self, change: Callable[[], None]) -> None:
        change()
        self._controller.refresh()

    def _list_screens(self) -> None:
        self._screens.clear()
        command(
            self._screens,
            "players in a window",
            "A window of its own",
            partial(self._windows.players_on, None),
        )
        for number, screen in enumerate(QApplication.screens(), 1):
            size = screen.size()
            words = f"Monitor {number}, full screen ({size.width()} × {size.height()})"
            command(self._screens, f"players on {number}", words, partial(self._windows.players_on, screen))

    def _help_menu(self, menu: QMenu) -> None:
        self._add(menu, Command.PALETTE, "Find a command…", self._windows.palette, sign="search")
        self._add(menu, Command.GUIDE, "Guide me through a few turns", self.guide_wanted.emit)
        self._add(menu, Command.KEYS, "Keys", self._windows.shortcuts)
        self._add(menu, Command.MANUAL, "Manual", self._windows.manual, sign="help")
        self._add(
            menu,
            Command.GAME_RULES,
            "This game's rules and rulings",
            lambda: self._windows.manual(self._controller.system.id),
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
            command(
                self._actions,
                f"action {action.id}",
                action.label,
                run,
                key=action.key,
                told=action.rule,
                played=True,
            )
        for tool in gm_tools.all_tools(system):
            text, played = f"{tool.label}…" if tool.settings else tool.label, "Ctrl" not in tool.key
            run = partial(self._windows.tool, tool)
            command(self._tools, f"tool {tool.id}", text, run, key=tool.key, told=tool.rule, played=played)

    def _enable(self) -> None:
        anyone = bool(self._controller.fight.fighters)
        for action in (*self.combatant.actions(), *self._tools.actions()):
            action.setEnabled(anyone)
