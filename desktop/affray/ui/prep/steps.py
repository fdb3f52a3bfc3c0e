"""Changes to the open encounter that are made from a dialog, and the words that report them."""

from collections.abc import Mapping

from affray.engine.errors import AffrayError
from affray.engine.fight import AnyFight
from affray.engine.fighter import Fighter
from affray.engine.step import Deed
from affray.engine.system import AnySystem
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


def left_with(system: AnySystem, fighter: Fighter) -> str:
    """Its harm, and the tests that are due, in a line."""
    sentences = [sentence.rstrip(".") for sentence in system.aftermath(fighter)]
    sentences = sentences or [system.gauge(fighter).words.capitalize()]
    if fighter.status != "fighting" and not any(fighter.status in s.lower().split() for s in sentences):
        sentences.insert(0, fighter.status.capitalize())
    return ". ".join(sentences)


def listed(names: list[str]) -> str:
    """Names as a sentence has them: Klaus, Thariel and Brunhild."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
