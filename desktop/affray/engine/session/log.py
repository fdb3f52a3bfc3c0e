"""The record of a fight. It holds results in words, so a corrected rule cannot rewrite it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import with_config

from affray.engine.model import STATE_CONFIG

_STOPPED = {
    **dict.fromkeys(("Parried", "Blocked", "Deflected", "Resisted"), "parried"),
    **dict.fromkeys(("Missed", "Dodged", "Botched"), "missed"),
}


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Blow:
    """How an attack or a hazard ended, for the figure and the players' display."""

    attacker: int | None
    target: int
    # "Hit", "Missed", "Parried". Files hold these words, and `outcome` reads them, so they never change.
    verdict: str
    landed: bool = False
    zone: str | None = None
    # "37 → 73 Body"
    caption: str = ""
    # "8 + 3 SB − 3 TB − 1 AP = 7, Wounds 8 → 1"
    working: str = ""
    # One sentence that gives away no statistic, to read aloud.
    aloud: str = ""
    # What a blow that landed did, where it is not an ordinary wound.
    harm: Literal["", "soaked", "critical", "fatal"] = ""
    spell: bool = False
    # The target was hidden at the time, so the players never see this blow.
    target_unseen: bool = False
    # The round, and whose turn it was.
    turn: tuple[int, int] | None = None

    @property
    def outcome(self) -> str:
        """Which sign the figure shows for it, if any."""
        if self.landed:
            return self.harm or "wounding"
        return _STOPPED.get(self.verdict, "")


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
    # One of those was hidden when it was written. It stays a secret when that one is renamed or removed.
    unseen: bool = False
