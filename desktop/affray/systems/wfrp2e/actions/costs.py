"""A turn is two half actions. What each action costs, and the conditions that forbid it."""

from collections.abc import Callable, Sequence
from typing import Any

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Refusal, Setting
from affray.systems.wfrp2e.sheet.gear import time_taken
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

FREE, HALF, FULL = 0, 1, 2

WfrpAction = Action[WfrpFighter, WfrpOptions]
Perform = Callable[[Table, WfrpFight, WfrpFighter, Intent], None]
Rules = Callable[[WfrpFight, WfrpFighter, Intent], Sequence[Refusal]]
Cost = Callable[[WfrpFight, WfrpFighter, Intent], int]

DIFFICULTY = Setting(
    "modifier",
    "Difficulty",
    0,
    low=-100,
    high=100,
    step=10,
    steps=("Harder", "Easier"),
    help="From +30, very easy, to −30, very hard, for whatever the app does not know of.",
)

_RAGING = {"all-out-attack", "charge", "swift-attack", "free-attack", "move", "run", "stand", "ready"}
_RAGING |= {"break-free", "hold", "douse"}
# A condition, the only actions that it allows, and the rule.
_ONLY = (
    ("grappled", {"break-free"}, "{} is held in a grapple, and can only try to break free"),
    ("snared", {"break-free"}, "{} is snared, and can only try to get free"),
    ("grappling", {"hold", "break-free"}, "{} is grappling, and must keep hold or let go"),
    (
        "terrified",
        {"run", "move", "retreat", "disengage", "stand", "break-free"},
        "{} is terrified, and must run",
    ),
    ("frenzied", _RAGING, "{} is in a frenzy, and attacks only all out, by charge or by swift attack"),
    ("furious", _RAGING, "{} is in a battle fury, and attacks only all out, by charge or by swift attack"),
    ("wandering", {"run", "stand", "break-free"}, "{} is bewildered, and runs in a random direction"),
    (
        "lashing out",
        {"all-out-attack", "charge", "free-attack", "stand", "break-free"},
        "{} is bewildered, and attacks all out, or charges, whoever is nearest",
    ),
)
_ALWAYS = {"fortune", "face-fear", "release"}


def hindrances(fight: WfrpFight, actor: WfrpFighter, action: str, halves: int) -> list[Refusal]:
    """The GM can have anyone act out of turn, so only a turn or a delay has a budget."""
    rules = []
    if word := idle(actor):
        rules.append(f"{actor} is {word}, and can take no actions")
    if actor.effects and action not in _ALWAYS:
        words = actor.conditions
        rules += [rule.format(actor) for word, only, rule in _ONLY if word in words and action not in only]
    if fight.turn == actor.id and halves > actor.halves:
        left = "only a half action" if actor.halves else "no action"
        rules.append(f"A turn is one full action or two half actions, and {actor} has {left} left")
    elif fight.turn != actor.id and halves > HALF and actor.has("delaying"):
        rules.append("A delay keeps only a half action in hand")
    return [Refusal(rule) for rule in rules]


def halves_in_hand(fight: WfrpFight, actor: WfrpFighter) -> int:
    if fight.turn == actor.id:
        return actor.halves
    return HALF if actor.has("delaying") else FULL


def spend(fight: WfrpFight, actor: WfrpFighter, halves: int) -> None:
    if halves:
        actor.swings, actor.casting = 0, None
        if actor.effects:
            actor.expire("next action")
        if fight.turn == actor.id:
            actor.halves = actor.halves - halves if actor.halves > halves else 0
        else:
            actor.lose("delaying")


def action(
    id: str,
    label: str,
    key: str,
    halves: int | tuple[str, Cost],
    rule: str,
    then: Perform,
    rules: Rules = lambda *_: (),
    **described: Any,
) -> WfrpAction:
    """An action that is paid for and then done. A cost that varies comes with its words."""

    fixed = halves if isinstance(halves, int) else None

    def cost(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> int:
        return halves if isinstance(halves, int) else halves[1](fight, actor, intent)

    def perform(table: Table, fight: WfrpFight, intent: Intent) -> None:
        actor = fight.fighters[intent.actor]
        spend(fight, actor, cost(fight, actor, intent) if fixed is None else fixed)
        then(table, fight, actor, intent)

    def refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
        actor = fight.fighters[intent.actor]
        return [*rules(fight, actor, intent), *hindrances(fight, actor, id, cost(fight, actor, intent))]

    words = time_taken(halves) if isinstance(halves, int) else halves[0]
    return Action(id, label, key, cost=words, rule=rule, perform=perform, refusals=refusals, **described)


def refuse(*rules: tuple[object, str]) -> list[Refusal]:
    """The rules whose conditions hold."""
    return [Refusal(rule) for holds, rule in rules if holds]


def target_of(fight: WfrpFight, intent: Intent) -> WfrpFighter:
    """An action with no target is aimed at its actor."""
    target = intent.target
    return fight.fighters[intent.actor if target is None else target]
