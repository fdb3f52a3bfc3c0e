"""The edits by which a party's members come into a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.session.edits import Edit
from affray.engine.state.fight import AnyFight
from affray.storage.members import AnyMember, bring_up_to_date, join


@dataclass(frozen=True)
class Join(Edit):
    title: str
    members: Sequence[AnyMember]

    def label(self, fight: AnyFight) -> str:
        return f"Add {self.title}"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        join(system, table, fight, self.members)


@dataclass(frozen=True)
class CatchUp(Edit):
    """`behind` has each fighter's id, with the member that it stands for."""

    behind: Mapping[int, AnyMember]

    def label(self, fight: AnyFight) -> str:
        return "Bring the party up to date"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for key, member in self.behind.items():
            bring_up_to_date(system, fight, key, member)
