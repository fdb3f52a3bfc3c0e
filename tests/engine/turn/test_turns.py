import pytest

from affray.engine.dice.questions import Answer
from affray.engine.errors import Illegal
from affray.engine.turn import gm_tools, roster


def named(session, name):
    return next(fighter for fighter in session.fight.fighters.values() if fighter.name == name)


def turns(session, count):
    acting = []
    for _ in range(count):
        session.next_turn()
        acting.append(session.fight.acting.name)
    return acting


def afflict(session, name, condition, rounds=0):
    tool = next(tool for tool in gm_tools.all_tools(session.system) if tool.id == "condition")
    values = {"condition": condition, "rounds": rounds}
    session.do("", lambda table, fight: gm_tools.use(tool, table, fight, [named(session, name).id], values))


def test_equal_totals_go_to_the_higher_bonus(session_of):
    session = session_of({"name": "Klaus", "ag": 35}, {"name": "Kira", "ag": 38}, started=False)
    session.begin()
    session.answer(Answer(total=41))
    session.answer(Answer(total=41))
    assert [fighter.name for fighter in session.fight.present()] == ["Kira", "Klaus"]


def test_a_full_tie_is_rolled_off(session_of):
    session = session_of("Klaus", "Kira", started=False)
    session.begin()
    for answer in (Answer(total=35), Answer(total=35), Answer((2,)), Answer((9,))):
        session.answer(answer)
    assert session.fight.acting.name == "Kira"


def test_a_fight_with_no_one_in_it_does_not_start(session_of):
    session = session_of({"name": "Wolf", "arrives": 3}, started=False)
    with pytest.raises(Illegal, match="Add someone"):
        session.begin()
    assert session.fight.round == 0


def test_a_reserve_enters_in_its_round(session_of):
    session = session_of("Klaus", {"name": "Wolf", "arrives": 3})
    assert turns(session, 3) == ["Klaus", "Klaus", "Wolf"]


def test_an_effect_of_one_round_costs_exactly_one_turn(session_of):
    session = session_of("Klaus", "Orc")
    afflict(session, "Orc", "stunned", 1)
    assert turns(session, 2) == ["Klaus", "Orc"]


def test_an_effect_gained_on_ones_own_turn_still_costs_the_next(session_of):
    session = session_of("Klaus", "Orc")
    afflict(session, "Klaus", "stunned", 1)
    assert turns(session, 3) == ["Orc", "Orc", "Klaus"]


def test_the_surprised_lose_only_the_first_round(session_of):
    session = session_of("Klaus", {"name": "Orc", "start": {"conditions": ["surprised"]}})
    assert turns(session, 2) == ["Klaus", "Orc"]


def test_the_turn_comes_to_rest_even_if_everyone_is_helpless(session_of):
    session = session_of("Klaus", "Orc")
    afflict(session, "Klaus", "helpless")
    afflict(session, "Orc", "helpless")
    session.next_turn()
    assert session.fight.round <= 3


def test_reordering_gives_no_one_a_second_turn(session_of):
    session = session_of("Klaus", "Orc", "Wolf")
    session.next_turn()
    session.do("", lambda _, fight: roster.move(fight, fight.fighters[1], None))
    assert turns(session, 4) == ["Wolf", "Orc", "Wolf", "Klaus"]


def test_a_latecomer_whose_slot_has_passed_waits_for_the_next_round(session_of):
    session = session_of({"name": "Orc", "ag": 40}, {"name": "Goblin", "ag": 10}, started=False)
    session.begin()
    session.next_turn()
    wolf = roster.recruit(session.system, session.system.creatures["Wolf"].revised(ag=90))
    session.do("", lambda table, fight: roster.add(session.system, table, fight, wolf), rolling=True)
    assert (session.fight.acting.name, session.fight.round) == ("Goblin", 1)
    assert (turns(session, 1), session.fight.round) == (["Wolf"], 2)


def test_initiative_can_be_rolled_again_each_round(session_of):
    session = session_of("Klaus", "Kira", started=False, options={"initiative": "every round"})
    session.begin()
    session.answer(Answer(total=40))
    session.answer(Answer(total=31))
    turns(session, 1)
    session.next_turn()
    session.answer(Answer(total=32))
    session.answer(Answer(total=39))
    assert (session.fight.round, session.fight.acting.name) == (2, "Kira")


def test_removing_the_acting_fighter_passes_over_those_who_cannot_act(session_of):
    session = session_of("Klaus", {"name": "Orc", "start": {"conditions": ["surprised"]}}, "Wolf")
    session.do("", lambda table, fight: roster.remove(session.system, table, fight, [fight.acting]))
    assert session.fight.acting.name == "Wolf"


def blessing(session, name, counted_on):
    tool = next(tool for tool in gm_tools.all_tools(session.system) if tool.id == "effect")
    values = {"name": "Blessed", "amount": 10, "rounds": 1, "counted_on": counted_on}
    session.do("", lambda table, fight: gm_tools.use(tool, table, fight, [named(session, name).id], values))


@pytest.mark.parametrize(
    ("counted_on", "lasts_through"), [("bearer", ["Klaus"]), ("acting", ["Klaus", "Orc", "Katrin"])]
)
def test_the_gm_chooses_whose_turn_counts_an_effect_down(session_of, counted_on, lasts_through):
    session = session_of("Katrin", "Klaus", "Orc")
    blessing(session, "Klaus", counted_on)
    blessed_during = []
    for _ in range(6):
        session.next_turn()
        if named(session, "Klaus").effects:
            blessed_during.append(session.fight.acting.name)
    assert blessed_during == lasts_through


def test_an_effect_counted_on_one_who_has_left_still_runs_out(session_of):
    session = session_of("Katrin", "Klaus", "Orc")
    blessing(session, "Klaus", "acting")
    turns(session, 2)
    session.do("", lambda _, fight: fight.set_status(fight.fighters[named(session, "Katrin").id], "fled"))
    assert turns(session, 1) == ["Klaus"]
    assert named(session, "Klaus").effects
    turns(session, 1)
    assert not named(session, "Klaus").effects
