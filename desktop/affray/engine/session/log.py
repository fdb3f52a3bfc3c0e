"""The record of a fight. It holds results in words, so a corrected rule cannot rewrite it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import with_config

from affray.engine.model import STATE_CONFIG


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Blow:
    """How an attack or a hazard ended, for the figure and the players' display."""

    attacker: int | None
    target: int
    # "Hit", "Missed", "Parried": one word.
    verdict: str
    landed: bool = False
    zone: str | None = None
    # "37 → 73 Body"
    caption: str = ""
    # "8 + 3 SB − 3 TB − 1 AP = 7, Wounds 8 → 1"
    working: str = ""
    # One sentence that gives away no statistic, to read aloud.
    aloud: str = ""


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Line:
    text: str
    kind: Literal["note", "round", "blow", "grave", "reminder"] = "note"
    # The rolls and sums behind it.
    details: tuple[str, ...] = ()
    blow: Blow | None = None
    # The ids of those whom it speaks of. None in a line from format 1, which did not keep them.
    names: tuple[int, ...] | None = None
