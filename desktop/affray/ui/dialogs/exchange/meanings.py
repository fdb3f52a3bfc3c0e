"""Where the GM says what a word that was not understood is."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.entries import NOTE
from affray.engine.stat_block.lexicon import Meaning
from affray.engine.stat_block.words import quoted
from affray.ui.kit import theme
from affray.ui.kit.widgets import button, label, literal, row, tip

_KINDS = {
    "weapon": "A weapon",
    "armour": "Armour",
    "talent": "A talent",
    "merit": "A merit",
    "trait": "A trait",
    "skill": "A skill",
    "ability": "An ability",
}
_MOST_BUTTONS, _BUTTON_LETTERS = 4, 16


def meaning_menu(
    phrase: str, dialect: Dialect, chosen: Callable[[Meaning | None], object], *, known: bool, parent: QWidget
) -> QMenu:
    """None is chosen to forget a phrase that is `known`."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(literal(f"{quoted(phrase)} is…")).setEnabled(False)

    def offer(within: QMenu, words: str, meaning: Meaning | None) -> None:
        within.addAction(literal(words)).triggered.connect(lambda: chosen(meaning))

    for kind, names in dialect.teachable().items():
        if list(names) == [""]:
            offer(menu, _KINDS[kind], Meaning(kind))
            continue
        choices = menu.addMenu(_KINDS[kind])
        choices.addAction("that counts as…").setEnabled(False)
        # The plainest choice leads its list.
        for name in [names[0], *sorted(names[1:])]:
            offer(choices, name or "Only itself", Meaning(kind, name))
    offer(menu, "Only a note", Meaning(NOTE))
    if known:
        menu.addSeparator()
        offer(menu, "Forget what I said", None)
    return menu


class LeftoverBar(QWidget):
    """A button for each leftover, so that the keyboard reaches them too."""

    phrase_clicked = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._phrases: Sequence[str] = ()
        self.buttons = [button("", partial(self._press, n)) for n in range(_MOST_BUTTONS)]
        self.setLayout(row(label("What is", "notice"), *self.buttons, None, spacing=theme.px(6)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_phrases(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases
        self.setVisible(bool(phrases))
        for place, each in enumerate(self.buttons):
            each.setVisible(place < len(phrases))
        for each, phrase in zip(self.buttons, phrases, strict=False):
            short = phrase if len(phrase) <= _BUTTON_LETTERS else f"{phrase[: _BUTTON_LETTERS - 1]}…"
            each.setText(literal(f"{short}?"))
            each.setToolTip(tip(f"Say what {quoted(phrase)} is. Affray remembers it for the next paste."))

    def _press(self, place: int) -> None:
        pressed = self.buttons[place]
        self.phrase_clicked.emit(self._phrases[place], pressed.mapToGlobal(pressed.rect().bottomLeft()))
