"""The words for where a fight happens, and for how much it takes to make a side run."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field, with_config

from affray.engine.model import STATE_CONFIG, Name

FARTHEST = 9999
Yards = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]

Cover = Literal["none", "little", "half", "most", "full"]
Light = Literal["day", "dim", "night", "dark"]
Footing = Literal["firm", "mud", "snow"]
Altitude = Literal["ground", "hovering", "low", "high"]

# From the ground up.
ALTITUDES: tuple[Altitude, ...] = get_args(Altitude)

COVER_LABELS = {
    "none": "no cover",
    "little": "a little cover",
    "half": "half cover",
    "most": "nearly full cover",
    "full": "full cover",
}
LIGHT_LABELS = {"day": "daylight", "dim": "dim light or mist", "night": "night or fog", "dark": "pitch dark"}
FOOTING_LABELS = {"firm": "firm ground", "mud": "mud or heavy rain", "snow": "deep snow"}
ALTITUDE_LABELS = {
    "ground": "on the ground",
    "hovering": "hovering",
    "low": "flying low",
    "high": "flying high",
}


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class BreakingPoint:
    """When a side, or one group of it, has had enough: at either of the two marks that are set."""

    side: Name
    # Empty for the whole side.
    group: str = ""
    # The percentage of its number that must be down. 0 leaves the number out of it.
    share: Annotated[int, Field(ge=0, le=100)] = 50
    leader: int | None = None
    # It is said only once.
    reached: bool = False
