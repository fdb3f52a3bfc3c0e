"""The colours and text size of every window. Widgets that paint themselves ask for them at paint time."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from affray.engine.bundled import read_bytes, read_json

MODES = ("system", "dark", "light")
MIN_ZOOM, MAX_ZOOM = 0.75, 2.0
_BASE_PX = 13
_STYLE = "Fusion"


class Colours(NamedTuple):
    # Surfaces, from the back to the front.
    window: QColor
    pane: QColor
    card: QColor
    field: QColor
    line: QColor
    # Inks. Each reads on every surface, except `on_accent`.
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    party: QColor
    foe: QColor
    good: QColor
    warning: QColor
    danger: QColor

    @property
    def dark(self) -> bool:
        return self.window.lightness() < 128

    @property
    def hover(self) -> QColor:
        return mix(self.card, self.text, 0.08)

    @property
    def chosen(self) -> QColor:
        """Behind a selected row or selected text."""
        return mix(self.card, self.accent, 0.16)

    @property
    def faint(self) -> QColor:
        """The ink of a disabled control."""
        return mix(self.muted, self.card, 0.3)


@dataclass(slots=True)
class _Look:
    mode: str = "system"
    name: str = "dark"
    zoom: float = 1.0
    styled: QApplication | None = None
    # One that was made with the right style already.
    own: QApplication | None = None


_look = _Look()


def new_application(program: str) -> QApplication:
    """The style goes in as an argument: for `setStyle`, PySide would first build all of QStyle's enums."""
    _look.own = QApplication([program, "-style", _STYLE])
    return _look.own


def apply(mode: str = "system", zoom: float = 1.0) -> None:
    """Style the running application. Any mode but "dark" and "light" follows the system, as it changes."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    zoom = min(MAX_ZOOM, max(MIN_ZOOM, zoom))
    # A system that states no preference gets the theme for a dim room.
    system = "light" if app.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
    name = mode if mode in ("dark", "light") else system
    _look.mode = mode
    if _look.styled is not app:
        if _look.own is not app:
            app.setStyle(_STYLE)
        app.styleHints().colorSchemeChanged.connect(lambda: apply(_look.mode, _look.zoom))
    elif (name, zoom) == (_look.name, _look.zoom):
        return
    else:
        # While a style sheet is set, open windows keep their old font and palette.
        app.setStyleSheet("")
    _look.name, _look.zoom, _look.styled = name, zoom, app
    app.setFont(font())
    app.setPalette(_palette(colours()))
    app.setStyleSheet(_style_sheet(colours()))


def colours() -> Colours:
    return named(_look.name)


@cache
def named(name: str) -> Colours:
    """The colours of the "dark" or the "light" theme, whichever is in use."""
    return Colours(**{key: QColor(value) for key, value in read_json(f"themes/{name}.json").items()})


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPixelSize(max(1, px(_BASE_PX * scale)))
    result.setBold(bold)
    return result


def px(length: float) -> int:
    return round(length * _look.zoom)


def mix(base: QColor, other: QColor, share: float) -> QColor:
    """`base`, moved this share of the way towards `other`."""
    return QColor(
        round(base.red() + (other.red() - base.red()) * share),
        round(base.green() + (other.green() - base.green()) * share),
        round(base.blue() + (other.blue() - base.blue()) * share),
    )


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(c.card, c.window)
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for key, colour in {
        **dict.fromkeys(inks, c.text),
        role.Base: c.field,
        role.AlternateBase: c.pane,
        role.ToolTipBase: c.card,
        role.PlaceholderText: c.muted,
        role.Highlight: c.chosen,
        role.Accent: c.accent,
        role.Link: c.party,
        role.LinkVisited: c.party,
        role.BrightText: c.danger,
        role.Mid: c.line,
        role.Dark: c.line,
    }.items():
        palette.setColor(key, colour)
    for key in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, key, c.faint)
    return palette


def _style_sheet(c: Colours) -> str:
    shades = c._asdict() | {
        "hover": c.hover,
        "chosen": c.chosen,
        "faint": c.faint,
        "accent_hover": mix(c.accent, c.text, 0.2),
        "filled": mix(c.card, c.accent, 0.4),
        "handle": mix(c.line, c.muted, 0.3),
    }
    sheet = read_bytes("themes/controls.qss").decode().partition("*/")[2]
    # Qt's own em is not allowed in a font size, and elsewhere it varies with the widget's font.
    sheet = re.sub(r"([\d.]+)em\b", lambda found: f"{px(float(found[1]) * _BASE_PX)}px", sheet)
    folder = Path(str(files("affray.resources") / "themes")).as_posix()
    return Template(sheet).substitute(
        {key: colour.name() for key, colour in shades.items()}, folder=folder, name=_look.name
    )
