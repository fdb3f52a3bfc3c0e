"""The GM's choice of theme and text size, remembered between launches."""

from affray.ui.kit import theme
from affray.ui.kit.preferences import preferences

_ZOOM_STEP = 0.1


def mode() -> str:
    chosen = preferences().value("theme")
    return str(chosen) if chosen in theme.MODES else "system"


def zoom() -> float:
    try:
        return min(theme.MAX_ZOOM, max(theme.MIN_ZOOM, float(str(preferences().value("zoom", 1.0)))))
    except ValueError:
        return 1.0


def apply() -> None:
    theme.apply(mode(), zoom())


def set_mode(chosen: str) -> None:
    preferences().setValue("theme", chosen)
    apply()


def step_zoom(steps: int) -> None:
    """0 goes back to the normal size."""
    preferences().setValue("zoom", round(zoom() + steps * _ZOOM_STEP, 2) if steps else 1.0)
    apply()
