"""JSON as editors leave it: with a byte order mark, in UTF-16, with any line endings."""

import json
from collections import Counter
from typing import NoReturn

from affray.engine.errors import AffrayError

# Deeper values would overflow the stack of whatever reads them next.
MAX_NESTING = 200
EMPTY = "is empty"
_TOO_DEEP = f"is nested deeper than the limit of {MAX_NESTING} levels"


def parse(content: bytes) -> dict[str, object]:
    """The one object that the file holds."""
    try:
        value = json.loads(content, object_pairs_hook=_object, parse_constant=_no_number)
    except UnicodeDecodeError as error:
        raise AffrayError(f"is not UTF-8 or UTF-16 text (at byte {error.start})") from None
    except json.JSONDecodeError as error:
        raise AffrayError(_worded(error)) from None
    except ValueError:
        raise AffrayError("is not valid JSON (a number has too many digits)") from None
    except RecursionError:
        raise AffrayError(_TOO_DEEP) from None
    if not isinstance(value, dict):
        raise AffrayError("must hold one JSON object, in curly brackets")
    _insist_storable(value, 0)
    return value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise AffrayError(f"{name[:40]}: is given twice in one object")
    return fields


def _no_number(word: str) -> NoReturn:
    raise AffrayError(f"is not valid JSON ({word} is not a number)")


def _insist_storable(value: dict[str, object] | list[object], depth: int) -> None:
    """Refuse what could be read but never saved again."""
    if depth > MAX_NESTING:
        raise AffrayError(_TOO_DEEP)
    for part in (*value, *value.values()) if isinstance(value, dict) else value:
        if isinstance(part, str):
            if not part.isascii() and part.encode(errors="replace").decode() != part:
                raise AffrayError(f"is not valid JSON ({part[:40]!r} holds half a character)")
        elif isinstance(part, (dict, list)):
            _insist_storable(part, depth + 1)


def _worded(error: json.JSONDecodeError) -> str:
    text, where = error.doc.strip(), f"line {error.lineno} column {error.colno}"
    if not text:
        return EMPTY
    never_closed = text[0] == "{" and "}" not in error.doc[error.pos :] and error.msg != "Extra data"
    if never_closed or error.msg.startswith("Unterminated"):
        return f"is cut short (it breaks off at {where})"
    rest = error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#", "```")):
        cause = "a comment or a Markdown fence"
    elif rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        cause = "a comma with nothing after it"
    else:
        cause = error.msg.removesuffix(" at").lower()
    return f"is not valid JSON ({cause} at {where})"
