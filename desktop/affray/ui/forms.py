"""Forms made from a game's own description of its settings."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from affray.engine.actions import Setting
from affray.engine.errors import AffrayError
from affray.engine.model import Value
from affray.ui import theme
from affray.ui.widgets import column, label, literal, tip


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


class SettingsDialog(QDialog):
    """Stays open, with the message, if `apply` refuses the values."""

    def __init__(
        self,
        title: str,
        words: str,
        form: SettingsForm,
        apply: Callable[[dict[str, Value]], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.px(380))
        self.form, self._apply = form, apply
        self.fault = label(role="error", wrap=True)
        self.fault.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = label(title, "title", wrap=True)
        self.setLayout(
            column(heading, label(words, "muted", wrap=True), form, self.fault, buttons, margin=14)
        )
        for field in list(form.fields.values())[:1]:
            field.setFocus()

    def accept(self) -> None:
        try:
            self._apply(self.form.values())
        except AffrayError as error:
            self.fault.setText(str(error))
            self.fault.show()
        else:
            super().accept()
