"""Critical hits: the grid, Sudden Death, and what each effect does."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Annotated

from pydantic import Field, with_config

from affray.engine.bundled import read_json
from affray.engine.dice.questions import D10, Lookup, tabled
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.model import STATE_CONFIG, Model
from affray.engine.session.log import Line
from affray.engine.state.body import Part
from affray.engine.state.effects import Effect
from affray.engine.state.line import set_altitude
from affray.engine.state.scene import ALTITUDES
from affray.engine.state.sides import PARTY
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.harm.fate import die
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.state import conditions
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import held_in, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

AT_RISK = "at risk"
_ROUNDS_A_MINUTE = 6
_HIGHEST = 10
_INSTEAD_OF_A_DENT = 2

_ARM = Effect("Arm unusable", ("arm unusable",), text="It cannot attack, parry or bear a shield.")
_INJURIES = {
    "staggered": conditions.STAGGERED.lasting(1),
    "dazed": conditions.DAZED.lasting(1),
    "limping": conditions.LAME.lasting(1),
    "arm numbed": _ARM.lasting(1),
    "winded": Effect("Winded", ("winded",), (("tests", -20),), text="−20 to every test.").lasting(1),
    "reeling": Effect("Reeling", ("reeling",), (("tests", -30),), text="−30 to every test.").lasting(1),
    "impaired": Effect("Impaired", ("impaired",), (("ws", -10),), "treated", text="−10 WS."),
    "hand unusable": Effect("Hand unusable", ("hand unusable",), (), "treated", text="It can hold nothing."),
    "arm unusable": replace(_ARM, ends="treated"),
    "lame": replace(conditions.LAME, ends="treated"),
    "helpless": replace(conditions.HELPLESS, ends="treated"),
    "bleeding": conditions.BLEEDING,
    "faltering": Effect("Faltering", ("faltering",), (("tests", -10),), text="−10 to every test.").lasting(1),
    "torn wing": Effect("Torn wing", modifiers=(("flying", -2),), ends="treated", text="−2 flying Movement."),
    "ripped wing": Effect(
        "Ripped wing", modifiers=(("flying", -4),), ends="treated", text="−4 flying Movement."
    ),
    "broken wing": Effect(
        "Broken wing",
        ("broken wing", "flightless"),
        ends="never",
        text="It cannot fly while it is heavily wounded.",
    ),
    "ruined wing": Effect("Ruined wing", ("flightless",), ends="never", text="It will never fly again."),
}
_HEIGHTS = {"ground": "on the ground", "hovering": "hovering", "low": "flying low"}
_GROUNDED_FOR = D10("Duration", why=" rounds grounded", id="duration")
_STUNNED_FOR = D10("Duration", why=" rounds stunned", id="duration")
_MINUTES = D10("Duration", why=" minutes unconscious", id="duration")


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Critical:
    words: str
    # In order: a key of `_INJURIES`, or one of the results in `_suffer`.
    does: tuple[str, ...]
    risk: str = ""
    # The modifier of a flier's Agility test not to lose height.
    sink: int | None = None


class _Tables(Model):
    grid: tuple[tuple[int, Annotated[tuple[int, ...], Field(min_length=10, max_length=10)]], ...]
    sudden_death: int
    effects: dict[Part, Annotated[tuple[Critical, ...], Field(min_length=10)]]
    # The conditions that the loss of each part brings.
    losses: dict[str, tuple[str, ...]]


@cache
def _tables() -> _Tables:
    return _Tables.read(read_json("wfrp2e/criticals.json"))


def is_minion(fighter: WfrpFighter) -> bool:
    return fighter.side != PARTY and not fighter.profile.major


@lru_cache(maxsize=256)
def _grid_roll(value: Sum, sudden: bool) -> Lookup[int]:
    column = max(1, min(value.total, _HIGHEST)) - 1
    rows = tuple((top, row[column], f"effect {row[column]}") for top, row in _tables().grid)
    working = f"{value.total} = {value}" if value.modifiers else value.total
    if value.total < 1:
        working = f"{working}, which counts as 1"
    why = f"Critical Value {working}" + (", Sudden Death" if sudden else "")
    return tabled(Lookup("Critical", rows, why, id="critical"))


def critical_hit(
    table: Table,
    fight: WfrpFight,
    roller: WfrpFighter,
    victim: WfrpFighter,
    zone: str,
    value: Sum,
    *,
    twice: bool = False,
) -> None:
    """With `twice`, the worse of two rolls counts."""
    if resilience := snapshot_of(victim, fight.options).terms("cv"):
        value = Sum.of(value.base, [*value.modifiers, *resilience])
    sudden = victim.has("sudden death") or (fight.options.minions == "sudden death" and is_minion(victim))
    number = table.ask(roller, _grid_roll(value, sudden))
    if twice:
        number = max(number, table.ask(roller, _grid_roll(value, sudden)))
    victim.criticals += 1
    if not sudden:
        suffer(table, fight, roller, victim, zone, number)
    elif number >= _tables().sudden_death:
        table.record(_line, victim, zone, number, "Sudden Death")
        die(table, fight, victim)
    else:
        table.record(_line, victim, zone, number, "Sudden Death passes by")
    if victim.status != "dead":
        gain_insanity(table, victim)


def suffer(
    table: Table, fight: WfrpFight, roller: WfrpFighter, victim: WfrpFighter, zone: str, number: int
) -> None:
    """Take one effect of the location's table."""
    own = snapshot_of(victim, fight.options)
    effects = _tables().effects[own.chart[zone].part]
    critical = effects[number - 1]
    if "dent" in critical.does:
        worn = own.armour.worn[zone]
        if fight.options.armour == "basic" or not (worn or victim.profile.on_paper):
            critical = effects[_INSTEAD_OF_A_DENT - 1]
    if "death" in critical.does:
        table.record(_line, victim, zone, number, critical.words)
        die(table, fight, victim)
        return
    done: list[Effect | str] = []
    for result in critical.does:
        spared = result in own.standing.immunities
        done.append(f"it cannot be {result}" if spared else _suffer(table, roller, victim, zone, result))
    if critical.risk:
        risk = _at_risk(critical.risk, zone)
        victim.gain(risk)
        done.append(risk)
    table.record(_line, victim, zone, number, critical.words, done)
    if critical.sink is not None and victim.altitude != "ground":
        _sink(table, fight, victim, critical.sink)


