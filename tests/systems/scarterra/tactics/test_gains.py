"""More skill, armour, health or allies never lowers a side's chance beyond the margin."""

from functools import cache
from itertools import pairwise

import pytest

from affray.systems.scarterra.sheet.gear import ARMOUR
from affray.systems.scarterra.tactics import next_action
from tests.systems.scarterra.bout import Bout, who
from tests.systems.scarterra.tactics.fixed import fight_of, party, wins

FIGHTS = 150
# The 95% margin of one such share.
MARGIN = 1 / FIGHTS**0.5
LIGHTEST_FIRST = ["none", *(armour.name for armour in sorted(ARMOUR, key=lambda armour: armour.soak))]


@cache
def chance(like, each_side=1, **gain):
    ours = party(like, **{"count": each_side} | gain)
    return wins(fight_of(*ours, who(like, name="Foe", count=each_side)), FIGHTS)


@pytest.mark.parametrize(
    "gain",
    [
        *({skill: 5} for skill in ("melee", "brawl", "dodge", "athletics")),
        *({attribute: 4} for attribute in ("strength", "dexterity", "stamina", "wits")),
        {"willpower": 6},
        {"shield": "medium wood"},
        {"natural_armour": 2},
        {"track": "important"},
        {"count": 2},
    ],
    ids=str,
)
def test_no_gain_lowers_the_chance(gain):
    assert 0.3 < chance("Bandit") < 0.7
    assert chance("Bandit", **gain) > chance("Bandit") - MARGIN


@pytest.mark.parametrize(("lighter", "heavier"), list(pairwise(LIGHTEST_FIRST)))
def test_no_armour_is_worse_than_a_lighter_one(lighter, heavier):
    """Two a side, so that one can hold while the other uses Bypass Armor."""
    assert chance("Bandit", 2, armour=heavier) > chance("Bandit", 2, armour=lighter) - MARGIN


def test_skill_at_brawling_tempts_no_one_into_a_hold_that_costs_its_shield():
    bout = Bout(who("Guard", brawl=5), who("Guard", name="Foe"))
    assert next_action(bout.fight, bout["Guard"]).action == "strike"
