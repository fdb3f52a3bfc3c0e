from collections import Counter
from dataclasses import dataclass

import pytest

from affray.engine.dice.questions import D10, Number, Question, tabled
from affray.engine.errors import AffrayError
from affray.engine.session.session import Session
from affray.engine.turn import morale
from affray.forecast.lineup import (
    ROUND_LIMIT,
    foe_kinds,
    line_up,
    named,
    stood_in_for,
)
from affray.forecast.simulation import SeededTable, simulate
from affray.forecast.stand_in import PickStandIn
from affray.forecast.what_if import counts_to_try, with_count
from affray.systems import TITLES, system_for
from tests.forecast.fights import FOES, encounter, skirmish

WFRP = system_for("wfrp2e")
HERO = {"name": "Hero", "side": "party", "ws": 90, "s": 80, "t": 80, "wounds": 60, "weapons": ["Hand weapon"]}
RAT = {"name": "Rat", "ws": 5, "wounds": 1}
each_game = pytest.mark.parametrize("system", TITLES)


def lineup_of(made):
    return line_up(system_for(made.system), made.fight)


def played(made, fights=30, seed=1):
    return simulate(lineup_of(made), seed, range(fights))


@dataclass(frozen=True, slots=True)
class Faces(Question):
    sides: tuple

    @property
    def dice(self):
        return self.sides

    def read(self, faces):
        return tuple(faces)


