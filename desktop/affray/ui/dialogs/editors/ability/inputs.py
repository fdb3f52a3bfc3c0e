"""Inputs for the parts of an ability: an amount, a duration, and some words from a list."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from affray.engine.abilities.record import COUNTED_UNITS, Amount, Duration
from affray.engine.abilities.typed_amounts import as_typed, numbers_of, read_amount
from affray.engine.abilities.vocabulary import Vocabulary
from affray.engine.errors import AffrayError
from affray.ui.kit import theme
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import ChoiceInput, OpenChoiceInput
from affray.ui.kit.widgets import literal, named, row, tip

_UNITS = {
    "rounds": "rounds",
    "minutes": "minutes",
    "hours": "hours",
    "this turn": "for this turn",
    "next turn": "until its bearer's next turn",
    "owner's next turn": "until its user's next turn",
    "until removed": "until it is removed",
    "for good": "for good",
}
_WORDS_SHOWN = 28


class AmountInput(OpenChoiceInput):
    def __init__(self, vocabulary: Vocabulary, title: str, value: object) -> None:
        self._vocabulary = vocabulary
        super().__init__(["1", "2", "3", "1d10", "1d10 + 2", "2d10", *numbers_of(vocabulary).values()])
        self.setCompleter(None)  # type: ignore[arg-type]
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setAccessibleName(title)
        self.setToolTip(tip("A number, d10s, one of the listed numbers, or a sum of them: 1d10 + 2."))
        self.show_value(value)
        self._widen(self.currentText())
        self.currentTextChanged.connect(self._widen)

    def _widen(self, text: str) -> None:
        wanted = self.fontMetrics().horizontalAdvance(text) + theme.px(52)
        self.setFixedWidth(max(theme.px(110), min(theme.px(320), wanted)))

    def value(self) -> Amount | str:
        """What cannot be read stays text."""
        with suppress(AffrayError):
            return read_amount(self._vocabulary, self.currentText())
        return self.currentText()

    def show_value(self, value: object) -> None:
        typed = value if isinstance(value, str) else as_typed(self._vocabulary, Amount.model_validate(value))
        self.setEditText(typed)

    def insist_readable(self) -> None:
        try:
            read_amount(self._vocabulary, self.currentText())
        except AffrayError as error:
            raise Invalid(f"{self.accessibleName()}: {error}", self) from None


class DurationInput(QWidget):
    """`unset` words the choice of giving no duration."""

    edited = Signal()

    def __init__(
        self, vocabulary: Vocabulary, unset: str, value: Duration | Mapping[str, Any] | None
    ) -> None:
        super().__init__()
        self.amount = AmountInput(vocabulary, "How long", 1)
        self.unit = named(ChoiceInput({"": unset} | _UNITS), "Lasts")
        self.setLayout(row(self.amount, self.unit, spacing=4))
        self.show_value(value)
        self.amount.edited.connect(self.edited)
        self.unit.edited.connect(self._follow_unit)
        self.unit.edited.connect(self.edited)

    def value(self) -> dict[str, Any] | None:
        unit = self.unit.value()
        if unit in COUNTED_UNITS:
            return {"amount": self.amount.value(), "unit": unit}
        return {"unit": unit} if unit else None

    def show_value(self, value: Duration | Mapping[str, Any] | None) -> None:
        fields = dict(value or {})
        self.amount.show_value(fields.get("amount", 1))
        self.unit.show_value("" if value is None else fields.get("unit", "rounds"))
        self._follow_unit()

    def _follow_unit(self) -> None:
        counted = self.unit.value() in COUNTED_UNITS
        self.amount.setEnabled(counted)
        self.amount.setVisible(counted)


class WordsInput(QPushButton):
    """Any number of words, ticked in a menu. `none` is shown while there are none."""

    edited = Signal()

    def __init__(self, choices: Mapping[str, str], none: str, value: Iterable[str]) -> None:
        super().__init__(autoDefault=False)
        self._choices, self._none = dict(choices), none
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list)
        self._menu.triggered.connect(lambda action: self.toggle_word(action.data()))
        self.setMenu(self._menu)
        self.show_value(value)

    def value(self) -> tuple[str, ...]:
        return self._words

    def show_value(self, value: Iterable[str]) -> None:
        self._words = tuple(value)
        for word in self._words:
            self._choices.setdefault(word, word)
        shown = ", ".join(self._choices[word] for word in self._words) or self._none
        self.setText(literal(shown if len(shown) <= _WORDS_SHOWN else f"{shown[:_WORDS_SHOWN]}…"))

    def toggle_word(self, word: str) -> None:
        others = [each for each in self._words if each != word]
        self.show_value(others if word in self._words else [*others, word])
        self.edited.emit()

    def _list(self) -> None:
        self._menu.clear()
        for word, words in self._choices.items():
            action = self._menu.addAction(literal(words))
            action.setData(word)
            action.setCheckable(True)
            action.setChecked(word in self._words)
