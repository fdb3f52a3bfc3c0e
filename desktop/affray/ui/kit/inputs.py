"""The inputs that every form is built from. Each gives a value, shows one, and says when it is edited."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QGroupBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from affray.engine.model import Value
from affray.engine.turn.actions import Setting
from affray.ui.kit import theme
from affray.ui.kit.widgets import literal, tip


@runtime_checkable
class Restorable(Protocol):
    """An input that can be given back what was once typed in it."""

    def show_value(self, value: Any) -> None: ...


class ChoiceInput(QComboBox):
    edited = Signal()

    def __init__(self, choices: Mapping[Any, str], value: object = None) -> None:
        super().__init__(maxVisibleItems=20)
        for choice, words in choices.items():
            self.addItem(words, choice)
        self.show_value(value)
        self.currentIndexChanged.connect(self.edited)

    def value(self) -> Any:
        return self.currentData()

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(max(0, self.findData(value)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change the choices that pass under the pointer."""
        event.ignore()


class OpenChoiceInput(QComboBox):
    """Any text, with the usual ones listed."""

    edited = Signal()

    def __init__(self, usual: Iterable[str], value: str = "") -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.addItems(list(dict.fromkeys(usual)))
        self.show_value(value)
        self.currentTextChanged.connect(self.edited)

    def value(self) -> Any:
        return self.currentText()

    def show_value(self, value: object) -> None:
        self.setEditText(str(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class FlagInput(QCheckBox):
    edited = Signal()

    def __init__(self, words: str, value: object = False) -> None:
        super().__init__(literal(words))
        self.show_value(value)
        self.toggled.connect(self.edited)

    def value(self) -> bool:
        return self.isChecked()

    def show_value(self, value: object) -> None:
        self.setChecked(bool(value))


class StepInput(QSpinBox):
    """A small number that is nudged as often as it is typed."""

    edited = Signal()

    def __init__(self, setting: Setting, value: int) -> None:
        super().__init__(minimum=setting.low, maximum=setting.high, singleStep=setting.step or 1)
        self.show_value(value)
        self.selectAll()
        self.valueChanged.connect(self.edited)

    def show_value(self, value: int) -> None:
        self.setValue(value)


class TextInput(QLineEdit):
    edited = Signal()

    def __init__(self, value: object = "") -> None:
        super().__init__()
        self.show_value(value)
        self.textChanged.connect(self.edited)

    def value(self) -> Any:
        return self.text()

    def show_value(self, value: object) -> None:
        self.setText("" if value is None else str(value))


class NumberInput(TextInput):
    """Not a spin box, which would silently turn a mistyped 350 into 35."""

    def __init__(self, value: int | None, *, optional: bool = False) -> None:
        super().__init__(value)
        self._optional = optional
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMinimumWidth(theme.px(40))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(64), super().sizeHint().height())

    def value(self) -> int | str | None:
        """What is no number stays text, for the model to refuse."""
        text = self.text().strip().replace("−", "-").removesuffix("%")
        try:
            return int(text)
        except ValueError:
            return None if self._optional and not text else text


class NotesInput(QPlainTextEdit):
    edited = Signal()

    def __init__(self, value: str, placeholder: str) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.show_value(value)
        self.textChanged.connect(self.edited)

    def value(self) -> str:
        """Qt rewrites some spaces and line ends, so notes that were not changed are kept as they came."""
        return self._given if self.toPlainText() == self._shown else self.toPlainText()

    def show_value(self, value: object) -> None:
        self._given = self._shown = str(value)
        self.setPlainText(self._given)
        self._shown = self.toPlainText()


class TicksInput(QGroupBox):
    """Any number of the choices. Those that it was given keep their order."""

    edited = Signal()

    def __init__(self, title: str, choices: Mapping[str, str], value: Iterable[str]) -> None:
        super().__init__(literal(title))
        grid = QGridLayout(self)
        across = 6 if len(choices) <= 6 else 5
        self.boxes = {choice: FlagInput(words) for choice, words in choices.items()}
        self.show_value(value)
        for n, box in enumerate(self.boxes.values()):
            box.edited.connect(self.edited)
            grid.addWidget(box, n // across, n % across)

    def value(self) -> tuple[str, ...]:
        return tuple(each for each in dict.fromkeys((*self._given, *self.boxes)) if self.boxes[each].value())

    def show_value(self, value: Iterable[str]) -> None:
        self._given = [each for each in value if each in self.boxes]
        for choice, box in self.boxes.items():
            box.show_value(choice in self._given)


def input_for(setting: Setting, value: Value) -> ChoiceInput | FlagInput | StepInput | TextInput:
    made: ChoiceInput | FlagInput | StepInput | TextInput
    if setting.choices:
        made = ChoiceInput(setting.choices, value)
    elif isinstance(value, bool):
        made = FlagInput(setting.label, value)
    elif isinstance(value, int):
        made = StepInput(setting, value)
    else:
        made = TextInput(value)
    made.setAccessibleName(setting.label)
    made.setToolTip(tip(setting.help))
    return made
