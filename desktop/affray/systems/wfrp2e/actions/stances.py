"""The actions that set something up: aim, stances, delay, feint, manoeuvre, frenzy and Fortune."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from affray.engine.dice.questions import offer
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent, Preview, Refusal, Result
from affray.systems.wfrp2e.actions.action_rolls import overpowers, struggle
from affray.systems.wfrp2e.actions.costs import (
    DIFFICULTY,
    FREE,
    FULL,
    HALF,
    Perform,
    WfrpAction,
    action,
    refuse,
    target_of,
)
from affray.systems.wfrp2e.actions.reach import out_of_reach
from affray.systems.wfrp2e.attack.engagement import turn_on
from affray.systems.wfrp2e.harm.fate import fortunate, pay
from affray.systems.wfrp2e.state import conditions
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import auras

# In yards.
_SHOVE = 2
_FOLLOW = offer("Follow", "Follow the foe, and stay engaged?", default="yes", id="follow")


def _taking(effect: Effect, words: str) -> Perform:
    def perform(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
        actor.gain(effect)
        table.note("{} {}", actor, words)

    return perform


def _says(summary: str) -> Callable[[WfrpFight, Intent], Preview]:
    return lambda *_: Preview(summary)


def _parry_preview(fight: WfrpFight, intent: Intent) -> Preview:
    actor = fight.fighters[intent.actor]
    hands = snapshot_of(actor).hands
    armed = actor.profile.on_paper or any(held and not held.ranged for held in (hands.main, hands.off))
    return Preview("allows a parry" if armed else "no weapon to parry with")


def _delay(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    actor.halves = 0
    actor.gain(conditions.DELAYING)
    table.note("{} delays, and keeps a half action in hand", actor)


def _can_rage(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    able = actor.profile.on_paper or snapshot_of(actor, fight.options).has("frenzy")
    return refuse((not able, "Needs the Frenzy talent"))


def _hurry(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    actor.halves += 1
    table.note("{} gains a half action", actor)
    pay(table, [actor])


def _can_hurry(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    return refuse(
        (not fortunate(actor), f"{actor} has no Fortune Point"),
        (fight.turn != actor.id, "An extra half action comes only on one's own turn"),
    )


def _sides(fight: WfrpFight, intent: Intent) -> list[tuple[WfrpFighter, Sum]]:
    actor, target = fight.fighters[intent.actor], target_of(fight, intent)
    own = _weapon_skill(snapshot_of(actor, fight.options).numbers, intent.number("modifier"), intent.ignored)
    return [(actor, own), (target, _weapon_skill(snapshot_of(target, fight.options).numbers))]


@lru_cache(maxsize=256)
def _weapon_skill(own: Numbers, difficulty: int = 0, ignored: frozenset[str] = frozenset()) -> Sum:
    return own.chance("ws", [Term(difficulty, "difficulty", "difficulty")], ignore=ignored)


def _feinted(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    target = target_of(fight, intent)
    actor.gain(conditions.FEINTING)
    table.note("{}'s feint draws {} out: a standard attack now meets no defence", actor, target)


def _shoved(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    target = target_of(fight, intent)
    table.note("{} forces {} {} yards back", actor, target, _SHOVE)
    fight.leave_melee(target)
    line.move_to(fight, target, line.away(fight, target, actor, _SHOVE))
    if table.ask(actor, _FOLLOW) == "yes":
        line.close_with(fight, actor, target)
        fight.engage(actor, target)


def _opposed(id: str, key: str, rule: str, on_a_win: Perform, effect: str) -> WfrpAction:
    """A half action of WS against WS."""
    label = id.capitalize()

    def perform(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
        target = target_of(fight, intent)
        line.close_with(fight, actor, target)
        turn_on(fight, actor, target)
        if auras.between(actor, target):
            auras.settle(fight)
        if struggle(table, fight, label, *_sides(fight, intent), id=id):
            on_a_win(table, fight, actor, intent)
        else:
            table.note("{}'s {} fails against {}", actor, id, target)

    def preview(fight: WfrpFight, intent: Intent) -> Preview:
        (_, own), (_, other) = _sides(fight, intent)
        return Preview(f"{own.total} against {other.total}" if own.known and other.known else "", (own,))

    def odds(fight: WfrpFight, intent: Intent) -> Callable[[Table], Result]:
        one, other = _sides(fight, intent)
        return lambda table: Result(won := overpowers(table, fight, label, one, other, [], id=id), effect=won)

    def rules(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
        return out_of_reach(fight, intent)

    described: dict[str, Any] = {"targets": "opponent", "preview": preview, "odds": odds, "effect": effect}
    return action(
        id,
        label,
        key=key,
        halves=HALF,
        rule=rule,
        then=perform,
        rules=rules,
        settings=lambda *_: [DIFFICULTY],
        **described,
    )


AIM = action(
    "aim",
    "Aim",
    key="A",
    halves=HALF,
    rule="+10 if the very next action is a standard attack.",
    then=_taking(conditions.AIMING, "aims"),
    preview=_says("for the next standard attack"),
)
PARRYING_STANCE = action(
    "parrying-stance",
    "Parrying stance",
    key="P",
    halves=HALF,
    rule="Allows one parry until next turn.",
    then=_taking(conditions.PARRYING, "takes a parrying stance"),
    preview=_parry_preview,
)
DEFENSIVE_STANCE = action(
    "defensive-stance",
    "Defensive stance",
    key="Shift+P",
    halves=FULL,
    rule="Melee attacks are at −20 until next turn.",
    then=_taking(conditions.DEFENSIVE, "takes a defensive stance"),
    preview=_says("−20 WS against"),
)
DELAY = action(
    "delay",
    "Delay",
    key="Z",
    halves=HALF,
    rule="Ends the turn, and keeps a half action to take before the next.",
    then=_delay,
)
FRENZY = action(
    "frenzy",
    "Frenzy",
    key="Shift+O",
    halves=FULL,
    rule="From the next round: +10 S and WP, −10 WS and Int, and no retreat.",
    then=_taking(conditions.WORKING_UP, "works up a frenzy"),
    rules=_can_rage,
)
FORTUNE = action(
    "fortune",
    "Fortune: half action",
    key="Shift+F",
    halves=FREE,
    rule="A Fortune Point buys another half action, but no second attack.",
    then=_hurry,
    rules=_can_hurry,
)
FEINT = _opposed(
    "feint",
    "V",
    "Opposed WS. After a win, a standard attack cannot be parried or dodged.",
    _feinted,
    "fooled",
)
MANOEUVRE = _opposed("manoeuvre", "Shift+V", "Opposed WS. A win moves the foe 2 yards.", _shoved, "moved")
