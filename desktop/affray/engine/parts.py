"""What a game provides, in one part for each of its users."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from affray.engine.abilities.record import Ability, Trigger
from affray.engine.abilities.running import Meanings
from affray.engine.abilities.sentence import SpecialRule
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.model import Value
from affray.engine.present.printout import Printout
from affray.engine.present.views import Badge, Gauge, Sheet
from affray.engine.state.effects import Effect
from affray.engine.state.fight import F, Fight, O
from affray.engine.turn.actions import Action, Intent, Setting, Tested, Tool
from affray.engine.turn.scene_rules import SceneRules

# An effect that lasts more rounds than this outlasts any fight, so its badge shows no count.
_LONGEST_COUNTED = 99


class Tests(ABC, Generic[F, O]):
    """The tests that the GM can call for, of any number of fighters at once."""

    # What the GM can set for the roll. + and − move the one that has a step.
    settings: Sequence[Setting]

    @abstractmethod
    def choices(self, fight: Fight[F, O]) -> Mapping[str, str]:
        """Everything that can be tested, id to label, the commonest first. One is found by typing."""

    @abstractmethod
    def roll(
        self, table: Table, fight: Fight[F, O], fighter: F, test: str, values: Mapping[str, Value]
    ) -> Tested:
        """One fighter's roll. It costs no action, and the caller logs the result."""

    def prevails(self, own: Tested, opposing: Tested) -> bool | None:
        """Whether one who tests comes off better than the opponent. None: the better pass wins."""
        return None

    def together(self, results: Sequence[Tested]) -> str:
        """What the rolls of several add up to, in a game where they do."""
        return ""


