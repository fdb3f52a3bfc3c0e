"""A fighter's head, or the GM's own picture of it, in a ring."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from affray.engine.present.likeness import Face, Likeness, face_of
from affray.ui.figure.assembly import head_of
from affray.ui.figure.limbs import Lighting, paint_piece
from affray.ui.figure.palette import pen
from affray.ui.kit import theme

if TYPE_CHECKING:
    from affray.engine.state.profile import Profile

_BACKDROP = {True: "#434a5a", False: "#dfe3ea"}


def paint_token(
    painter: QPainter,
    rect: QRect | QRectF,
    who: "Profile | Face",
    ring: QColor | None = None,
    down: bool = False,
) -> None:
    """In the largest circle that fits. One who is `down` is grey."""
    face = who if isinstance(who, Face) else face_of(who)
    side = min(rect.width(), rect.height())
    scale = abs(painter.deviceTransform().m22())
    pixels = max(1, round(side * scale))
    # On whole pixels, or it would be blurred.
    corner = (QRectF(rect).center() * scale - QPointF(pixels, pixels) / 2).toPoint()
    disc = QRectF(corner.x() / scale, corner.y() / scale, pixels / scale, pixels / scale)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(
        disc, _picture(face, pixels, None if ring is None else ring.rgba(), down, theme.colours().dark)
    )
    painter.restore()


class TokenView(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self._side = side
        self.face: Face | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_face(self, face: Face | None) -> None:
        if face != self.face:
            self.face = face
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._side), theme.px(self._side))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.face:
            with QPainter(self) as painter:
                paint_token(painter, self.rect(), self.face)


@lru_cache(maxsize=192)
def _picture(face: Face, side: int, ring: int | None, down: bool, dark: bool) -> QImage:
    head = _own_picture(face.picture, side) or _drawn(face, side, dark)
    if down:
        head = head.convertToFormat(QImage.Format.Format_Grayscale8)
    token = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    token.fill(0)
    thick = 0 if ring is None else max(1.5, side / 15)
    disc = QPainterPath()
    disc.addEllipse(QRectF(0, 0, side, side).adjusted(thick / 2, thick / 2, -thick / 2, -thick / 2))
    with QPainter(token) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(disc, head)
        if ring is not None:
            painter.strokePath(disc, pen(QColor.fromRgba(ring), thick))
    return token


def _own_picture(picture: str, side: int) -> QImage | None:
    """A picture that has gone missing gives way to the drawn head."""
    if not picture:
        return None
    from affray.storage import pictures

    image = QImageReader(str(pictures.path_of(picture)), b"png").read()
    if image.isNull():
        return None
    return image.scaled(
        side, side, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


def _drawn(face: Face, side: int, dark: bool) -> QImage:
    figure = head_of(Likeness(face.look))
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor(_BACKDROP[dark]))
    scale = side / (2 * figure.face_radius)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(QPointF(side, side) / 2 - figure.places["face"] * scale)
        painter.scale(scale, scale)
        for piece in figure.pieces:
            paint_piece(painter, piece, Lighting("dark" if dark else "light"))
    return image
