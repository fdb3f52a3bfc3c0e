from multiprocessing import active_children

import pytest

from affray.engine.session.edits import Duplicate
from affray.ui.dialogs.forecast.dialog import ForecastDialog
from tests.forecast.test_simulation import HERO, RAT

PATIENCE = 60_000


@pytest.fixture(autouse=True)
def no_verdict():
    """In place of the fixture that switches it off."""


def test_the_verdict_follows_each_change_stops_when_sure_and_rests_in_play(qtbot, sit_down):
    gm = sit_down(HERO, RAT, started=False)
    difficulty = gm.window.header.difficulty
    with qtbot.waitSignal(difficulty.settled, timeout=PATIENCE):
        assert difficulty.text() == "Weighing the fight…"
    assert difficulty.text().startswith("An easy fight · wins 100%")
    assert difficulty.estimate.margin <= 0.03
    assert difficulty.estimate.tally.fights < 200

    with qtbot.waitSignal(difficulty.settled, timeout=PATIENCE):
        gm.controller.edit(Duplicate([2]))
        assert difficulty.estimate is None
    assert len(difficulty.estimate.lineup.fight.fighters) == 3

    gm.controller.begin_in_order()
    assert difficulty.isHidden()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


def test_there_is_no_verdict_on_one_side_alone(sit_down):
    assert sit_down(HERO, started=False).window.header.difficulty.isHidden()


def test_a_click_on_the_verdict_opens_the_forecast(qtbot, sit_down):
    gm = sit_down(HERO, RAT, started=False)
    gm.window.header.difficulty.click()
    gm.window.findChild(ForecastDialog).close()
    gm.window.header.difficulty.rest()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)
