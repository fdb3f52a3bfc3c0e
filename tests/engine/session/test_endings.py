import pytest

from tests.systems.wfrp2e.scene import ANKA, BODY, THUG, Scene


def last_blow(scene):
    return next(line.blow for line in reversed(scene.session.encounter.log) if line.blow)


@pytest.mark.parametrize(
    ("thug", "dice", "outcome"),
    [
        ({}, [99], "missed"),
        ({"t": 90}, [BODY, 1], "soaked"),
        ({}, [BODY, 4], "wounding"),
        ({"wounds": 3}, [BODY, 4, 99], "critical"),
        ({"wounds": 1}, [BODY, 9, 1], "fatal"),
    ],
)
def test_a_blow_knows_how_it_ended(thug, dice, outcome):
    blow = last_blow(Scene(ANKA, THUG | thug).attack(*dice))
    assert blow.outcome == outcome
    assert (blow.aloud == "Anka kills Thug.") == (outcome == "fatal")


def test_damage_from_no_one_that_kills_is_not_read_aloud_as_a_hurt():
    scene = Scene(ANKA, THUG | {"wounds": 1}).gm("damage", 1, on="Thug", amount=30, location="body")
    assert last_blow(scene).aloud == "Thug is killed."
