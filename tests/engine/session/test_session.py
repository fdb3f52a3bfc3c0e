import pytest

from affray.engine.dice.questions import Answer
from affray.engine.errors import BadAnswer, Illegal
from affray.engine.session.history import UNDO_DEPTH
from affray.engine.state.fight import MAX_FIGHTERS
from affray.engine.turn import roster
from affray.engine.turn.actions import Intent

KLAUS = {"name": "Klaus", "ws": 40, "weapons": ["Hand weapon"]}
ATTACK = Intent(1, "standard-attack", 2)


def test_nothing_changes_until_the_last_answer(session_of):
    session = session_of(KLAUS, "Orc")
    before = session.fight.copy()
    session.act(ATTACK)
    session.answer(Answer((37,)))
    assert (session.fight, session.question.question.name) == (before, "Damage")
    session.answer(Answer((8,)))
    assert session.fight.fighters[2].wounds == 2


def test_an_answer_that_does_not_fit_leaves_the_question_open(session_of):
    session = session_of(KLAUS, "Orc")
    session.act(ATTACK)
    with pytest.raises(BadAnswer, match="cannot show 101"):
        session.answer(Answer((101,)))
    assert session.question.question.name == "To hit"


def test_the_apps_dice_cannot_be_fished_for_by_stepping_back(session_of):
    session = session_of({"name": "Orc", "ws": 100}, "Klaus")
    session.act(ATTACK)
    session.run_on()
    rolled = list(session.encounter.log)
    session.back()
    session.run_on()
    assert session.encounter.log == rolled


def test_cancelling_a_reopened_step_leaves_it_to_redo(session_of):
    session = session_of(KLAUS, "Orc")
    session.act(ATTACK)
    session.hit_for(9)
    session.answer(Answer(choice="head"))
    session.back()
    session.cancel()
    assert session.fight.fighters[2].wounds == 10
    session.redo()
    assert session.fight.fighters[2].wounds == 4


def test_a_blow_is_not_moved_to_someone_who_is_out_of_the_fight(session_of):
    session = session_of(KLAUS, "Orc", {"name": "Wolf", "arrives": 3})
    session.act(ATTACK)
    session.answer(Answer(verdict=False))
    with pytest.raises(Illegal, match="Wolf is not in the fight"):
        session.amend(ATTACK._replace(target=3))
    assert "Klaus misses Orc" in session.encounter.log[-1].text


def test_an_undo_entry_holds_only_what_its_step_changed(session_of):
    session = session_of(KLAUS, "Orc", "Wolf")
    session.act(Intent(1, "aim"))
    change = session.encounter.undo[-1]
    assert (change.fight, {key: set(fields) for key, fields in change.fighters.items()}) == (
        {},
        {1: {"halves", "effects"}},
    )


def test_history_is_bounded(session_of):
    session = session_of(KLAUS, "Orc")
    for _ in range(UNDO_DEPTH + 5):
        session.next_turn()
    assert len(session.encounter.undo) == UNDO_DEPTH


def test_playing_never_changes_the_prepared_fight(session_of):
    session = session_of(KLAUS, "Orc", started=False)
    prepared = session.fight.copy()
    session.begin(roll=False)
    session.act(Intent(1, "aim"))
    assert session.encounter.prepared == prepared != session.fight


def test_too_many_combatants_are_refused_with_the_limit(session_of):
    session = session_of(KLAUS)
    goblin = roster.recruit(session.system, session.system.creatures["Goblin"])
    with pytest.raises(Illegal, match=f"at most {MAX_FIGHTERS}"):
        session.do("", lambda table, fight: roster.add(session.system, table, fight, goblin, MAX_FIGHTERS))
    assert len(session.fight.fighters) == 1


def test_a_scripts_side_is_the_party_in_any_letter_case(session_of):
    assert not session_of({"name": "Anke", "side": "Party"}).fight.fighters[1].app_rolls
