"""The abilities that a blow sets off: on a hit, on a wound and on a kill."""

from collections.abc import Sequence

from affray.engine.abilities.record import Ability, Trigger
from affray.engine.abilities.running import Use, fire
from affray.engine.dice.questions import offer
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.use import WoundingUse
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.harm.loss import Loss
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import poisons

_WOUNDED = offer("Wounded", "Did that cost a Wound? Something more follows if it did.", id="wounded")


def at(fight: WfrpFight, fighter: WfrpFighter, trigger: Trigger) -> Sequence[Ability]:
    """Those of its own that this moment of the round sets off."""
    if trigger not in fighter.profile.stats.standing.triggered:
        for effect in fighter.effects:
            if effect.standing:
                break
        else:
            # Nor can any effect have granted one.
            return ()
    waiting = snapshot_of(fighter, fight.options).triggered(trigger)
    if fighter.wounded_in_melee and not fighter.drew_blood:
        return [*waiting]
    return [ability for ability in waiting if "if losing" not in ability.tags]


def after_hit(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    wielded: Wielded,
    loss: Loss | None,
    more: Sequence[Ability] = (),
) -> None:
    """Before the hit's critical, which the Wounds of a poison join. `more` belong to this one attack."""
    for ability, spent_as in _waiting(fight, attacker, wielded, "on hit", more):
        _set_off(table, fight, attacker, target, ability, spent_as, loss)
    on_wound = [
        (ability, spent_as)
        for ability, spent_as in _waiting(fight, attacker, wielded, "on wound", more)
        if "in a grapple" not in ability.tags or fight.holds(attacker, target)
    ]
    if on_wound and loss is not None and _wounds(table, fight, loss):
        for ability, spent_as in on_wound:
            _set_off(table, fight, attacker, target, ability, spent_as, loss)


def after_kill(table: Table, fight: WfrpFight, killer: WfrpFighter, wielded: Wielded) -> None:
    for ability, _ in _waiting(fight, killer, wielded, "on kill"):
        if "if unengaged" not in ability.tags or not (wielded.ranged or in_melee(fight, killer)):
            fire(MEANINGS, Use(table, fight, ability, killer, killer))


def _wounds(table: Table, fight: WfrpFight, loss: Loss) -> bool:
    if loss.victim.profile.on_paper:
        return not fight.options.house.runs_traits or table.ask(loss.victim, _WOUNDED) == "yes"
    return loss.lost > 0


def _waiting(
    fight: WfrpFight, owner: WfrpFighter, wielded: Wielded, trigger: Trigger, more: Sequence[Ability] = ()
) -> list[tuple[Ability, str]]:
    """Each with the key under which it is spent, if it is a coating."""
    found = [(each, each.id) for each in (*snapshot_of(owner, fight.options).triggered(trigger), *more)]
    found += [(each, f"{each.id} on {wielded.index}") for each in wielded.standing.triggered.get(trigger, ())]
    return [
        (each, key)
        for each, key in found
        if each.when == trigger
        and key not in owner.used
        and not (wielded.ranged and "melee only" in each.tags)
    ]


def _set_off(
    table: Table,
    fight: WfrpFight,
    owner: WfrpFighter,
    target: WfrpFighter,
    ability: Ability,
    spent_as: str,
    loss: Loss | None,
) -> None:
    if ability.category == "poison":
        owner.used = {**owner.used, spent_as: fight.round}
    numbers = {"lost": loss.lost if loss else 0}
    poisons.work(WoundingUse(table, fight, ability, owner, target, numbers, loss=loss))
