from collections import Counter

import pytest

from affray.forecast.lineup import line_up
from affray.forecast.percent import percent
from affray.forecast.tally import Tally
from affray.forecast.verdict import headline, in_brief, verdict
from affray.systems import system_for
from tests.forecast.fights import skirmish


@pytest.fixture
def lineup():
    return line_up(system_for("wfrp2e"), skirmish("wfrp2e").fight)


def tally_of(won, lost, **anyone):
    return Tally(1000, wins=Counter(party=won, foes=lost), anyone=Counter(anyone))


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        (tally_of(1000, 0), "An easy fight"),
        (tally_of(1000, 0, dead=100), "A fair fight"),
        (tally_of(1000, 0, fate=300), "A hard fight"),
        (tally_of(950, 50, dead=700), "A deadly fight"),
        (tally_of(500, 500), "It could go either way"),
        (tally_of(200, 800), "A likely defeat"),
        (tally_of(0, 1000), "All but hopeless"),
        (tally_of(100, 100), "A stalemate"),
    ],
)
def test_the_headline_weighs_both_winning_and_its_price(lineup, tally, words):
    assert headline(lineup, tally) == words


def test_the_verdict_says_how_often_how_long_and_who_is_most_at_risk(lineup):
    tally = tally_of(720, 270, dead=80)
    tally.rounds.update({3: 50, 4: 400, 7: 500, 12: 40})
    tally.risks.update({(1, "dead"): 20, (2, "dead"): 70})
    assert verdict(lineup, tally) == (
        "The party wins about 7 fights in 10, and it is mostly over between rounds 4 and 7. "
        "A character dies in 8 fights in 100. Slayer is most at risk. It is a draw in 1 fight in 100."
    )


def test_the_margin_narrows_with_more_fights_and_is_never_nothing():
    assert Tally(100).share(50).margin == pytest.approx(0.0962, abs=1e-4)
    assert Tally(10_000).share(5000).margin == pytest.approx(0.0098, abs=1e-4)
    assert Tally(100).share(0).margin == pytest.approx(0.037, abs=1e-3)


def test_only_the_certain_is_shown_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_forecast_of_nothing_but_draws_says_so(lineup):
    assert verdict(lineup, tally_of(0, 0)) == (
        "The party wins no fight. No character died. It is a draw in every fight."
    )


@pytest.mark.parametrize(("dead", "words"), [(1, "No more characters died."), (4, "None of them is left")])
def test_those_already_dead_are_not_denied(dead, words):
    fight = skirmish("wfrp2e").fight
    for key in range(1, dead + 1):
        fight.set_status(fight.fighters[key], "dead")
    assert words in verdict(line_up(system_for("wfrp2e"), fight), tally_of(0, 1000))


def test_a_defeat_that_fate_softens_is_explained(lineup):
    assert "Fate saves a life but not the fight" in verdict(lineup, tally_of(300, 700, fate=900))
    assert "Fate saves" not in verdict(lineup, tally_of(1000, 0, fate=200))


def test_one_who_dies_is_more_at_risk_than_one_whom_fate_saves_a_little_more_often(lineup):
    tally = tally_of(30, 970, dead=820, fate=850)
    tally.risks.update({(1, "fate"): 850, (2, "dead"): 820})
    assert "Slayer is most at risk" in verdict(lineup, tally)


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        (tally_of(820, 180, fate=300), "A hard fight · wins 82% ± 3"),
        (tally_of(990, 10, dead=170), "A hard fight · dies 17% ± 2"),
        (tally_of(830, 170, fate=590), "A deadly fight · needs Fate 59% ± 3"),
    ],
)
def test_the_brief_verdict_gives_the_figure_that_decides_it(lineup, tally, words):
    assert in_brief(lineup, tally) == words


def test_a_dead_horse_is_no_dead_character():
    fight = skirmish("wfrp2e", {"name": "Horse", "like": "Riding horse", "side": "party"}).fight
    fight.set_status(fight.fighters[max(fight.fighters)], "dead")
    assert "No character died." in verdict(line_up(system_for("wfrp2e"), fight), tally_of(1000, 0))
