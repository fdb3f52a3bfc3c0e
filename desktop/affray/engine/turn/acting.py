"""Taking an action: its target, its legality, and the GM's last word."""

from collections.abc import Mapping, Sequence

from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.model import Value
from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn import mending
from affray.engine.turn.actions import Intent, Refusal, Setting


def _menacing(system: AnySystem, fight: AnyFight, actor: Fighter) -> list[Fighter]:
    """The opponents who still fight. A loose horse does not."""
    rules = system.rules
    return [f for f in fight.opponents(actor) if rules.still_fights(f) and not rules.scene.only_carries(f)]


def default_target(system: AnySystem, fight: AnyFight, actor: Fighter) -> int | None:
    """The last target, an engaged opponent, the only one in reach, or the only one. None: the GM says."""
    standing = [other.id for other in _menacing(system, fight, actor) or fight.opponents(actor)]
    engaged = [key for key in standing if any(key in each.engaged for each in fight.pair(actor))]
    # A mount that the GM chose to strike stays the target while it is ridden.
    if actor.target in (engaged or standing) or _last_target_is_ridden(fight, actor):
        return actor.target
    if engaged:
        return engaged[0]
    # A rider and its mount are one opponent, and the rider is the one to strike unless the GM says not.
    choices = [key for key in standing if fight.fighters[key].rider not in standing]
    choices = [key for key in choices if line.adjacent(fight, actor, fight.fighters[key])] or choices
    return choices[0] if len(choices) == 1 else None


def _last_target_is_ridden(fight: AnyFight, actor: Fighter) -> bool:
    last = fight.fighters.get(actor.target or 0)
    return last is not None and last.rider is not None and last.status == "fighting"


def heading(system: AnySystem, fight: AnyFight, actor: Fighter, target: int | None) -> int | None:
    """Whom a move goes towards: the target, or no one (the fray) if a foe lies that way, or the nearest."""
    if actor.at is None:
        return None
    if target is not None:
        return target
    foes = _menacing(system, fight, actor)
    if any(line.lies_towards_the_fray(actor, foe) for foe in foes):
        return None
    foe = min(foes, key=lambda other: line.distance(fight, actor, other) or 0, default=None)
    return foe.id if foe else None


def refusals(system: AnySystem, fight: AnyFight, intent: Intent) -> list[Refusal]:
    action, actor = system.rules.actions[intent.action], fight.fighters[intent.actor]
    if not fight.round:
        return [Refusal("The fight has not started: roll initiative first", final=True)]
    if actor.status != "fighting":
        return [Refusal(f"{actor} is not in the fight ({actor.status})", final=True)]
    if action.targets == "opponent":
        if intent.target in (None, intent.actor):
            return [Refusal(f"{action.label} needs a target", final=True)]
        if (target := fight.fighters[intent.target]).status != "fighting":
            return [Refusal(f"{target} is not in the fight ({target.status})", final=True)]
    return list(action.refusals(fight, intent))


def with_habits(system: AnySystem, fight: AnyFight, intent: Intent) -> Intent:
    """Fill in the remembered weapon and settings, where the intent names none."""
    actor = fight.fighters[intent.actor]
    if intent.weapon is None and actor.habits.get("weapon") in system.rules.weapons(actor):
        intent = intent._replace(weapon=actor.habits["weapon"])
    remembered = {}
    for setting in system.rules.actions[intent.action].settings(fight, intent):
        keeper = _keeper(fight, intent, setting.kept_by)
        value = keeper.habits.get(setting.id) if keeper else None
        if value is not None and setting.fits(value):
            remembered[setting.id] = value
    return intent._replace(settings={**remembered, **intent.settings})


def redirected(system: AnySystem, fight: AnyFight, intent: Intent, target: int) -> Intent:
    """The same action at someone else, who brings habits of its own, such as a declared defence."""
    settings = not_the_targets(system.rules.actions[intent.action].settings(fight, intent), intent.settings)
    return with_habits(system, fight, intent._replace(target=target, settings=settings))


def not_the_targets(settings: Sequence[Setting], values: Mapping[str, Value]) -> dict[str, Value]:
    theirs = {setting.id for setting in settings if setting.kept_by == "target"}
    return {key: value for key, value in values.items() if key not in theirs}


def insist(system: AnySystem, fight: AnyFight, intent: Intent) -> list[Refusal]:
    """Raise Illegal unless the action may go ahead. Returns the rules that the GM overrules."""
    against = refusals(system, fight, intent)
    blocking = [refusal for refusal in against if refusal.final or not intent.override]
    if blocking:
        raise Illegal("; ".join(refusal.rule for refusal in blocking))
    return against


def act(system: AnySystem, table: Table, fight: AnyFight, intent: Intent) -> None:
    action, actor = system.rules.actions[intent.action], fight.fighters[intent.actor]
    against = insist(system, fight, intent)
    _remember(system, fight, intent)
    for each in fight.pair(actor):
        each.hidden = False
    for refusal in against:
        table.note("The GM overrules: {}", refusal.rule)
    action.perform(table, fight, intent)
    if action.targets == "opponent":
        actor.target = intent.target
    mending.mend(system, table, fight)


def _keeper(fight: AnyFight, intent: Intent, kept_by: str | None) -> Fighter | None:
    key = {"actor": intent.actor, "target": intent.target}.get(kept_by or "")
    return None if key is None else fight.fighters[key]


def _remember(system: AnySystem, fight: AnyFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    if intent.weapon is not None:
        # The obvious weapon is no habit, so the choice follows whatever is drawn next.
        actor.habits = {key: value for key, value in actor.habits.items() if key != "weapon"}
        if intent.weapon != next(iter(system.rules.weapons(actor)), None):
            actor.habits = {**actor.habits, "weapon": intent.weapon}
    for setting in system.rules.actions[intent.action].settings(fight, intent):
        keeper = _keeper(fight, intent, setting.kept_by)
        if keeper and setting.id in intent.settings:
            keeper.habits = {**keeper.habits, setting.id: intent.settings[setting.id]}
