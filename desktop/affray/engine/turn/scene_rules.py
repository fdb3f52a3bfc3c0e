"""What a game says about holds, riders, flight, pace and nerve."""

from collections.abc import Mapping
from typing import Generic

from affray.engine.dice.table import Table
from affray.engine.state.fight import F, Fight, O


class SceneRules(Generic[F, O]):
    # What the light, the footing and cover do in this game, a sentence each, by their words.
    notes: Mapping[str, str] = {}

    def paces(self, fight: Fight[F, O], fighter: F) -> Mapping[str, int]:
        """The yards of each way of moving, the shortest first. Empty if they are kept on paper."""
        return {}

    def keeps_hold(self, holder: F, held: F) -> bool:
        """Whether a hold between two who are in the fight can go on."""
        return True

    def is_floored(self, fighter: F) -> bool:
        """Too far gone to stay in a saddle, or to carry anyone."""
        return fighter.has("prone")

    def unseat(self, table: Table, fight: Fight[F, O], rider: F, mount: F) -> None:
        """The rider has just come off, because one of the two is down. It still has the pair's altitude."""
        table.note("{} is no longer riding {}", rider, mount)

    def only_carries(self, fighter: F) -> bool:
        """A mount that never attacks: it takes no turn, and does not count for its side."""
        return False

    def check_flight(self, table: Table, fight: Fight[F, O], flier: F) -> None:
        """Bring down one who is in the air and can no longer stay there."""

    def never_breaks(self, fighter: F) -> bool:
        """The fearless and the mindless."""
        return False

    def keeps_nerve(self, table: Table, fight: Fight[F, O], fighter: F) -> bool:
        """The game's test of will, for one whose side has broken."""
        return False
