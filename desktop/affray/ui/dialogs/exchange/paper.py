"""Lays strips of text and drawing down the pages of a PDF."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

# Lengths are in tenths of a millimetre.
_RESOLUTION = 254
_MARGIN_MM, _FOOT = 13, 60
INK, GREY, RULE = QColor("black"), QColor("#555555"), QColor("#999999")


class Strip(NamedTuple):
    """The least that is kept on one page. It is drawn with its top left corner at the origin."""

    height: float
    draw: Callable[[QPainter], object] = lambda painter: None


def font(size: int, bold: bool = False) -> QFont:
    made = QFont(QApplication.font().family())
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    face: QFont,
    ink: QColor = INK,
    align: Qt.AlignmentFlag | None = None,
) -> None:
    """One line, cut short to fit."""
    painter.setFont(face)
    painter.setPen(ink)
    line = QFontMetricsF(face).elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, box.width() + 2
    )
    flags = (align or Qt.AlignmentFlag.AlignLeft) | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(box, flags | Qt.TextFlag.TextDontClip, line)


def wrapped(text: str, face: QFont, width: float, left: float = 0) -> Iterator[Strip]:
    """Plain text, a strip to a line."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def draw(layout: QTextLayout, number: int, painter: QPainter) -> None:
        painter.setPen(INK)
        layout.lineAt(number).draw(painter, QPointF(left, 0))

    for paragraph in text.splitlines():
        layout = QTextLayout(" ".join(paragraph.split()), face)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - left)
        layout.endLayout()
        for number in range(layout.lineCount()):
            yield Strip(face.pixelSize() * 1.35, partial(draw, layout, number))


class Paper:
    def __init__(self, title: str) -> None:
        self._title, self._buffer = title, QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        self._writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
        self._writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
        self._writer.setResolution(_RESOLUTION)
        self._writer.setTitle(title)
        self._writer.setCreator("Affray")
        self.width, self._height = self._writer.width(), self._writer.height() - _FOOT
        self._page, self._top = 1, 0.0

    def printed(self, groups: Sequence[Sequence[Strip]]) -> bytes:
        """A group stays on one page, unless it is longer than one."""
        with QPainter(self._writer) as painter:
            for strips in groups:
                height = sum(strip.height for strip in strips)
                if self._top + min(height, self._height if height <= self._height else 600) > self._height:
                    self._turn(painter)
                for strip in strips:
                    self._place(painter, strip)
            self._foot(painter)
        return bytes(self._buffer.data().data())

    def _place(self, painter: QPainter, strip: Strip) -> None:
        if self._top + strip.height > self._height + 1:
            self._turn(painter)
        painter.save()
        painter.translate(0, self._top)
        strip.draw(painter)
        painter.restore()
        self._top += strip.height

    def _turn(self, painter: QPainter) -> None:
        self._foot(painter)
        self._writer.newPage()
        self._page, self._top = self._page + 1, 0

    def _foot(self, painter: QPainter) -> None:
        box = QRectF(0, self._height + _FOOT / 2, self.width, _FOOT / 2)
        write(painter, box.adjusted(0, 0, -200, 0), self._title, font(24), GREY)
        write(painter, box, str(self._page), font(24), GREY, Qt.AlignmentFlag.AlignRight)


def rule(width: float, thickness: float = 2) -> Strip:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(INK, thickness))
        painter.drawLine(QPointF(0, 24), QPointF(width, 24))

    return Strip(38, draw)
