"""The right-hand column: who acts and with what, the log, and the open question."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QSizePolicy, QWidget

from affray.ui.dialogs.forecast.charts import DamageChart
from affray.ui.dialogs.forecast.live import LiveOdds
from affray.ui.kit import painting, theme
from affray.ui.kit.chips import ChipBar
from affray.ui.kit.widgets import column, pane, row, tip
from affray.ui.panes.actions.actions import COLUMN_WIDTH, ROW_HEIGHT, ActionList, AllActions, with_odds
from affray.ui.panes.actions.modifiers import Modifiers
from affray.ui.panes.actions.preparing import Preparing
from affray.ui.panes.actions.questions import QuestionBox
from affray.ui.panes.actions.special_rules import SpecialRules
from affray.ui.play.panel import Panel
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

# The log gives way to the actions, down to nothing, before they must scroll.
_AHEAD_OF_THE_LOG = 1000
# With its title, as tall as two lines of chips.
_CHART_HEIGHT = 56
# In a column this tall the log goes to the foot, and the actions and the question share the rest.
_TALL, _DECK_HEIGHT = 800, 540
# How much of the line a target's name may keep from a long name of the actor's.
_TARGETS_SHARE = 0.3


class _OddsHeadings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headings: tuple[str, ...] = ()

    def show_headings(self, headings: tuple[str, ...]) -> None:
        if headings != self.headings:
            self.headings = headings
            told = "The chance that it lands, the {} that it deals on average, and the chance of: {}"
            self.setToolTip(tip(told.format(*headings[1:]) if headings else ""))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = theme.px(COLUMN_WIDTH), theme.px(14)
        with QPainter(self) as painter:
            for n, heading in enumerate(self.headings):
                cell = QRect(n * width, self.height() - height, width, height)
                painting.write(painter, cell, heading, theme.font(0.8), theme.colours().muted, painting.RIGHT)


class _Fitted(QScrollArea):
    """As tall as what it holds. It scrolls only when large text leaves too little room."""

    def __init__(self, inside: QWidget) -> None:
        super().__init__()
        self._inside, self._fills = inside, False
        self.setWidget(inside)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # What changes while it is hidden asks for no new layout.
        if watched is self._inside and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._fit()
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fills or self._inside.width() != self.width():
            self._fit()
        super().resizeEvent(event)

    def fill(self, fills: bool) -> None:
        """Whether it takes all the height that it is offered."""
        if fills != self._fills:
            self._fills = fills
            self._fit()

    def _fit(self) -> None:
        # The scroll bar covers the margin. If it took width, wrapping could make it come and go for ever.
        wrapped = self._inside.heightForWidth(self.width())
        needed = wrapped if wrapped > 0 else self._inside.sizeHint().height()
        self._inside.resize(self.width(), max(needed, self.height()) if self._fills else needed)
        self.setMaximumHeight(self.screen().virtualSize().height() if self._fills else needed)


class ActionPanel(QWidget):
    # The chance of a hit on each zone, for the highlighted action.
    chances_known = Signal(object)

    def __init__(self, controller: Controller, log: QWidget, guide: QWidget) -> None:
        super().__init__()
        self._controller, self._log = controller, log
        self._odds = LiveOdds(controller)
        self._view = controller.view
        self.actor = painting.OneLine(1.3, "accent", bold=True)
        self.target = painting.OneLine(1.3, bold=True)
        self.budget = painting.OneLine(0.95, "muted", align=painting.RIGHT)
        self.choices, self._headings = ChipBar("Weapon, target and actions"), _OddsHeadings()
        self.list, self.everything = ActionList(), AllActions()
        self.modifiers, self.chart = Modifiers(controller), DamageChart()
        self._chart_title = painting.OneLine(0.8, "muted", align=painting.RIGHT)
        self.special_rules, self.box = SpecialRules(), QuestionBox(controller)
        self.preparing = Preparing(controller)
        self._lay_out(guide)
        self.choices.pressed.connect(controller.press_button)
        self.list.clicked.connect(self._clicked)
        self.everything.chosen.connect(controller.choose_action)
        self._odds.ready.connect(self._show_odds)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def _lay_out(self, guide: QWidget) -> None:
        # The target takes what the actor leaves, so no long name hides who acts.
        self.target.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        names = row(self.actor, self.target)
        names.setStretch(1, 1)
        self._who = row(names, self.budget, spacing=0)
        self._who.setStretch(0, 1)
        self._damage = QWidget()
        self._damage.setLayout(column(self.chart, self._chart_title, spacing=0))
        planning = pane()
        planning.setLayout(
            column(
                self._who,
                row(self.choices, self._headings, spacing=0),
                self.list,
                self.everything,
                self.modifiers,
                self.special_rules,
                None,
                spacing=4,
                margin=8,
            )
        )
        # A little more at the sides, where a scroll bar may come.
        planning.setContentsMargins(3, 0, 3, 0)
        self.scroller = _Fitted(planning)
        self.stages = _Fitted(self.preparing)
        self._deck = QWidget()
        self._in_deck = column(self.stages, self.scroller, self._log, guide, self.box, spacing=6)
        self._in_deck.setStretchFactor(self.stages, _AHEAD_OF_THE_LOG)
        self._in_deck.setStretchFactor(self.scroller, _AHEAD_OF_THE_LOG)
        self._in_deck.setStretchFactor(self._log, 1)
        self._deck.setLayout(self._in_deck)
        self._whole = column(self._deck, spacing=6)
        self.setLayout(self._whole)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The keypad has one place for the whole fight, and is never far below the actions."""
        fight = self._view.fight
        tall, logged = self.height() >= theme.px(_TALL), bool(fight.round) or self._view.logged
        if tall and self._log.parentWidget() is self._deck:
            self._whole.addWidget(self._log, 1)
        elif not tall and self._log.parentWidget() is self:
            self._in_deck.insertWidget(self._in_deck.indexOf(self.scroller) + 1, self._log, 1)
        self._deck.setMinimumHeight(theme.px(_DECK_HEIGHT) if tall else 0)
        self.scroller.fill(tall)
        self.scroller.setVisible(self._view.panel is not None or (tall and bool(fight.round)))
        self.stages.setVisible(not fight.round)
        self.stages.fill(tall or not logged)
        self._log.setVisible(tall or logged)
        self._fit_names()

    def _fit_names(self) -> None:
        """What is left of the turn goes beneath the names, sooner than cut them short."""
        room = self.width() - theme.px(40)
        actor, target, budget = (line.sizeHint().width() for line in (self.actor, self.target, self.budget))
        beside = actor + target + budget <= room
        self._who.setDirection(
            QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom
        )
        self.actor.setMaximumWidth(max(theme.px(160), room - min(target, round(room * _TARGETS_SHARE))))

    def _show(self, view: View) -> None:
        self._view, panel = view, view.panel
        if not view.fight.round:
            self.preparing.show_view(view)
        self.modifiers.show_panel(panel)
        rows = panel.rows if panel else ()
        wanted = [shown for shown in rows if shown.has_odds]
        self._odds.want(shown.intent for shown in sorted(wanted, key=lambda shown: not shown.highlighted))
        self._show_who(panel)
        self.everything.show_groups(panel.groups if panel else ())
        self.special_rules.show_rules(panel.special_rules if panel and not panel.groups else ())
        self.list.setFixedHeight(theme.px(ROW_HEIGHT) * len(rows))
        self.list.setVisible(bool(rows))
        # Room is kept for odds that are on their way, so that nothing jumps when they come.
        self._headings.setFixedWidth(theme.px(3 * COLUMN_WIDTH + 8) if wanted else 0)
        charted = any(shown.highlighted and shown.attacks for shown in wanted)
        size = QSize(theme.px(3 * COLUMN_WIDTH), theme.px(_CHART_HEIGHT))
        self.modifiers.show_corner(self._damage, size if charted else None)
        self._arrange()
        self._show_odds()

    def _show_who(self, panel: Panel | None) -> None:
        self.actor.say(panel.actor.name if panel else "")
        self.target.say(f"→ {panel.targets}" if panel and panel.targets else "")
        self.budget.say(panel.budget if panel else "")
        self.choices.show_keys(panel.choices if panel else ())

    def _show_odds(self) -> None:
        system, panel = self._view.system, self._view.panel
        rows = [
            with_odds(system, shown, None if shown.closed else self._odds.of(shown.intent))
            for shown in (panel.rows if panel else ())
        ]
        self.list.show_rows(rows)
        if any(shown.odds for shown in rows):
            self._headings.show_headings(("lands", system.present.damage_label, system.present.down_label))
        else:
            self._headings.show_headings(())
        odds = self._odds.of(panel.intent) if panel and panel.intent else None
        self.chart.show_odds(odds)
        self._chart_title.say(f"chance of {system.present.damage_label} dealt" if odds and odds.mean else "")
        self.chances_known.emit(odds.zones if odds else {})

    def _clicked(self, index: QModelIndex) -> None:
        self._controller.choose_action(self.list.rows[index.row()].offer)
