"""Everything that one encounter file holds."""

from dataclasses import dataclass, field
from typing import Any, Generic
from uuid import uuid4

from pydantic import with_config

from affray.engine.game import AnySystem
from affray.engine.model import STATE_CONFIG
from affray.engine.session.history import Change
from affray.engine.session.log import Line
from affray.engine.state.fight import AnyFight, F, Fight, O


def new_id() -> str:
    return uuid4().hex[:12]


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Encounter(Generic[F, O]):
    id: str
    system: str
    fight: Fight[F, O]
    # The fight as it stood before round 1. Playing never changes it.
    prepared: Fight[F, O]
    log: list[Line] = field(default_factory=list)
    undo: list[Change] = field(default_factory=list)
    redo: list[Change] = field(default_factory=list)

    def check(self) -> None:
        """Raise ValueError, naming the field, if either state does not hold together."""
        for name, fight in (("fight", self.fight), ("prepared", self.prepared)):
            try:
                fight.check()
            except ValueError as error:
                raise ValueError(f"{name}.{error}") from None


AnyEncounter = Encounter[Any, Any]


def new_encounter(system: AnySystem, title: str = "Encounter") -> AnyEncounter:
    fight: AnyFight = Fight(system.options_type(), title)
    return Encounter(new_id(), system.id, fight, fight)
