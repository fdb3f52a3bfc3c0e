"""Inside a grapple: escaping, squeezing and letting go."""

from collections.abc import Callable
from typing import NamedTuple

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result
from affray.systems.scarterra.abilities import triggers
from affray.systems.scarterra.actions import action_rolls, costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.attack import declared
from affray.systems.scarterra.attack.damage import Harm, damage_less_soak, with_extra
from affray.systems.scarterra.attack.manoeuvres import BEAR_HUG
from affray.systems.scarterra.attack.plan import Moment, Plan, plan_of
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import Pool, Score, roll
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

CONTEST = ("strength", "brawl")


class _Struggle(NamedTuple):
    actor: ScarterraFighter
    other: ScarterraFighter
    pool: Pool
    resistance: Pool
    # The bear hug, if the actor is squeezing.
    hug: Plan | None


def _struggle(fight: ScarterraFight, intent: Intent) -> _Struggle | None:
    actor, squeezes = fight.fighters[intent.actor], intent.action == "squeeze"
    others = fight.held_by(actor) if squeezes else fight.holders_of(actor)
    if not others or (squeezes and not actor.has("hugging")):
        return None
    other, hug = next((o for o in others if o.id == intent.target), others[0]), None
    if squeezes:
        snapshots = snapshot_of(actor, fight.options), snapshot_of(other, fight.options)
        hug = plan_of(BEAR_HUG, *snapshots, declared.Declared(), Moment(holder=True, ignored=intent.ignored))
    split = costs.split_penalty(actor.a_parts, actor.a_done)
    pool = action_rolls.action_roll(
        intent.action.title(), fight, actor, CONTEST, 6, intent, split, id=intent.action
    )
    resistance = action_rolls.action_roll("Resist", fight, other, CONTEST, 6, id="resist")
    return _Struggle(actor, other, pool, resistance, hug)


def _roll(table: Table, struggle: _Struggle) -> tuple[Score, Score, bool, Harm | None]:
    """The actor rolls first. Whoever is held needs strictly more to get free."""
    actor, other, pool, resistance, hug = struggle
    own, against = roll(table, actor, pool), roll(table, other, resistance)
    freed = against.successes > own.successes if hug else own.successes > against.successes
    if hug is None or freed:
        return own, against, freed, None
    return (
        own,
        against,
        freed,
        table.roll(damage_less_soak, actor, other, with_extra(hug.damage, 0), hug.soak),
    )


def _perform(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    struggle = _struggle(fight, intent)
    if struggle is None:
        return
    actor, other = struggle.actor, struggle.other
    holder, victim = (actor, other) if struggle.hug else (other, actor)
    table.begin_attack(other)
    own, against, freed, harm = _roll(table, struggle)
    costs.spend(actor)
    if harm is None:
        scores = (against, own) if struggle.hug else (own, against)
        table.record(narration.struggle, victim, holder, *scores)
    else:
        table.record(narration.hazard, holder, victim, harm, "bashing", fight.options)
        health.hurt(table, fight, victim, harm.levels, "bashing", "body")
        triggers.when_wounded(table, fight, victim, harm.levels)
    if freed:
        fight.let_go(holder, victim)
    willpower.pay_for(table, actor, own)
    willpower.pay_for(table, other, against)


def _refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    struggle, actor = _struggle(fight, intent), fight.fighters[intent.actor]
    if struggle is None:
        rule = (
            "has no one in a bear hug" if intent.action == "squeeze" else "is not held by anyone in the fight"
        )
        return [Refusal(f"{actor} {rule}", final=True)]
    return [*costs.refusals(fight, actor), *action_rolls.refusals(struggle.pool)]


def _preview(fight: ScarterraFight, intent: Intent) -> Preview:
    struggle = _struggle(fight, intent)
    if struggle is None:
        return Preview()
    pool = struggle.pool
    return Preview(f"{pool.brief}, against {struggle.resistance.brief}", (pool.size, pool.difficulty))


def _odds(fight: ScarterraFight, intent: Intent) -> Callable[[Table], Result] | None:
    struggle = _struggle(fight, intent)
    if struggle is None:
        return None

    def result(table: Table) -> Result:
        _, _, freed, harm = _roll(table, struggle)
        if harm is None:
            return Result(freed and not struggle.hug, effect=freed)
        return Result(True, harm.levels, "body", 0 < harm.levels >= struggle.other.boxes_left)

    return result


def _let_go(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    for victim in fight.held_by(actor):
        fight.let_go(actor, victim)
        table.note("{} lets go of {}", actor, victim)
    actor.lose("holding")


def _let_go_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    if not actor.has("holding"):
        return [Refusal(f"{actor} is not holding anyone", final=True)]
    return [] if fight.has_turn(actor) else [Refusal("A holder lets go on their own turn")]


def _contest(id: str, key: str, rule: str) -> ScarterraAction:
    settings = declared.ANY_ROLL
    return Action(
        id,
        id.title(),
        key=key,
        cost=costs.ATTACK,
        rule=rule,
        perform=_perform,
        refusals=_refusals,
        settings=lambda *_: settings,
        preview=_preview,
        odds=_odds,
        effect="freed",
    )


ESCAPE = _contest(
    "escape", "Shift+E", "Both roll Strength + Brawl. The one who is held needs more successes."
)
SQUEEZE = _contest(
    "squeeze", "Shift+Q", "Keep up a bear hug. Unless the victim wins the contest, it takes the damage again."
)
LET_GO: ScarterraAction = Action(
    "let-go",
    "Let go",
    key="Shift+L",
    cost="free",
    rule="End a hold.",
    perform=_let_go,
    refusals=_let_go_refusals,
)
