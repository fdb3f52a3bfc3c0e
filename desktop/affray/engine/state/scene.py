"""The words for where a fight happens, and for how much it takes to make a side run."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field, with_config

from affray.engine.model import STATE_CONFIG, Name

FARTHEST = 9999
Yards = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]

Cover = Literal["none", "little", "half", "most", "full"]
# Mist and fog hinder as dim light and night do, but eyes that see in the dark are no help in them.
Light = Literal["day", "dim", "mist", "night", "fog", "dark"]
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
LIGHT_LABELS = {
    "day": "daylight",
    "dim": "dim light",
    "mist": "mist",
    "night": "night",
    "fog": "fog",
    "dark": "pitch dark",
}
FOOTING_LABELS = {"firm": "firm ground", "mud": "mud or heavy rain", "snow": "deep snow"}
ALTITUDE_LABELS = {
    "ground": "on the ground",
    "hovering": "hovering",
    "low": "flying low",
    "high": "flying high",
}


def ground_words(light: Light, footing: Footing, difficult: bool) -> str:
    """Whatever is not daylight on firm, easy ground."""
    words = []
    if light != "day":
        words.append(LIGHT_LABELS[light])
    if footing != "firm":
        words.append(FOOTING_LABELS[footing])
    if difficult:
        words.append("difficult ground")
    return ", ".join(words)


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
