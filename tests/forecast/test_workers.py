from contextlib import closing
from dataclasses import replace
from multiprocessing import active_children
from multiprocessing.connection import wait

import pytest

from affray.engine.errors import AffrayError
from affray.forecast.lineup import line_up
from affray.forecast.workers import MAX_FIGHTS, Workers, forecast
from affray.storage.examples import example
from affray.systems import TITLES, system_for
from tests.forecast.fights import skirmish


def lineup_of(system="wfrp2e"):
    return line_up(system_for(system), skirmish(system).fight)


@pytest.mark.parametrize("system", TITLES)
def test_the_number_of_jobs_does_not_change_the_result(system):
    lineup = lineup_of(system)
    assert forecast(lineup, 41, 5, jobs=1) == forecast(lineup, 41, 5, jobs=2)
    assert not active_children()


def test_a_worker_that_dies_is_reported_and_the_others_are_stopped():
    with closing(Workers(2)) as workers:
        tallies = workers.book().play([lineup_of()], MAX_FIGHTS, 1)
        assert 0 < next(tallies)[0].fights < MAX_FIGHTS
        victim, other = active_children()
        victim.kill()
        with pytest.raises(AffrayError, match="stopped from outside"):
            list(tallies)
        assert wait([other.sentinel], timeout=30)
    assert not active_children()


def test_a_new_forecast_ends_the_one_under_way():
    lineup = lineup_of()
    with closing(Workers(2)) as workers:
        first = workers.book().play([lineup], MAX_FIGHTS, 1)
        next(first)
        assert workers.book().tally(lineup, 25, 3) == forecast(lineup, 25, 3, jobs=1)
        with pytest.raises(AffrayError, match="cancelled"):
            next(first)


def test_fights_played_in_two_parts_add_up_to_the_whole_with_another_forecast_between():
    lineup, other = lineup_of(), line_up(system_for("wfrp2e"), example("wfrp2e").fight)
    with closing(Workers(1)) as workers:
        booking = workers.book()
        booking.load("wfrp2e")
        early = booking.tally(lineup, 9, 3)
        assert booking.tally(other, 3, 3) == forecast(other, 3, 3, jobs=1)
        assert early + booking.tally(lineup, 16, 3, first=9) == forecast(lineup, 25, 3, jobs=1)


def test_a_failure_in_a_worker_comes_back_in_words():
    with pytest.raises(AffrayError, match="The forecast stopped: system: must be one of"):
        forecast(replace(lineup_of(), system="chess"), 10, 1, jobs=2)


@pytest.mark.parametrize(
    ("fights", "jobs", "field"), [(0, 1, "fights"), (MAX_FIGHTS + 1, 1, "fights"), (5, 0, "jobs")]
)
def test_numbers_out_of_range_are_refused(fights, jobs, field):
    with pytest.raises(AffrayError, match=f"{field}: must be"):
        forecast(lineup_of(), fights, 1, jobs)
