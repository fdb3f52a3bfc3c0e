from collections import Counter
from functools import cache

import pytest

from affray.engine.session.scene_edits import Place
from affray.engine.session.session import Session
from affray.engine.turn import morale
from affray.forecast.adjustments import Recount, Rout, Several, easier, harder
from affray.forecast.balance import AIMS, danger, offers
from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.forecast.tally import Tally
from affray.forecast.verdict import GRADES, grade
from affray.systems import TITLES, system_for
from tests.forecast.fights import encounter, skirmish
from tests.forecast.test_verdict import tally_of

WFRP = system_for("wfrp2e")
EASY, FAIR, HARD, DEADLY = AIMS
KNIGHT = {"name": "Knight", "side": "party", "ws": 60, "s": 50, "t": 40, "attacks": 2, "wounds": 14}
KNIGHT |= {"weapons": ["Hand weapon"], "off_hand": "Shield"}


def play(lineup, numbers):
    return simulate(lineup, 1, numbers)


def winning(share, numbers):
    """Made-up fights, with the party's wins spread evenly among them."""
    won = int(share * numbers.stop) - int(share * numbers.start)
    return Tally(len(numbers), wins=Counter(party=won, foes=len(numbers) - won))


@cache
def offered(goblins, aim):
    made = encounter("wfrp2e", KNIGHT, {"name": "Goblin", "like": "Goblin", "count": goblins})
    now = play(line_up(WFRP, made.fight), range(100))
    return made, now, [[], *offers(WFRP, made.fight, now, aim, play)][-1]


@pytest.mark.parametrize(
    "tally", [tally_of(1000, 0), tally_of(930, 70), tally_of(990, 10, dead=300), tally_of(9, 991)]
)
def test_danger_falls_within_its_grade(tally):
    lineup = line_up(WFRP, skirmish("wfrp2e").fight)
    assert int(danger(lineup, tally)) == GRADES.index(grade(lineup, tally))


@pytest.mark.parametrize(("goblins", "aim"), [(8, FAIR), (1, DEADLY)])
def test_an_offer_brings_the_fight_nearer_and_its_figures_are_those_of_the_changed_fight(goblins, aim):
    made, now, found = offered(goblins, aim)
    wanted = GRADES.index(aim) + 0.5
    assert found
    for offer in found:
        assert abs(danger(offer.lineup, offer.tally) - wanted) < abs(danger(offer.lineup, now) - wanted)
        session = Session(WFRP, made)
        before = session.fight
        session.edit(offer.adjustment)
        assert play(line_up(WFRP, session.fight), range(300)) == offer.tally
        session.undo()
        assert session.fight == before


def test_a_hopeless_fight_is_not_played_at_length_for_changes_that_leave_it_hopeless():
    foes = [{"name": "Goblin", "like": "Goblin", "count": 3}]
    foes += [{"name": name, "like": name} for name in ("Troll", "Ogre", "Orc")]
    made, at_length = encounter("wfrp2e", KNIGHT, *foes), []

    def lost_to_more_than_one(lineup, numbers):
        alone = len(lineup.fight.fighters) == 2
        if numbers.stop == 300:
            at_length.append(alone)
        return winning(0.93 if alone else 0, numbers)

    (offer,) = next(offers(WFRP, made.fight, tally_of(0, 1000), FAIR, lost_to_more_than_one))
    assert offer.grade == FAIR
    assert at_length == [True]


def goblins_and_an_orc():
    foes = [{"name": "Goblin", "like": "Goblin", "count": 3}, {"name": "Orc", "like": "Orc"}]
    return encounter("wfrp2e", KNIGHT, *foes).fight


def test_only_what_may_be_offered_is_played_in_full_and_no_fight_twice():
    played = {}

    def fair_without_goblins(lineup, numbers):
        fair = not any(fighter.name.startswith("Goblin") for fighter in lineup.fight.fighters.values())
        played.setdefault(repr(lineup.fight), (fair, []))[1].extend(numbers)
        return winning(0.93 if fair else 0.65, numbers)

    *_, found = offers(WFRP, goblins_and_an_orc(), tally_of(650, 350), FAIR, fair_without_goblins)
    assert [offer.adjustment.words for offer in found] == ["leave out every Goblin"]
    assert {fair for fair, _ in played.values()} == {True, False}
    for fair, numbers in played.values():
        assert numbers == list(range(len(numbers)))
        assert len(numbers) == 300 if fair else len(numbers) <= 60


