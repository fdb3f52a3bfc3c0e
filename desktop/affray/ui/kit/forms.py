"""Forms made from a game's own description of its settings."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from affray.engine.model import Value
from affray.engine.turn.actions import Setting
from affray.ui.kit.dialog import FormDialog
from affray.ui.kit.widgets import column, label, literal, tip


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(
        self, settings: Sequence[Setting], values: Mapping[str, Value] = MappingProxyType({})
    ) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Value]] = {}
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for setting in settings:
            field = self.fields[setting.id] = self._field(setting, values.get(setting.id, setting.default))
            field.setAccessibleName(setting.label)
            field.setToolTip(tip(setting.help))
            layout.addRow(label("" if isinstance(field, QCheckBox) else setting.label), field)

    def values(self) -> dict[str, Value]:
        return {key: read() for key, read in self._readers.items()}

    def _field(self, setting: Setting, value: Value) -> QWidget:
        if setting.choices:
            combo = QComboBox()
            for choice, words in setting.choices.items():
                combo.addItem(words, choice)
            combo.setCurrentIndex(max(0, combo.findData(value)))
            combo.currentIndexChanged.connect(self.edited)
            self._readers[setting.id] = combo.currentData
            return combo
        if isinstance(value, bool):
            box = QCheckBox(literal(setting.label))
            box.setChecked(value)
            box.toggled.connect(self.edited)
            self._readers[setting.id] = box.isChecked
            return box
        if isinstance(value, int):
            spin = QSpinBox()
            spin.setRange(setting.low, setting.high)
            spin.setSingleStep(setting.step or 1)
            spin.setValue(value)
            spin.selectAll()
            spin.valueChanged.connect(self.edited)
            self._readers[setting.id] = spin.value
            return spin
        line = QLineEdit(value)
        line.textChanged.connect(self.edited)
        self._readers[setting.id] = line.text
        return line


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
