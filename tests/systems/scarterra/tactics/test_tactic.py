"""The forecast's tactic: it plays well, and nothing good makes a side's chance worse."""

from functools import cache
from statistics import median

import pytest

from affray.forecast.lineup import line_up
from affray.forecast.odds import odds_of
from affray.forecast.simulation import simulate
from affray.storage.examples import example
from affray.systems.scarterra.state.snapshot import snapshot_of
from affray.systems.scarterra.system import SYSTEM
from affray.systems.scarterra.tactics import next_action
from affray.systems.scarterra.tactics.attacks import CLOSE, Duel, blows, worth
from tests.systems.scarterra.bout import Bout, who
from tests.systems.scarterra.tactics.fixed import FIXED, fight_of, wins

FIGHTS = 60
# The 95% margin of one such share.
MARGIN = 1 / FIGHTS**0.5


def chosen(bout, name):
    intent = next_action(bout.fight, bout[name])
    return intent and (intent.action, dict(intent.settings))


def test_three_against_plate_do_as_well_as_the_best_fixed_tactic():
    fight = fight_of(who("Orc", side="party", count=3), who("Knight"))
    best = max(wins(fight, FIGHTS, name) for name in FIXED)
    assert best > 0.4
    assert wins(fight, FIGHTS) >= best - 0.05


@cache
def even_fight():
    return wins(fight_of(who("Bandit", side="party"), who("Bandit", name="Foe")), FIGHTS)


@pytest.mark.parametrize(
    "gain",
    [{"melee": 3}, {"dodge": 4}, {"brawl": 5}, {"armour": "light"}, {"track": "important"}, {"count": 2}],
)
def test_more_skill_armour_health_or_allies_never_lowers_the_chance(gain):
    assert 0.3 < even_fight() < 0.7
    assert (
        wins(fight_of(who("Bandit", side="party", **gain), who("Bandit", name="Foe")), FIGHTS)
        > even_fight() - MARGIN
    )


def test_what_the_tactic_expects_of_a_blow_is_its_exact_odds():
    bout = Bout(who("Korg", start={"lethal": 4}), who("Aldric", start={"lethal": 7}))
    odds = odds_of(SYSTEM, bout.fight, bout.intent("Korg", "strike", "Aldric"))
    snapshots = (snapshot_of(bout[name], bout.fight.options) for name in ("Korg", "Aldric"))
    expected = sum(min(levels, 3) * chance for levels, chance in odds.damage.items()) / 3
    assert worth(blows(Duel(*snapshots, 3), CLOSE, False)) == pytest.approx(expected, abs=1e-4)


def test_a_held_knight_is_bypassed_with_a_dagger():
    bout = Bout(
        who("Brenna", weapons=["Rapier", "Dagger"], shield="medium wood"), who("Korg", side="party"), "Knight"
    )
    bout.play("Korg", "grapple", "Knight", 1)
    bout.next_round()
    assert chosen(bout, "Brenna") == ("draw", {"which": "1:1"})
    bout.play("Brenna", "draw", weapon="Dagger")
    assert chosen(bout, "Brenna")[0] == "bypass-armor"


def test_a_mage_blasts_foes_who_stand_together_and_a_priest_heals_the_fallen():
    bout = Bout(who("Mage", at=15), who("Bandit", count=3))
    intent = next_action(bout.fight, bout["Mage"])
    assert (intent.settings["shape"], len(intent.targets)) == ("10-foot radius", 3)
    bout = Bout("Priest", who("Aldric", side="party", start={"lethal": 10}), "Troll")
    intent = next_action(bout.fight, bout["Priest"])
    assert (intent.settings["spell"], intent.target) == ("healing-3", bout["Aldric"].id)


def test_distance_decides_between_closing_in_and_the_bow():
    assert chosen(Bout("Bandit", who("Korg", at=9)), "Bandit")[0] == "walk"
    assert chosen(Bout("Bandit", who("Korg", at=50)), "Bandit") == ("draw", {"which": "1:2"})


def test_the_example_is_over_in_a_median_of_eight_rounds():
    tally = simulate(line_up(SYSTEM, example("scarterra").fight), 1, range(9))
    assert median(tally.rounds.elements()) <= 8


@pytest.mark.parametrize("altitude", ["low", "high"])
@pytest.mark.parametrize("placed", [{}, {"at": 20}])
def test_a_flier_comes_down_to_fight(altitude, placed):
    bout = Bout(who("Wyvern", altitude=altitude, **placed), "Goblin")
    assert wins(bout.fight, 10) > 0.8
