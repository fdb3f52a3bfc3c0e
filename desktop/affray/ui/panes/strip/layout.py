"""Where a strip's tokens go. The party stands above the others, and no knot covers its neighbour."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect

from affray.engine.present.strip import Knot, StripToken
from affray.engine.state.line import FRAY
from affray.engine.state.scene import FARTHEST
from affray.engine.state.sides import PARTY

# In yards: the room beyond the outermost fighters, and the step of the ends, so that they seldom move.
_MARGIN, _ROUNDED = 6, 10


class PlacedKnot(NamedTuple):
    knot: Knot
    rect: QRect
    tokens: tuple[tuple[StripToken, QRect], ...]


class StripLayout:
    def __init__(self, knots: Sequence[Knot], rect: QRect) -> None:
        self.rect = rect
        # A token's side. Two lanes of them leave the last third for the axis and its numbers.
        self.side = round(rect.height() * 0.29)
        self.pad = max(2, self.side // 8)
        self._lanes_height = 2 * self.side + 3 * self.pad
        self.axis = rect.top() + self._lanes_height + 2 * self.pad
        spots = [FRAY, *(token.at for knot in knots for token in knot.tokens)]
        self.low = (min(spots) - _MARGIN) // _ROUNDED * _ROUNDED
        self.high = -((-max(spots) - _MARGIN) // _ROUNDED) * _ROUNDED
        self.knots = self._place(knots)

    def x_of(self, yards: float) -> int:
        return self.rect.left() + round((yards - self.low) * self.rect.width() / (self.high - self.low))

    def yards_at(self, x: int) -> int:
        """Past either end, the scale runs on."""
        yards = self.low + (x - self.rect.left()) * (self.high - self.low) / max(1, self.rect.width())
        return max(-FARTHEST, min(FARTHEST, round(yards)))

    def token_at(self, point: QPoint) -> StripToken | None:
        placed = [each for knot in self.knots for each in knot.tokens]
        return next((token for token, rect in reversed(placed) if rect.contains(point)), None)

    def rect_of(self, fighter: int) -> QRect | None:
        return next((r for knot in self.knots for token, r in knot.tokens if token.fighter == fighter), None)

    def _place(self, knots: Sequence[Knot]) -> list[PlacedKnot]:
        gap, frame = 2 * self.pad, self.side + 2 * self.pad
        counts = [max(map(len, _lanes(knot))) for knot in knots]
        # In a crowd the tokens of a knot overlap, so that all stay on the strip.
        room = self.rect.width() - len(knots) * (frame + gap)
        step = max(0.0, min(self.side + self.pad, room / max(1, sum(counts) - len(knots))))
        widths = [frame + round((count - 1) * step) for count in counts]
        wanted = [self.x_of(knot.at) - width // 2 for knot, width in zip(knots, widths, strict=True)]
        # Neighbours that want the same room each give way by half.
        rightwards, leftwards = (
            self._pushed_right(wanted, widths, gap),
            self._pushed_left(wanted, widths, gap),
        )
        lefts = [(one + other) // 2 for one, other in zip(rightwards, leftwards, strict=True)]
        lefts = self._pushed_left(self._pushed_right(lefts, widths, gap), widths, gap)
        return [
            self._knot(knot, QRect(left, self.rect.top(), width, self._lanes_height), step)
            for knot, left, width in zip(knots, lefts, widths, strict=True)
        ]

    def _pushed_right(self, lefts: list[int], widths: list[int], gap: int) -> list[int]:
        pushed, edge = [], self.rect.left()
        for left, width in zip(lefts, widths, strict=True):
            pushed.append(max(left, edge))
            edge = pushed[-1] + width + gap
        return pushed

    def _pushed_left(self, lefts: list[int], widths: list[int], gap: int) -> list[int]:
        pushed, edge = [], self.rect.right()
        for left, width in zip(reversed(lefts), reversed(widths), strict=True):
            pushed.append(max(self.rect.left(), min(left, edge - width)))
            edge = pushed[-1] - gap
        return pushed[::-1]

    def _knot(self, knot: Knot, rect: QRect, step: float) -> PlacedKnot:
        placed = []
        lanes = [lane for lane in _lanes(knot) if lane]
        # A knot of one lane stands on the axis.
        for row, lane in enumerate(lanes, 2 - len(lanes)):
            top = rect.top() + self.pad + row * (self.side + self.pad)
            left = rect.left() + (rect.width() - self.side - (len(lane) - 1) * step) / 2
            for n, token in enumerate(lane):
                placed.append((token, QRect(round(left + n * step), top, self.side, self.side)))
        return PlacedKnot(knot, rect, tuple(placed))


def _lanes(knot: Knot) -> tuple[list[StripToken], list[StripToken]]:
    """Where one side has many more, it takes both lanes, so that all stay close to their yards."""
    party = [token for token in knot.tokens if token.side == PARTY]
    others = [token for token in knot.tokens if token.side != PARTY]
    if abs(len(party) - len(others)) < 3:
        return party, others
    tokens, half = party + others, len(knot.tokens) // 2
    return tokens[:half], tokens[half:]
