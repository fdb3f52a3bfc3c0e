"""JSON as editors leave it: with a byte order mark, in UTF-16, with any line endings."""

import json
from collections import Counter
from typing import Any

from pydantic_core import from_json

from affray.engine.errors import AffrayError

# pydantic's parser stops just past this depth.
MAX_NESTING = 200
EMPTY = "is empty"


def parse(content: bytes) -> dict[str, Any]:
    """The one object that the file holds."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise AffrayError(f"is not UTF-8 or UTF-16 text (at byte {error.start})") from None
    if not text.strip():
        raise AffrayError(EMPTY)
    try:
        # Only pydantic's parser bounds nesting and refuses half a character; only Python's sees repeats.
        from_json(text, allow_inf_nan=False)
        value = json.loads(text, object_pairs_hook=_object)
    except ValueError as error:
        raise AffrayError(_worded(str(error))) from None
    if not isinstance(value, dict):
        raise AffrayError("must hold one JSON object, in curly brackets")
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise AffrayError(f"{name[:40]}: is given twice in one object")
    return fields


def _worded(fault: str) -> str:
    if fault.startswith("recursion limit"):
        return f"is nested deeper than the limit of {MAX_NESTING} levels"
    if fault.startswith("EOF"):
        return f"is cut short ({fault.replace('EOF', 'it ends')})"
    return f"is not valid JSON ({fault})"
