"""Says why Qt could not open a window on Linux, where it would otherwise abort the process."""

import ctypes
import os
import sys
from pathlib import Path

_PLUGINS = {"xcb": ("DISPLAY", "libqxcb.so"), "wayland": ("WAYLAND_DISPLAY", "libqwayland*.so")}
_PACKAGES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def cannot_start(cause: object) -> str:
    """The loader names only the first library that it misses, so the advice covers them all."""
    if not sys.platform.startswith("linux"):
        return f"Qt cannot start: {cause}"
    advice = f"On Debian or Ubuntu, this installs all that it needs:\n  sudo apt install {_PACKAGES}"
    return f"Qt cannot start: {cause}\n{advice}"


def missing_for_a_window() -> str:
    """Empty when nothing is known to be missing."""
    # Not at the top, since `cannot_start` serves when this very import fails.
    from PySide6.QtCore import QLibraryInfo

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
    return cannot_start(faults[0])


def _load_fault(plugin: Path) -> str:
    try:
        ctypes.CDLL(str(plugin))
    except OSError as error:
        return str(error)
    return ""
