"""The manual's pages, as they ship in `docs/`, and the widget that shows one."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from affray.ui.kit import theme
from affray.ui.kit.text import for_screen

_HEADING_SCALES = {1: 1.7, 2: 1.3}
_TEXT_SCALE = 1.08


class ManualPage(NamedTuple):
    title: str
    text: str


@cache
def pages() -> dict[str, ManualPage]:
    """By file name less `.md`: the index, the pages that it links to in its order, then the rest."""
    texts = {
        entry.name.removesuffix(".md"): entry.read_text(encoding="utf-8")
        for entry in files("affray.docs").iterdir()
        if entry.name.endswith(".md")
    }
    linked = re.findall(r"\]\((?:\./)?([\w-]+)\.md", texts.get("index", ""))
    found = {}
    for name in ("index", *linked, *sorted(texts)):
        if name in texts:
            heading = re.search(r"^# (.+)", texts[name], re.MULTILINE)
            found[name] = ManualPage(heading[1].replace("`", "") if heading else name, texts[name])
    return found


def search(text: str) -> list[str]:
    """The pages that hold every word, the most relevant first."""
    words = text.casefold().split()
    scores = {}
    for name, page in pages().items():
        body = page.text.casefold()
        if all(word in body for word in words):
            in_title = [word for word in words if word in page.title.casefold()]
            scores[name] = sum(map(body.count, words)) + 20 * len(in_title)
    return sorted(scores, key=lambda name: -scores[name])


class PageView(QTextBrowser):
    """It follows no link by itself, and loads nothing from outside the manual."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual page")
        self.setOpenLinks(False)

    def show_text(self, markdown: str) -> None:
        document = self.document()
        document.setDefaultFont(theme.font(_TEXT_SCALE))
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(for_screen(markdown), features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        document.setDocumentMargin(theme.px(20))
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        for block in self._blocks():
            _dress_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _dress_table(frame)
        cursor.endEditBlock()
        self._fit_images()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def scroll_to(self, anchor: str) -> None:
        for block in self._blocks():
            slug = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and slug == anchor:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
                return

    def mark(self, words: list[str]) -> None:
        """Highlight each place where a word stands, and go to the first."""
        marks = []
        for word in words:
            cursor = self.document().find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(theme.colours().accent)
                mark.format.setForeground(theme.colours().on_accent)
                marks.append(mark)
                cursor = self.document().find(word, cursor)
        self.setExtraSelections(marks)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.next_mark()

    def next_mark(self) -> None:
        if ends := sorted(mark.cursor.position() for mark in self.extraSelections()):
            cursor = self.textCursor()
            cursor.setPosition(next((end for end in ends if end > cursor.position()), ends[0]))
            self.setTextCursor(cursor)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        return _image(QUrl(name).toString())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_images()

    def _blocks(self) -> list[QTextBlock]:
        document = self.document()
        return [document.findBlockByNumber(number) for number in range(document.blockCount())]

    def _fit_images(self) -> None:
        room = self.width() - 2 * self.document().documentMargin() - theme.px(20)
        cursor = self.document().find("\N{OBJECT REPLACEMENT CHARACTER}")
        while not cursor.isNull():
            picture = cursor.charFormat().toImageFormat()
            picture.setWidth(max(1, min(room, _image(picture.name()).width())))
            cursor.setCharFormat(picture)
            cursor = self.document().find("\N{OBJECT REPLACEMENT CHARACTER}", cursor)


@cache
def _image(name: str) -> QImage:
    """Never a null image, for which Qt would go looking on the disk."""
    parts = name.removeprefix("./").split("/")
    if all(re.fullmatch(r"\w[\w.-]*", part) for part in parts):
        file = files("affray.docs").joinpath(*parts)
        if file.is_file() and not (image := QImage.fromData(file.read_bytes())).isNull():
            return image
    blank = QImage(1, 1, QImage.Format.Format_ARGB32)
    blank.fill(Qt.GlobalColor.transparent)
    return blank


def _dress_block(block: QTextBlock) -> None:
    colours, cursor, layout = theme.colours(), QTextCursor(block), block.blockFormat()
    level, code = layout.headingLevel(), layout.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    if code:
        layout.setBackground(colours.card)
        layout.setNonBreakableLines(False)
    elif cursor.currentTable() is None:
        layout.setTopMargin(theme.px(20 if level > 1 else 3 if block.textList() else 8))
        layout.setBottomMargin(theme.px(3 if block.textList() else 8))
    cursor.setBlockFormat(layout)
    for span in block.textFormats():
        style = QTextCharFormat(span.format)
        scale = _HEADING_SCALES.get(level, _TEXT_SCALE)
        if code or style.fontFixedPitch():
            style.setFontFamilies(
                [QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(), "monospace"]
            )
            style.setFontStyleHint(QFont.StyleHint.Monospace)
            style.setBackground(colours.card)
            scale *= 0.93
        if style.isAnchor():
            style.setForeground(colours.party)
            style.setFontUnderline(True)
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.clearProperty(QTextFormat.Property.FontPointSize)
        style.setProperty(QTextFormat.Property.FontPixelSize, theme.font(scale).pixelSize())
        cursor.setPosition(block.position() + span.start)
        cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(style)


def _dress_table(table: QTextTable) -> None:
    layout = table.format()
    layout.setBorderCollapse(True)
    layout.setBorder(1)
    layout.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    layout.setBorderBrush(theme.colours().line)
    layout.setCellSpacing(0)
    layout.setCellPadding(theme.px(5))
    layout.setTopMargin(theme.px(8))
    layout.setBottomMargin(theme.px(4))
    table.setFormat(layout)
    for index in range(table.columns()):
        cell = table.cellAt(0, index)
        style = cell.format()
        style.setBackground(theme.colours().card)
        cell.setFormat(style)
