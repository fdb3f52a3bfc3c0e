import pytest

from affray.engine.script import player
from affray.engine.turn.actions import Intent
from affray.forecast.odds import Odds
from affray.systems import system_for
from affray.ui.dialogs.forecast.charts import DamageChart
from affray.ui.dialogs.forecast.live import LiveOdds
from affray.ui.play.declaration import Offer
from affray.ui.shell.controller import Controller
from tests.forecast.oracles import SWORD, wfrp

ATTACK, ALL_OUT = Intent(1, "standard-attack", 2), Intent(1, "all-out-attack", 2)


@pytest.fixture
def controller(qapp):
    duel = wfrp(SWORD, {}, "aim").model_copy(update={"steps": ()})
    return Controller(player.play(system_for("wfrp2e"), duel).encounter)


def test_odds_come_only_once_the_window_is_idle(qtbot, controller):
    live = LiveOdds(controller)
    with qtbot.waitSignals([live.ready, live.ready]):
        live.want([Intent(1, "aim"), ATTACK, ALL_OUT])
        assert live.of(ATTACK) is None
    assert (live.of(ATTACK).hit, live.of(ALL_OUT).hit) == pytest.approx((0.45, 0.65))
    assert live.of(Intent(1, "aim")) is None


def test_odds_are_kept_until_the_fight_changes(qtbot, controller):
    live = LiveOdds(controller)
    with qtbot.waitSignal(live.ready):
        live.want([ATTACK])
    with qtbot.assertNotEmitted(live.ready, wait=30):
        live.want([ATTACK._replace(settings={})])
    assert live.of(ATTACK._replace(settings={"modifier": 10})) is None
    controller.choose_action(Offer("aim"))
    assert live.of(ATTACK) is None
    with qtbot.waitSignal(live.ready):
        live.want([ATTACK])
    assert live.of(ATTACK).hit == pytest.approx(0.55)


def test_the_damage_chart_gathers_a_long_tail_in_its_last_column(qtbot):
    chart = DamageChart()
    qtbot.addWidget(chart)
    blank = chart.grab().toImage()
    chart.show_odds(Odds(0.5, 1.0, 0, 0, {0: 0.5, 1: 0.3, 3: 0.197, 9: 0.002, 40: 0.001}, {}))
    assert [column.label for column in chart.columns] == ["0", "1", "2", "3", "4+"]
    assert sum(column.chance for column in chart.columns) == pytest.approx(1)
    assert "1 damage: 30%" in chart.accessibleDescription()
    assert chart.grab().toImage() != blank
    chart.show_odds(None)
    assert chart.grab().toImage() == blank
