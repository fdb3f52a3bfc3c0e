"""The casting roll, what matching dice bring with it, and its exact chances."""

from math import ceil
from typing import NamedTuple

from affray.engine.dice.questions import D10, Choice, Mishap, Option, Test, extra, pick
from affray.engine.dice.sums import Sum, Term, chain
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.harm.fate import die
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.magic import curses
from affray.systems.wfrp2e.magic.declared import Casting, living_group
from affray.systems.wfrp2e.magic.dice import CastingDice, Thrown, chances
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# A player who keeps the sheet rolls unseen, and says so when dice match.
_MATCHED = extra("Matching dice", "Dice matched", "M", id="matching-dice")
_HOW_MANY = pick(
    "Match", {"2": "A double", "3": "A triple", "4": "Four alike"}, "What did the dice show?", id="match"
)


class Cast(NamedTuple):
    works: bool
    # The gods want one more half action first.
    waits: bool = False


class Prospect(NamedTuple):
    casts: float
    cursed: float


def prospect(fight: WfrpFight, caster: WfrpFighter, casting: Casting) -> Prospect:
    """Exact, but for a protective circle's second chance."""
    dice = chances(casting.dice, casting.needed, dark=casting.dark, hedge=casting.hedge)
    if living_group(fight, caster):
        return Prospect(dice.reached + dice.matched - dice.both, dice.matched)
    if casting.kind == "divine":
        return Prospect(dice.reached - dice.both * curses.wrath_refuses(), dice.matched)
    return Prospect(dice.reached, dice.matched)


def roll_to_cast(table: Table, fight: WfrpFight, caster: WfrpFighter, casting: Casting) -> Cast:
    """The curse comes whether or not the spell works, and before its effect, which wrath can undo."""
    roll = _on_paper if caster.profile.on_paper else _with_dice
    works, sets = roll(table, fight, caster, casting)
    if not sets:
        return Cast(works)
    if group := living_group(fight, caster):
        _feed_on(table, fight, caster, group)
        return Cast(True)
    if casting.warpstone:
        sets = tuple(alike + 1 for alike in sets)
    names = curses.tables_for(sets, divine=casting.kind == "divine")
    fates = [curses.suffer(table, fight, caster, name, casting.magic) for name in names]
    return Cast(works and "fails" not in fates, "waits" in fates)


def _on_paper(
    table: Table, fight: WfrpFight, caster: WfrpFighter, casting: Casting
) -> tuple[bool, tuple[int, ...]]:
    spell = casting.spell
    works = table.ask(
        caster, Test("Casting", Sum.of(Term(0, f"CN {spell.casting_number}"), known=False), id="casting")
    )
    table.note("{} {} {}", caster, "casts" if works else "fails to cast", spell.name)
    return works, (int(table.ask(caster, _HOW_MANY)),) if table.ask(caster, _MATCHED) == "yes" else ()


def _with_dice(
    table: Table, fight: WfrpFight, caster: WfrpFighter, casting: Casting
) -> tuple[bool, tuple[int, ...]]:
    spell = casting.spell
    why = f"{chain(casting.bonus.modifiers)} against CN {spell.casting_number}"
    if casting.dark:
        why += ", dropping the lowest"
    if casting.hedge:
        why += ", the last die not summed"
    count = casting.dice + casting.dark + casting.hedge
    dice = CastingDice(
        "Casting", count, why, dark=casting.dark, hedge=casting.hedge, needed=casting.needed, id="casting"
    )
    thrown = table.ask(caster, dice)
    if casting.circle and thrown.faces:
        thrown = _in_a_circle(table, caster, dice, thrown)
    works, total = dice.succeeded(thrown), thrown.total + casting.bonus.total
    verb = "casts" if works else "fails to cast"
    against = f": {total} against {spell.casting_number}" if thrown.faces else ""
    table.note("{} {} {}{}", caster, verb, spell.name, against)
    own = snapshot_of(caster, fight.options)
    if thrown.all_ones and not own.has("mindless"):
        table.note("Every die shows 1, so the spell fails whatever its total")
        if not attempt(table, caster, "Will Power", own.chance("wp"), id="will-power"):
            gain_insanity(table, caster)
    return works, thrown.sets


def _in_a_circle(table: Table, caster: WfrpFighter, dice: CastingDice, thrown: Thrown) -> Thrown:
    """One die may be rolled again. The app would take the lowest of a failure, or one of a match."""
    faces = list(thrown.faces)
    matching = [face for face in faces if faces.count(face) > 1]
    best = str(min(faces)) if not dice.succeeded(thrown) else str(min(matching, default="none"))
    options = [Option(str(face), f"The {face}", str(face % 10)) for face in sorted(set(faces))]
    why = "Which die does the circle let you roll again?"
    chosen = table.ask(
        caster, Choice("Circle", (*options, Option("none", "None", "X")), best, best, why, id="circle")
    )
    if chosen == "none":
        return thrown
    faces[faces.index(int(chosen))] = table.ask(
        caster, D10("Casting die, re-rolled", id="casting-die-re-rolled")
    )
    return dice.read(faces)


def _feed_on(table: Table, fight: WfrpFight, caster: WfrpFighter, group: list[WfrpFighter]) -> None:
    """Living magic has no curse: the spell works, at the cost of one of the group."""
    table.note("Living magic: the dice match, so the spell works and one of {}'s kind is destroyed", caster)
    if fight.options.special_rules == "remind":
        return
    rows = tuple((ceil(100 * n / len(group)), each.id, each.name) for n, each in enumerate(group, 1))
    victim = (
        table.ask(caster, Mishap("Living magic", rows, "d100 for who", id="living-magic"))
        if group[1:]
        else caster.id
    )
    die(table, fight, fight.fighters[victim])
