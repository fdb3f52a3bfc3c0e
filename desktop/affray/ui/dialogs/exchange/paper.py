"""Prints HTML to a PDF, with a footer on each page. QTextDocument breaks it into pages."""

from collections.abc import Mapping

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication

# As on a screen, so that a pixel of the HTML is a unit of the page.
_RESOLUTION = 96
_MARGIN_MM, _FOOTER, _LETTERS = 13, 24, 11
GREY = "#555555"


def printed(title: str, html: str, pictures: Mapping[str, QImage]) -> bytes:
    """A table stays on one page, unless it is longer than one."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = _writer(buffer, title)
    page = QSizeF(writer.width(), writer.height() - _FOOTER)
    document = _document(html, pictures, page)
    _keep_tables_whole(document, page.height())
    context = QAbstractTextDocumentLayout.PaintContext()
    # Whatever the theme.
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            context.clip = QRectF(0, number * page.height(), page.width(), page.height())
            painter.save()
            painter.translate(0, -context.clip.top())
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            painter.restore()
            footer = QRectF(0, page.height(), page.width(), _FOOTER)
            painter.setFont(document.defaultFont())
            painter.setPen(QColor(GREY))
            painter.drawText(footer, Qt.AlignmentFlag.AlignBottom, " ".join(title.split())[:90])
            painter.drawText(
                footer, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, str(number + 1)
            )
    return bytes(buffer.data().data())


def _writer(buffer: QBuffer, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    writer.setResolution(_RESOLUTION)
    writer.setTitle(title)
    writer.setCreator("Affray")
    return writer


def _document(html: str, pictures: Mapping[str, QImage], page: QSizeF) -> QTextDocument:
    font = QFont(QApplication.font().family())
    font.setPixelSize(_LETTERS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document = QTextDocument(defaultFont=font, documentMargin=0, useDesignMetrics=True, undoRedoEnabled=False)
    for name, picture in pictures.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
    document.setHtml(html)
    document.setPageSize(page)
    return document


def _keep_tables_whole(document: QTextDocument, height: float) -> None:
    for table in document.rootFrame().childFrames():
        box = document.documentLayout().frameBoundingRect(table)
        if box.top() // height != (box.bottom() - 1) // height and box.height() < height:
            style = table.frameFormat()
            style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            table.setFrameFormat(style)
