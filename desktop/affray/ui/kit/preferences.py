"""What the app remembers of how the GM likes it: theme, zoom, window positions."""

from PySide6.QtCore import QSettings

from affray.storage.paths import data_dir


def preferences() -> QSettings:
    return QSettings(str(data_dir() / "preferences.ini"), QSettings.Format.IniFormat)
