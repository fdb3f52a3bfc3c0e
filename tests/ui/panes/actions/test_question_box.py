"""The buttons under the open question stay where the mouse has learnt them."""

from PySide6.QtCore import QPoint, QRect

from tests.ui.cast import GOBLIN, KLAUS


def test_roll_keeps_one_place_which_no_other_button_takes(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    box, places, rollable = gm.window.panel.box, set(), []
    for keys in ("", "37", "1 Enter", "Space"):
        gm.keys(keys)
        gm.settle()
        roll, *others = (
            QRect(chip.mapTo(gm.window, QPoint()), chip.size()) for chip in (*box.roll.chips, *box.keys.chips)
        )
        places.add(roll.getRect())
        rollable.append(box.roll.chips[0].isEnabled())
        assert not any(other.intersects(roll) for other in others)
    assert (len(places), rollable) == (1, [True, True, False, True])
