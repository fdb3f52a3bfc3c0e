"""A model being edited. Its inputs are made from the model's own fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QGroupBox, QWidget

from affray.engine.model import Model
from affray.engine.turn.actions import Setting
from affray.ui.kit import theme
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import (
    ChoiceInput,
    FlagInput,
    NumberInput,
    OpenChoiceInput,
    Restorable,
    StepInput,
    TextInput,
    TicksInput,
    input_for,
)
from affray.ui.kit.widgets import column, label, tip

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


class ModelForm(QObject):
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
        # The words for a field's empty choice, where "None" would mislead.
        self.blanks: dict[str, str] = {}
        # What to list for a field that takes any text.
        self.usual: dict[str, Sequence[str]] = {}
        self.inputs: dict[str, QWidget] = {}
        self.parts: dict[str, ModelForm] = {}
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
        """An input of the caller's making. It needs a `show_value` for unsaved changes to come back."""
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

    def grid(self, names: Iterable[str], columns: int = 1) -> QGridLayout:
        """Captioned inputs, then the checkboxes, then the groups, each across the whole width."""
        made = [(name, self.input(name)) for name in names if self._has_plain_input(name)]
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

    def typed(self) -> dict[str, Any]:
        """What the inputs hold, valid or not, as it can be saved."""
        return {name: to_jsonable_python(read()) for name, read in self._readers.items()}

    def restore(self, typed: Mapping[str, Any]) -> None:
        for name, value in typed.items():
            widget = self.inputs.get(name)
            if isinstance(widget, Restorable):
                with suppress(ValidationError):  # A slip comes back as it was typed.
                    value = TypeAdapter(self.model.model_fields[name].annotation).validate_python(value)
                widget.show_value(value)
        self.edited.emit()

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

    def _has_plain_input(self, name: str) -> bool:
        """A list of anything but fixed words needs an input of the caller's making."""
        kind, _ = _bare(self.model.model_fields[name].annotation)
        if get_origin(kind) is tuple:
            return bool(_choices(_bare(get_args(kind)[0])[0]))
        return get_origin(kind) is not dict

    def _make(self, name: str) -> tuple[QWidget, Callable[[], Any]]:
        kind, optional = _bare(self.model.model_fields[name].annotation)
        value = self.start.get(name)
        made: ChoiceInput | OpenChoiceInput | FlagInput | StepInput | TextInput | TicksInput | _PartInput
        if kind is int:
            made = NumberInput(value, optional=optional)
        elif name in self.usual:
            made = OpenChoiceInput(self.usual[name], value or "")
        elif get_origin(kind) is tuple:
            made = TicksInput(self.title(name), _choices(_bare(get_args(kind)[0])[0]), value or ())
        elif isinstance(kind, type) and issubclass(kind, Model):
            self.parts[name] = ModelForm(kind, value, self._captions)
            made = _PartInput(self.title(name), self.parts[name], on=value is not None, optional=optional)
        else:
            choices = _choices(kind)
            if "" in choices and name in self.blanks:
                choices[""] = self.blanks[name]
            setting = Setting(name, self.title(name), choices=choices)
            made = input_for(setting, bool(value) if kind is bool else value or "")
        made.edited.connect(self.edited)
        return made, made.value


class _PartInput(QWidget):
    """A model within another. It folds away while it is switched off."""

    edited = Signal()

    def __init__(self, title: str, form: ModelForm, *, on: bool, optional: bool) -> None:
        super().__init__()
        self._form, self._switch = form, FlagInput(title, on or not optional)
        inside = QWidget()
        inside.setLayout(column(form.grid(form.model.model_fields, columns=3)))
        self.setLayout(column(self._switch, inside))
        inside.setHidden(not self._switch.value())
        self._switch.setEnabled(optional)
        self._switch.toggled.connect(inside.setVisible)
        self._switch.edited.connect(self.edited)
        form.edited.connect(self.edited)

    def value(self) -> dict[str, Any] | None:
        return self._form.values() if self._switch.value() else None

    def show_value(self, value: Model | Mapping[str, Any] | None) -> None:
        self._switch.show_value(value is not None)
        self._form.restore(dict(value or {}))


def _choices(kind: Any) -> dict[str, str]:
    return {choice: words(choice) for choice in get_args(kind)} if get_origin(kind) is Literal else {}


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
