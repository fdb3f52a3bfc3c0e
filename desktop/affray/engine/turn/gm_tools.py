"""The GM's tools that every game has: conditions, surprise, and effects of the GM's own."""

from collections.abc import Mapping

from affray.engine.abilities.running import counted_on
from affray.engine.dice.sums import signed
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.model import Value
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import AnyTool, Setting, Tool

_ROUNDS = Setting("rounds", "Rounds (0: until removed)", 0)
_COUNTED = Setting(
    "counted_on",
    "Counted down on",
    "bearer",
    {"bearer": "The turns of its bearer", "acting": "The turns of whoever is acting now"},
    help="One round, counted on the turns of whoever is acting now, lasts until everyone has acted.",
)


def afflict(table: Table, fighter: Fighter, effect: Effect, rounds: int = 0) -> None:
    effect = effect.lasting(rounds) if rounds else effect
    fighter.gain(effect)
    table.note("{}: {}", fighter, f"{effect.name} {effect.duration}".strip())


def _counted(fight: AnyFight, effect: Effect, values: Mapping[str, Value]) -> Effect:
    if values[_COUNTED.id] == "acting" and values[_ROUNDS.id] and fight.acting is not None:
        return counted_on(fight.acting, effect)
    return effect


def lift(table: Table, fighter: Fighter, effect: Effect) -> None:
    fighter.effects = tuple(other for other in fighter.effects if other != effect)
    table.note("{}: {} ends", fighter, effect.name)


def all_tools(system: AnySystem) -> list[AnyTool]:
    def condition(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
        word = str(values["condition"])
        if values["lift"]:
            for effect in [effect for effect in fighter.effects if word in effect.conditions]:
                lift(table, fighter, effect)
        else:
            effect = _counted(fight, system.rules.conditions[word], values)
            afflict(table, fighter, effect, int(values["rounds"]))

    def surprise(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
        afflict(table, fighter, system.rules.conditions["surprised"])

    def own_effect(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
        name, stat, amount = str(values["name"]).strip()[:60], str(values["stat"]), int(values["amount"])
        if not name:
            raise Illegal("An effect needs a name")
        text = f"{signed(amount)} to {system.rules.effect_stats[stat]}" if amount else ""
        effect = Effect(name, modifiers=((stat, amount),), helpful=amount > 0, text=text)
        afflict(table, fighter, _counted(fight, effect, values), int(values["rounds"]))

    words = {word: effect.name for word, effect in system.rules.conditions.items()}
    return [
        *system.rules.tools,
        Tool(
            "condition",
            "Condition",
            "Put a condition on, or take it off.",
            condition,
            (
                Setting("condition", "Condition", next(iter(words)), words),
                _ROUNDS,
                _COUNTED,
                Setting("lift", "Take it off"),
            ),
            "Ctrl+J",
        ),
        Tool(
            "effect",
            "Effect of your own",
            "A named modifier that shows in every sum it touches and runs out by itself.",
            own_effect,
            (
                Setting("name", "Name", ""),
                Setting("amount", "Modifier", 0, low=-100, high=100),
                Setting(
                    "stat", "Applies to", next(iter(system.rules.effect_stats)), system.rules.effect_stats
                ),
                _ROUNDS,
                _COUNTED,
            ),
            "Ctrl+Shift+J",
        ),
        Tool(
            "surprise", "Mark as surprised", system.rules.conditions["surprised"].text, surprise, key="Ctrl+U"
        ),
    ]


def use(
    tool: AnyTool, table: Table, fight: AnyFight, ids: list[int], given: Mapping[str, Value] | None = None
) -> None:
    """Apply a tool to each fighter in turn. Settings that are left out have their defaults."""
    values = {setting.id: setting.default for setting in tool.settings} | dict(given or {})
    for key in ids:
        tool.apply(table, fight, fight.fighters[key], values)
