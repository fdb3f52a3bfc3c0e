import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage

from affray.ui.dialogs import manual
from affray.ui.dialogs.help import HelpWindow, ShortcutSheet

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")


@pytest.fixture
def window(qtbot):
    made = HelpWindow()
    qtbot.addWidget(made)
    return made


@pytest.fixture
def small_manual(tmp_path, monkeypatch):
    docs = tmp_path / "docs"
    docs.mkdir()
    (docs / "index.md").write_text("# Start\n\n[Wolves](wolves.md), [Bears](bears.md#winter-sleep)")
    (docs / "wolves.md").write_text("# Wolves\n\nThey howl, and howl. ![A wolf](wolf.png) ![](../secret.png)")
    (docs / "bears.md").write_text("# Bears\n\n" + "Honey.\n\n" * 90 + "## Winter sleep\n\nNo howl.")
    (docs / "adders.md").write_text("# Adders")
    picture = QImage(3000, 20, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(docs / "wolf.png"))
    picture.save(str(tmp_path / "secret.png"))
    monkeypatch.setattr(manual, "files", lambda package: docs)
    manual.pages.cache_clear()
    yield
    manual.pages.cache_clear()


def titles(window):
    return [window.contents.item(row).text() for row in range(window.contents.count())]


def test_every_shipped_page_opens_under_its_title(window):
    assert "players" in manual.pages()
    for name, page in manual.pages().items():
        window.show_page(name)
        assert window.view.toPlainText().strip().startswith(page.title)


def test_pages_are_listed_in_the_order_of_the_index_and_none_is_left_out(small_manual, window):
    assert titles(window) == ["Start", "Wolves", "Bears", "Adders"]


def test_a_link_goes_to_its_heading_and_back_returns(small_manual, window):
    window.show_page("index")
    window.view.anchorClicked.emit(QUrl("bears.md#winter-sleep"))
    assert window.view.textCursor().block().text() == "Winter sleep"
    assert window.view.verticalScrollBar().value() > 0
    window.back.click()
    assert window.page == "index"


def test_search_lists_the_pages_that_match_and_marks_the_words(qtbot, small_manual, window):
    window.show_page("index")
    qtbot.keyClicks(window.field, "HOWL")
    assert titles(window) == ["Wolves", "Bears"]
    assert [mark.cursor.selectedText() for mark in window.view.extraSelections()] == ["howl", "howl"]
    first = window.view.textCursor().position()
    qtbot.keyClick(window.field, Qt.Key.Key_Return)
    assert window.view.textCursor().position() > first
    assert window.page == "wolves"


@pytest.mark.parametrize("link", ["https://example.invalid/wolves.md", "../wolves.md", "file:///wolves.md"])
def test_a_link_out_of_the_manual_is_shown_and_not_followed(small_manual, window, link):
    window.view.anchorClicked.emit(QUrl(link))
    assert window.page == "index"
    assert link in window.status.text()


def test_pictures_come_only_from_the_manual_and_fit_the_page(small_manual, window):
    window.show_page("wolves")
    assert window.view.loadResource(2, QUrl("wolf.png")).width() == 3000
    assert window.view.loadResource(2, QUrl("../secret.png")).width() == 1
    assert window.view.horizontalScrollBar().maximum() == 0


def test_the_shortcut_sheet_shows_keys_as_typed_and_filters(qtbot):
    sheet = ShortcutSheet(
        {"Play": [("<b>", "Odd key"), ("Space", "Next turn")], "Files": [("Ctrl+O", "Open")]}
    )
    qtbot.addWidget(sheet)
    assert "<b>" in sheet.sheet.toPlainText()
    qtbot.keyClicks(sheet.field, "turn")
    assert sheet.sheet.toPlainText().split() == ["PLAY", "Space", "Next", "turn"]
