"""The relations between fighters, and their positions."""

from contextlib import suppress
from random import Random

import pytest

from affray.engine.dice.questions import Choice
from affray.engine.errors import AffrayError
from affray.engine.script import player
from affray.engine.script.format import Script
from affray.engine.session.edits import Add, Duplicate, Remove, SetStatus, ToggleEngaged
from affray.engine.session.scene_edits import Place
from affray.engine.session.session import Session
from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.state.relations import Relation
from affray.engine.state.scene import ALTITUDES
from affray.storage.examples import example
from affray.systems import TITLES, system_for
from tests.storage.wandering import wander


@pytest.fixture(params=TITLES)
def start(request):
    def play(*combatants):
        script = Script.read({"system": request.param, "combatants": combatants})
        return player.play(system_for(request.param), script)

    return play


@pytest.fixture
def session(start):
    return start({"name": "Knight", "side": "party", "rides": "Horse"}, {"name": "Horse"}, {"name": "Ogre"})


def test_whoever_falls_is_out_of_every_melee_and_hold(session):
    fight = session.fight
    knight, _, ogre = fight.fighters.values()
    fight.engage(ogre, knight)
    fight.take_hold(ogre, knight, Effect("Holding"), Effect("Held"))
    fight.set_status(ogre, "dead")
    assert (fight.relations, knight.engaged, knight.effects) == (((1, "rides", 2),), (), ())


def test_undo_and_redo_bring_each_fighters_own_entries_along(session):
    before = session.fight
    session.edit(ToggleEngaged([3, 1]))
    after = session.fight
    session.undo()
    assert (session.fight, after.fighters[1].engaged) == (before, (3,))
    session.redo()
    assert session.fight == after


@pytest.mark.parametrize("gone", [1, 2])
def test_removing_either_of_a_pair_frees_the_other(session, gone):
    before = session.fight
    session.edit(Remove([gone]))
    assert (session.fight.relations, session.fight.fighters[3 - gone].status) == ((), "fighting")
    session.undo()
    assert session.fight == before


def test_a_pair_flees_and_comes_back_together(session):
    session.edit(SetStatus([1], "fled", "Flee"))
    assert session.fight.fighters[2].status == "fled"
    session.edit(SetStatus([1], "fighting", "Return"))
    assert (session.fight.fighters[2].status, session.fight.fighters[1].mount) == ("fighting", 2)


def test_a_duplicate_of_a_rider_has_a_mount_of_its_own(session):
    session.edit(Duplicate([1]))
    assert session.fight.relations == ((1, "rides", 2), (4, "rides", 5))


def test_placing_one_puts_the_rest_and_latecomers_in_the_fray_and_parts_a_melee(session):
    session.edit(ToggleEngaged([3, 1]))
    session.edit(Place([1], at=-20))
    session.edit(Add([(session.fight.fighters[3].profile, 1)]))
    assert [(f.at, f.engaged) for f in session.fight.fighters.values()] == [(-20, ())] * 2 + [(0, ())] * 2


@pytest.mark.parametrize(
    ("relations", "fault"),
    [
        ([(1, "holds", 1)], "two fighters"),
        ([(3, "engages", 1)], "lower id first"),
        ([(1, "engages", 3), (1, "engages", 3)], "twice"),
        ([(1, "rides", 2), (2, "rides", 3)], "only one other"),
    ],
)
def test_impossible_relations_are_named(session, relations, fault):
    session.fight.relations = tuple(Relation(*each) for each in relations)
    with pytest.raises(ValueError, match=f"relations.*{fault}"):
        session.fight.check()


@pytest.mark.parametrize(
    ("rider", "fault"),
    [
        ({"rides": "Mule"}, "no combatant is called 'Mule'"),
        ({"rides": "Knight"}, "someone else to ride"),
        ({"rides": "Horse", "count": 2}, "has 1 for 2"),
        ({"at": 10**6}, "at: "),
        ({"cover": "some"}, "cover: "),
    ],
)
def test_a_scripts_slip_is_named(start, rider, fault):
    with pytest.raises(AffrayError, match=fault):
        start({"name": "Knight"} | rider, {"name": "Horse"})


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("seed", range(3))
def test_any_scene_holds_together_and_undoes_faithfully(game, seed):
    system, dice = system_for(game), Random(seed)
    session = Session(system, example(game), dice)
    session.begin(roll=False)
    start, depth = session.fight, len(session.encounter.undo)
    for _ in range(60):
        one, other = (dice.choice(list(session.fight.fighters)) for _ in range(2))
        changes = [{"at": dice.randint(-9, 9)}, {"mounts": [other]}, {"altitude": dice.choice(ALTITUDES)}]
        if dice.random() < 0.3:
            with suppress(AffrayError):
                session.edit(Place([one], **dice.choice(changes)))
                while session.question:
                    session.lead_on() if isinstance(session.question.question, Choice) else session.roll()
        else:
            wander(session)
        fight = session.fight
        fight.check()
        assert fight.copy() == fight
        for one, kind, other in fight.relations:
            assert line.distance(fight, fight.fighters[one], fight.fighters[other]) <= (
                0 if kind == "rides" else 2
            )
    while len(session.encounter.undo) > depth:
        session.undo()
    assert session.fight == start
