"""Every command is one QAction. Menus, shortcuts, the palette and the shortcut sheet all come from these."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from affray.ui.kit.icons import icon
from affray.ui.kit.text import for_screen, native_key
from affray.ui.kit.widgets import literal, tip

# Keys that the window itself hears, since their meaning depends on what is open.
PLAY_KEYS = {
    "0 to 9": "Start the highlighted action with its roll, or answer the open question",
    "Y / N": "A verdict or an answer. With no action open: a hit, a miss",
    "Enter": "Roll for those whose dice the app rolls",
    "R": "Roll this one die, whoever's it is",
    "Up / Down": "Choose the target",
    "Left / Right": "Choose the action",
    "Backspace": "Delete a digit, then an answer, then reopen the last action",
    "Esc": "Cancel what is open",
}


def command(
    menu: QMenu,
    id: str,
    text: str,
    run: Callable[[], object],
    *,
    key: str | Sequence[str] = "",
    told: str = "",
    played: bool = False,
    sign: str = "",
) -> QAction:
    """With `played`, the key is only shown: a shortcut would take it from the open question."""
    keys = [key] if isinstance(key, str) else list(key)
    action = QAction(literal(text), menu)
    action.setObjectName(id)
    action.setProperty("name", text)
    action.setProperty("keys", [each for each in keys if each])
    action.setProperty("played", played)
    # Or macOS would guess a role from the words, and move "Options…" to its Preferences.
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setAutoRepeat(False)
    action.setShortcutVisibleInContextMenu(True)
    if played and key:
        # A Mac's menus have no column for a key that is no shortcut.
        form = "{}  ({})" if sys.platform == "darwin" else "{}\t{}"
        action.setText(form.format(literal(text), native_key(keys[0])))
    if sign:
        action.setIcon(icon(sign))
    if told:
        action.setToolTip(tip(told))
        action.setStatusTip(for_screen(told))
    arm(action, True)
    action.triggered.connect(lambda: run())
    menu.addAction(action)
    return action


def arm(action: QAction, armed: bool) -> None:
    """Give a command its shortcuts, or take them away."""
    if not action.property("played"):
        action.setShortcuts([QKeySequence(key) for key in keys_of(action)] if armed else [])


def name_of(action: QAction) -> str:
    return str(action.property("name") or action.iconText())


def keys_of(action: QAction) -> list[str]:
    return list(action.property("keys") or ())


def shown_key(action: QAction) -> str:
    return next((native_key(key) for key in keys_of(action)), "")


def within(actions: list[QAction]) -> Iterator[QAction]:
    """The commands among these and in their submenus."""
    for action in actions:
        menu = action.menu()
        if isinstance(menu, QMenu):
            yield from within(menu.actions())
        elif not action.isSeparator():
            yield action


def find(menus: list[QAction], id: str) -> QAction:
    return next(action for action in within(menus) if action.objectName() == id)


def sheet(menus: list[QAction], roll_keys: Mapping[str, str]) -> dict[str, list[tuple[str, str]]]:
    """Keys with their meanings, by menu."""
    groups = {"Typing a roll": [*PLAY_KEYS.items(), *roll_keys.items()]}
    for menu in menus:
        groups[menu.iconText()] = [
            (shown_key(action), name_of(action).removesuffix("…"))
            for action in within([menu])
            if keys_of(action)
        ]
    return {name: keys for name, keys in groups.items() if keys}
