"""Takes in the GM's own picture: checked, cut square, scaled down and stored, all once."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from affray.engine.errors import AffrayError
from affray.storage import disk, pictures
from affray.storage.disk import FileError

SIDE = 256
MAX_MEGABYTES, MAX_MEGAPIXELS = 30, 50
FILE_KINDS = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"

# Some of these cannot be read, but the GM who drops one means it as a picture, and is told so.
_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".svg"}


def offered(mime: QMimeData) -> bool:
    """Whether a drop is meant as a picture, and not as a stat block or an encounter."""
    path = _dropped_file(mime)
    return path.suffix.lower() in _SUFFIXES if path else mime.hasImage()


def keep_dropped(mime: QMimeData) -> str:
    """Gives the picture's id. Raises AffrayError."""
    if path := _dropped_file(mime):
        return keep_file(path)
    image = mime.imageData()
    if not isinstance(image, QImage) or image.isNull():
        raise AffrayError("What was dropped is not a picture")
    return _keep(image)


def keep_file(path: Path) -> str:
    if not disk.is_file(path):
        raise FileError(path, "is not a file that can be read")
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise FileError(path, f"is too large for a picture: the limit is {MAX_MEGABYTES} MB")
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if not reader.canRead() or size.isEmpty():
        raise FileError(path, "is not a picture that Affray can read: use PNG, JPEG, WebP, GIF or BMP")
    if size.width() * size.height() > MAX_MEGAPIXELS * 1_000_000:
        found = f"{size.width()} × {size.height()} pixels"
        raise FileError(path, f"is too large, at {found}: the limit is {MAX_MEGAPIXELS} megapixels")
    if min(size.width(), size.height()) > SIDE:
        reader.setScaledSize(size.scaled(QSize(SIDE, SIDE), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise FileError(path, f"is a damaged picture ({reader.errorString().lower()})")
    return _keep(image)


def _dropped_file(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)


def _keep(image: QImage) -> str:
    side = min(image.width(), image.height())
    # In a tall picture the face is near the top.
    square = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 8, side, side))
    if side > SIDE:
        square = square.scaledToWidth(SIDE, Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(square)
    return pictures.keep(bytes(buffer.data().data()))
