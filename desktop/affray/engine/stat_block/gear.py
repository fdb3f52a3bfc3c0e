"""How a piece of gear relates to the bundled piece that it varies."""

from functools import lru_cache
from typing import Any, TypeVar

from affray.engine.abilities.record import Ability
from affray.engine.bundled import Catalogue
from affray.engine.model import Model

M = TypeVar("M", bound=Model)

# These do not say what a thing is in a fight.
_LOOKS = ("name", "drawing", "source")


def nearest(gear: M, catalogue: Catalogue[M]) -> M:
    """The bundled piece of the same name, or else the one that differs from it in the fewest fields."""
    found: M = _nearest(gear, catalogue)
    return found


@lru_cache(maxsize=1024)
def _nearest(gear: Model, catalogue: Catalogue[Any]) -> Any:
    fields = vars(gear)

    def distance(bundled: Model) -> tuple[int, int]:
        differing = [key for key in type(gear).model_fields if fields[key] != vars(bundled)[key]]
        return sum(key not in _LOOKS for key in differing), len(differing)

    named = catalogue.find(fields["name"])
    if named and vars(named)["name"] == fields["name"]:
        return named
    best = min(catalogue, key=distance)
    return named if named and distance(best)[0] else best


@lru_cache(maxsize=1024)
def as_in_a_script(gear: Model, catalogue: Catalogue[Any]) -> object:
    """A bundled piece by its name. Any other has `like`, and its fields that are not the usual ones."""
    if isinstance(gear, Ability):
        # A spell varies no other, and is saved without its defaults.
        return gear.name if catalogue.find(gear.name) == gear else gear.model_dump(mode="json")
    like = nearest(gear, catalogue)
    fields, bundled = gear.model_dump(mode="json"), like.model_dump(mode="json")
    differing = {key: value for key, value in fields.items() if value != bundled.get(key)}
    if differing.keys() <= {"drawing"}:
        return like.name
    return {"like": like.name} | gear.model_dump(mode="json", exclude_defaults=True) | differing
