"""What a game says about holds, riders, flight, pace and nerve."""

from collections.abc import Mapping, Sequence
from typing import Generic

from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.engine.state.fight import F, Fight, O


class SceneRules(Generic[F, O]):
    # What each cover, light, footing and altitude does in this game, in a few words. Also "difficult".
    notes: Mapping[str, str] = {}
    # The bundled creatures that are offered as mounts.
    mounts: Sequence[str] = ()
    # What everyone has while it is pitch dark, in a game where that is a condition.
    blindness: Effect | None = None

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

    def start_turn(self, table: Table, fight: Fight[F, O], rider: F) -> None:
        """Called for one who rides, once its own turn and its mount's have started."""

    def end_turn(self, table: Table, fight: Fight[F, O], fighter: F) -> None:
        """Called for one who is ridden or in the air."""

    def can_fly(self, fight: Fight[F, O], fighter: F) -> bool:
        """By its own wings or its mount's."""
        return False

    def check_flight(self, table: Table, fight: Fight[F, O], flier: F) -> None:
        """Bring down one who is in the air and can no longer stay there."""

    def never_breaks(self, fighter: F) -> bool:
        """The fearless and the mindless."""
        return False

    def keeps_nerve(self, table: Table, fight: Fight[F, O], fighter: F) -> bool:
        """The game's test of will, for one whose side has broken."""
        return False
