"""A model being edited. Its inputs are made from the model's own fields."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import ValidationError
from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QGroupBox, QLineEdit, QWidget

from affray.engine.model import Model
from affray.ui.kit import theme
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.widgets import column, label, literal, tip

# A field's title and help, for a model that does not give them itself.
Captions = Mapping[str, tuple[str, str]]

_CAUSES = {
    "int_parsing": "must be a whole number",
    "int_parsing_size": "must be a shorter number",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "string_too_short": "must be filled in",
    "string_too_long": "must be {max_length} characters at most",
    "too_short": "needs at least {min_length}",
    "too_long": "holds at most {max_length}",
}


def words(value: str) -> str:
    return (value[:1].upper() + value[1:]).replace("_", " ") or "None"


class NumberInput(QLineEdit):
    """Not a spin box, which would silently turn a mistyped 350 into 35."""

    def __init__(self, value: int | None) -> None:
        super().__init__("" if value is None else str(value))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMinimumWidth(theme.px(40))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(64), super().sizeHint().height())

    def value(self) -> int | str:
        """What is no number stays text, for the model to refuse."""
        text = self.text().strip().replace("−", "-").removesuffix("%")
        try:
            return int(text)
        except ValueError:
            return text


class ModelInputs(QObject):
    """A field that is given no input keeps its value."""

    edited = Signal()

    def __init__(
        self, model: type[Model], item: Model | None, captions: Captions = MappingProxyType({})
    ) -> None:
        super().__init__()
        self.model, self._captions = model, captions
        self.start: dict[str, Any] = {
            name: getattr(item, name) if item else field.get_default(call_default_factory=True)
            for name, field in model.model_fields.items()
            if item or not field.is_required()
        }
        self.inputs: dict[str, QWidget] = {}
        self.parts: dict[str, ModelInputs] = {}
        self._readers: dict[str, Callable[[], Any]] = {}

    def title(self, name: str) -> str:
        if name in self._captions:
            return self._captions[name][0]
        return self.model.model_fields[name].title or words(name)

    def help(self, name: str) -> str:
        if name in self._captions:
            return self._captions[name][1]
        return self.model.model_fields[name].description or ""

    def bind(self, name: str, widget: QWidget, read: Callable[[], Any]) -> None:
        self.inputs[name], self._readers[name] = widget, read
        widget.setAccessibleName(self.title(name))

    def input(self, name: str) -> QWidget:
        """An input that suits the field's type."""
        widget, read = self._make(name)
        self.bind(name, widget, read)
        widget.setToolTip(tip(self.help(name)))
        return widget

    def flags(self, names: Iterable[str]) -> QGridLayout:
        """Checkboxes, each with its help beside it."""
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(theme.px(12))
        for n, name in enumerate(names):
            grid.addWidget(self.input(name), n, 0)
            grid.addWidget(label(self.help(name), "muted"), n, 1)
        return grid

    def form(self, names: Iterable[str], columns: int = 1) -> QGridLayout:
        """Captioned inputs, then the checkboxes, then the groups, each across the whole width."""
        made = [(name, self.input(name)) for name in names]
        grid = QGridLayout()
        grid.setHorizontalSpacing(theme.px(10))
        for n in range(columns):
            grid.setColumnStretch(2 * n + 1, 1)
        wide = [w for name, w in made if isinstance(w, QGroupBox) or name in self.parts]
        captioned = [(name, w) for name, w in made if not isinstance(w, QCheckBox) and w not in wide]
        for n, (name, widget) in enumerate(captioned):
            grid.addWidget(label(self.title(name)), n // columns, n % columns * 2)
            grid.addWidget(widget, n // columns, n % columns * 2 + 1)
        top = grid.rowCount()
        for n, widget in enumerate(w for _, w in made if isinstance(w, QCheckBox)):
            grid.addWidget(widget, top + n // columns, n % columns * 2, 1, 2)
        for widget in wide:
            grid.addWidget(widget, grid.rowCount(), 0, 1, 2 * columns)
        return grid

    def strip(self, names: Iterable[str], short: Mapping[str, str] = MappingProxyType({})) -> QGridLayout:
        """Numbers in a row under their captions, as on a character sheet."""
        return captioned_row((short.get(name) or self.title(name), self.input(name)) for name in names)

    def values(self) -> dict[str, Any]:
        return self.start | {name: read() for name, read in self._readers.items()}

    def build(self, **instead: Any) -> Any:
        """The model as the inputs now have it. Raises Invalid."""
        try:
            return self.model.model_validate(self.values() | instead)
        except ValidationError as error:
            fault = error.errors()[0]
        path = [str(part) for part in fault["loc"]]
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] in _CAUSES:
            cause = _CAUSES[fault["type"]].format(**fault.get("ctx", {}))
        if not path:
            # A rule about several fields names the one at fault in its message.
            *path, cause = cause.split(": ", 1)
        fields = self.model.model_fields
        name = next((name for name, field in fields.items() if path[:1] in ([name], [field.alias])), None)
        part = self.parts.get(name or "")
        if part and path[1:2] and path[1] in part.inputs:
            raise Invalid(f"{self.title(path[0])}, {part.title(path[1])}: {cause}", part.inputs[path[1]])
        within = [words(step) for step in path[1:] if not step.isdecimal() and step != "[key]"]
        where = ", ".join([self.title(name), *within] if name else path)
        raise Invalid(f"{where}: {cause}" if where else cause, self.inputs.get(name or ""))

    def _make(self, name: str) -> tuple[QWidget, Callable[[], Any]]:
        kind, optional = _bare(self.model.model_fields[name].annotation)
        value = self.start.get(name)
        if kind is bool:
            box = QCheckBox(literal(self.title(name)))
            box.setChecked(bool(value))
            box.toggled.connect(self.edited)
            return box, box.isChecked
        if get_origin(kind) is Literal:
            combo = QComboBox()
            for choice in get_args(kind):
                combo.addItem(words(choice), choice)
            combo.setCurrentIndex(max(0, combo.findData(value)))
            combo.currentIndexChanged.connect(self.edited)
            return combo, combo.currentData
        if get_origin(kind) is tuple:
            return self._ticks(name, get_args(_bare(get_args(kind)[0])[0]), value or ())
        if kind is int:
            number = NumberInput(value)
            number.textChanged.connect(self.edited)
            return number, lambda: None if optional and number.value() == "" else number.value()
        if kind is str:
            line = QLineEdit(value or "")
            line.textChanged.connect(self.edited)
            return line, line.text
        return self._part(name, kind, value, optional)

    def _ticks(self, name: str, choices: tuple[str, ...], had: tuple[str, ...]) -> tuple[QWidget, Any]:
        group = QGroupBox(literal(self.title(name)))
        grid = QGridLayout(group)
        across = 6 if len(choices) <= 6 else 5
        boxes = {choice: QCheckBox(words(choice)) for choice in choices}
        for n, (choice, box) in enumerate(boxes.items()):
            box.setChecked(choice in had)
            box.toggled.connect(self.edited)
            grid.addWidget(box, n // across, n % across)
        return group, lambda: tuple(c for c in dict.fromkeys((*had, *choices)) if boxes[c].isChecked())

    def _part(self, name: str, model: type[Model], item: Model | None, optional: bool) -> tuple[QWidget, Any]:
        """A model within this one. It folds away while it is switched off."""
        part, inside = ModelInputs(model, item, self._captions), QWidget()
        part.edited.connect(self.edited)
        inside.setLayout(column(part.form(model.model_fields, columns=3)))
        group, switch = QWidget(), QCheckBox(literal(self.title(name)))
        group.setLayout(column(switch, inside))
        switch.setChecked(item is not None or not optional)
        switch.setEnabled(optional)
        switch.toggled.connect(inside.setVisible)
        switch.toggled.connect(self.edited)
        inside.setHidden(not switch.isChecked())
        self.parts[name] = part
        return group, lambda: part.values() if switch.isChecked() else None


def captioned_row(cells: Iterable[tuple[str, QWidget]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    for n, (caption, widget) in enumerate(cells):
        grid.addWidget(label(caption, "heading"), 0, n, Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(widget, 1, n)
        grid.setColumnStretch(n, 1)
    return grid


def _bare(kind: Any) -> tuple[Any, bool]:
    """A type without its constraints, and whether it may be None."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return _bare(next(part for part in get_args(kind) if part is not NoneType))[0], True
    return kind, False
