"""Edits a profile of either game."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from affray.engine.game import AnySystem
from affray.engine.state.profile import Profile
from affray.ui.dialogs.editors.editor_dialog import EditorDialog
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.kit.dialog import NEXT_PAGE
from affray.ui.kit.text import native_key
from affray.ui.kit.widgets import column

SIZE = (1180, 660)


class ProfileDialog(EditorDialog):
    """`store` may refuse the profile with an AffrayError, which keeps the dialog open.

    `subject` tells this profile from others of its name, so that each is offered its own unsaved changes.
    """

    saved = Signal(object)

    def __init__(
        self,
        system: AnySystem,
        profile: Profile | None,
        parent: QWidget | None,
        store: Callable[[Profile], object] | None = None,
        subject: str = "",
    ) -> None:
        super().__init__(f"Edit {profile.name}" if profile else f"New {system.title} profile", parent)
        self._store = store
        self.editor = editor_for(system)(system, profile)
        self.lay_out_form(column(self.offer, self.editor), size=SIZE)
        self.turn_by_keys(self.editor.tabs.tabBar())
        self.editor.name.setFocus()
        turn, save = native_key(NEXT_PAGE), native_key("Ctrl+Return")
        keys = f"Tab goes to the next field, {turn} to the next page. {save} saves."
        self.editor.form.edited.connect(lambda: self.say(keys))
        self.say(keys)
        self.keep_changes(
            f"{system.id} profile {subject or (profile.name if profile else '')}", self.editor.form
        )

    def save(self) -> None:
        profile = self.editor.profile()
        if self._store:
            self._store(profile)
        self.saved.emit(profile)
