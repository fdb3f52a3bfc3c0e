"""A dialog that loses nothing: left with changes, by Esc or by a crash, it offers them the next time."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from affray.engine.errors import AffrayError
from affray.storage import unsaved_edits
from affray.ui.files.banner import Banner
from affray.ui.kit.dialog import FormDialog
from affray.ui.kit.model_form import ModelForm
from affray.ui.kit.text import native_key

# The most typing that a crash can cost.
KEEP_MS = 300
_FIELDS_NAMED = 4
_BRING_BACK = "Ctrl+R"


class EditorDialog(FormDialog):
    """A subclass lays out `offer` above its forms, and then calls `keep_changes`."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(title, parent)
        self.offer = Banner(self)
        self.offer.setAccessibleName("Unsaved changes")
        self._subject = ""
        self._forms: Sequence[ModelForm] = ()
        # For each form: what it opened with, and the earlier changes that are still on offer.
        self._opened_with: list[dict[str, Any]] = []
        self._offered: list[dict[str, Any]] = []
        # Writing these again would only change the time that the offer gives.
        self._on_disk: list[dict[str, Any]] = []
        self._soon = QTimer(self, singleShot=True, interval=KEEP_MS)
        self._soon.timeout.connect(self._keep)
        self.on_key(_BRING_BACK, self._bring_back)
        self.accepted.connect(self._forget)
        self.rejected.connect(self._keep)

    def keep_changes(self, subject: str, *forms: ModelForm) -> None:
        """`subject` tells what is being edited from all else."""
        self._subject, self._forms = subject, forms
        self._opened_with = [form.typed() for form in forms]
        self._offered = [{} for _ in forms]
        for form in forms:
            form.edited.connect(self._edited)
        left = unsaved_edits.find(subject)
        if left is None or len(left.changes) != len(forms):
            return
        self._offered = [_differing(*pair) for pair in zip(left.changes, self._opened_with, strict=True)]
        self._on_disk = self._offered
        titles = [
            form.title(name) for form, names in zip(forms, self._offered, strict=True) for name in names
        ]
        if titles:
            named = ", ".join(titles[:_FIELDS_NAMED]) + (" and more" if titles[_FIELDS_NAMED:] else "")
            self.offer.say(
                "Not saved last time",
                f"On {datetime.fromtimestamp(left.modified):%d %B at %H:%M} you changed: {named}.",
                {f"Bring that back ({native_key(_BRING_BACK)})": self._bring_back, "Discard": self._withdraw},
            )

    def _edited(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _bring_back(self) -> None:
        for form, changes in zip(self._forms, self._offered, strict=True):
            form.restore(changes)
        self._withdraw()

    def _withdraw(self) -> None:
        self._offered = [{} for _ in self._forms]
        self.offer.hide()
        self._keep()

    def _keep(self) -> None:
        self._soon.stop()
        changes = [
            offered | _differing(form.typed(), opened_with)
            for form, offered, opened_with in zip(self._forms, self._offered, self._opened_with, strict=True)
        ]
        if not any(changes):
            self._forget()
            return
        if changes == self._on_disk:
            return
        try:
            unsaved_edits.keep(self._subject, changes)
            self._on_disk = changes
        except AffrayError as error:
            self.say(f"Save soon: these changes would not outlast a crash. {error}", "notice")

    def _forget(self) -> None:
        self._soon.stop()
        self._on_disk = []
        unsaved_edits.forget(self._subject)


def _differing(typed: dict[str, Any], opened_with: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value for name, value in typed.items() if name in opened_with and value != opened_with[name]
    }
