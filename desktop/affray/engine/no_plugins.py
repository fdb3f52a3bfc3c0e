"""Keeps pydantic from looking for other packages' plugins."""

import os


def skip_pydantic_plugins() -> None:
    """None of them should see a GM's files. Call it before the first model is built."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
