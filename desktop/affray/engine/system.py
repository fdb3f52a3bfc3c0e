"""All that the rest of the app knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from affray.engine.actions import Action, Intent, Setting, Tool
from affray.engine.bundled import Catalogue
from affray.engine.effects import Effect
from affray.engine.fight import F, Fight, O
from affray.engine.model import Profile
from affray.engine.sums import Sum
from affray.engine.table import Table
from affray.engine.views import Badge, Gauge, Sheet


class GameSystem(ABC, Generic[F, O]):
    id: str
    title: str
    profile_type: type[Profile]
    fighter_type: type[F]
    options_type: type[O]
    creatures: Catalogue[Any]
    # Bundled gear, by the profile field that holds it: "weapons", "armour".
    gear: Mapping[str, Catalogue[Any]]
    # The profile fields that are enough for an unplanned foe.
    quick_fields: Sequence[Setting]

    actions: Mapping[str, Action[F, O]]
    tools: Sequence[Tool[F, O]]
    # What the GM or a script can put on a fighter, by its word. Includes "surprised".
    conditions: Mapping[str, Effect]
    # What the GM's own effects may change, with labels.
    effect_stats: Mapping[str, str]
    # How the game's own rolls are typed, key to meaning, for the sheet of keys.
    roll_keys: Mapping[str, str]
    # The heading over `Result.down`, and the unit of `Result.damage`.
    down_label: str
    damage_label: str

    # Fighters

    @abstractmethod
    def new_fighter(self, id: int, profile: Any) -> F:
        """Unhurt, with the first weapon in hand."""

    @abstractmethod
    def refit(self, fighter: F, profile: Any) -> None:
        """Give a fighter an edited profile, keeping the harm it has taken."""

    @abstractmethod
    def set_health(self, table: Table, fight: Fight[F, O], fighter: F, left: int) -> None:
        """Correct the gauge in place, with none of a blow's consequences."""

    def settle(self, fight: Fight[F, O]) -> None:
        """Tidy up after the GM's edits: a grapple whose holder was removed, say."""

    # Turns

    @abstractmethod
    def initiative_bonus(self, fight: Fight[F, O], fighter: F) -> Sum:
        """Added to a d10. Its total also breaks ties."""

    # Whether fighters still tied roll off, or keep their roster order.
    rolls_off: bool = False

    @abstractmethod
    def start_round(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Also called for a fighter who enters in mid-round."""

    @abstractmethod
    def start_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None: ...

    @abstractmethod
    def end_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None: ...

    @abstractmethod
    def idle(self, fighter: F) -> str:
        """The condition that leaves the fighter nothing to do on its turn, or ""."""

    @abstractmethod
    def suggested(self, fight: Fight[F, O], intent: Intent) -> Sequence[str]:
        """The ids of the few actions that fit the actor now, the likeliest first."""

    @abstractmethod
    def unfinished(self, fighter: F) -> str | None:
        """The action of which the fighter has attacks left to make."""

    # Descriptions

    @abstractmethod
    def gauge(self, fighter: F) -> Gauge: ...

    @abstractmethod
    def sheet(self, fight: Fight[F, O], fighter: F) -> Sheet: ...

    def badges(self, fighter: F) -> Sequence[Badge]:
        return [
            Badge(f"{e.name} {e.turns}" if e.turns else e.name, e.helpful, f"{e.text} {e.duration}".strip())
            for e in fighter.effects
        ]

    @abstractmethod
    def defences(self, fight: Fight[F, O], fighter: F) -> Sequence[str]:
        """The defences not yet spent, a word each."""

    @abstractmethod
    def budget(self, fight: Fight[F, O], fighter: F) -> str:
        """What is left of the turn: "one half action left"."""

    @abstractmethod
    def weapons(self, fighter: F) -> Mapping[str, str]:
        """What the fighter could attack with, id to label, the obvious one first."""

    # Scripts

    @abstractmethod
    def start_as(self, fighter: F, start: Mapping[str, Any]) -> None:
        """Apply a script's `start`, its conditions aside. Raises AffrayError."""

    @abstractmethod
    def script_intent(
        self, fight: Fight[F, O], intent: Intent, keys: Mapping[str, Any], defence: str
    ) -> Intent:
        """Fill in a step's own keys, `weapon` among them. Raises AffrayError for one it does not know."""

    @abstractmethod
    def report(self, fight: Fight[F, O], fighter: F) -> dict[str, Any]:
        """The game's part of a combatant in the command line's report."""

    # The forecast

    # Sentences for the forecast: how its fighters behave, and what it leaves out.
    tactic: str
    not_modelled: Sequence[str]
    # The keys of `risks`, with labels. Includes "dead".
    risk_labels: Mapping[str, str]
    # The risks that are a death bought off, and so weigh as one, each with the words for it.
    reprieves: Mapping[str, str] = MappingProxyType({})

    @abstractmethod
    def take_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Play the rest of the fighter's turn by the stated tactic, through the game's own actions."""

    @abstractmethod
    def still_fights(self, fighter: F) -> bool:
        """Whether a fighter who is present still counts for its side."""

    @abstractmethod
    def risks(self, before: F, after: F) -> Sequence[str]:
        """Which of `risk_labels` befell the fighter between two states."""

    # Between fights

    aftermath_tools: Sequence[Tool[F, O]]

    @abstractmethod
    def aftermath(self, fighter: F) -> Sequence[str]:
        """What the fight has left the fighter with, and what is due, a short sentence each."""

    @abstractmethod
    def carried(self, fighter: F) -> F:
        """A fresh fighter with only what outlasts a fight: wounds, injuries, points spent."""


AnySystem = GameSystem[Any, Any]
