"""A trait that is an action of its own: a troll's vomit, a dragon's breath, a vampire's gaze."""

from affray.engine.abilities.record import Ability, Clause
from affray.engine.abilities.running import Use, leave_on, matters
from affray.engine.abilities.sentence import amount_in_words, sentence
from affray.engine.abilities.vocabulary import TEST
from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting, Targets
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.reach import RADII, gets_clear, shape_of
from affray.systems.wfrp2e.abilities.use import WfrpUse
from affray.systems.wfrp2e.actions.costs import FULL, WfrpAction, hindrances, refuse, spend
from affray.systems.wfrp2e.actions.reach import out_of_sight
from affray.systems.wfrp2e.attack.engagement import in_melee, turn_on
from affray.systems.wfrp2e.sheet.gear import time_taken
from affray.systems.wfrp2e.sheet.spells import HIT
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import poisons, unseen

ID, WHICH = "special", "ability"
# It waits for the GM to see a reason, so the panel does not suggest it.
AT_THE_GMS_WORD = "at the GM's word"
# The rounds between two uses.
_PAUSES = {"once a round": 1, "every other round": 2}
_UNDER_ATTACK = 20
_GAZING = "gazing"


def own_actions(fight: WfrpFight, fighter: WfrpFighter) -> dict[str, Ability]:
    """By id. Those that wait for the GM's word come last."""
    abilities = snapshot_of(fighter, fight.options).triggered("action")
    return {each.id: each for each in sorted(abilities, key=lambda each: AT_THE_GMS_WORD in each.tags)}


def _chosen(fight: WfrpFight, intent: Intent) -> Ability | None:
    abilities = own_actions(fight, fight.fighters[intent.actor])
    return abilities.get(str(intent.settings.get(WHICH))) or next(iter(abilities.values()), None)


def _is_attack(ability: Ability) -> bool:
    """A full action at a foe is the round's attack action."""
    return ability.halves >= FULL and ability.reach not in ("self", "allies")


def _targeting(fight: WfrpFight, intent: Intent) -> Targets:
    ability = _chosen(fight, intent)
    if (
        ability is None
        or ability.reach in ("self", "allies")
        or (ability.reach == "area" and not ability.area)
    ):
        return Targets()
    if ability.reach == "area":
        return Targets("opponent", area=True, shape=shape_of(ability.area), partly=True)
    return Targets("anyone" if ability.reach == "touch" else "opponent")


def _targets(fight: WfrpFight, intent: Intent, ability: Ability) -> list[WfrpFighter]:
    """Those wholly inside an area roll first. An area with no shape takes every foe in sight."""
    actor = fight.fighters[intent.actor]
    near = (
        line.within(fight, actor, ability.yards)
        if ability.yards and line.is_placed(fight)
        else fight.present()
    )
    if ability.reach == "self" or (ability.reach == "touch" and intent.target is None):
        return [actor]
    if ability.reach == "allies":
        return [other for other in near if other.side == actor.side and other is not actor]
    if ability.reach != "area":
        return [fight.fighters[key] for key in intent.targets[:1]]
    if not ability.area:
        return [foe for foe in near if foe.side != actor.side and not line.sight_blocked(actor, foe)]
    inside = [key for key in dict.fromkeys((*intent.targets, *intent.partly)) if key != actor.id]
    return [fight.fighters[key] for key in sorted(inside, key=lambda key: key in intent.partly)]


def _why_out_of_reach(fight: WfrpFight, intent: Intent, ability: Ability, target: WfrpFighter) -> str:
    actor = fight.fighters[intent.actor]
    close = ability.reach in ("melee", "touch")
    limit = line.ADJACENT if close else ability.yards + RADII.get(ability.area, 0) if ability.yards else 0
    yards = intent.number("yards") or line.distance(fight, actor, target) or 0
    if limit and yards > limit:
        return f"{target} is {yards} yards away, and {ability.name} reaches {limit}"
    if close:
        return "" if line.level(actor) == line.level(target) else f"{target} is at another height"
    if not ability.yards:
        # What needs only to be seen works from any height.
        return line.sight_blocked(actor, target)
    return next((refusal.rule for refusal in out_of_sight(actor, target)), "")


def _refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    actor, ability = fight.fighters[intent.actor], _chosen(fight, intent)
    if ability is None:
        return [Refusal(f"{actor} has no special action", final=True)]
    targets = _targets(fight, intent, ability)
    if _targeting(fight, intent).kind == "opponent" and (not targets or targets[0] is actor):
        return [Refusal(f"{ability.name} needs a target", final=True)]
    if absent := next((target for target in targets if target.status != "fighting"), None):
        return [Refusal(f"{absent} is not in the fight ({absent.status})", final=True)]
    last = actor.used.get(ability.id)
    against = refuse(
        (_is_attack(ability) and actor.attacked, "Only one attack action a round, and it is already made"),
        (last is not None and ability.category == "poison", f"{actor}'s {ability.name} is used up"),
        *(
            (
                tag in ability.tags and last is not None and fight.round - last < pause,
                f"{ability.name} is used only {tag}",
            )
            for tag, pause in _PAUSES.items()
        ),
    )
    for target in targets:
        if target is not actor:
            why = _why_out_of_reach(fight, intent, ability, target)
            against += refuse((why, why)) + (unseen.refusals(target) if ability.reach != "area" else [])
    return [*against, *hindrances(fight, actor, ID, min(FULL, ability.halves))]


