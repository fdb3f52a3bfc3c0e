"""The action panel: who acts, at whom, with what, and the questions that follow."""

from PySide6.QtCore import QModelIndex, QRect, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSpacerItem, QWidget

from affray.engine.turn.actions import Intent
from affray.ui.dialogs.forecast.charts import DamageChart
from affray.ui.dialogs.forecast.live import LiveOdds
from affray.ui.kit import painting, theme
from affray.ui.kit.chips import ChipBar
from affray.ui.kit.widgets import column, row
from affray.ui.panes.actions.actions import (
    COLUMN_WIDTH,
    ROW_HEIGHT,
    ActionList,
    ActionRow,
    action_row,
    with_odds,
)
from affray.ui.panes.actions.modifiers import Modifiers
from affray.ui.panes.actions.questions import QuestionBox
from affray.ui.play.prompt import KeyHint
from affray.ui.shell.controller import Controller

# The list scrolls past this many rows.
_MOST_ROWS = 9


class _OddsHeadings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headings: tuple[str, ...] = ()

    def show_headings(self, headings: tuple[str, ...]) -> None:
        if headings != self.headings:
            self.headings = headings
            self.update()
        self.setFixedWidth(theme.px(3 * COLUMN_WIDTH + 8))

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = theme.px(COLUMN_WIDTH), theme.px(14)
        with QPainter(self) as painter:
            for n, heading in enumerate(self.headings):
                cell = QRect(n * width, self.height() - height, width, height)
                painting.write(painter, cell, heading, theme.font(0.8), theme.colours().muted, painting.RIGHT)


class ActionPanel(QFrame):
    # The chance of a hit on each zone, for the highlighted action.
    chances_known = Signal(object)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "pane")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._odds = LiveOdds(controller)
        self._planned: list[tuple[Intent, ActionRow]] = []
        self._highlighted: Intent | None = None
        self.actor = painting.OneLine(1.3, "accent", bold=True)
        self.target = painting.OneLine(1.3, bold=True)
        self.budget = painting.OneLine(0.95, "muted", align=painting.RIGHT)
        self.choices, self._headings = ChipBar("Weapon, target and actions"), _OddsHeadings()
        self.list, self.modifiers, self.chart = ActionList(), Modifiers(controller), DamageChart()
        self.box = QuestionBox(controller)
        self._planning = QWidget()
        self._planning.setLayout(
            column(
                row(self.actor, self.target, None, self.budget),
                row(self.choices, self._headings, spacing=0),
                self.list,
                row(self.modifiers, self.chart),
                spacing=4,
            )
        )
        layout = column(self._planning, self.box, spacing=6, margin=10)
        layout.setStretch(1, 1)
        # The panel does not shrink while an action is open, so the keypad stays under the mouse.
        self._strut = QSpacerItem(0, 0, QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        self._outer = row(layout, spacing=0)
        self._outer.addItem(self._strut)
        self.setLayout(self._outer)
        self.choices.pressed.connect(self._press)
        self.list.clicked.connect(self._clicked)
        self._odds.ready.connect(self._show_odds)
        controller.updated.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        controller = self._controller
        play, system, fight = controller.play, controller.system, controller.fight
        intent = self._highlighted = play.declaration.highlighted()
        self._planning.setVisible(intent is not None)
        held = self._strut.sizeHint().height()
        wanted = (held or self.contentsRect().height()) if intent and play.session.step else 0
        if wanted != held:
            self._strut.changeSize(0, wanted, QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
            self._outer.invalidate()
        self._planned = []
        if intent is not None:
            actor = fight.fighters[intent.actor]
            for action in [intent.action] if play.session.step else play.listed():
                each = intent if action == intent.action else play.declaration.intent(actor, action)
                self._planned.append((each, action_row(system, fight, each, each is intent)))
            self._show_who(intent)
        self.modifiers.show_intent(intent)
        open_to_odds = [each for each, shown in self._planned if each.target is not None and not shown.closed]
        self._odds.want(sorted(open_to_odds, key=lambda each: each is not intent))
        self.list.setFixedHeight(theme.px(ROW_HEIGHT) * min(_MOST_ROWS, len(self._planned)))
        self.chart.setFixedWidth(theme.px(3 * COLUMN_WIDTH))
        self._show_odds()
        for n in (n for n, (each, _) in enumerate(self._planned) if each is intent and play.all_actions):
            self.list.reveal(n)

    def _show_who(self, intent: Intent) -> None:
        controller = self._controller
        play, system, fight = controller.play, controller.system, controller.fight
        actor, weapons = fight.fighters[intent.actor], system.rules.weapons(fight.fighters[intent.actor])
        target = play.declaration.target if intent.target is None else intent.target
        self.actor.say(actor.name)
        more = f" +{len(intent.others)}" if intent.others else ""
        self.target.say("" if target in (None, actor.id) else f"→ {fight.fighters[target or 0]}{more}")
        self.budget.say(
            system.present.budget(fight, actor) if actor.id == fight.turn else "out of turn (Esc returns)"
        )
        weapon = weapons.get(intent.weapon or "") or next(iter(weapons.values()), "")
        keys = (
            [KeyHint("W", weapon, tip="The weapon. W or a click takes the next one in hand")]
            if weapon
            else []
        )
        words = "Fewer" if play.all_actions else "All actions"
        self.choices.show_keys(
            keys if play.session.step else [*keys, KeyHint(".", words, lit=play.all_actions)]
        )

    def _show_odds(self) -> None:
        system = self._controller.system
        rows = [
            with_odds(system, shown, None if shown.closed else self._odds.of(each))
            for each, shown in self._planned
        ]
        self.list.show_rows(rows)
        headings = ("lands", system.present.damage_label, system.present.down_label)
        self._headings.show_headings(headings if any(shown.odds for shown in rows) else ())
        odds = self._odds.of(self._highlighted) if self._highlighted else None
        self.chart.show_odds(odds)
        self.chances_known.emit(odds.zones if odds else {})

    def _press(self, key: str) -> None:
        self._controller.click(lambda: self._controller.play.press(key))

    def _clicked(self, index: QModelIndex) -> None:
        action = self.list.rows[index.row()].id
        self._controller.click(lambda: self._controller.play.choose(action))
