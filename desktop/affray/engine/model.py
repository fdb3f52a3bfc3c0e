"""The frozen, validated values that both games build on."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from affray.engine.errors import AffrayError, explain

NAME_LENGTH = 120
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Value = bool | int | str
Colour = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-fA-F]{6})?$")]
# How a weapon or shield is drawn. Left empty, its name suggests one.
GearDrawing = Literal[
    "", "sword", "rapier", "dagger", "axe", "hammer", "mace", "club", "flail", "spear", "halberd", "trident",
    "staff", "lance", "bow", "crossbow", "pistol", "long gun", "sling", "whip", "net",
    "buckler", "wooden shield", "metal shield", "nothing",
]  # fmt: skip

# A misspelt field in a hand-edited file is refused rather than silently lost.
STATE_CONFIG = ConfigDict(extra="forbid")


def suffixed(name: str, suffix: str) -> str:
    """The name gives way, so that the two still make a `Name`."""
    return name[: NAME_LENGTH - len(suffix)] + suffix


class Model(BaseModel):
    """Frozen, so it is shared by reference. Change one through `revised`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        """Validate, with faults worded for the GM."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise AffrayError(explain(error)) from None

    def revised(self, **changes: Any) -> Self:
        """A validated copy; pydantic's own `model_copy` checks nothing."""
        return self.read({name: getattr(self, name) for name in type(self).model_fields} | changes)


@cache
def looks_file() -> Any:
    return json.loads(files("affray.resources").joinpath("looks.json").read_bytes())


def _known_look(given: str) -> str:
    key = given.strip().lower()
    if key and key not in looks_file()["looks"]:
        raise ValueError(
            f"there is no look called {given!r}; the looks are {', '.join(looks_file()['looks'])}"
        )
    return key


class Appearance(Model):
    """What the GM has changed about a look. An empty colour is the look's own."""

    skin: Colour = ""
    hair: Colour = ""
    cloth: Colour = ""
    wings: bool = False
    horns: bool = False
    tail: bool = False
    # The id of the GM's own picture, which is stored apart.
    picture: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{32})?$")] = ""


class Profile(Model):
    """What is on the character sheet. A game adds its numbers and gear."""

    name: Name
    notes: str = ""
    # The player holds the numbers, so the rules ask for verdicts and totals.
    on_paper: bool = False
    figure: Literal["human", "beast"] = "human"
    # An entry of `looks.json`. Left empty, the name suggests one.
    look: Annotated[str, AfterValidator(_known_look)] = ""
    # Not "appearance", which is one of a Scarterra character's attributes.
    styling: Appearance = Field(default_factory=Appearance)


class Options(Model):
    """An encounter's choice of rules. The window builds its form from titles and descriptions."""

    initiative: Literal["once", "every round"] = Field(
        "once", title="Initiative", description="Keep one order for the fight, or roll again each round."
    )
