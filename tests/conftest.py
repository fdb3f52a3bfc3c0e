import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from affray.ui.kit import collector

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # Offscreen, Qt does not look for the system's fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def collected_on_this_thread():
    """As in the app. Any test may inherit Qt objects from an earlier one, and most run no event loop."""
    gc.disable()
    yield
    collector.collect_if_due()


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test touches the real user's files."""
    monkeypatch.setenv("AFFRAY_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
