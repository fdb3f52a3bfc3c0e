"""The questions already answered in this action. A click asks one again."""

import re
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from affray.engine.dice.questions import Choice, DieMark
from affray.engine.session.step import Key
from affray.ui.kit import painting, theme
from affray.ui.kit.rows import RowList
from affray.ui.kit.theme import px
from affray.ui.play.view import StepView

_HEIGHT, _SHOWN = 21, 4
# The names share a column of up to this width.
_NAME_WIDTH = 110
_REASONS = re.compile(r" \([^()]*\)| \[[0-9 ]*\]")
_POOL = re.compile(r" on [0-9]+ di(c)?e .*")
_MARKS = {True: "✓", False: "✗", None: "•"}
_INKS = {"✓": "good", "✗": "danger", "⚠": "danger", "•": "muted"}


class AnswerRow(NamedTuple):
    key: Key
    name: str
    words: str
    source: str
    dice: tuple[tuple[int, DieMark], ...]
    # A tick only for a roll that succeeded.
    mark: str


def answer_rows(step: StepView | None) -> list[AnswerRow]:
    rows = []
    for asked in step.answered if step else ():
        question, answer = asked.question, asked.answer
        if answer is None:
            continue
        rows.append(
            AnswerRow(
                key=asked.key,
                name=question.name,
                words=f"{asked.who}: {question.describe(answer, asked.result)}",
                source="chosen" if isinstance(question, Choice) else "rolled" if answer.by_app else "typed",
                dice=tuple(zip(answer.faces, question.marks(answer.faces), strict=False)),
                mark="⚠" if question.grave else _MARKS[question.succeeded(asked.result)],
            )
        )
    return rows


class AnswerList(RowList):
    rows: list[AnswerRow]

    def __init__(self) -> None:
        super().__init__("Answers so far")
        self.hide()

    def show_step(self, step: StepView | None) -> None:
        rows = answer_rows(step)
        height = px(_HEIGHT) * min(len(rows), _SHOWN)
        if rows != self.rows or height != self.maximumHeight():
            self.show_rows(rows)
            self.setFixedHeight(height)
            self.setVisible(bool(rows))
            self.doItemsLayout()
            self.scrollToBottom()

    def height_of(self, n: int) -> int:
        return px(_HEIGHT)

    def words(self, n: int) -> str:
        row = self.rows[n]
        return f"{row.name}, {row.words} ({row.source})\nClick to answer it again"

    def paint_row(self, painter: QPainter, rect: QRect, n: int, hover: bool) -> None:
        colours, row, font = theme.colours(), self.rows[n], theme.font(0.9)
        if hover:
            painting.box(painter, rect, colours.hover, radius=4)
        rect = rect.adjusted(px(2), 0, -px(4), 0)
        taken = painting.write(painter, rect, row.source, theme.font(0.85), colours.muted, painting.RIGHT)
        rect.setRight(rect.right() - taken - px(6))
        ink = getattr(colours, _INKS[row.mark])
        taken = painting.write(painter, rect, f"{row.mark} {row.name}", font, ink)
        widest = max(painting.width_of(f"{each.mark} {each.name}", font) for each in self.rows)
        rect.setLeft(rect.left() + max(taken, min(widest, px(_NAME_WIDTH))) + px(8))
        # The result matters more than its reasons, which the tooltip and the log both have.
        plain = _REASONS.sub("", row.words)
        shortest = _POOL.sub("", plain)
        side = px(17)
        if len(row.dice) * (side + 2) + px(4) + painting.width_of(shortest, font) <= rect.width():
            for face, mark in row.dice:
                _die(painter, QRect(rect.left(), rect.top() + px(2), side, side), face, mark)
                rect.setLeft(rect.left() + side + 2)
        rect.setLeft(rect.left() + (px(4) if row.dice else 0))
        fitting = (words for words in (row.words, plain) if painting.width_of(words, font) <= rect.width())
        painting.write(painter, rect, next(fitting, shortest), font, colours.text)


def _die(painter: QPainter, rect: QRect, face: int, mark: DieMark) -> None:
    """A success is filled and a 1 is ringed, so neither depends on colour."""
    colours = theme.colours()
    if mark == "success":
        painting.box(painter, rect, colours.good, radius=4)
    elif mark == "one":
        painting.box(painter, rect, None, colours.danger, rect.width() / 2, 2)
    else:
        painting.box(painter, rect, None, colours.line, 4)
    ink = {"success": colours.window, "one": colours.danger}.get(mark, colours.muted)
    painting.write(
        painter, rect.adjusted(-2, 0, 2, 0), str(face), theme.font(0.8, mark != "plain"), ink, painting.CENTRE
    )
