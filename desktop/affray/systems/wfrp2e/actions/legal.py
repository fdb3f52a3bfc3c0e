"""What a fighter may do now. The panel's suggestions and the forecast's tactic both rank this list."""

from collections.abc import Iterable, Iterator

from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions.attacks import ATTACK_RULES
from affray.systems.wfrp2e.actions.costs import WfrpAction
from affray.systems.wfrp2e.rules import RULES
from affray.systems.wfrp2e.state.fighter import WfrpFight
from affray.systems.wfrp2e.state.snapshot import snapshot_of


def legal_actions(fight: WfrpFight, facing: Intent, among: Iterable[str]) -> Iterator[Intent]:
    """Each way to take one of these actions that no rule refuses, in their order.

    `facing` gives the actor and its foe. An attack comes once for each weapon in hand, unless `facing` names
    one, and Cast once for each spell.
    """
    for id in among:
        action = RULES.actions[id]
        for intent in _ways_to(fight, action, facing._replace(action=id)):
            kind = action.takes(fight, intent).kind
            if kind == "opponent" and intent.target is None:
                continue
            if kind != "opponent" and not action.heads_for_target:
                intent = intent._replace(target=intent.actor if kind else None)
            if not action.refusals(fight, intent):
                yield intent


def _ways_to(fight: WfrpFight, action: WfrpAction, intent: Intent) -> list[Intent]:
    if action.id in ATTACK_RULES and intent.weapon is None:
        ready = snapshot_of(fight.fighters[intent.actor], fight.options).hands.ready
        return [intent._replace(weapon=wielded.id) for wielded in ready]
    if action.targeting is not None:
        for setting in action.settings(fight, intent):
            if setting.searched or setting.listed:
                return [intent._replace(settings={setting.id: choice}) for choice in setting.choices]
    return [intent]
