from statistics import median

import pytest

from affray.engine.errors import AffrayError
from affray.engine.script import player
from affray.engine.script.format import Script
from affray.engine.session.edits import Remove, SetStatus
from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.storage.examples import example
from affray.systems import system_for

WFRP = system_for("wfrp2e")
HERO = {"name": "Hero", "side": "party", "ws": 70, "s": 70, "t": 60, "wounds": 40, "weapons": ["Hand weapon"]}
BAND = [HERO, {"name": "Chief"}, {"name": "Rat", "count": 4}]


def started(*points, combatants=BAND):
    return player.play(WFRP, Script.read({"system": "wfrp2e", "combatants": combatants, "morale": points}))


def kill(session, *names):
    session.edit(
        SetStatus([f.id for f in session.fight.fighters.values() if f.name in names], "dead", "Kill")
    )
    return [line.text for line in session.encounter.log if "would break" in line.text]


def take(session, label):
    key, option = next(extra for extra in session.last.extras() if extra[1].label == label)
    session.take_extra(key, option.id)
    return [fighter.name for fighter in session.fight.present()]


def test_a_groups_share_is_said_once_and_changes_nothing_by_itself():
    session = started({"group": "Rat"})
    assert kill(session, "Rat 1", "Chief") == []
    assert kill(session, "Rat 2") == ["The Rat group would break: 2 of 4 are down"]
    assert len(kill(session, "Rat 3")) == 1
    assert [fighter.name for fighter in session.fight.present()] == ["Hero", "Rat 4"]


def test_a_side_flees_with_its_leader_but_the_fearless_and_mindless_stay():
    bold = [{"name": "Brave", "talents": ["Fearless"]}, {"name": "Zombie", "mindless": True}]
    session = started({"leader": "Chief"}, combatants=[*BAND, *bold])
    assert kill(session, "Rat 1", "Rat 2", "Rat 3") == []
    kill(session, "Chief")
    assert take(session, "They flee") == ["Hero", "Brave", "Zombie"]


def test_those_who_fail_a_test_of_will_flee():
    session = started(
        {"leader": "Chief"}, combatants=[*BAND[:2], {"name": "A", "wp": 0}, {"name": "B", "wp": 100}]
    )
    kill(session, "Chief")
    assert take(session, "Test their will") == ["Hero", "B"]


def test_reserves_and_mounts_are_not_counted_and_a_mount_flees_with_its_rider():
    others = [{"name": "Scout", "rides": "Wolf"}, {"name": "Wolf"}, {"name": "Late", "arrives": 5}]
    session = started({}, combatants=[*BAND[:2], *others])
    assert kill(session, "Chief") == ["The foes' side would break: 1 of 2 is down"]
    assert take(session, "They flee") == ["Hero"]


def test_undo_lets_it_be_said_again():
    session = started({"leader": "Chief"})
    kill(session, "Chief")
    session.undo()
    assert len(kill(session, "Chief")) == 1


def test_removing_the_leader_leaves_only_the_share():
    session = started({"leader": "Chief", "share": 75}, {"group": "Rat", "leader": "Chief"})
    session.edit(Remove([2]))
    assert [(point.share, point.leader) for point in session.fight.breaking_points] == [(75, None)]


def test_in_the_forecast_they_flee():
    fights = [started(*points).fight for points in ([], [{"share": 20}])]
    stand, flee = (simulate(line_up(WFRP, fight), 1, range(30)) for fight in fights)
    assert flee.wins["party"] == 30
    assert flee.attacks < stand.attacks / 2


def test_a_script_names_a_band_that_is_not_there():
    with pytest.raises(AffrayError, match="morale 1: no combatant is of that group"):
        started({"group": "Bat"})


def test_removing_a_whole_group_takes_its_breaking_point_along():
    session = started({"group": "Rat"}, {})
    session.edit(Remove([3, 4, 5, 6]))
    assert [point.group for point in session.fight.breaking_points] == [""]


def test_the_wfrp_example_breaks_soon_enough_for_a_first_evening():
    tally = simulate(line_up(WFRP, example("wfrp2e").fight), 1, range(15))
    assert tally.rounds.total() == 15
    assert median(tally.rounds.elements()) <= 8
