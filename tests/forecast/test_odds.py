from collections import Counter
from math import sqrt
from random import Random
from types import SimpleNamespace

import pytest

from affray.cli.odds import last_step_odds
from affray.engine.dice.questions import D10, Choice, Number
from affray.engine.dice.table import Table
from affray.engine.script.player import ScriptPlayer
from affray.engine.session.step import throw
from affray.engine.turn import acting
from affray.engine.turn.actions import Action, Intent, Result
from affray.forecast.odds import Reckoning, odds_of
from affray.systems import system_for
from tests.forecast.oracles import ATTACKS, GUARD, KNIGHT, SHIELDED, SWORD, scarterra, wfrp

DIE = D10("Die", id="die")
ANY = Intent(1, "roll")


def declared(script):
    system = system_for(script.system)
    return system, *ScriptPlayer(system, script).declare(script.steps[0])


FIGHT = declared(wfrp(SWORD, {}, "standard-attack"))[1]


def game_of(roll):
    """A game whose one action is this roll."""
    action = Action("roll", "Roll", "", "", "", lambda *_: None, odds=lambda *_: roll)
    return SimpleNamespace(rules=SimpleNamespace(actions={"roll": action}))


def exploding(table):
    total = die = table.ask(None, DIE)
    while die == 10:
        total += (die := table.ask(None, DIE))
    return total


@pytest.mark.parametrize("name", ATTACKS)
def test_odds_agree_with_icepool(name):
    script, model = ATTACKS[name]
    odds, die = last_step_odds(script), model()
    landed, damage, effect = (die.marginals[n] for n in range(3))
    assert odds.hit == pytest.approx(float(landed.probability(True)), abs=1e-6)
    assert odds.effect == pytest.approx(float(effect.probability(True)), abs=1e-6)
    assert odds.mean == pytest.approx(float(damage.mean()), abs=1e-6)
    amounts = {*odds.damage, *damage.outcomes()}
    assert sum(abs(odds.damage.get(n, 0) - float(damage.probability(n))) for n in amounts) < 1e-6


class PlayedTable(Table):
    """Throws faces and takes them as play does, sharing nothing with the odds or the simulation."""

    def __init__(self, step, dice):
        self.step, self.dice = step, dice

    def ask(self, who, question):
        is_choice = isinstance(question, Choice)
        return question.take(self.step.choice(question) if is_choice else throw(question, self.dice))


@pytest.mark.parametrize(
    "name",
    ["hand weapon with Fury", "all out Impact, parry, uneven armour", "strike against a parry", "trip"],
)
def test_odds_agree_with_the_frequencies_of_seeded_play(name):
    script, plays, cap = ATTACKS[name].script, 2500, 7
    system, fight, intent = declared(script)
    table, full = (
        PlayedTable(script.steps[0], Random(7)),
        system.present.gauge(fight.fighters[intent.target]).left,
    )
    lost, prone = Counter(), 0
    for _ in range(plays):
        after = fight.copy()
        acting.act(system, table, after, intent)
        target = after.fighters[intent.target]
        lost[min(cap, full - system.present.gauge(target).left)] += 1
        prone += target.has("prone")

    def likely(count, chance):
        return abs(count / plays - chance) <= 4 * sqrt(chance * (1 - chance) / plays) + 1 / plays

    odds = last_step_odds(script)
    for amount in range(cap + 1):
        assert likely(lost[amount], sum(p for n, p in odds.damage.items() if min(cap, n) == amount))
    assert name != "trip" or likely(prone, odds.effect)


def test_a_critical_needs_more_wounds_than_are_left():
    odds = last_step_odds(wfrp(SWORD, {"start": {"wounds_left": 4}}, "standard-attack"))
    assert odds.down == pytest.approx(0.45 * 0.6)


def test_locations_follow_the_reversed_rolls_that_hit():
    odds = last_step_odds(wfrp(SWORD | {"ws": 10}, {}, "standard-attack"))
    # 01 to 10 reverse to 10, 20 ... 90 and 01.
    rolls = {"head": 2, "right_arm": 2, "left_arm": 2, "body": 3, "right_leg": 1}
    assert odds.zones == pytest.approx({zone: count / 100 for zone, count in rolls.items()})


def test_in_the_panel_the_target_makes_its_best_defence():
    assert odds_of(*declared(wfrp(SWORD, SHIELDED, "standard-attack"))).hit == pytest.approx(0.45 * 0.57)


@pytest.mark.parametrize("script", [wfrp(SWORD, {}, "standard-attack"), scarterra(KNIGHT, GUARD, "trip")])
def test_odds_leave_the_fight_as_it_was(script):
    system, fight, intent = declared(script)
    before = fight.copy()
    assert odds_of(system, fight, intent).hit > 0
    assert fight == before


def test_there_are_no_odds_without_a_target_or_for_numbers_on_paper():
    system, fight, intent = declared(wfrp(SWORD, {}, "standard-attack"))
    assert odds_of(system, fight, intent._replace(target=None)) is None
    assert odds_of(*declared(wfrp({"on_paper": True}, {}, "standard-attack"))) is None
    asks_a_person = game_of(lambda table: Result(damage=table.ask(None, Number("Soak", id="soak"))))
    assert odds_of(asks_a_person, FIGHT, ANY) is None


def test_an_exploding_die_is_cut_off_far_below_a_millionth():
    odds = odds_of(game_of(lambda table: Result(True, table.roll(exploding))), FIGHT, ANY)
    assert odds.mean == pytest.approx(5.5 / 0.9, abs=2e-7)
    assert odds.damage[65] == pytest.approx(1e-7, rel=1e-6)


def test_a_sub_roll_is_enumerated_once_however_many_paths_reach_it():
    runs = []

    def damage(table, fighter):
        runs.append(table.ask(None, DIE))
        return runs[-1] // 6

    fighter = declared(wfrp(SWORD, {}, "standard-attack"))[1].fighters[1]
    odds = odds_of(game_of(lambda t: Result(t.ask(None, DIE) > 5, t.roll(damage, fighter))), FIGHT, ANY)
    assert sorted(runs) == list(range(1, 11))
    assert odds.damage == pytest.approx({0: 0.5, 1: 0.5})


@pytest.mark.parametrize("name", ["Impact", "trip"])
def test_work_done_in_slices_gives_the_same_odds(name):
    setting = declared(ATTACKS[name].script)
    reckoning, slices = Reckoning(*setting), 1
    while not reckoning.advance(-1):
        slices += 1
    assert slices > 10
    assert reckoning.odds == odds_of(*setting)
