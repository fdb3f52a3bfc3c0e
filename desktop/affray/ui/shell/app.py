"""Starts Qt and opens the main window."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from affray.engine.errors import AffrayError
from affray.storage.first_file import read_first_file
from affray.ui.kit import collector, theme
from affray.ui.kit.icons import app_icon
from affray.ui.kit.keyboard import LatinShortcuts
from affray.ui.kit.text import for_screen
from affray.ui.shell import appearance
from affray.ui.shell.faults import apology
from affray.ui.shell.main_window import MainWindow
from affray.ui.shell.platform_check import missing_for_a_window


def open_window(path: Path | None) -> MainWindow:
    """In a running QApplication, and complete at once."""
    window = _show_window(path)
    window.complete()
    collector.take_over(window)
    return window


def _show_window(path: Path | None) -> MainWindow:
    appearance.apply()
    # A Mac's own setting would have Tab skip every button.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    window = MainWindow(read_first_file(path))
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.focusWindowChanged.connect(LatinShortcuts(window).watch)
    window.show()
    return window


def run(path: Path | None) -> int:
    if fault := missing_for_a_window():
        raise AffrayError(fault)
    app = theme.new_application(sys.argv[0])
    app.setApplicationName("Affray")
    app.setDesktopFileName("affray")
    app.setWindowIcon(app_icon())
    window = _show_window(path)
    fatal: list[BaseException] = []

    def give_up(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Half a window is of no use, so a fault in building it ends the launch."""
        fatal.append(error)
        app.exit()

    def tell(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        words = str(error) if isinstance(error, AffrayError) else apology(error)
        window.statusBar().showMessage(for_screen(words))

    def settle() -> None:
        gc.freeze()
        collector.take_over(window)
        sys.excepthook = tell

    if window.is_complete:
        settle()
    else:
        sys.excepthook = give_up
        window.completed.connect(settle)
    # Every finished step is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    if fatal:
        raise fatal[0]
    return status
