"""The forecast's tactic plays well."""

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
from affray.systems.scarterra.tactics.targets import opponent
from tests.systems.scarterra.bout import Bout, who
from tests.systems.scarterra.tactics.fixed import FIGHTS, FIXED, wins

PLAYED = 60


def chosen(bout, name):
    intent = next_action(bout.fight, bout[name])
    return intent and (intent.action, dict(intent.settings))


def test_three_against_plate_do_as_well_as_the_best_fixed_tactic():
    fight = FIGHTS["three against plate"]()
    best = max(wins(fight, PLAYED, name) for name in FIXED)
    assert best > 0.4
    assert wins(fight, PLAYED) >= best - 0.05


def test_heroes_in_a_crowd_do_as_well_as_focused_fire():
    fight = FIGHTS["four heroes against six orcs"]()
    focused = wins(fight, PLAYED, "focused fire, two blows")
    assert focused > 0.1
    assert wins(fight, PLAYED) >= focused - 0.05


def test_friends_gang_up_on_the_hurt_and_leave_the_crippled_for_later():
    orcs = [who("Orc", name=f"Orc {hurt}", start={"lethal": hurt}) for hurt in (0, 4, 2)]
    bout = Bout("Aldric", who("Sergeant", side="party"), *orcs)
    targets = {opponent(bout.fight, bout[name]).name for name in ("Aldric", "Sergeant")}
    assert targets == {"Orc 2"}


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
