"""The general roll: plain, resisted and for a group."""

from affray.engine.script.format import ScriptStep
from affray.engine.script.player import DiceTable
from affray.engine.turn.group_test import call_test
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who


def called(bout, names, test, dice, against=None, **values):
    """The names of those who fail, and the last line. Every die given must be used."""
    table = DiceTable(ScriptStep(actor="", action="", dice=[int(face) for face in dice.split()]))
    against = against and (bout[against[0]], against[1])
    failed = call_test(
        SYSTEM, table, bout.fight, [bout[name] for name in names], test, values, against=against
    )
    table.finish()
    return [bout.fight.fighters[key].name for key in failed], table.lines[-1].text


def test_a_sneak_must_beat_each_guard_and_a_tie_gives_her_away():
    bout = Bout("Brenna", who("Guard", count=2))
    dice, sneaks = "9 8 6 5 3 2 1 7 3 9 6", ("Brenna", "dexterity + stealth")
    failed, _ = called(bout, ["Guard 1", "Guard 2"], "perception + alertness", dice, sneaks)
    assert failed == ["Guard 1"]


def test_a_group_shows_each_result_and_the_sum():
    bout = Bout("Korg", "Guard", "Bandit")
    assert called(bout, ["Guard", "Bandit"], "3", "9 9 2 7 2 2", difficulty=8) == (
        ["Bandit"],
        "Successes together: 2 + 0 = 2",
    )


def test_the_successes_of_enemies_are_not_added_together():
    _, last = called(Bout("Korg", "Guard"), ["Korg", "Guard"], "1", "9 9")
    assert "together" not in last


def test_wounds_count_unless_the_roll_is_willpower_or_reflexive():
    bout = Bout(who("Korg", start={"lethal": 6}, abilities={"Sailing": 1}), "Guard")
    assert "strength + sailing" in SYSTEM.rules.tests.choices(bout.fight)
    assert called(bout, ["Korg"], "strength + sailing", "2 2 9")[0] == []
    assert called(bout, ["Korg"], "strength + sailing", "2 2 2 2 9", reflexive=True)[0] == []
    assert called(bout, ["Korg"], "willpower", "2 2 2 2 9")[0] == []


def test_the_helpless_neither_roll_nor_win_a_contest():
    bout = Bout("Brenna", who("Guard", start={"conditions": ["unconscious"]}))
    assert called(bout, ["Guard"], "strength + brawl", "2 2", ("Brenna", "strength"))[0] == ["Guard"]
