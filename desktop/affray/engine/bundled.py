"""The tables, gear and creatures that ship in `resources/`."""

import json
import re
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from affray.engine.model import Model

M = TypeVar("M", bound="Model")


def read_bytes(path: str) -> bytes:
    return files("affray.resources").joinpath(*path.split("/")).read_bytes()


def read_json(path: str) -> Any:
    return json.loads(read_bytes(path))


@cache
def looks_file() -> Any:
    return read_json("looks.json")


def plain(name: str) -> str:
    """A name without its letter case, spaces or punctuation, for matching."""
    return re.sub(r"[\W_]+", "", name.casefold())


class _Entry(Generic[M]):
    def __init__(self, model: type[M], names: list[str], fields: dict[str, Any]) -> None:
        self._model, self.names, self.fields = model, names, fields

    @cached_property
    def value(self) -> M:
        """Validated when it is first asked for: a fight needs few of a catalogue's entries."""
        return self._model.model_validate(self.fields)


class Catalogue(Generic[M]):
    """A bundled JSON list of named things. An entry is found by its name, its `id` or those in its `also`."""

    def __init__(self, kind: str, model: type[M], *paths: str) -> None:
        self.kind, self.model, self._paths = kind, model, paths

    @cached_property
    def _entries(self) -> list[_Entry[M]]:
        return [
            _Entry(self.model, [fields["name"], *fields.pop("also", ())], fields)
            for path in self._paths
            for fields in read_json(path)
        ]

    @cached_property
    def _by_name(self) -> dict[str, _Entry[M]]:
        by_id = {plain(entry.fields["id"]): entry for entry in self._entries if "id" in entry.fields}
        return by_id | {plain(name): entry for entry in self._entries for name in entry.names}

    def __iter__(self) -> Iterator[M]:
        return (entry.value for entry in self._entries)

    def with_names(self) -> Iterator[tuple[list[str], M]]:
        """Each entry with all that it is called, its own name first."""
        return ((entry.names, entry.value) for entry in self._entries)

    def names_where(self, field: str, *values: str) -> list[str]:
        """By the field as the file writes it, so that no entry is validated for a mere list of names."""
        return [entry.names[0] for entry in self._entries if entry.fields.get(field) in values]

    def find(self, name: str) -> M | None:
        entry = self._by_name.get(plain(name))
        return entry.value if entry else None

    def __getitem__(self, name: str) -> M:
        entry = self.find(name)
        if entry is None:
            raise ValueError(f"there is no {self.kind} called {name!r}")
        return entry

    def expand(self, given: Any) -> Any:
        """A pydantic before-validator: a name, or `{"like": name, ...changes}`, becomes the whole entry."""
        if isinstance(given, str):
            return self[given]
        if isinstance(given, dict) and isinstance(given.get("like"), str):
            changes = {key: value for key, value in given.items() if key != "like"}
            return self[given["like"]].model_dump() | changes
        return given
