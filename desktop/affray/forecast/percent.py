"""A chance as the GM reads it."""

# Exact odds that are this near to certain are certain.
_EXACT_TO = 1e-6


def percent(chance: float) -> str:
    """Never rounds the possible to 0%, or the uncertain to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _EXACT_TO else f"{chance:.0%}"
