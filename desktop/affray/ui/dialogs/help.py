"""The offline manual, and the sheet of shortcuts."""

from html import escape
from pathlib import PurePosixPath

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from affray.ui.dialogs import manual
from affray.ui.kit import theme
from affray.ui.kit.icons import icon
from affray.ui.kit.text import for_screen
from affray.ui.kit.widgets import button, column, label, row


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page = ""
        self._listed: list[str] = []
        # The pages left behind, each with how far down it was scrolled.
        self._trail: list[tuple[str, int]] = []
        self.setWindowTitle("Affray manual")
        self.field = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.field.setAccessibleName("Search the manual")
        self.field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setAccessibleName("Pages")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view = manual.PageView()
        self.status = label(role="muted", wrap=True)
        self.back = button("Back", self._go_back)
        self.back.setIcon(icon("back"))
        side = QWidget()
        side.setLayout(column(self.field, self.contents, self.status, self.back))
        side.setFixedWidth(theme.px(230))
        self.setLayout(row(side, self.view, spacing=12, margin=12))
        _size_to_screen(self, 1020, 680)

        self.field.textChanged.connect(self._search)
        self.field.returnPressed.connect(self.view.next_mark)
        self.contents.currentRowChanged.connect(self._pick)
        self.view.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self, self.field.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        self._search()

    def show_page(self, name: str = "index") -> None:
        """`name` is a file of the manual, with or without `.md`, and may end in a heading's `#anchor`."""
        self.field.clear()
        name, _, anchor = name.partition("#")
        name = name.removesuffix(".md") or self.page
        self.show()
        self.activateWindow()
        if name in manual.pages():
            self._open(name)
            self.view.scroll_to(anchor)
        else:
            self.status.setText(f"The manual has no page called {name}.")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._open(self.page)

    def _open(self, name: str, *, remember: bool = True) -> None:
        if remember and self.page not in ("", name):
            self._trail.append((self.page, self.view.verticalScrollBar().value()))
        self.page = name
        self.view.show_text(manual.pages()[name].text)
        self.view.mark(self.field.text().split())
        self.back.setEnabled(bool(self._trail))
        self.contents.setCurrentRow(self._listed.index(name) if name in self._listed else -1)

    def _pick(self, index: int) -> None:
        if index >= 0 and self._listed[index] != self.page:
            self._open(self._listed[index])

    def _search(self) -> None:
        text = self.field.text().strip()
        self.contents.setCurrentRow(-1)
        self.contents.clear()
        self._listed = manual.search(text)
        self.contents.addItems([manual.pages()[name].title for name in self._listed])
        if self._listed:
            self.status.setText("Enter goes to the next match." if text else "")
            self._open(self.page if self.page and not text else self._listed[0], remember=False)
        else:
            self.status.setText("No page has all those words. Try fewer.")

    def _follow(self, link: QUrl) -> None:
        path = PurePosixPath(link.path())
        if link.isRelative() and (not path.name or str(path).removesuffix(".md") in manual.pages()):
            self.show_page(f"{path.name}#{link.fragment()}")
        else:
            self.status.setText(f"Not part of the manual: {link.toString()}")

    def _go_back(self) -> None:
        if self._trail:
            name, scrolled = self._trail.pop()
            self._open(name, remember=False)
            self.view.verticalScrollBar().setValue(scrolled)


class ShortcutSheet(QDialog):
    def __init__(self, groups: dict[str, list[tuple[str, str]]], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._groups = groups
        self.setWindowTitle("Keyboard shortcuts")
        self.field = QLineEdit(placeholderText="Find a key or what it does", clearButtonEnabled=True)
        self.field.setAccessibleName("Find a shortcut")
        self.field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.sheet = QTextBrowser()
        self.sheet.setAccessibleName("Keyboard shortcuts")
        self.sheet.document().setDocumentMargin(theme.px(10))
        self.setLayout(
            column(row(label("Keyboard shortcuts", "title"), None, self.field), self.sheet, margin=12)
        )
        _size_to_screen(self, 1020, 680)
        self.field.setMinimumWidth(theme.px(260))
        self.field.textChanged.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        words = self.field.text().casefold().split()
        groups = {
            title: found
            for title, keys in self._groups.items()
            if (found := [key for key in keys if all(w in " ".join((title, *key)).casefold() for w in words)])
        }
        total, placed, columns = sum(len(keys) + 2 for keys in groups.values()), 0, ["", ""]
        for title, keys in groups.items():
            columns[2 * placed + len(keys) + 2 > total] += _group_html(title, keys)
            placed += len(keys) + 2
        cells = "".join(f'<td width="50%"><table cellpadding="3">{html}</table></td>' for html in columns)
        found_any = f'<table width="100%" cellpadding="6"><tr>{cells}</tr></table>'
        self.sheet.setHtml(found_any if groups else "No shortcut matches. Try fewer letters.")


def _group_html(title: str, keys: list[tuple[str, str]]) -> str:
    accent = theme.colours().accent.name()
    rows = "".join(
        f'<tr><td style="white-space: nowrap; padding-right: 14px"><b>{escape(for_screen(key))}</b></td>'
        f"<td>{escape(for_screen(words))}</td></tr>"
        for key, words in keys
    )
    heading = (
        f'<td colspan="2" style="color: {accent}; padding-top: 10px"><b>{escape(title.upper())}</b></td>'
    )
    return f"<tr>{heading}</tr>{rows}"


def _size_to_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableSize() * 0.92
    window.resize(min(theme.px(width), room.width()), min(theme.px(height), room.height()))
