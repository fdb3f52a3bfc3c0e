"""Before a shot: aiming and loading."""

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal
from affray.systems.scarterra.actions import action_rolls, costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.actions.stances import slot_of, slot_preview, slot_refusals, slot_settings
from affray.systems.scarterra.attack import declared
from affray.systems.scarterra.attack.manoeuvres import SHOOT, THROW
from affray.systems.scarterra.attack.plan import wielded
from affray.systems.scarterra.pool import Pool, dice_count, roll
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_HASTE_DIFFICULTY, _HASTE_SUCCESSES = 7, 2


def _aim_after(fight: ScarterraFight, actor: ScarterraFighter, target: int | None) -> int:
    turns = actor.aim + 1 if actor.target == target else 1
    return (
        turns if actor.profile.on_paper else min(turns, snapshot_of(actor, fight.options).dots("perception"))
    )


def _aim(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    turns = _aim_after(fight, actor, intent.target)
    costs.spend(actor)
    actor.aim, actor.target = turns, intent.target
    table.note("{} aims at {} (+{})", actor, fight.fighters[intent.target or actor.id], dice_count(turns))


def _aim_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    if not any(wielded(shot, snapshot_of(actor, fight.options), None) for shot in (SHOOT, THROW)):
        return [Refusal("Aiming needs a bow or a Throwable weapon in hand", final=True)]
    against = costs.whole_action_refusals(fight, actor, "Aiming")
    if empty_bows(actor):
        against.append(Refusal("The bow must be loaded before it is aimed"))
    return against


def _aim_preview(fight: ScarterraFight, intent: Intent) -> Preview:
    return Preview(f"+{dice_count(_aim_after(fight, fight.fighters[intent.actor], intent.target))}")


def empty_bows(actor: ScarterraFighter) -> list[int]:
    return [place for place in hands.in_hand(actor) if place in actor.unloaded]


def _load(actor: ScarterraFighter) -> None:
    actor.unloaded = tuple(place for place in actor.unloaded if place not in hands.in_hand(actor))


def _reload(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    costs.spend(actor, slot_of(fight, intent))
    _load(actor)
    table.note("{} reloads", actor)


def _nothing_to_load(actor: ScarterraFighter) -> list[Refusal]:
    return [] if empty_bows(actor) else [Refusal(f"{actor} has no unloaded bow in hand", final=True)]


def _reload_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    against = _nothing_to_load(actor) or slot_refusals(fight, intent)
    if not against and slot_of(fight, intent) == "a" and costs.parts_left(fight, actor, "a") > 1:
        return [Refusal("To load and shoot with one split action takes a roll: use Load in haste")]
    return against


def _haste_pool(fight: ScarterraFight, intent: Intent) -> Pool:
    actor = fight.fighters[intent.actor]
    return action_rolls.action_roll(
        "Load in haste", fight, actor, ("dexterity", "archery"), _HASTE_DIFFICULTY, intent, id="load-in-haste"
    )


def _load_in_haste(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    score = roll(table, actor, _haste_pool(fight, intent))
    in_time = score.successes >= _HASTE_SUCCESSES
    if in_time:
        actor.a_parts = max(2, actor.a_parts)
    costs.spend(actor)
    if not in_time:
        actor.a_done = max(actor.a_done, actor.a_parts)
    _load(actor)
    table.note("{} reloads in time to shoot" if in_time else "{} reloads, but too slowly to shoot", actor)
    willpower.pay_for(table, actor, score)


def _haste_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    return _nothing_to_load(actor) or [
        *costs.refusals(fight, actor),
        *action_rolls.refusals(_haste_pool(fight, intent)),
    ]


def _haste_preview(fight: ScarterraFight, intent: Intent) -> Preview:
    pool = _haste_pool(fight, intent)
    return Preview(f"{pool.brief}, needs {_HASTE_SUCCESSES}", (pool.size, pool.difficulty))


AIM: ScarterraAction = Action(
    "aim",
    "Aim",
    key="Shift+A",
    cost=costs.ATTACK,
    rule="Each turn adds a die to the next shot, up to Perception, if the target only walks.",
    perform=_aim,
    refusals=_aim_refusals,
    preview=_aim_preview,
    targets="opponent",
)
RELOAD: ScarterraAction = Action(
    "reload",
    "Reload",
    key="Shift+R",
    cost=costs.EITHER,
    rule="Load the bow in hand, with no roll.",
    perform=_reload,
    refusals=_reload_refusals,
    settings=slot_settings,
    preview=slot_preview,
)
LOAD_IN_HASTE: ScarterraAction = Action(
    "load-in-haste",
    "Load in haste",
    key="Shift+K",
    cost=costs.ATTACK,
    rule="Two successes on Dexterity + Archery at difficulty 7 leave part of a split action for the shot.",
    perform=_load_in_haste,
    refusals=_haste_refusals,
    settings=lambda *_: declared.ANY_ROLL,
    preview=_haste_preview,
)