def test_the_nearest_misses_are_offered_with_the_figures_of_all_their_fights():
    (found,) = offers(WFRP, goblins_and_an_orc(), tally_of(300, 700), FAIR, lambda _, n: winning(0.65, n))
    assert [(offer.grade, offer.tally.fights) for offer in found] == [(DEADLY, 300)] * 2


@pytest.mark.parametrize(("count", "left"), [(1, {"Knight", "Bandit 3", "Riding horse"}), (0, {"Knight"})])
def test_a_leader_is_left_out_last_and_takes_his_horse(count, left):
    made = encounter("wfrp2e", KNIGHT, {"name": "Bandit", "like": "Bandit", "count": 3})
    bandits = [fighter.id for fighter in made.fight.fighters.values() if fighter.side == "foes"]
    morale.set_breaking_point(made.fight, "foes", share=0, leader=bandits[-1])
    session = Session(WFRP, made)
    session.edit(Place(bandits[-1:], mounts=WFRP.creatures["Riding horse"]))
    session.edit(Recount("Bandit", bandits, count))
    assert {fighter.name for fighter in session.fight.fighters.values()} == left


def test_every_change_that_takes_the_leaders_fall_away_says_so():
    foes = {"name": "Goblin", "like": "Goblin", "count": 3}, {"name": "Orc", "like": "Orc"}
    fight = encounter("wfrp2e", KNIGHT, *foes).fight
    morale.set_breaking_point(fight, "foes", share=0, leader=max(fight.fighters))
    seen = set()
    for ladder in easier(WFRP, line_up(WFRP, fight)):
        for change in ladder:
            points = change.tried_on(WFRP, fight).fight.breaking_points
            gone = all(point.leader is None for point in points)
            assert ("drops the breaking point" in change.words) == gone, change.words
            seen.add(gone)
    assert seen == {True, False}


def test_nothing_is_offered_for_a_fight_that_is_as_wanted():
    made = skirmish("wfrp2e")
    assert not list(offers(WFRP, made.fight, tally_of(930, 70), FAIR, play))


@pytest.mark.parametrize("game", TITLES)
def test_every_change_that_may_be_offered_leaves_a_fight_that_can_be_forecast(game):
    system, made = system_for(game), skirmish(game)
    lineup = line_up(system, made.fight)
    words = []
    for ladder in (*easier(system, lineup), *harder(system, lineup)):
        for adjustment in ladder:
            session = Session(system, skirmish(game))
            session.edit(adjustment)
            session.fight.check()
            assert session.fight != made.fight
            assert line_up(system, session.fight).characters == lineup.characters
            words.append(adjustment.words)
    for lever in ("in place of 4", "in round 3", "run when half are down"):
        assert any(lever in told for told in words)


def test_a_lone_foe_may_stay_away_with_some_of_the_crowd():
    foes = {"name": "Goblin", "like": "Goblin", "count": 3}, {"name": "Troll", "like": "Troll"}
    lineup = line_up(WFRP, encounter("wfrp2e", KNIGHT, *foes).fight)
    ladders = [[rung.words for rung in ladder] for ladder in easier(WFRP, lineup)]
    assert [f"leave out Troll, and use {count} × Goblin in place of 3" for count in (2, 1)] in ladders


def test_a_count_that_goes_further_the_same_way_includes_a_gentler_one():
    def goblins(count):
        return Recount("Goblin", [2, 3, 4], count)

    assert [count for count in (0, 1, 2, 4, 5) if goblins(1).includes(goblins(count))] == [1, 2]
    assert [count for count in (0, 1, 2, 4, 5) if goblins(4).includes(goblins(count))] == [4]
    boss = Recount("Orc", [5], 0)
    assert Several((goblins(0), boss)).includes(Several((boss, goblins(2))))


def test_a_change_with_more_added_includes_it():
    goblins, orc, wolf = Recount("Goblin", [2, 3], 0), Recount("Orc", [4], 0), Recount("Wolf", [5], 0)
    more = Several((Several([goblins, orc, wolf]), Rout("foes", 25)))
    assert more.includes(orc)
    assert more.includes(Several([goblins, orc]))
    assert not Several([goblins, orc]).includes(more)


def test_a_change_that_only_chance_makes_look_better_is_not_offered():
    def lucky_at_first(lineup, numbers):
        early = range(numbers.start, max(numbers.start, min(numbers.stop, 300)))
        return winning(0.91, early) + winning(0.87, range(early.stop, numbers.stop))

    assert not list(offers(WFRP, goblins_and_an_orc(), tally_of(880, 120), FAIR, lucky_at_first))
