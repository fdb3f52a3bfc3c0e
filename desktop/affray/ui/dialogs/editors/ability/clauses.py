"""What an ability does: a list of cards, one for each effect, with lists inside tests and repeats."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QMenu, QPushButton, QWidget

from affray.engine.abilities.record import Amount, Clause
from affray.engine.abilities.vocabulary import (
    COND,
    EACH_TURN,
    GRANT,
    LATER,
    MOD,
    REMIND,
    TEST,
    Verb,
    Vocabulary,
)
from affray.ui.dialogs.editors.ability.inputs import AmountInput, DurationInput, WordsInput
from affray.ui.kit import theme
from affray.ui.kit.inputs import ChoiceInput, NumberInput, OpenChoiceInput, TextInput
from affray.ui.kit.widgets import button, column, label, literal, named, row, tip

# A clause as its inputs hold it, which may not be valid yet.
Typed = dict[str, Any]

_INNER_LISTS = {
    TEST: {"fail": "On a failure", "else_": "On a pass"},
    EACH_TURN: {"then": "Each turn"},
    LATER: {"then": "Then"},
}
_BLANK = dict(Clause(verb=REMIND))
# A longer menu would not fit a laptop's screen.
_VERBS_LISTED = 16


def inner_lists(key: str, verb: Verb) -> Mapping[str, str]:
    """The fields in which such a clause holds further clauses, with their captions."""
    return _INNER_LISTS.get(key, {"then": "Then"} if verb.nests else {})


class ClauseList(QWidget):
    """`suggestions` are offered for a verb that takes any text, by the name of its list."""

    edited = Signal()
    # A card has come, gone or unfolded. Carries the widget to bring into view.
    rearranged = Signal(QWidget)

    def __init__(
        self,
        vocabulary: Vocabulary,
        suggestions: Mapping[str, Mapping[str, str]],
        value: Iterable[Clause | Typed],
    ) -> None:
        super().__init__()
        self._vocabulary, self._suggestions = vocabulary, suggestions
        self.cards: list[ClauseCard] = []
        self.add_button = QPushButton("Add an effect", autoDefault=False)
        menu = QMenu(self.add_button)
        verbs = list(vocabulary.verbs.items())
        for key, verb in verbs[:_VERBS_LISTED]:
            menu.addAction(literal(verb.label)).setData(key)
        if verbs[_VERBS_LISTED:]:
            rarer = menu.addMenu("Rarer effects")
            for key, verb in verbs[_VERBS_LISTED:]:
                rarer.addAction(literal(verb.label)).setData(key)
        menu.triggered.connect(lambda action: self.add(action.data()))
        self.add_button.setMenu(menu)
        self._column = column(row(self.add_button, None), spacing=6)
        self.setLayout(self._column)
        self.show_value(value)

    def value(self) -> list[Typed]:
        return [card.value() for card in self.cards]

    def show_value(self, value: Iterable[Clause | Typed]) -> None:
        for card in self.cards.copy():
            self._take_out(card)
        for clause in value:
            if dict(clause).get("verb") in self._vocabulary.verbs:
                self._append(dict(clause))
        self.rearranged.emit(self)

    def add(self, verb: str) -> "ClauseCard":
        takes_amount = self._vocabulary.verbs[verb].amount and verb not in (GRANT, COND)
        typed: Typed = {"verb": verb, "amount": Amount(base=1 if takes_amount else 0)}
        if verb == LATER:
            typed["lasts"] = {"unit": "rounds"}
        card = self._append(typed)
        self._changed(card)
        next(iter(card.inputs.values()), card.more_button).setFocus()
        return card

    def _append(self, typed: Typed) -> "ClauseCard":
        card = ClauseCard(self._vocabulary, self._suggestions, typed)
        card.edited.connect(self.edited)
        card.rearranged.connect(self.rearranged)
        card.up_button.clicked.connect(lambda: self._move_up(card))
        card.remove_button.clicked.connect(lambda: self._remove(card))
        self._column.insertWidget(len(self.cards), card)
        self.cards.append(card)
        card.show()
        self._mark_first()
        return card

    def _move_up(self, card: "ClauseCard") -> None:
        place = self.cards.index(card) - 1
        self.cards.insert(place, self.cards.pop(place + 1))
        self._column.insertWidget(place, card)
        self._changed(card)

    def _remove(self, card: "ClauseCard") -> None:
        self.add_button.setFocus()
        self._take_out(card)
        self._changed(self.add_button)

    def _take_out(self, card: "ClauseCard") -> None:
        self.cards.remove(card)
        self._column.removeWidget(card)
        card.setEnabled(False)
        card.hide()
        card.deleteLater()

    def _changed(self, shown: QWidget) -> None:
        self._mark_first()
        self.rearranged.emit(shown)
        self.edited.emit()

    def _mark_first(self) -> None:
        for place, card in enumerate(self.cards):
            card.up_button.setVisible(place > 0)


class ClauseCard(QFrame):
    """Has inputs for what its verb takes. The rest of a clause keeps the value that it came with."""

    edited = Signal()
    rearranged = Signal(QWidget)

    def __init__(
        self, vocabulary: Vocabulary, suggestions: Mapping[str, Mapping[str, str]], typed: Typed
    ) -> None:
        super().__init__()
        self.setProperty("role", "well")
        self._vocabulary, self._suggestions = vocabulary, suggestions
        self._given = _BLANK | {_field_name(key): value for key, value in typed.items()}
        self._verb = vocabulary.verbs[typed["verb"]]
        # By the clause's field. Each has `value` and `edited`.
        self.inputs: dict[str, Any] = {}
        self._more: QWidget | None = None
        self.more_button = self._tool("More", "Whom it falls on, for how long, and who is spared")
        self.more_button.clicked.connect(self._fold)
        self.up_button = self._tool("Up", "Effects happen from the top down")
        self.remove_button = self._tool("Remove", "Take this effect out")
        head = row(self._head(), self.more_button, self.up_button, self.remove_button, spacing=0)
        head.setStretch(0, 1)
        self._column = column(head, margin=theme.px(6), spacing=4)
        self.setLayout(self._column)
        inner = QGridLayout()
        inner.setColumnStretch(1, 1)
        for line, (name, title) in enumerate(inner_lists(typed["verb"], self._verb).items()):
            clauses = self._bind(name, title, ClauseList(vocabulary, suggestions, self._given[name]))
            clauses.add_button.setAccessibleName(f"{title}: add an effect")
            clauses.rearranged.connect(self.rearranged)
            caption = label(title, "muted")
            caption.setContentsMargins(0, theme.px(6), 0, 0)
            inner.addWidget(caption, line, 0, Qt.AlignmentFlag.AlignTop)
            inner.addWidget(clauses, line, 1)
        self._column.addLayout(inner)

    def value(self) -> Typed:
        return self._given | {name: widget.value() for name, widget in self.inputs.items()}

    def _tool(self, text: str, help: str) -> QPushButton:
        made = named(button(text, lambda: None, "flat"), f"{self._verb.label}: {text}")
        made.setToolTip(tip(help))
        return made

    def _bind(self, name: str, title: str, widget: Any) -> Any:
        self.inputs[name] = named(widget, f"{self._verb.label}, {title.lower()}")
        widget.edited.connect(self.edited)
        return widget

    def _head(self) -> QHBoxLayout:
        verb, given, words = self._verb, self._given, self._vocabulary.words
        heading = label(verb.label)
        heading.setStyleSheet("font-weight: bold")
        head = row(heading, spacing=6)

        def add(name: str, title: str, widget: QWidget) -> None:
            if title not in verb.label:
                head.addWidget(label(title, "muted"))
            head.addWidget(self._bind(name, title, widget))

        if verb.what in words:
            head.addWidget(
                self._bind("what", "Which", ChoiceInput(_capitals(words[verb.what]), given["what"]))
            )
        elif verb.what:
            offered = self._suggestions.get(verb.what, {})
            head.addWidget(self._bind("what", "Which", _NameInput(offered, given["what"])))
        for name, title in (("amount", verb.amount), ("count", verb.count)):
            if title:
                add(name, title, AmountInput(self._vocabulary, title, given[name]))
        if given["verb"] == TEST:
            add("modifier", "Modifier", NumberInput(given["modifier"]))
            self.inputs["modifier"].setMaximumWidth(theme.px(64))
        if given["verb"] == LATER:
            add("lasts", "Wait", DurationInput(self._vocabulary, "until the ability ends", given["lasts"]))
        if given["verb"] == REMIND:
            head.addWidget(self._bind("text", "Words", TextInput(given["text"])), 1)
            self.inputs["text"].setPlaceholderText("What comes up in the log for you to apply")
        else:
            head.addStretch()
        return head

    def _fold(self) -> None:
        if self._more is None:
            self._more = self._rarer_inputs()
            self._column.insertWidget(1, self._more)
            self._more.show()
        else:
            self._more.setVisible(self._more.isHidden())
        self.more_button.setText("More" if self._more.isHidden() else "Less")
        self.rearranged.emit(self)

    def _rarer_inputs(self) -> QWidget:
        vocabulary, verb, given = self._vocabulary, self._verb, self._given
        kinds, tests = vocabulary.words.get("kinds", {}), vocabulary.words.get("tests", {})
        tags = {tag: vocabulary.label("tags", tag) for tag in verb.tags}
        cells: dict[str, tuple[str, QWidget]] = {
            "on": ("Falls on", ChoiceInput({"target": "The target", "owner": "Its user"}, given["on"]))
        }
        if given["verb"] == TEST:
            cells["opposed"] = (
                "Against",
                ChoiceInput({"": "Unopposed"} | _capitals(tests), given["opposed"]),
            )
        if verb.lasting or given["verb"] in (EACH_TURN, REMIND):
            cells["lasts"] = ("Lasts", DurationInput(vocabulary, "as long as the ability", given["lasts"]))
        if tags:
            cells["tags"] = ("Special", WordsInput(tags, "nothing", given["tags"]))
        if kinds:
            cells["only"] = ("Only", WordsInput(kinds, "anyone", given["only"]))
            cells["unless"] = ("Never", WordsInput(kinds, "no exception", given["unless"]))
        if given["verb"] == MOD and (circumstances := vocabulary.words.get("circumstances")):
            cells["while_"] = ("Counts", WordsInput(circumstances, "always", given["while_"]))
        more = QWidget()
        grid = QGridLayout(more)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(4, 1)
        for place, (name, (title, widget)) in enumerate(cells.items()):
            line, side = divmod(place, 2)
            grid.addWidget(label(title, "muted"), line, 2 * side)
            grid.addWidget(self._bind(name, title, widget), line, 2 * side + 1)
        return more


class _NameInput(OpenChoiceInput):
    """Shows a label and gives its id. Any other text is given as it is."""

    def __init__(self, labels: Mapping[str, str], value: str) -> None:
        super().__init__(sorted(labels.values()), labels.get(value, value))
        self._ids = {words.casefold(): key for key, words in labels.items()}
        if value:
            self._ids[self.currentText().casefold()] = value
        self.setMaximumWidth(theme.px(240))

    def value(self) -> str:
        typed = self.currentText().strip()
        return self._ids.get(typed.casefold(), typed)


def _capitals(labels: Mapping[str, str]) -> dict[str, str]:
    return {key: words[:1].upper() + words[1:] for key, words in labels.items()}


def _field_name(key: str) -> str:
    return f"{key}_" if f"{key}_" in _BLANK else key
