import pytest

from affray.engine.errors import Illegal
from affray.engine.session.retarget import retargeted
from affray.engine.turn.actions import Intent, Targets

MISSILES, AREA = Targets("opponent", most=3), Targets("opponent", area=True)


def at(first, *others, **fields):
    return Intent(1, "cast", first, others=others, **fields)


@pytest.mark.parametrize(
    ("intent", "struck", "targets"),
    [
        (at(2), [], (9, 9, 9)),
        (at(2), [2], (9, 9, 9)),
        (at(2), [2, 2], (2, 9, 9)),
        (at(2, 3), [2, 3], (2, 9, 2)),
        (at(2, 3), [2, 3, 2], (2, 3, 9)),
        # The first missile felled 2, so the second was never begun.
        (at(2, 2, 3), [2, 3], (2, 2, 9)),
    ],
)
def test_missiles_that_have_landed_stay(intent, struck, targets):
    assert retargeted(intent, MISSILES, struck, 9).targets == targets


def test_in_an_area_one_victim_takes_the_place_of_another():
    moved = retargeted(at(2, 3, 4, partly=(3,)), AREA, [2, 3], 9)
    assert (moved.targets, moved.partly) == ((2, 9, 4), (9,))
    with pytest.raises(Illegal, match="already"):
        retargeted(moved, AREA, [2, 9], 4)
