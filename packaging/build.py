"""Build the bundle for this system into dist/affray. See README.md beside this file."""

import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DRAWING = ROOT / "resources" / "icons" / "affray.svg"
ICONS = ROOT / "build" / "icons"
BUNDLE = ROOT / "dist" / "affray"


def draw_icon(path: Path, side: int) -> None:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Qt could not write {path}")


def add_desktop_entry() -> None:
    for side in (32, 48, 128, 256):
        draw_icon(BUNDLE / "icons" / "hicolor" / f"{side}x{side}" / "apps" / "affray.png", side)
    for name in ("affray.desktop", "install.sh"):
        shutil.copy(HERE / name, BUNDLE)


def main() -> None:
    draw_icon(ICONS / "affray.ico", 256)
    draw_icon(ICONS / "affray.icns", 512)
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", HERE / "affray.spec"]
    subprocess.run(command, cwd=ROOT, check=True)
    shutil.copy(ROOT / "LICENSE", BUNDLE)
    shutil.copytree(ROOT / "build" / "licences", BUNDLE / "licences")
    if sys.platform == "linux":
        add_desktop_entry()
    print(f"Built {BUNDLE}")


if __name__ == "__main__":
    main()
