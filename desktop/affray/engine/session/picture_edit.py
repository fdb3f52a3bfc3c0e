"""Giving fighters the GM's own picture."""

from dataclasses import dataclass

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.session.edits import OnFighters
from affray.engine.state.fight import AnyFight


@dataclass(frozen=True)
class GivePicture(OnFighters):
    # Its id in the store of pictures.
    picture: str
    verb = "Picture"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for fighter in self.chosen(fight):
            styling = fighter.profile.styling.revised(picture=self.picture)
            system.rules.refit(fighter, fighter.profile.revised(styling=styling))
