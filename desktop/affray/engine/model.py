"""The frozen, validated values that both games build on."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from affray.engine.errors import AffrayError, explain

NAME_LENGTH = 120
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Value = bool | int | str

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
    def read(cls, fields: Mapping[str, object]) -> Self:
        """Validate, with faults worded for the GM."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise AffrayError(explain(error)) from None

    def revised(self, **changes: object) -> Self:
        """A validated copy; pydantic's own `model_copy` checks nothing."""
        return self.read({name: getattr(self, name) for name in type(self).model_fields} | changes)