def _perform(table: Table, fight: WfrpFight, intent: Intent) -> None:
    actor, ability = fight.fighters[intent.actor], _chosen(fight, intent)
    if ability is None:
        return
    targets = _targets(fight, intent, ability)
    if ability.reach == "melee":
        line.close_with(fight, actor, targets[0])
        turn_on(fight, actor, targets[0])
    spend(fight, actor, ability.halves)
    actor.attacked = actor.attacked or _is_attack(ability)
    if ability.id == "vanish" and unseen.appear(table, actor):
        return
    if intent.zone:
        aimed = [
            each.model_copy(update={"what": intent.zone}) if each.verb == HIT else each for each in ability.do
        ]
        ability = ability.model_copy(update={"do": tuple(aimed)})
    if ability.do:
        whom = ", ".join(target.name for target in targets if target is not actor)
        table.note("{}: {}{}", actor, ability.name, f", on {whom}" if whom else "")
    for target in targets:
        if target.id not in intent.partly or not gets_clear(table, fight, target, ability):
            use_on(table, fight, actor, ability, target)


def use_on(table: Table, fight: WfrpFight, owner: WfrpFighter, ability: Ability, target: WfrpFighter) -> None:
    if ability.category == "poison" or not _PAUSES.keys().isdisjoint(ability.tags):
        owner.used = {**owner.used, ability.id: fight.round}
    if "easier in melee" in ability.tags and in_melee(fight, owner):
        eased = (
            each.revised(modifier=each.modifier + _UNDER_ATTACK) if each.verb == TEST else each
            for each in ability.do
        )
        ability = ability.model_copy(update={"do": tuple(eased)})
    use, wounds = Use(table, fight, ability, owner, target), target.wounds
    if ability.do and not matters(MEANINGS, use, ability.do):
        table.note("{} does nothing to {}", ability.name, target)
    elif ability.id == "gaze" and fight.options.house.runs_traits:
        _gaze(use)
    else:
        poisons.work(use)
    if ability.reach == "melee" and target.wounds < wounds:
        target.wounded_in_melee = True


def _gaze(use: WfrpUse) -> None:
    """One who was held by it last round gets no new test."""
    gazer, victim = use.owner, use.target
    before = victim.effects
    if any(_GAZING in effect.tags and effect.source == victim.id for effect in gazer.effects):
        for clause in use.ability.do[0].fail if use.ability.do else ():
            leave_on(MEANINGS, use, clause)
    else:
        poisons.work(use)
    gazer.effects = tuple(effect for effect in gazer.effects if _GAZING not in effect.tags)
    if victim.effects is not before:
        text = f"A half action next turn keeps {victim} helpless, with no test."
        gazer.gain(Effect("Gazing", tags=(_GAZING,), source=victim.id, helpful=True, text=text).lasting(1))


def _settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
    abilities = own_actions(fight, fight.fighters[intent.actor])
    if not abilities:
        return []
    ranked = list(abilities.values())
    labels = {ability.id: ability.label for ability in ranked}
    notes = {each.id: each.text or sentence(MEANINGS.vocabulary, each) for each in ranked}
    return [Setting(WHICH, "Special action", ranked[0].id, labels, listed=True, notes=notes)]


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    ability = _chosen(fight, intent)
    if ability is None:
        return Preview()
    parts = [time_taken(ability.halves), *(_gist(ability, clause) for clause in ability.do)]
    if ability.yards:
        parts.append(f"{ability.yards} yd")
    return Preview(", ".join(filter(None, parts)))


def _gist(ability: Ability, clause: Clause) -> str:
    """The word or two of a clause that a row of the panel has room for."""
    if clause.verb == HIT:
        return f"Damage {amount_in_words(MEANINGS.vocabulary, ability, clause.amount)}"
    if clause.verb == TEST:
        tested = CHARACTERISTICS.get(clause.what, clause.what)
        return f"opposed {tested} test" if clause.opposed else f"{tested} test"
    return ""


SPECIAL = WfrpAction(
    ID,
    "Special action",
    key="D",
    cost="varies",
    rule="An action that one of the creature's traits gives it, such as vomit or breath.",
    perform=_perform,
    refusals=_refusals,
    settings=_settings,
    preview=_preview,
    targets="anyone",
    targeting=_targeting,
)
