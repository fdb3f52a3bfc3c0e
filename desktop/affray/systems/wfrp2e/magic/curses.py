"""Tzeentch's Curse and the Wrath of the Gods. Their tables are in `resources/wfrp2e/curses.json`."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from affray.engine.abilities.record import Ability, Category, Trigger
from affray.engine.abilities.running import Use, run
from affray.engine.bundled import read_json
from affray.engine.dice.questions import Mishap, pick
from affray.engine.dice.table import Table
from affray.engine.model import Model
from affray.engine.session.log import Line
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.reach import within
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

WRATH = "wrath"
# By how many dice match. More than four are as bad as four.
SEVERITIES = {2: "minor", 3: "major", 4: "catastrophic"}

# What a result does to the spell that brought it on.
Fate = Literal["stands", "waits", "fails"]


class Manifestation(Ability):
    """One row of a table. With nothing to do it is an omen, or the GM's to play."""

    category: Category = "curse"
    when: Trigger = "spell"
    # The highest roll that gives it.
    to: int
    spell: Fate = "stands"
    # The table to roll on in its place.
    instead: str = ""
    # The GM picks another row.
    chosen: bool = False


class CurseTable(Model):
    title: str
    rows: tuple[Manifestation, ...]


@cache
def tables() -> dict[str, CurseTable]:
    return {name: CurseTable.read(table) for name, table in read_json("wfrp2e/curses.json").items()}


def tables_for(sets: Sequence[int], *, divine: bool) -> list[str]:
    """Each matching set brings a curse of its own. The gods answer once, whatever matched."""
    if divine:
        return [WRATH] if sets else []
    return [SEVERITIES[min(4, alike)] for alike in sets]


@cache
def wrath_refuses() -> float:
    """The chance that a roll on the wrath table undoes the spell."""
    rows = tables()[WRATH].rows
    return sum(chance for row, chance in _roll_on(WRATH).outcomes() if rows[row].spell == "fails")


@cache
def _roll_on(name: str) -> Mishap[int]:
    table = tables()[name]
    rows = tuple((row.to, number, row.name) for number, row in enumerate(table.rows))
    return Mishap(table.title, rows, "d100 on its table", id=f"curse {name}")


def suffer(table: Table, fight: WfrpFight, caster: WfrpFighter, name: str, magic: int) -> Fate:
    """Roll on one table, and apply the result. `magic` is the caster's from before any curse."""
    listed = tables()[name]
    if fight.options.special_rules == "remind":
        table.record(
            _line,
            caster,
            listed.title,
            "roll on its table" if name == WRATH else f"roll a {name} manifestation",
        )
        return "stands"
    row = listed.rows[table.ask(caster, _roll_on(name))]
    if row.chosen:
        others = {other.id: other for other in listed.rows if not other.chosen and not other.instead}
        labels = {id: other.name for id, other in others.items()}
        row = others[
            table.ask(caster, pick(f"{listed.title}: result", labels, row.text, id=f"curse {name} result"))
        ]
    table.record(_line, caster, listed.title, f"{row.name}. {row.text}")
    if row.instead:
        return suffer(table, fight, caster, row.instead, magic)
    for victim in within(fight, caster, row.yards) if row.reach == "area" else [caster]:
        run(MEANINGS, Use(table, fight, row, caster, victim, {"magic": magic} if magic else {}), row.do)
    return row.spell


def _line(caster: WfrpFighter, title: str, result: str) -> Line:
    return Line(f"{title}, on {caster}: {result}", "grave")
