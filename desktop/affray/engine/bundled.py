"""The tables, gear and creatures that ship in `resources/`."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, TypeVar

from affray.engine.model import Model

M = TypeVar("M", bound=Model)


def read_bytes(path: str) -> bytes:
    return files("affray.resources").joinpath(*path.split("/")).read_bytes()


def read_json(path: str) -> Any:
    return json.loads(read_bytes(path))


def plain(name: str) -> str:
    """A name without its letter case, spaces or punctuation, for matching."""
    return re.sub(r"[\W_]+", "", name.casefold())


class Catalogue(Generic[M]):
    """A bundled JSON list of named things. An entry's `also` lists its other names."""

    def __init__(self, kind: str, model: type[M], *paths: str) -> None:
        self.kind, self.model, self._paths = kind, model, paths

    @cached_property
    def _named(self) -> list[tuple[list[str], M]]:
        entries = [entry for path in self._paths for entry in read_json(path)]
        return [([e["name"], *e.pop("also", ())], self.model.model_validate(e)) for e in entries]

    @cached_property
    def _by_name(self) -> dict[str, M]:
        return {plain(name): entry for names, entry in self._named for name in names}

    def __iter__(self) -> Iterator[M]:
        return (entry for _, entry in self._named)

    def with_names(self) -> Iterator[tuple[list[str], M]]:
        """Each entry with all that it is called, its own name first."""
        return iter(self._named)

    def find(self, name: str) -> M | None:
        return self._by_name.get(plain(name))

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
