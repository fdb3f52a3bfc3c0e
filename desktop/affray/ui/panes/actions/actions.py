"""The actions open to the acting fighter, each with its key, cost, number and odds."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent
from affray.forecast.odds import Odds
from affray.forecast.verdict import percent
from affray.ui.kit import painting, theme
from affray.ui.kit.rows import RowList
from affray.ui.kit.theme import px

ROW_HEIGHT = 25
COLUMN_WIDTH = 50


class ActionRow(NamedTuple):
    id: str
    key: str
    label: str
    cost: str
    # The number to roll against, or the rule that closes the action.
    summary: str
    closed: bool
    highlighted: bool
    tip: str
    # The chance to land, the mean damage, and the chance of the worst or of the action's own effect.
    odds: tuple[str, ...] = ()


def action_row(system: AnySystem, fight: AnyFight, intent: Intent, highlighted: bool) -> ActionRow:
    action = system.rules.actions[intent.action]
    refusals = [refusal.rule for refusal in acting.refusals(system, fight, intent)]
    summary, reasons = "", refusals
    if action.targets == "opponent" and intent.target is None:
        summary, refusals = "needs a target", []
    elif refusals:
        summary = refusals[0]
    else:
        preview = action.preview(fight, intent)
        summary, reasons = preview.summary, [f"{s.total} = {s}" if s.known else str(s) for s in preview.sums]
    words = "\n".join([f"{action.label} ({action.cost})", action.rule, *reasons])
    return ActionRow(
        action.id, action.key, action.label, action.cost, summary, bool(refusals), highlighted, words
    )


def with_odds(system: AnySystem, row: ActionRow, odds: Odds | None) -> ActionRow:
    if odds is None:
        return row
    effect = system.rules.actions[row.id].effect
    told = f"{percent(odds.hit)} to land, {odds.mean:.1f} {system.present.damage_label} on average"
    told += f", {percent(odds.down)} {system.present.down_label}" + (
        f", {percent(odds.effect)} {effect}" if effect else ""
    )
    harm = (f"{odds.mean:.1f}", percent(odds.down)) if odds.mean else ("", "")
    cells = (percent(odds.hit), *harm)
    summary = f"{percent(odds.effect)} {effect} · {row.summary}" if effect else row.summary
    return row._replace(odds=cells, summary=summary.strip(" ·"), tip=f"{row.tip}\n{told}")


class ActionList(RowList):
    rows: list[ActionRow]

    def __init__(self) -> None:
        super().__init__("Actions")

    def height_of(self, n: int) -> int:
        return px(ROW_HEIGHT)

    def words(self, n: int) -> str:
        return self.rows[n].tip

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        colours, row = theme.colours(), self.rows[n]
        rect = rect.adjusted(0, 1, 0, -1)
        fill = colours.hover if hover else colours.card
        painting.box(painter, rect, fill, colours.accent if row.highlighted else None, thick=2)
        painting.key_cap(painter, rect.left() + px(5), rect.center().y() + 1, row.key)
        rect = rect.adjusted(px(36), 0, -px(8), 0)
        for cell in reversed(row.odds):
            painting.write(painter, rect, cell, theme.font(), colours.text, painting.RIGHT)
            rect.setRight(rect.right() - px(COLUMN_WIDTH))
        ink = colours.muted if row.closed else colours.text
        taken = painting.write(painter, rect, row.label, theme.font(1.0, row.highlighted), ink)
        rect.setLeft(rect.left() + max(taken + px(8), px(134)))
        small = theme.font(0.85)
        if not row.closed:
            rect.setLeft(rect.left() + painting.write(painter, rect, row.cost, small, colours.muted) + px(8))
        small.setItalic(row.closed)
        painting.write(painter, rect.adjusted(0, 0, px(8) if row.odds else 0, 0), row.summary, small, ink)
