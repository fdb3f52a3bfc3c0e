"""Body plans, and the rolls that land on each location."""

from typing import get_args

import pytest

from affray.engine.state.body import ALL_ZONES, ZONES, BodyPlan, Part, chart_of


@pytest.mark.parametrize("plan", get_args(BodyPlan))
def test_every_roll_lands_somewhere_on_every_body(plan):
    assert chart_of(plan).zones == ZONES
    for chart in (chart_of(plan), chart_of(plan, True)):
        assert {chart.at(roll).id for roll in range(1, 101)} == set(chart.zones) <= set(ALL_ZONES)
        assert {location.part for location in chart.locations} <= set(get_args(Part))
        assert all(chart.nearest(zone) in chart.locations for zone in ALL_ZONES)


@pytest.mark.parametrize(
    ("plan", "roll", "label", "part"),
    [
        ("winged biped", 36, "Right wing", "wing"),
        ("quadruped", 16, "Body", "body"),
        ("quadruped", 71, "Left foreleg", "leg"),
        ("winged quadruped", 23, "Left wing", "wing"),
        ("centaur", 11, "Right arm", "arm"),
        ("centaur", 61, "Right foreleg", "leg"),
        ("bird", 55, "Left wing", "wing"),
    ],
)
def test_a_detailed_chart_has_the_bodys_own_parts(plan, roll, label, part):
    location = chart_of(plan, True).at(roll)
    assert (location.label, location.part) == (label, part)


def test_on_the_common_chart_a_beasts_arms_are_its_forelegs():
    foreleg = chart_of("quadruped")["right_arm"]
    assert (foreleg.label, foreleg.part, foreleg.lowest, foreleg.highest) == ("Right foreleg", "leg", 16, 35)
