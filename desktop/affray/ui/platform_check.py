"""Says why Qt could not open a window on Linux, where it would otherwise abort the process."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo

_PLUGINS = {"xcb": ("DISPLAY", "libqxcb.so"), "wayland": ("WAYLAND_DISPLAY", "libqwayland*.so")}


def missing_for_a_window() -> str:
    """Empty when nothing is known to be missing."""
    wanted = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or (wanted and wanted not in _PLUGINS):
        return ""
    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)) / "platforms"
    usable = [
        pattern
        for name, (needs, pattern) in _PLUGINS.items()
        if wanted in ("", name) and os.environ.get(needs)
    ]
    if not usable:
        return "There is no display to open the window on. `affray --help` lists the commands that need none"
    faults = [_load_fault(plugin) for pattern in usable for plugin in sorted(folder.glob(pattern))]
    if not faults or "" in faults:
        return ""
    return f"Qt cannot start: {faults[0]}. Install the system library that it names; the README lists them"


def _load_fault(plugin: Path) -> str:
    try:
        ctypes.CDLL(str(plugin))
    except OSError as error:
        return str(error)
    return ""
