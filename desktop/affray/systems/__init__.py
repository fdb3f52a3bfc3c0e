"""The games that Affray plays."""

from importlib import import_module
from typing import TYPE_CHECKING

from affray.engine.errors import AffrayError

if TYPE_CHECKING:
    from affray.engine.game import AnySystem

# Each id names a package here whose `system` module has a `SYSTEM`.
TITLES = {"wfrp2e": "WFRP 2e", "scarterra": "Scarterra"}


def system_for(id: str) -> "AnySystem":
    """Imported on first use, to keep the launch quick."""
    if id not in TITLES:
        raise AffrayError(f"system: must be one of {', '.join(TITLES)} (got {repr(id)[:40]})")
    system: AnySystem = import_module(f"{__name__}.{id}.system").SYSTEM
    return system
