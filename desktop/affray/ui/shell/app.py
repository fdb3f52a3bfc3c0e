"""Starts Qt and opens the main window."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from affray.engine.errors import AffrayError
from affray.ui.kit.icons import app_icon
from affray.ui.kit.text import for_screen
from affray.ui.shell import appearance
from affray.ui.shell.faults import apology
from affray.ui.shell.main_window import MainWindow
from affray.ui.shell.platform_check import missing_for_a_window


def open_window(path: Path | None) -> MainWindow:
    """In a running QApplication."""
    appearance.apply()
    # A Mac's own setting would have Tab skip every button.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    window = MainWindow(path)
    window.show()
    return window


def run(path: Path | None) -> int:
    if fault := missing_for_a_window():
        raise AffrayError(fault)
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Affray")
    app.setDesktopFileName("affray")
    app.setWindowIcon(app_icon())
    window = open_window(path)
    gc.freeze()
    gc.enable()

    def tell(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        words = str(error) if isinstance(error, AffrayError) else apology(error)
        window.statusBar().showMessage(for_screen(words))

    sys.excepthook = tell
    # Every finished step is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()
