"""How fighters behave in a forecast. They take the same actions as at the table."""

from collections.abc import Sequence
from types import MappingProxyType

from affray.engine.dice.table import Table
from affray.engine.parts import Tactic
from affray.engine.state import line
from affray.engine.state.scene import ALTITUDES
from affray.systems.scarterra.actions import legal
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.tactics.choosing import next_action
from affray.systems.scarterra.tactics.targets import opponent

DESCRIPTION = (
    "Of the foes in reach, everyone goes for the one that is most dangerous for the least work, and keeps to "
    "it, so both sides gang up. Each takes the legal action that the odds make worth most: a blow or two, a "
    "spell, or a grapple, trip, disarm or bash that helps its friends. They stand up, arm, reload, fly down "
    "and close in as they must, spend a point of Willpower a round while it lasts, and make the best defence "
    "that costs no attack. A mount attacks too, and a side flees at its breaking point."
)
NOT_MODELLED = (
    "Shield Sunder, Subdual Strike, called shots, throwing, aiming and full defence.",
    "Flanking, fatigue, seeking cover, taking flight, and keeping away from a foe. No one screens a friend, "
    "and any number can get at one foe.",
    "Saving Willpower or magic for later, and Willpower on a defence. An area spares friends, and catches "
    "three foes at most.",
    "A beast's grapples, special actions that are free, and rules that are only reminders.",
)

# No legal turn has this many actions in it.
_MOST_ACTIONS = 20


def take_turn(table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    if fighter.altitude != "ground":
        _come_down(table, fight, fighter)
    _act(table, fight, fighter)
    if mount := fight.mount_of(fighter):
        _act(table, fight, mount)


def _come_down(table: Table, fight: ScarterraFight, flier: ScarterraFighter) -> None:
    """One level for each move, as far as the opponent's."""
    target = opponent(fight, flier)
    if target is None:
        return
    while _height(flier) > _height(target):
        move = next(
            legal.legal_actions(fight, flier, target, legal.ways_to(fight, flier, target, "move")), None
        )
        if move is None:
            return
        ACTIONS[move.action].perform(table, fight, move)
        line.set_altitude(fight, flier, ALTITUDES[_height(flier) - 1])


def _height(fighter: ScarterraFighter) -> int:
    return ALTITUDES.index(line.level(fighter))


def _act(table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    for _ in range(_MOST_ACTIONS):
        intent = next_action(fight, fighter)
        if intent is None:
            return
        ACTIONS[intent.action].perform(table, fight, intent)
        if intent.target is not None and fight.fighters[intent.target].side != fighter.side:
            fighter.target = intent.target


class ScarterraTactic(Tactic[ScarterraFighter, ScarterraOptions]):
    description, not_modelled = DESCRIPTION, NOT_MODELLED
    risk_labels = MappingProxyType({"dead": "Dead", "down": "Down, alive", "wounded": "Wounded or worse"})
    stand_in = "Guard"
    take_turn = staticmethod(take_turn)

    def risks(self, before: ScarterraFighter, after: ScarterraFighter) -> Sequence[str]:
        if after.status == "dead":
            return ["dead", "wounded"] if before.status != "dead" else []
        if after.levels <= before.levels:
            return []
        if not after.boxes_left:
            return ["down", "wounded"]
        return ["wounded"] if (health.last_box(after) or 0) >= 2 else []


TACTIC = ScarterraTactic()
