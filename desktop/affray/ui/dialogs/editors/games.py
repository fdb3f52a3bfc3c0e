"""Finds a game's profile editor."""

from importlib import import_module

from affray.engine.game import AnySystem
from affray.ui.dialogs.editors.editor import ProfileEditor

# By system id. Named rather than imported, so that one game's editor does not load the other game.
_EDITORS = {"wfrp2e": "WfrpEditor", "scarterra": "ScarterraEditor"}


def editor_for(system: AnySystem) -> type[ProfileEditor]:
    editor: type[ProfileEditor] = getattr(import_module(f"{__package__}.{system.id}"), _EDITORS[system.id])
    return editor
