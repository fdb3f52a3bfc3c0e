"""Keeps pydantic from looking for other packages' plugins."""

import os
import sys
from types import ModuleType


def skip_pydantic_plugins() -> None:
    """None of them should see a GM's files. Call it before the first model is built."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    # Even so, pydantic's loader would import `importlib.metadata` and `email`: a twentieth of the launch.
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)
