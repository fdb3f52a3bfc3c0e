"""The Bestiary's charts, and criticals on a wing."""

import pytest

from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import armed, starting
from tests.systems.wfrp2e.traits.meeting import meets


def flying(scene):
    return snapshot_of(scene.thug, scene.fight.options).flying


def griffon(anka=None, **thug):
    return meets("Griffon", anka, thug, hit_charts="bestiary")


@pytest.mark.parametrize(("charts", "place"), [("rulebook", "right foreleg"), ("bestiary", "left wing")])
def test_the_option_chooses_the_chart(charts, place):
    assert f"in the {place}" in meets("Griffon", hit_charts=charts).attack(32, 6).log


def test_wings_have_only_natural_armour():
    scene = griffon(armour=["Full mail"], talents=["Scales (1)"])
    assert (scene.armour()["left_wing"], scene.armour()["left_foreleg"]) == (1, 4)
    assert len(SYSTEM.present.sheet(scene.fight, scene.thug).zones) == 8


def test_a_griffon_shot_in_the_wing_is_slower_and_sinks():
    scene = griffon(armed("Bow"), altitude="low", **starting(wounds_left=2)).attack(32, 6, 65, 40)
    assert (flying(scene), scene.needed("Keep height"), scene.thug.altitude) == (5, 22, "hovering")


def test_on_the_ground_a_hurt_wing_delays_a_take_off():
    scene = griffon().gm("critical", 21, 7, value=1, where="right_wing")
    assert [(each.name, each.turns) for each in scene.thug.effects] == [("Ripped wing", 0), ("Grounded", 7)]


def test_a_broken_wing_mends_with_the_wounds_and_a_ruined_one_never():
    broken = griffon(**starting(wounds_left=0)).gm("critical", 1, value=1, where="left_wing")
    assert [flying(broken.gm("heal", amount=amount, treats=True)) for amount in (3, 1)] == [0, 9]
    ruined = griffon().gm("critical", 11, value=3, where="left_wing")
    assert flying(ruined.gm("heal", amount=99, treats=True)) == 0


def test_a_crushed_wing_may_never_fly_again():
    scene = griffon(**starting(wounds_left=0)).gm("critical", 1, value=2, where="left_wing")
    assert flying(scene.afterwards("keep-limb", 99, on="Thug").gm("heal", amount=9, treats=True)) == 0
