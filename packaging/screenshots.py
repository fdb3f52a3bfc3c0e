"""Redo the pictures in `docs/images/`, by playing the example encounters with fixed dice."""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from contact_sheets import main_looks, write_sheet
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from affray.ui.shell import appearance
from affray.ui.shell.app import open_window
from affray.ui.shell.main_window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def sit_down(window: MainWindow, game: str, seed: int) -> None:
    window.files.open_example(game)
    window.controller.dice = Random(seed)
    window.controller.begin_in_order()


def turn(window: MainWindow, name: str, keys: str) -> None:
    """Pass the turns up to this fighter's. A word with a capital is one key; the rest are typed."""
    controller = window.controller
    for _ in range(2 * len(controller.fight.fighters)):
        if (acting := controller.fight.acting) and acting.name == name:
            break
        controller.press_button("Enter" if controller.view.asking else "Space")
    else:
        sys.exit(f"{name}'s turn never came: {controller.view.notice}")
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

    write_sheet(IMAGES / "looks.png", main_looks(), columns=10)
    sit_down(window, "wfrp2e", 4)
    turn(window, "Brunna", "T E C 37 3 Enter")
    turn(window, "Ilvane", "T G 22 4 Enter")
    turn(window, "Brunna", "")
    turn(window, "Odo", "T M C 26 4,9 Enter")
    save(window, "wfrp2e")
    window.windows.players_on(None)
    assert window.windows.players
    window.windows.players.resize(1280, 720)
    save(window.windows.players, "players")
    window.windows.players.close()

    appearance.set_mode("light")
    sit_down(window, "scarterra", 2)
    turn(window, "Aldric", "T F 3 Enter 3 Enter")
    turn(window, "Brenna", "T E L /8917826")
    save(window, "scarterra")
    window.close()
    app.quit()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["AFFRAY_DATA_DIR"] = folder
        main()
