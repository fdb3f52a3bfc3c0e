"""Failures that are the input's fault, worded for the GM."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

_FAULTS_SHOWN = 3


class AffrayError(Exception):
    """Shown to the GM as it stands, never as a traceback."""


class BadAnswer(AffrayError):
    """What was typed does not answer the open question."""


class Illegal(AffrayError):
    """The rules forbid it. The message names the rule."""


def explain(error: "ValidationError") -> str:
    """Name the fields at fault and the cause of each."""
    faults = error.errors(include_url=False)
    parts = []
    for fault in faults[:_FAULTS_SHOWN]:
        field = ".".join(str(part) for part in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            cause = "no such field"
        elif fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
            cause += f" (got {repr(fault['input'])[:40]})"
        parts.append(f"{field}: {cause}" if field else cause)
    if len(faults) > _FAULTS_SHOWN:
        parts.append(f"and {len(faults) - _FAULTS_SHOWN} more")
    return "; ".join(parts)
