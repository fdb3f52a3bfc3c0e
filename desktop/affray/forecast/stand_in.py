"""The GM's choice of who fights for a character kept on paper."""

from dataclasses import dataclass

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.session.edits import OnFighters
from affray.engine.state.fight import AnyFight


@dataclass(frozen=True)
class PickStandIn(OnFighters):
    creature: str
    verb = "Stand-in"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for fighter in self.chosen(fight):
            fighter.profile = fighter.profile.revised(stand_in=self.creature)
