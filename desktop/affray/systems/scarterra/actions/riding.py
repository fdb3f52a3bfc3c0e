"""A mount attacks in its rider's turn, with an action of its own."""

from collections.abc import Callable, Sequence

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result, Setting
from affray.systems.scarterra.actions.attacks import ScarterraAction, action
from affray.systems.scarterra.attack.declared import SPLIT
from affray.systems.scarterra.attack.manoeuvres import BRAWL
from affray.systems.scarterra.state.fighter import ScarterraFight

_BRAWL = action(BRAWL)


def _of_the_mount(fight: ScarterraFight, intent: Intent) -> Intent | None:
    mount = fight.fighters[intent.actor].mount
    return None if mount is None else intent._replace(actor=mount, action=BRAWL.id, weapon=None)


def _perform(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    if own := _of_the_mount(fight, intent):
        _BRAWL.perform(table, fight, own)


def _refusals(fight: ScarterraFight, intent: Intent) -> Sequence[Refusal]:
    own = _of_the_mount(fight, intent)
    if own is None:
        return [Refusal(f"{fight.fighters[intent.actor]} is not mounted", final=True)]
    if own.target == own.actor:
        return [Refusal("A mount does not attack itself", final=True)]
    return _BRAWL.refusals(fight, own)


def _settings(fight: ScarterraFight, intent: Intent) -> Sequence[Setting]:
    own = _of_the_mount(fight, intent)
    return [setting for setting in _BRAWL.settings(fight, own) if setting is not SPLIT] if own else ()


def _preview(fight: ScarterraFight, intent: Intent) -> Preview:
    own = _of_the_mount(fight, intent)
    return _BRAWL.preview(fight, own) if own else Preview()


def _odds(fight: ScarterraFight, intent: Intent) -> Callable[[Table], Result] | None:
    own = _of_the_mount(fight, intent)
    return _BRAWL.roll_for_odds(fight, own) if own else None


MOUNT_ATTACK: ScarterraAction = Action(
    "mount-attack",
    "Mount attacks",
    key="Shift+Z",
    cost="the mount's",
    rule="The mount kicks, claws or bites, with its own action.",
    perform=_perform,
    refusals=_refusals,
    settings=_settings,
    preview=_preview,
    targets="opponent",
    odds=_odds,
)
