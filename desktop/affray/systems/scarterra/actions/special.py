"""A creature's own special actions, such as a breath or a gaze that the GM has written."""

from affray.engine.abilities.record import Ability
from affray.engine.abilities.running import Use, fire
from affray.engine.abilities.sentence import sentence
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Refusal, Setting, Targets
from affray.systems.scarterra.abilities import aiming, triggers
from affray.systems.scarterra.abilities.meanings import MEANINGS
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import standing_of

ABILITY = "ability"


def specials_of(fighter: ScarterraFighter) -> dict[str, Ability]:
    triggered = standing_of(fighter.profile, fighter.effects).triggered
    return {ability.id: ability for ability in triggered.get("action", ())}


def _chosen(fight: ScarterraFight, intent: Intent) -> Ability | None:
    specials = specials_of(fight.fighters[intent.actor])
    return specials.get(str(intent.settings.get(ABILITY))) or next(iter(specials.values()), None)


def _slot(fight: ScarterraFight, actor: ScarterraFighter, ability: Ability) -> costs.Slot | None:
    """A free action costs nothing, a half action is B, and anything longer is A."""
    if not ability.halves:
        return None
    return costs.spare_slot(fight, actor) if ability.halves == 1 else "a"


def _perform(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor, ability = fight.fighters[intent.actor], _chosen(fight, intent)
    if ability is None:
        return
    if slot := _slot(fight, actor, ability):
        costs.spend(actor, slot)
    table.note("{} uses {}", actor, ability.name)
    for target in aiming.reached(fight, intent, aiming.targets_of(ability)):
        if ability.reach == "melee":
            fight.turn_on(actor, target)
        before = target.levels
        fire(MEANINGS, Use(table, fight, ability, actor, target))
        triggers.when_wounded(table, fight, target, target.levels - before)


def _refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor, ability = fight.fighters[intent.actor], _chosen(fight, intent)
    if ability is None:
        return [Refusal(f"{actor} has no special action", final=True)]
    takes = aiming.targets_of(ability)
    if missing := aiming.missing(ability, intent, takes, aiming.reached(fight, intent, takes)):
        return missing
    slot = _slot(fight, actor, ability)
    against = costs.refusals(fight, actor, slot) if slot else costs.unable(actor)
    yards, reach = ground.yards_of(fight, intent), aiming.reach_of(ability)
    if takes.kind and yards is not None and reach is not None and yards > reach:
        against.append(aiming.out_of_reach(ability, yards, reach))
    return against


def _settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    specials = specials_of(fight.fighters[intent.actor])
    if not specials:
        return []
    names = {id: ability.name for id, ability in specials.items()}
    notes = {id: ability.text or sentence(MEANINGS.vocabulary, ability) for id, ability in specials.items()}
    return [
        Setting(ABILITY, "Special action", next(iter(names)), names, notes=notes, listed=True),
        ground.YARDS,
    ]


def _targeting(fight: ScarterraFight, intent: Intent) -> Targets:
    ability = _chosen(fight, intent)
    return Targets() if ability is None else aiming.targets_of(ability)


SPECIAL: ScarterraAction = Action(
    "special",
    "Special action",
    key="Shift+F12",
    cost=costs.ATTACK,
    rule="One of the creature's own special actions.",
    perform=_perform,
    refusals=_refusals,
    settings=_settings,
    targets="anyone",
    targeting=_targeting,
)
