"""The app's icons. Each is drawn when it is needed, in the theme's ink and at the screen's resolution."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from affray.engine.bundled import read_bytes
from affray.ui.kit import theme


@cache
def icon(name: str, ink: str = "text") -> QIcon:
    """`ink` names one of the theme's colours: "on_accent" suits a primary button."""
    return QIcon(_Tinted(read_bytes(f"icons/{name}.svg"), ink))


def app_icon() -> QIcon:
    return icon("affray")


class _Tinted(QIconEngine):
    def __init__(self, svg: bytes, ink: str) -> None:
        super().__init__()
        self._svg, self._ink = svg, ink

    def clone(self) -> QIconEngine:
        return _Tinted(self._svg, self._ink)

    def availableSizes(
        self, mode: QIcon.Mode = QIcon.Mode.Normal, state: QIcon.State = QIcon.State.Off
    ) -> list[QSize]:
        """A window manager takes its icons from this list."""
        return [QSize(side, side) for side in (32, 128)]

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self.scaledPixmap(size, mode, state, 1.0)

    def scaledPixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State, scale: float) -> QPixmap:
        ink = getattr(theme.colours(), "faint" if mode == QIcon.Mode.Disabled else self._ink)
        side = max(1, round(min(size.width(), size.height()) * scale))
        return QPixmap(_drawn(self._svg, ink.name(), side, scale))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        corner = rect.adjusted((rect.width() - side) // 2, (rect.height() - side) // 2, 0, 0).topLeft()
        scale = painter.device().devicePixelRatioF()
        painter.drawPixmap(corner, self.scaledPixmap(rect.size(), mode, state, scale))


@lru_cache(maxsize=256)
def _drawn(svg: bytes, ink: str, side: int, scale: float) -> QPixmap:
    from PySide6.QtSvg import QSvgRenderer

    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.replace(b"currentColor", ink.encode())).render(painter)
    pixmap.setDevicePixelRatio(scale)
    return pixmap
