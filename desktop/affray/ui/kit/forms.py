"""Forms made from a game's own description of its settings."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from affray.engine.model import Value
from affray.engine.turn.actions import Setting
from affray.ui.kit.dialog import FormDialog
from affray.ui.kit.inputs import FlagInput, input_for
from affray.ui.kit.widgets import column, label


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(
        self, settings: Sequence[Setting], values: Mapping[str, Value] = MappingProxyType({})
    ) -> None:
        super().__init__()
        self.fields = {each.id: input_for(each, values.get(each.id, each.default)) for each in settings}
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for setting in settings:
            field = self.fields[setting.id]
            field.edited.connect(self.edited)
            layout.addRow(label("" if isinstance(field, FlagInput) else setting.label), field)

    def values(self) -> dict[str, Value]:
        return {key: field.value() for key, field in self.fields.items()}


class SettingsDialog(FormDialog):
    """Stays open, with the message, if `apply` refuses the values."""

    def __init__(
        self,
        title: str,
        words: str,
        form: SettingsForm,
        apply: Callable[[dict[str, Value]], object],
        parent: QWidget,
    ) -> None:
        super().__init__(title, parent)
        self.form, self._apply = form, apply
        body = column(label(title, "title", wrap=True), label(words, "muted", wrap=True), form)
        self.lay_out_form(body, size=(460, 0))
        self.save_button.setText("OK")
        for field in list(form.fields.values())[:1]:
            field.setFocus()

    def save(self) -> None:
        self._apply(self.form.values())
