"""Changes to the open encounter that are made from a dialog."""

from collections.abc import Mapping

from affray.engine.errors import AffrayError
from affray.engine.fight import AnyFight
from affray.engine.step import Deed
from affray.engine.table import Table
from affray.ui.controller import Controller


def step(controller: Controller, label: str, deed: Deed, *, rolling: bool = True) -> None:
    """A refusal is raised, since the window's own notice may be hidden behind the dialog."""
    if not controller.do(label, deed, rolling=rolling):
        raise AffrayError(controller.play.notice)


def link(controller: Controller, label: str, links: Mapping[int, str]) -> None:
    """Tell fighters which members they have become."""

    def deed(table: Table, fight: AnyFight) -> None:
        for key, member in links.items():
            fight.fighters[key].member = member

    step(controller, label, deed)


def listed(names: list[str]) -> str:
    """Names as a sentence has them: Klaus, Thariel and Brunhild."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