class Rules(ABC, Generic[F, O]):
    """What the engine needs to play the game."""

    actions: Mapping[str, Action[F, O]]
    tools: Sequence[Tool[F, O]]
    aftermath_tools: Sequence[Tool[F, O]]
    tests: Tests[F, O]
    # What the GM or a script can put on a fighter, by its word. Includes "surprised".
    conditions: Mapping[str, Effect]
    # What the GM's own effects may change, with labels.
    effect_stats: Mapping[str, str]
    # Whether fighters still tied for initiative roll off, or keep their roster order.
    rolls_off: bool = False
    scene: SceneRules[F, O] = SceneRules()
    # What the words of its abilities do.
    meanings: Meanings[F, O]

    def triggered(self, fight: Fight[F, O], fighter: F, trigger: Trigger) -> Sequence[Ability]:
        """The fighter's abilities that this moment sets off."""
        return ()

    @abstractmethod
    def new_fighter(self, id: int, profile: Any) -> F:
        """Unhurt, with the first weapon in hand."""

    @abstractmethod
    def refit(self, fighter: F, profile: Any) -> None:
        """Give a fighter an edited profile, keeping the harm it has taken."""

    @abstractmethod
    def carried(self, fighter: F) -> F:
        """A fresh fighter with only what outlasts a fight: wounds, injuries, points spent."""

    @abstractmethod
    def set_health(self, table: Table, fight: Fight[F, O], fighter: F, left: int) -> None:
        """Correct the gauge in place, with none of a blow's consequences."""

    def settle(self, fight: Fight[F, O]) -> None:
        """Tidy up after the GM's edits, with no dice: a health track that is now full, say."""

    @abstractmethod
    def initiative_bonus(self, fight: Fight[F, O], fighter: F) -> Sum:
        """Added to a d10. Its total also breaks ties."""

    @abstractmethod
    def start_round(self, table: Table, fight: Fight[F, O], fighters: Iterable[F]) -> None:
        """Also called for a fighter who enters in mid-round."""

    @abstractmethod
    def start_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None: ...

    def upkeep(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """As a turn starts, for one who has an effect or whose profile `stirs`. Its abilities come next."""

    @abstractmethod
    def end_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None: ...

    def end_round(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Only for one who has an effect, or whose profile `stirs`. Its abilities are set off next."""

    def variation(self, profile: Any) -> str:
        """What can be rolled for each such creature as it is added, in words for a tick box, or ""."""
        return ""

    def vary(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Roll the fighter's `variation`."""

    @abstractmethod
    def idle(self, fighter: F) -> str:
        """The condition that leaves the fighter nothing to do on its turn, or ""."""

    @abstractmethod
    def unfinished(self, fighter: F) -> str | None:
        """The action of which the fighter has attacks left to make."""

    @abstractmethod
    def still_fights(self, fighter: F) -> bool:
        """Whether a fighter who is present still counts for its side, as any with no effect does."""

    @abstractmethod
    def weapons(self, fighter: F) -> Mapping[str, str]:
        """What the fighter could attack with, id to label, the obvious one first."""


class Presentation(ABC, Generic[F, O]):
    """How the window shows the game."""

    # The profile fields that are enough for an unplanned foe.
    quick_fields: Sequence[Setting]
    # How the game's own rolls are typed, key to meaning, for the sheet of keys.
    roll_keys: Mapping[str, str]
    # The heading over `Result.down`, and the unit of `Result.damage`.
    down_label: str
    damage_label: str
    # The ids of the actions under each heading of the full list. Any that is left out comes last.
    action_groups: Mapping[str, Sequence[str]] = MappingProxyType({})

    @abstractmethod
    def suggested(self, fight: Fight[F, O], intent: Intent) -> Sequence[str]:
        """The ids of the few actions that fit the actor now, the likeliest first."""

    @abstractmethod
    def gauge(self, fighter: F) -> Gauge: ...

    @abstractmethod
    def sheet(self, fight: Fight[F, O], fighter: F) -> Sheet: ...

    def badges(self, fighter: F) -> Sequence[Badge]:
        return [
            Badge(
                f"{e.name} {e.turns}" if 0 < e.turns <= _LONGEST_COUNTED else e.name,
                e.helpful,
                f"{e.text} {e.duration}".strip(),
            )
            for e in fighter.effects
        ]

    def printout(self, fight: Fight[F, O], fighter: F) -> Printout:
        """For the printed roster."""
        return Printout(self.sheet(fight, fighter).lines, {})

    def special_rules(self, fight: Fight[F, O], fighter: F) -> Sequence[SpecialRule]:
        """What the GM must not forget about the fighter."""
        return ()

    @abstractmethod
    def defences(self, fight: Fight[F, O], fighter: F) -> Sequence[str]:
        """The defences not yet spent, a word each."""

    @abstractmethod
    def budget(self, fight: Fight[F, O], fighter: F) -> str:
        """What is left of the turn: "one half action left"."""

    @abstractmethod
    def aftermath(self, fighter: F) -> Sequence[str]:
        """What the fight has left the fighter with, and what is due, a short sentence each."""

    @abstractmethod
    def belongings(self, fighter: F) -> Sequence[str]:
        """The weapons and armour that could be taken from it, by name. Claws and hide are not."""


class Tactic(ABC, Generic[F, O]):
    """How the forecast plays the game."""

    # Sentences for the forecast: how its fighters behave, and what it leaves out.
    description: str
    not_modelled: Sequence[str]
    # The keys of `risks`, with labels. Includes "dead".
    risk_labels: Mapping[str, str]
    # The risks that are a death bought off, and so weigh as one, each with the words for it.
    reprieves: Mapping[str, str] = MappingProxyType({})
    # What a defeat means when those save everyone.
    defeat_survived: str = ""
    # The bundled creature that fights for a character kept on paper, until the GM picks another.
    stand_in: str = ""

    @abstractmethod
    def take_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Play the rest of the fighter's turn by the stated tactic, through the game's own actions."""

    @abstractmethod
    def risks(self, before: F, after: F) -> Sequence[str]:
        """Which of `risk_labels` befell the fighter between two states."""


class ScriptDialect(ABC, Generic[F, O]):
    """The game's own keys in a script and in a report."""

    @abstractmethod
    def start_as(self, fighter: F, start: Mapping[str, object]) -> None:
        """Apply a script's `start`, its conditions aside. Raises AffrayError."""

    def special_action(self, fight: Fight[F, O], actor: F, name: str) -> tuple[str, dict[str, str]] | None:
        """The action and its keys, where a step's `action` names one of the actor's own, such as "vomit"."""
        return None

    @abstractmethod
    def intent(self, fight: Fight[F, O], intent: Intent, keys: Mapping[str, object], defence: str) -> Intent:
        """Fill in a step's own keys, `weapon` among them. Raises AffrayError for one it does not know."""

    @abstractmethod
    def report(self, fight: Fight[F, O], fighter: F) -> dict[str, object]:
        """The game's part of a combatant in the command line's report."""
