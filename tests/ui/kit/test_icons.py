from importlib.resources import files

import pytest
from PySide6.QtCore import QSize

from affray.ui.kit import icons, theme

NAMES = sorted(entry.name.removesuffix(".svg") for entry in (files("affray.resources") / "icons").iterdir())


def solid_colours(icon):
    image = icon.pixmap(48).toImage()
    pixels = (image.pixelColor(x, y) for x in range(48) for y in range(48))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


def test_every_icon_draws_something(qapp):
    assert [name for name in NAMES if not solid_colours(icons.icon(name))] == []


@pytest.mark.parametrize("name", ["light", "dark"])
def test_an_icon_made_earlier_takes_the_ink_of_the_new_theme(qapp, name):
    icon = icons.icon("add")
    theme.apply(name)
    assert solid_colours(icon) == {theme.named(name).text.name()}


def test_an_icon_is_drawn_at_the_resolution_of_a_dense_screen(qapp):
    pixmap = icons.app_icon().pixmap(QSize(24, 24), 2.0)
    assert (pixmap.width(), pixmap.devicePixelRatio()) == (48, 2.0)
