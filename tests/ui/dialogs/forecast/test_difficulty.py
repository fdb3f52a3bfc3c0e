from multiprocessing import active_children

import pytest

from affray.engine.session.edits import Duplicate
from affray.storage import encounters
from affray.storage.examples import example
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


def test_a_launch_starts_the_workers_ahead_of_the_forecast(qtbot, launch, tmp_path, monkeypatch):
    monkeypatch.setattr("affray.ui.dialogs.forecast.difficulty.AFTER_OPENING_MS", 3_600_000)
    encounters.export(example("wfrp2e"), path := tmp_path / "fight.json")
    gm = launch(path)
    qtbot.waitUntil(lambda: bool(active_children()), timeout=PATIENCE)
    assert gm.window.header.difficulty.text() == "Weighing the fight…"
    gm.controller.begin_in_order()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


def test_an_opened_fight_is_weighed_without_the_pause_that_follows_a_change(qtbot, sit_down, monkeypatch):
    monkeypatch.setattr("affray.ui.dialogs.forecast.difficulty.AFTER_A_CHANGE_MS", 3_600_000)
    difficulty = sit_down(HERO, RAT, started=False).window.header.difficulty
    qtbot.waitUntil(lambda: difficulty.estimate is not None, timeout=PATIENCE)
    assert difficulty.text().startswith("An easy fight")
    difficulty.rest()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


def test_there_is_no_verdict_on_one_side_alone(sit_down):
    assert sit_down(HERO, started=False).window.header.difficulty.isHidden()


def test_a_click_on_the_verdict_opens_the_forecast(qtbot, sit_down):
    gm = sit_down(HERO, RAT, started=False)
    gm.window.header.difficulty.click()
    gm.window.findChild(ForecastDialog).close()
    gm.window.header.difficulty.rest()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)
