"""Edits a profile of either game."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from affray.engine.game import AnySystem
from affray.engine.model import Profile
from affray.ui.dialogs.editors import editor_for
from affray.ui.kit.dialog import FormDialog
from affray.ui.kit.widgets import column

SIZE = (1180, 660)
KEYS = "Tab goes to the next field, Ctrl+Tab to the next page. Ctrl+Enter saves."


class ProfileDialog(FormDialog):
    """`store` may refuse the profile with an AffrayError, which keeps the dialog open."""

    saved = Signal(object)

    def __init__(
        self,
        system: AnySystem,
        profile: Profile | None,
        parent: QWidget | None,
        store: Callable[[Profile], object] | None = None,
    ) -> None:
        super().__init__(f"Edit {profile.name}" if profile else f"New {system.title} profile", parent)
        self._store = store
        self.editor = editor_for(system)(system, profile)
        self.lay_out_form(column(self.editor), size=SIZE)
        self.turn_by_keys(self.editor.tabs.tabBar())
        self.editor.name.setFocus()
        self.editor.draft.edited.connect(lambda: self.say(KEYS))
        self.say(KEYS)

    def save(self) -> None:
        profile = self.editor.profile()
        if self._store:
            self._store(profile)
        self.saved.emit(profile)
