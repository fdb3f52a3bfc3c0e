"""Scripts: fights written down by hand, with their dice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affray.engine.errors import AffrayError
from affray.engine.script.format import Script
from affray.engine.state.fight import MAX_FIGHTERS
from affray.storage import disk, json_text
from affray.storage.disk import FileError


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before the message of any failure inside."""
    try:
        yield
    except FileError:
        raise
    except AffrayError as error:
        raise FileError(path, str(error)) from None


def load_script(path: Path) -> Script:
    with naming(path):
        fields = json_text.parse(disk.read_bytes(path))
        if "kind" in fields and "format" in fields:
            raise AffrayError(f"is not a script, but a saved file (kind: {repr(fields['kind'])[:40]})")
        if isinstance(listed := fields.get("combatants"), list) and len(listed) > MAX_FIGHTERS:
            raise AffrayError(f"combatants: an encounter holds at most {MAX_FIGHTERS} (got {len(listed)})")
        return Script.read(fields)
