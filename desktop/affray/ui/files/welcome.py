"""What the window shows while there is no encounter to open."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from affray.systems import TITLES
from affray.ui.kit import icons, theme
from affray.ui.kit.widgets import button, label

_STEPS = (
    ("Type the dice", "Your players roll. Affray does the sums, and shows them all."),
    ("Change your mind", "Overrule any rule, and take back any step with Ctrl+Z."),
    ("Never save", "Each step is saved at once, so you open where you left off."),
)


class Welcome(QWidget):
    # Each carries a game's id.
    example_wanted = Signal(str)
    new_wanted = Signal(str)
    browser_wanted = Signal()
    file_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Welcome")
        self._examples: list[QPushButton] = []
        emblem = QLabel()
        emblem.setPixmap(icons.app_icon().pixmap(theme.px(88)))
        games, steps, others = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for system_id, title in TITLES.items():
            games.addWidget(self._game(system_id, title), 1)
        steps.setSpacing(theme.px(32))
        for heading, words in _STEPS:
            steps.addLayout(_step(heading, words), 1)
        others.addStretch()
        others.addWidget(button("Your encounters…", self.browser_wanted.emit, "flat"))
        others.addWidget(button("Open a file…", self.file_wanted.emit, "flat"))
        others.addStretch()

        page = QVBoxLayout()
        page.setSpacing(theme.px(14))
        for part in (
            emblem,
            label("Welcome to Affray", "title"),
            label("Which game is it tonight?", "muted"),
        ):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
            page.addWidget(part)
        page.addLayout(games)
        page.addLayout(others)
        page.addSpacing(theme.px(14))
        page.addLayout(steps)
        page.insertStretch(0, 2)
        page.addStretch(3)
        centred = QHBoxLayout(self)
        centred.addStretch(1)
        centred.addLayout(page, 3)
        centred.addStretch(1)

    def showEvent(self, event: QShowEvent) -> None:
        self._examples[0].setFocus()

    def _game(self, system_id: str, title: str) -> QFrame:
        example = button("Play the example", partial(self.example_wanted.emit, system_id), "primary")
        example.setAccessibleName(f"Play the {title} example")
        fresh = button("New encounter", partial(self.new_wanted.emit, system_id))
        fresh.setAccessibleName(f"New {title} encounter")
        self._examples.append(example)
        card = QFrame()
        card.setProperty("role", "pane")
        inside = QVBoxLayout(card)
        inside.setContentsMargins(*[theme.px(20)] * 4)
        inside.setSpacing(theme.px(10))
        inside.addWidget(label(title, "title"), alignment=Qt.AlignmentFlag.AlignHCenter)
        for choice in (example, fresh):
            # So that Enter presses whichever has the focus.
            choice.setAutoDefault(True)
            inside.addWidget(choice)
        return card


def _step(heading: str, words: str) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(theme.px(4))
    for part in (label(heading.upper(), "heading"), label(words, "muted", wrap=True)):
        part.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        column.addWidget(part)
    column.addStretch()
    return column