def _sink(table: Table, fight: WfrpFight, flier: WfrpFighter, modifier: int) -> None:
    chance = snapshot_of(flier, fight.options).chance("ag", [Term(modifier, "hurt wing", "hurt-wing")])
    if attempt(table, flier, "Keep height", chance, id="keep-height"):
        table.note("{} keeps its height", flier)
        return
    lower = ALTITUDES[ALTITUDES.index(flier.altitude) - 1]
    set_altitude(fight, flier, lower)
    table.note("{} sinks, and is now {}", flier, _HEIGHTS[lower])


def _suffer(table: Table, roller: WfrpFighter, victim: WfrpFighter, zone: str, result: str) -> Effect | str:
    """Returns the effect gained, or words for what happened."""
    if result == "drop":
        index = held_in(victim, zone)
        if index is None:
            return "drops whatever that hand holds" if victim.profile.on_paper else ""
        let_go(victim, index)
        return f"drops {victim.profile.stats.gear[index].name}"
    if result == "dent":
        victim.dents = (*victim.dents, zone)  # type: ignore[arg-type]
        return "1 Armour Point less there"
    if result in ("grounded", "long grounded"):
        if victim.altitude != "ground":
            return ""
        effect = conditions.GROUNDED.lasting(1 if result == "grounded" else table.ask(roller, _GROUNDED_FOR))
    elif result == "stunned":
        effect = _pinned(conditions.STUNNED.lasting(table.ask(roller, _STUNNED_FOR)), zone)
    elif result == "unconscious":
        effect = _pinned(conditions.UNCONSCIOUS.lasting(_ROUNDS_A_MINUTE * table.ask(roller, _MINUTES)), zone)
    elif result in _INJURIES:
        effect = _injury(result, zone)
        if effect.turns and effect.modifiers:
            # A timed penalty is renewed, not doubled, wherever the second blow lands.
            victim.lose(effect.conditions[0])
    else:
        effect = conditions.CONDITIONS[result]
    victim.gain(effect)
    return effect


@lru_cache(maxsize=512)
def _pinned(effect: Effect, zone: str) -> Effect:
    return replace(effect, zone=zone)


@cache
def _injury(result: str, zone: str) -> Effect:
    return _pinned(_INJURIES[result], zone)


@cache
def _at_risk(part: str, zone: str) -> Effect:
    text = "A Toughness test after the fight decides."
    return Effect(f"May lose {part}", (AT_RISK,), ends="never", zone=zone, cause=part, text=text)


def loss(risk: Effect) -> Effect:
    """What is left for good when the test to keep a part fails."""
    return Effect(f"Lost {risk.cause}", _tables().losses.get(risk.cause, ()), ends="never", zone=risk.zone)


def _in_words(injury: Effect) -> str:
    undecided = AT_RISK in injury.conditions or "broken wing" in injury.conditions
    return injury.name.lower() if undecided else f"{injury.name.lower()} {injury.duration}".strip()


def _line(
    victim: WfrpFighter, zone: str, number: int, words: str, done: list[Effect | str] | None = None
) -> Line:
    told = [_in_words(each) if isinstance(each, Effect) else each for each in done or ()]
    results = "; ".join(filter(None, told))
    where = victim.profile.stats.label(zone).lower()
    outcome = f"{words}: {results}" if results else words
    return Line(f"Critical on {victim}, {where}, effect {number}. {outcome}", "grave")
