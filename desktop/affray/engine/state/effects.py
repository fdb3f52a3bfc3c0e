"""Lasting effects as data: criticals, stances, spells and the GM's own share this one mechanism."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from pydantic import with_config

from affray.engine.abilities.record import Clause
from affray.engine.model import STATE_CONFIG, Count, Name

Ends = Literal[
    "removed",  # by a rule or by the GM
    "next action",
    "next turn",  # as the bearer's next turn starts
    "turns",  # at the end of the bearer's Nth turn that starts after it began
    "round",
    "while held",  # or holding: the two ends of a hold, which go when the last such hold does
    "while holding",
    "treated",
    "never",  # outlasts the fight and any treatment
]

_UNTIL = {
    "next action": "for the next action",
    "next turn": "until next turn",
    "round": "this round",
    "treated": "until treated",
    "never": "for good",
}


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Effect:
    name: Name
    # Lower-case words that rules ask about: "stunned", "prone".
    conditions: tuple[str, ...] = ()
    # What it changes, in the game's own terms: (("ws", -10),).
    modifiers: tuple[tuple[str, int], ...] = ()
    ends: Ends = "removed"
    turns: Count = 0
    zone: str | None = None
    # What brought it on, where a rule needs to know: a feint's victim, a fear's cause.
    cause: str = ""
    since: Count = 0
    helpful: bool = False
    text: str = ""
    # The fighter whose turns count it down, if not its bearer. See `counted_on`.
    counted_by: int | None = None

    # What an ability has left: its id and tags, who used it, and the clauses still in force or to come.
    ability: str = ""
    tags: tuple[str, ...] = ()
    source: int | None = None
    standing: tuple[Clause, ...] = ()
    each_turn: tuple[Clause, ...] = ()
    at_end: tuple[Clause, ...] = ()

    def __hash__(self) -> int:
        # Effects key the rules' caches, and these few fields tell nearly all of them apart.
        return hash((self.name, self.zone, self.turns))

    @property
    def id(self) -> str:
        """That of its ability or conditions. One that the GM wrote has only its name to be known by."""
        return self.ability or " ".join(self.conditions) or self.name

    @property
    def duration(self) -> str:
        if self.ends != "turns":
            return _UNTIL.get(self.ends, "")
        if not self.turns:
            return "to the end of this turn"
        return "for 1 round" if self.turns == 1 else f"for {self.turns} rounds"

    def lasting(self, turns: int) -> "Effect":
        return _lasting(self, turns)


@lru_cache(maxsize=512)
def _lasting(effect: Effect, turns: int) -> Effect:
    return replace(effect, ends="turns", turns=turns)


def with_effect(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    """Different effects stack; a repeat keeps whichever lasts longer."""
    for index, old in enumerate(effects):
        if old.name == new.name and (old.zone, old.ends, old.cause) == (new.zone, new.ends, new.cause):
            return effects if old.turns > new.turns else (*effects[:index], new, *effects[index + 1 :])
    return (*effects, new)
