"""The user's directories. They are made when something is first written there."""

import os
from pathlib import Path

import platformdirs

_OVERRIDE = "AFFRAY_DATA_DIR"


def data_dir() -> Path:
    chosen = os.environ.get(_OVERRIDE)
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("affray", False)


def log_dir() -> Path:
    return data_dir() / "logs" if os.environ.get(_OVERRIDE) else platformdirs.user_log_path("affray", False)
