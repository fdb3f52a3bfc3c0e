"""Every command is one QAction. Menus, shortcuts, the palette and the shortcut sheet all come from these."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from affray.ui.kit.icons import icon
from affray.ui.kit.widgets import literal, tip

# Keys that the window itself hears, since their meaning depends on what is open.
PLAY_KEYS = {
    "0 to 9": "Start the highlighted action with its roll, or answer the open question",
    "Y / N": "A verdict or an answer. With no action open: a hit, a miss",
    "Enter": "Roll for those whose dice the app rolls",
    "R": "Roll this one die, whoever's it is",
    "Up / Down": "Choose the target",
    "Left / Right": "Choose the action",
    "+ / -": "Make the roll easier or harder",
    "Backspace": "Delete a digit, then an answer, then reopen the last action",
    "Esc": "Cancel what is open",
}


def command(
    menu: QMenu,
    text: str,
    run: Callable[[], object],
    key: str = "",
    *,
    told: str = "",
    played: bool = False,
    sign: str = "",
) -> QAction:
    """With `played`, the key is only shown: a shortcut would take it from the open question."""
    action = QAction(literal(text), menu)
    action.setAutoRepeat(False)
    action.setShortcut(QKeySequence(key))
    action.setShortcutVisibleInContextMenu(True)
    if played:
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    if sign:
        action.setIcon(icon(sign))
    if told:
        action.setToolTip(tip(told))
        action.setStatusTip(told)
    action.triggered.connect(lambda: run())
    menu.addAction(action)
    return action


def within(actions: list[QAction]) -> Iterator[QAction]:
    """The commands among these and in their submenus."""
    for action in actions:
        menu = action.menu()
        if isinstance(menu, QMenu):
            yield from within(menu.actions())
        elif not action.isSeparator():
            yield action


def sheet(menus: list[QAction], roll_keys: Mapping[str, str]) -> dict[str, list[tuple[str, str]]]:
    """Keys with their meanings, by menu."""
    groups = {"Typing a roll": [*PLAY_KEYS.items(), *roll_keys.items()]}
    for menu in menus:
        keyed = [action for action in within([menu]) if not action.shortcut().isEmpty()]
        groups[menu.iconText()] = [
            (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.iconText())
            for action in keyed
        ]
    return {name: keys for name, keys in groups.items() if keys}
