"""An ability's form: what it is, when it happens, what it does, and how it all reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from affray.engine.abilities.record import Ability, Category, Trigger, every_clause
from affray.engine.abilities.sentence import sentence
from affray.engine.abilities.vocabulary import RATING
from affray.ui.dialogs.editors.ability.clauses import ClauseList, inner_lists
from affray.ui.dialogs.editors.ability.inputs import AmountInput, DurationInput, WordsInput
from affray.ui.dialogs.editors.item_dialog import LibrarySection
from affray.ui.kit import theme
from affray.ui.kit.dialog import Invalid
from affray.ui.kit.inputs import ChoiceInput, NotesInput, NumberInput
from affray.ui.kit.model_form import Captions, ModelForm, words
from affray.ui.kit.widgets import column, label, pane, row, set_role, tip

KINDS: dict[Category, str] = {
    "trait": "Trait",
    "poison": "Poison",
    "attack": "Special attack",
    "mutation": "Mutation",
    "talent": "Talent",
    "quality": "Weapon quality",
}
_USUAL_TRIGGER: dict[Category, Trigger] = {"poison": "on wound", "attack": "action", "quality": "on hit"}
_TRIGGERS: dict[Trigger, str] = {
    "always": "Always",
    "turn start": "At the start of its turn",
    "round end": "At the end of each round",
    "on hit": "When it hits",
    "on wound": "When it wounds",
    "on charge": "When it charges",
    "on kill": "When it kills",
    "when wounded": "When it is wounded",
    "action": "As an action of its own",
    "spell": "When it is cast",
}
_REACHES = {
    "self": "Its user",
    "touch": "Someone touched",
    "melee": "One foe in melee",
    "one": "One target in range",
    "area": "Everyone in an area",
    "allies": "Allies in range",
}
_CAPTIONS: Captions = {
    "category": ("Kind", "Where it is listed. A poison does nothing to those who are immune to poison."),
    "when": ("When", "The moment at which the app runs it."),
    "do": ("Effects", ""),
    "halves": ("Takes", ""),
    "reach": ("Aimed at", ""),
    "yards": ("Range in yards", "0 for no limit."),
    "lasts": ("Lasts", "For those of its effects that stay, such as a changed number."),
    "rating": ("Rating", "The 2 of Scales (2). Any amount can be typed as Rating."),
    "tags": ("Counts as", "Those who are immune to any of these are untouched."),
    "text": ("Description", ""),
}
_POISON = "poison"
_EMPTY = "Add an effect, or just write a description: it then comes up as a reminder at the right moment."


class AbilityForm(QWidget):
    # Inputs have come or gone.
    rearranged = Signal()

    def __init__(self, section: LibrarySection, ability: Ability | None) -> None:
        super().__init__()
        system, wording = section.system, section.wording
        is_spell = section.model is not Ability
        if ability and is_spell:
            ability = wording.spelt_out(ability)
        self._section, self._vocabulary, self._was = section, system.vocabulary, ability
        self.form = form = ModelForm(section.model, ability, {**wording.gear_captions, **_CAPTIONS})
        form.usual |= wording.usual_words
        # Each input with its caption, so that the two are hidden together.
        self._cells: dict[str, QWidget] = {}
        suggestions = {
            "abilities": {each.id: each.name for each in system.abilities},
            "creatures": {each.name: each.name for each in system.creatures},
        }
        self.clauses = ClauseList(self._vocabulary, suggestions, form.start["do"])
        self._bind("do", self.clauses)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        inside = pane()
        inside.setLayout(column(self.clauses, None, margin=theme.px(8)))
        self._scroll.setWidget(inside)
        text = NotesInput(form.start["text"], "Description: in your own words, shown during play.")
        text.setFixedHeight(theme.px(52))
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("How it reads")
        reading = pane("card")
        reading.setLayout(
            column(label("HOW IT READS", "heading"), self.sentence, margin=theme.px(10), spacing=2)
        )

        head = row(self._cell("name", form.input("name")), *self._kind_and_trigger(), spacing=14)
        head.setStretch(0, 1)
        whole = column(head)
        if is_spell:
            asked = [
                n for n in section.model.model_fields if n not in (*Ability.model_fields, *wording.unasked)
            ]
            whole.addLayout(form.grid(asked, columns=4))
        whole.addLayout(row(*self._aim(), None, spacing=14))
        whole.addWidget(label("WHAT IT DOES", "heading"))
        whole.addWidget(self._scroll, 1)
        whole.addLayout(row(*self._lasting(), None, spacing=14))
        whole.addWidget(self._bind("text", text))
        whole.addWidget(reading)
        self.setLayout(whole)
        self.clauses.rearranged.connect(self._reveal)
        form.edited.connect(self._follow)
        self._follow()

    def ability(self, **instead: Any) -> Ability:
        """Raises Invalid, naming the field."""
        for amount in self.findChildren(AmountInput):
            if amount.isEnabled():
                amount.insist_readable()
        # Rules know an ability by its id, and under another name it is another ability.
        renamed = self._was is None or self.form.values()["name"].strip() != self._was.name
        made: Ability = self.form.build(**instead, **({"id": ""} if renamed else {}))
        if self._was and (made.do, made.rating) != (self._was.do, self._was.rating):
            # The words in its brackets gave the old numbers.
            made = made.revised(detail="")
        verbs = self._vocabulary.verbs
        for clause in every_clause(made.do):
            if verbs[clause.verb].what and not clause.what:
                raise Invalid(f"{verbs[clause.verb].label}: say which", self.clauses)
        try:
            self._vocabulary.check(made)
        except ValueError as error:
            cause = str(error).removeprefix(f"{made.name}: ")
            if made.when == "always":
                cause += ". Choose a moment under When"
            raise Invalid(cause[:1].upper() + cause[1:], self.form.inputs.get("when")) from None
        return made

    def finished(self) -> Ability:
        """The same, once nothing is left open."""
        made = self.ability()
        for clause in every_clause(made.do):
            verb = self._vocabulary.verbs[clause.verb]
            if inner_lists(clause.verb, verb) and not (clause.fail or clause.else_ or clause.then):
                raise Invalid(f"{verb.label}: add an effect to it", self.clauses)
        return made

    def _bind(self, name: str, widget: Any) -> QWidget:
        self.form.bind(name, widget, widget.value)
        widget.setToolTip(tip(self.form.help(name)))
        widget.edited.connect(self.form.edited)
        return self.form.inputs[name]

    def _cell(self, name: str, widget: QWidget) -> QWidget:
        cell = self._cells[name] = QWidget()
        if isinstance(widget, NumberInput):
            widget.setFixedWidth(theme.px(64))
            cell.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        cell.setLayout(row(label(self.form.title(name)), widget, spacing=6))
        return cell

    def _choice(self, name: str, choices: Mapping[Any, str]) -> QWidget:
        """A value that the list lacks is added, so that nothing changes by passing through."""
        had = self.form.start[name]
        choices = choices if had in choices else {**choices, had: words(str(had))}
        return self._cell(name, self._bind(name, ChoiceInput(choices, had)))

    def _kind_and_trigger(self) -> Sequence[QWidget]:
        if self.form.start["when"] == "spell":
            return []
        triggers = {
            when: _TRIGGERS.get(when, words(when)) for when in self._vocabulary.triggers if when != "spell"
        }
        cells = [self._choice("category", KINDS), self._choice("when", triggers)]
        kind = self.form.inputs["category"]
        if isinstance(kind, ChoiceInput):
            kind.edited.connect(lambda: self._suit_kind(kind.value()))
        return cells

    def _suit_kind(self, kind: Category) -> None:
        usual: dict[str, Any] = {"tags": [tag for tag in self.form.values()["tags"] if tag != _POISON]}
        if kind == "poison":
            usual["tags"].append(_POISON)
        if kind in _USUAL_TRIGGER:
            usual["when"] = _USUAL_TRIGGER[kind]
        self.form.restore(usual)

    def _costs(self) -> dict[int, str]:
        costs, had = (
            {halves: words(text) for halves, text in self._vocabulary.costs.items()},
            self.form.start["halves"],
        )
        longer = [had]
        if self.form.start["when"] == "spell":
            costs = {halves: text for halves, text in costs.items() if halves or not had}
            longer += self._section.wording.long_castings
        return costs | {halves: f"{halves} half actions" for halves in longer if halves not in costs}

    def _aim(self) -> Sequence[QWidget]:
        areas = {key: words(text) for key, text in self._vocabulary.words.get("areas", {}).items()}
        return [
            self._choice("halves", self._costs()),
            self._choice("reach", _REACHES),
            self._cell("yards", self.form.input("yards")),
            self._choice("area", {"": "As the GM picks"} | areas),
        ]

    def _lasting(self) -> Sequence[QWidget]:
        vocabulary, start = self._vocabulary, self.form.start
        tags = {tag: vocabulary.label("tags", tag) for tag in vocabulary.words.get("immunities", {})}
        tags = {tag: text for tag, text in tags.items() if tag not in vocabulary.words.get("conditions", {})}
        return [
            self._cell(
                "lasts", self._bind("lasts", DurationInput(vocabulary, "as each effect says", start["lasts"]))
            ),
            self._cell("tags", self._bind("tags", WordsInput(tags, "nothing special", start["tags"]))),
            self._cell("rating", self.form.input("rating")),
        ]

    def _reveal(self, widget: QWidget) -> None:
        self.rearranged.emit()
        # Once it has been laid out.
        QTimer.singleShot(0, widget, lambda: self._scroll.ensureWidgetVisible(widget))

    def _follow(self) -> None:
        values = self.form.values()
        aimed = values["when"] in ("action", "spell")
        shown = {
            "halves": aimed,
            "reach": aimed,
            "yards": aimed and values["reach"] in ("one", "area", "allies"),
            "area": aimed and values["reach"] == "area",
            "lasts": values["when"] != "always",
        }
        try:
            made = self.ability(name=values["name"].strip() or "It")
        except Invalid as fault:
            self.sentence.setText(str(fault))
            set_role(self.sentence, "notice")
        else:
            self.sentence.setText(sentence(self._vocabulary, made) or _EMPTY)
            set_role(self.sentence, "" if made.do or made.text else "muted")
            shown["rating"] = bool(made.rating) or _names_rating(made)
        for name, wanted in shown.items():
            self._cells[name].setVisible(wanted)


def _names_rating(ability: Ability) -> bool:
    clauses = list(every_clause(ability.do))
    amounts = [amount for clause in clauses for amount in (clause.amount, clause.count)]
    amounts += [lasts.amount for lasts in (ability.lasts, *(clause.lasts for clause in clauses)) if lasts]
    return any(amount.per == RATING for amount in amounts)
