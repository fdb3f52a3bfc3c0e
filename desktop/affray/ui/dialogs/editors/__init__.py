"""The editors of profiles and gear. They are the only widgets that know which game is played."""

from importlib import import_module
from typing import TYPE_CHECKING

from affray.engine.game import AnySystem

if TYPE_CHECKING:
    from affray.ui.dialogs.editors.editor import ProfileEditor

# By system id. Named rather than imported, so that one game's editor does not load the other game.
_EDITORS = {"wfrp2e": "WfrpEditor", "scarterra": "ScarterraEditor"}


def editor_for(system: AnySystem) -> "type[ProfileEditor]":
    editor: type[ProfileEditor] = getattr(import_module(f"{__name__}.{system.id}"), _EDITORS[system.id])
    return editor
