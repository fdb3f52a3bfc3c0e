"""Takes PySide's hook off `import`."""

import builtins
from importlib import import_module


def remove_import_hook() -> None:
    """It reads the source of every module that is loaded, for `from __feature__`, which we never use."""
    import_module("PySide6.QtCore")
    vars(builtins)["__import__"] = getattr(builtins, "__orig_import__", builtins.__import__)
