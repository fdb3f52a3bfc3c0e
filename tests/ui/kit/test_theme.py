import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QListWidget, QVBoxLayout, QWidget

from affray.ui.kit import theme
from affray.ui.kit.preferences import preferences

INKS = ("text", "muted", "accent", "party", "foe", "good", "warning", "danger")
SURFACES = ("window", "pane", "card", "field")
PAIRS = [
    *((ink, surface) for ink in INKS for surface in SURFACES),
    *((ink, surface) for ink in ("text", "muted") for surface in ("hover", "chosen")),
    ("on_accent", "accent"),
]


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@pytest.fixture
def restyled(qapp):
    yield
    theme.apply()


@pytest.mark.parametrize("name", ["dark", "light"])
def test_every_ink_reads_on_every_surface(name):
    colours = theme.named(name)
    ratios = {pair: contrast(*(getattr(colours, part) for part in pair)) for pair in PAIRS}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_an_open_window_takes_a_new_theme_and_zoom(qtbot, restyled):
    theme.apply("dark")
    label = QLabel("Klaus")
    qtbot.addWidget(label)
    label.show()
    theme.apply("light", 2.0)
    qtbot.waitUntil(lambda: label.font().pixelSize() == 26)
    assert label.palette().color(QPalette.ColorRole.WindowText) == theme.named("light").text
    assert theme.px(10) == 20


@pytest.mark.parametrize(("mode", "dark"), [("system", False), ("dark", True)])
def test_only_the_system_mode_follows_the_system_as_it_turns_light(qapp, restyled, monkeypatch, mode, dark):
    theme.apply(mode)
    assert theme.colours().dark
    with monkeypatch.context() as patch:
        patch.setattr(qapp.styleHints(), "colorScheme", lambda: Qt.ColorScheme.Light)
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert theme.colours().dark is dark


@pytest.mark.parametrize(("zoom", "size"), [(0, 10), (-3, 10), (99, 26)])
def test_zoom_stays_within_what_can_be_read(restyled, zoom, size):
    theme.apply("dark", zoom)
    assert theme.font().pixelSize() == size


def test_preferences_live_in_the_data_folder(data_dir):
    preferences().setValue("theme", "light")
    assert "theme=light" in (data_dir / "preferences.ini").read_text()


@pytest.mark.qt_log_ignore("This plugin does not support")
def test_the_padded_rows_of_a_list_do_not_overlap(qtbot, restyled):
    theme.apply("dark")
    window, rows = QWidget(), QListWidget()
    rows.addItems(["Klaus", "Outlaw"])
    QVBoxLayout(window).addWidget(rows)
    qtbot.addWidget(window)
    window.show()
    assert not rows.visualItemRect(rows.item(0)).intersects(rows.visualItemRect(rows.item(1)))
