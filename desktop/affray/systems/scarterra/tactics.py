"""How fighters behave in a forecast. They take the same actions as at the table."""

from collections.abc import Sequence
from types import MappingProxyType

from affray.engine.dice.table import Table
from affray.engine.game import Tactic
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions.attacks import declare
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.attack.declared import Declared
from affray.systems.scarterra.attack.manoeuvres import BRAWL, SHOOT, STRIKE
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.present.suggestions import attack_with, preparation
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

DESCRIPTION = (
    "Everyone keeps to one opponent, choosing the least beset, and strikes, shoots or brawls with what is "
    "in hand. First they stand up, take up a weapon or reload if they must, and an archer in melee draws a "
    "melee weapon. Each makes the best defence that costs no attack."
)
NOT_MODELLED = (
    "The manoeuvres other than Strike, and grapples, split actions and called shots.",
    "Willpower, flanking, distance, fatigue and running away.",
)

_ATTACKS = {manoeuvre.id: manoeuvre for manoeuvre in (STRIKE, SHOOT, BRAWL)}
_PLAINLY = Declared()


def _opponent(fight: ScarterraFight, fighter: ScarterraFighter) -> ScarterraFighter | None:
    last = fight.fighters.get(fighter.target or 0)
    if last and last.status == "fighting" and last.side != fighter.side and still_fights(last):
        return last
    standing = [other for other in fight.opponents(fighter) if still_fights(other)]
    return min(
        standing, key=lambda other: (other.id not in fighter.engaged, len(other.engaged)), default=None
    )


def next_deed(fight: ScarterraFight, fighter: ScarterraFighter) -> Intent | None:
    """Always a legal one. None ends the turn."""
    if fighter.a_done >= fighter.a_parts or not still_fights(fighter):
        return None
    attack = attack_with(fighter)
    if (attack != "strike" or fighter.effects) and (first := preparation(fight, fighter, attack)):
        return first
    target = _opponent(fight, fighter)
    if target is None:
        return None
    intent = Intent(fighter.id, attack, target.id)
    planned = declare(_ATTACKS[attack], fight, intent, _PLAINLY._replace(defence="none"))
    if planned is None or planned.plan.wielded.place in fighter.unloaded:
        return None
    return None if planned.plan.attack and planned.plan.attack.empty else intent


def take_turn(table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    while intent := next_deed(fight, fighter):
        ACTIONS[intent.action].perform(table, fight, intent)
        if intent.target is not None:
            fighter.target = intent.target


class ScarterraTactic(Tactic[ScarterraFighter, ScarterraOptions]):
    description, not_modelled = DESCRIPTION, NOT_MODELLED
    risk_labels = MappingProxyType({"dead": "Dead", "down": "Down, alive", "wounded": "Wounded or worse"})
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