@pytest.mark.parametrize("prepared", [lambda question: question, tabled], ids=["plain", "tabled"])
@pytest.mark.parametrize("dice", [(10,), (100,), (10,) * 7, (6, 6), (10,) * 600])
def test_quick_dice_are_fair(dice, prepared):
    table, sides = SeededTable("fair"), dice[0]
    question = prepared(Faces("Faces", dice, id="faces"))
    faces = Counter(face for _ in range(30_000 // len(dice)) for face in table.ask(None, question))
    expected = faces.total() / sides
    assert sorted(faces) == list(range(1, sides + 1))
    assert (
        sum((count - expected) ** 2 / expected for count in faces.values()) < sides + 4 * (2 * sides) ** 0.5
    )


def test_a_figure_that_only_a_person_has_stops_the_forecast():
    table = SeededTable("")
    assert 1 <= table.ask("Hero", D10("Die", id="die")) <= 10
    with pytest.raises(AffrayError, match="Soak for Hero"):
        table.ask("Hero", Number("Soak", id="soak"))


@each_game
def test_a_seed_settles_the_result_and_the_encounter_is_untouched(system):
    made = skirmish(system)
    before = made.fight.copy()
    tally = played(made)
    assert tally == played(made) != played(made, seed=2)
    assert tally.wins.total() == tally.rounds.total() == tally.fights == 30
    assert tally.attacks > 10 * tally.fights
    assert made.fight == before


@pytest.mark.parametrize(("system", "like"), [("wfrp2e", "Orc"), ("scarterra", "Korg")])
def test_twins_win_equally_often(system, like):
    twins = encounter(system, {"name": "One", "like": like, "side": "party"}, {"name": "Two", "like": like})
    tally = played(twins, 400)
    assert abs(tally.wins["party"] - tally.wins["foes"]) < 70
    assert tally.draws < 20


def test_a_running_fight_goes_on_from_its_wounds_and_its_round():
    made = encounter("wfrp2e", RAT | {"side": "party"}, HERO | {"side": "foes"}, HERO | {"name": "Ally"})
    session = Session(WFRP, made)
    session.begin(roll=False)
    session.do("Flee", lambda _, fight: fight.set_status(fight.fighters[3], "fled"))
    while made.fight.round < 4:
        session.next_turn()
    tally = played(made)
    assert tally.wins == {"foes": 30}
    assert min(tally.rounds) == 4
    assert tally.risks[1, "dead"] == tally.anyone["dead"] > 15


def test_a_fight_already_won_is_won_every_time():
    made = encounter("wfrp2e", HERO, RAT)
    made.fight.set_status(made.fight.fighters[2], "dead")
    tally = played(made)
    assert (tally.wins, tally.attacks) == ({"party": 30}, 0)


def test_the_fight_waits_for_reserves():
    tally = played(encounter("wfrp2e", HERO, RAT, RAT | {"name": "Late rat", "arrives": 9}))
    assert tally.wins == {"party": 30}
    assert min(tally.rounds) == 9


def test_a_fight_that_cannot_end_is_a_draw():
    statue = {"stamina": 10, "strength": 0, "dexterity": 0}
    made = encounter("scarterra", statue | {"name": "One", "side": "party"}, statue | {"name": "Two"})
    assert played(made, 3).draws == 3


def test_those_waiting_for_the_gm_are_left_out_and_named():
    made = encounter(
        "wfrp2e",
        RAT | {"side": "party"},
        HERO | {"name": "Ally", "arrives": 2},
        HERO | {"name": "Straggler", "arrives": ROUND_LIMIT + 1},
        HERO | {"name": "Villain", "side": "foes"},
    )
    made.fight.fighters[2].arrives = 0
    lineup = lineup_of(made)
    assert named(lineup.left_out) == "Ally (waiting for the GM); Straggler (due after the round limit)"
    assert lineup.characters == (1,)
    assert played(made).wins == {"foes": 30}


@each_game
def test_a_character_kept_on_paper_fights_through_the_stand_in_that_the_gm_picks(system):
    game = system_for(system)
    made = encounter(
        system, {"name": "Anke", "side": "party", "on_paper": True}, {"name": "Orc", "like": "Orc"}
    )
    assert lineup_of(made).stand_ins == {1: game.tactic.stand_in}
    wins = {}
    for creature in ("Goblin", "Troll"):
        Session(game, made).edit(PickStandIn([1], creature))
        assert stood_in_for(lineup_of(made)) == f"Anke fights as {creature}"
        wins[creature] = played(made).wins["party"]
    assert wins["Goblin"] + 10 < wins["Troll"]
    assert made.fight.fighters[1].profile.on_paper


def test_one_side_is_not_enough():
    with pytest.raises(AffrayError, match=r"two sides\. Left out: Hero \(due after the round limit\)"):
        lineup_of(encounter("wfrp2e", HERO | {"arrives": ROUND_LIMIT + 1}, RAT))


def test_a_fate_point_is_counted_apart_from_death():
    tally = played(encounter("wfrp2e", RAT | {"side": "party", "fate": 3}, HERO | {"side": "foes"}))
    assert tally.risks[1, "fate"] > 15
    assert tally.risks[1, "dead"] == 0


@each_game
def test_more_foes_make_a_defeat_likelier(system):
    game, lineup, kind = system_for(system), lineup_of(skirmish(system)), next(iter(FOES[system]))
    assert counts_to_try(game, lineup, kind) == list(range(9))
    none, same, many = (with_count(game, lineup, kind, count) for count in (0, 4, 24))
    assert kind not in foe_kinds(game, none)
    assert len(foe_kinds(game, many)[kind]) == 24
    many.fight.check()
    assert simulate(same, 1, range(10)) == simulate(lineup, 1, range(10))
    assert simulate(many, 1, range(10)).wins["foes"] > simulate(none, 1, range(10)).wins["foes"] + 4


def test_the_only_kind_of_foe_is_never_tried_at_none_and_a_horde_in_steps():
    lineup = lineup_of(encounter("wfrp2e", HERO, RAT | {"count": 30}))
    assert counts_to_try(WFRP, lineup, "Rat") == [2, 9, 16, 23, 30, 37, 44, 51, 58]


def test_foes_are_added_where_their_kind_stands_and_on_its_kind_of_mount():
    rider = {"name": "Outlaw", "weapons": ["Bow"], "at": 40, "cover": "half", "rides": "Horse"}
    lineup = lineup_of(encounter("wfrp2e", HERO, rider, {"name": "Horse", "like": "Destrier"}))
    assert list(foe_kinds(WFRP, lineup)) == ["Outlaw"]
    more = with_count(WFRP, lineup, "Outlaw", 3)
    outlaws = [more.fight.fighters[key] for key in foe_kinds(WFRP, more)["Outlaw"]]
    assert [(each.at, each.cover, each.mount is not None) for each in outlaws] == [(40, "half", True)] * 3


def test_foes_who_stay_away_do_not_count_as_fallen():
    made = encounter("wfrp2e", HERO, RAT | {"count": 4})
    morale.set_breaking_point(made.fight, "foes")
    fight = with_count(WFRP, lineup_of(made), "Rat", 2).fight
    morale.check(WFRP, SeededTable(""), fight)
    assert [fighter.status for fighter in fight.fighters.values()] == ["fighting"] * 3
