"""Redo the pictures in `docs/images/`, by playing the example encounters with fixed dice."""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from affray.ui.shell import appearance
from affray.ui.shell.app import open_window
from affray.ui.shell.main_window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def play(window: MainWindow, game: str, seed: int, keys: str) -> None:
    """Words that start with a capital are single keys; the rest are typed out."""
    window.files.open_example(game)
    controller = window.controller
    controller.dice = Random(seed)
    for word in keys.split():
        for key in [word] if word[0].isupper() else word:
            controller.press_button(key)


def save(widget: QWidget, name: str) -> None:
    # Long enough for the odds, the save and the blow's animation.
    QTest.qWait(1500)
    IMAGES.mkdir(exist_ok=True)
    if (
        not widget.grab()
        .toImage()
        .convertToFormat(QImage.Format.Format_RGB888)
        .save(str(IMAGES / f"{name}.png"))
    ):
        sys.exit(f"{name}.png could not be written")


def main() -> None:
    app = QApplication([])
    appearance.set_mode("dark")
    window = open_window(None)
    window.resize(1366, 768)

    turns = ("T E C 37 3 Enter", "T F A 41 2 Enter", "T G C 22 3,9 Enter 75", "T J Q 4,5 Enter 10 9 Enter")
    foes = " Space ".join(["T A 71", "T A 58", "T C 90", "T C 47", "T C 66", "T A 83"])
    play(window, "wfrp2e", 4, f"I 44 43 42 41 {' Space '.join(turns)} Space {foes} Space T J 25 5 Enter")
    save(window, "wfrp2e")
    window.windows.players_on(None)
    assert window.windows.players
    window.windows.players.resize(1280, 720)
    save(window.windows.players, "players")
    window.windows.players.close()

    appearance.set_mode("light")
    play(window, "scarterra", 2, "I 20 19 18 17 T F 3 Enter 3 Enter Space T E L /8917826")
    save(window, "scarterra")
    window.close()
    app.quit()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["AFFRAY_DATA_DIR"] = folder
        main()
