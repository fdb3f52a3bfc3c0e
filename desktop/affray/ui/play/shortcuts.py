"""The ids of the menus' commands, and their keys. A game's actions and tools bring their own."""

from enum import StrEnum, auto


class Command(StrEnum):
    BROWSE = auto()
    OPEN_FILE = auto()
    ENCOUNTER = auto()
    SCENE = auto()
    RESET = auto()
    EXPORT = auto()
    ROSTER = auto()
    SAVE_LOG = auto()
    COPY_RECAP = auto()
    QUIT = auto()
    UNDO = auto()
    REDO = auto()
    ADD = auto()
    ADD_PARTY = auto()
    NEW_CHARACTER = auto()
    NEW_FOE = auto()
    PASTE = auto()
    IMPORT = auto()
    SELECT_FOES = auto()
    SELECT_PARTY = auto()
    SELECT_BY_LETTERS = auto()
    EDIT_FIGHTER = auto()
    SET_HEALTH = auto()
    PLACE = auto()
    CALL_TEST = auto()
    LET_ACT = auto()
    TAKE_BLOW = auto()
    MARK_FLED = auto()
    MARK_DEAD = auto()
    MARK_SURRENDERED = auto()
    MARK_OUT = auto()
    MARK_FIGHTING = auto()
    # A tool that every game has. Its entry in the menu bears the tool's id.
    SURPRISE = "tool surprise"
    RESERVE = auto()
    HIDE = auto()
    SWITCH_DICE = auto()
    EARLIER = auto()
    LATER = auto()
    COPY_STAT_BLOCK = auto()
    DUPLICATE = auto()
    REMOVE = auto()
    ROLL_INITIATIVE = auto()
    BEGIN_IN_ORDER = auto()
    NEXT_TURN = auto()
    STEP_ON = auto()
    BRING_IN = auto()
    ALL_ACTIONS = auto()
    OPTIONS = auto()
    CHOOSE_TARGET = auto()
    NEXT_WEAPON = auto()
    ENGAGE = auto()
    OVERRULE = auto()
    OUT_OF_TURN = auto()
    BLOW_UP = auto()
    BLOW_DOWN = auto()
    FORECAST = auto()
    AFTERMATH = auto()
    LIBRARY = auto()
    PARTIES = auto()
    LIBRARY_CSV = auto()
    PLAYERS = auto()
    LARGER = auto()
    SMALLER = auto()
    NORMAL_SIZE = auto()
    PALETTE = auto()
    GUIDE = auto()
    KEYS = auto()
    MANUAL = auto()
    GAME_RULES = auto()


SHORTCUTS = {
    Command.BROWSE: "Ctrl+O",
    Command.OPEN_FILE: "Ctrl+Shift+O",
    Command.ENCOUNTER: "Ctrl+,",
    Command.SCENE: "F4",
    Command.EXPORT: "Ctrl+Shift+S",
    Command.ROSTER: "Ctrl+P",
    Command.QUIT: "Ctrl+Q",
    Command.UNDO: "Ctrl+Z",
    Command.REDO: "Ctrl+Shift+Z",
    Command.ADD: "Ctrl+N",
    Command.ADD_PARTY: "Ctrl+Shift+P",
    Command.NEW_FOE: "Ctrl+Shift+N",
    Command.PASTE: "Ctrl+V",
    Command.SELECT_FOES: "Ctrl+A",
    Command.SELECT_PARTY: "Ctrl+Shift+A",
    Command.SELECT_BY_LETTERS: "Ctrl+L",
    Command.EDIT_FIGHTER: "Ctrl+E",
    Command.SET_HEALTH: "F2",
    Command.PLACE: "F3",
    Command.CALL_TEST: "Ctrl+G",
    Command.MARK_FLED: "Ctrl+F",
    Command.MARK_DEAD: "Ctrl+Shift+D",
    Command.SURPRISE: "Ctrl+U",
    Command.RESERVE: "Ctrl+R",
    Command.HIDE: "Ctrl+Shift+H",
    Command.SWITCH_DICE: "Ctrl+Shift+R",
    Command.EARLIER: "Alt+Up",
    Command.LATER: "Alt+Down",
    Command.COPY_STAT_BLOCK: "Ctrl+Shift+C",
    Command.DUPLICATE: "Ctrl+D",
    Command.REMOVE: "Del",
    Command.ROLL_INITIATIVE: "I",
    Command.NEXT_TURN: "Space",
    Command.STEP_ON: "Shift+Enter",
    Command.BRING_IN: "Ctrl+B",
    Command.ALL_ACTIONS: ".",
    Command.OPTIONS: "Ctrl+I",
    Command.CHOOSE_TARGET: "T",
    Command.NEXT_WEAPON: "W",
    Command.ENGAGE: "E",
    Command.OVERRULE: "Ctrl+Enter",
    Command.OUT_OF_TURN: "Ctrl+T",
    Command.BLOW_UP: "Ctrl+Up",
    Command.BLOW_DOWN: "Ctrl+Down",
    Command.FORECAST: "F6",
    Command.AFTERMATH: "F8",
    Command.LIBRARY: "Ctrl+Shift+L",
    Command.PARTIES: "F7",
    Command.PLAYERS: "F9",
    Command.LARGER: "Ctrl++",
    Command.SMALLER: "Ctrl+-",
    Command.NORMAL_SIZE: "Ctrl+0",
    Command.PALETTE: "Ctrl+K",
    Command.KEYS: "Ctrl+/",
    Command.MANUAL: "F1",
}
# These work too, and are not shown.
SECOND_SHORTCUTS = {Command.REDO: "Ctrl+Y", Command.LARGER: "Ctrl+="}
