from multiprocessing import active_children

import pytest
from PySide6.QtCore import Qt

from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.ui.dialogs.forecast.dialog import ForecastDialog
from affray.ui.shell.controller import Controller
from tests.forecast.fights import encounter, skirmish
from tests.ui.scenes import SetUp

PATIENCE = 60_000


@pytest.fixture
def opened(qtbot):
    def open_on(made, fights):
        controller = Controller(made)
        dialog = ForecastDialog(controller)
        qtbot.addWidget(dialog)
        dialog.fights.addItem("Some fights", fights)
        dialog.fights.setCurrentText("Some fights")
        dialog.show()
        return controller, dialog

    return open_on


def test_it_runs_by_itself_and_then_varies_the_commonest_foe(qtbot, opened):
    controller, dialog = opened(skirmish("wfrp2e", {"name": "<b>Scribe", "on_paper": True}), 20)
    qtbot.waitUntil(lambda: not dialog.running, timeout=PATIENCE)
    assert dialog.tally == simulate(line_up(controller.system, controller.fight), 1, range(20))
    assert dialog.verdict.text().startswith("The party wins")
    assert dialog.left_out.text() == "Left out: <b>Scribe (kept on paper)."
    assert controller.system.tactic.description in dialog.method.text()
    assert {count: tally.fights for count, tally in dialog.what_ifs.items()} == dict.fromkeys(range(9), 4)
    assert "Slayer" in dialog.risks.accessibleDescription()
    assert not dialog.grab().isNull()

    qtbot.keyClick(dialog.kind, Qt.Key.Key_Down)
    assert dialog.kind.currentText() == "Orc"
    assert list(dialog.what_ifs) == list(range(7))
    assert dialog.running


def test_cancel_keeps_the_figures_so_far(qtbot, opened):
    _, dialog = opened(skirmish("scarterra"), 1_000_000)
    qtbot.waitUntil(lambda: dialog.tally.fights > 0, timeout=PATIENCE)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert not dialog.running
    assert not active_children()
    assert dialog.status.text() == f"Cancelled. {dialog.tally.fights:,} fights"
    assert "Party" in dialog.wins.accessibleDescription()


@pytest.mark.parametrize("ending", ["escape", "close", "change"])
def test_closing_it_or_changing_the_fight_stops_the_workers(qtbot, opened, ending):
    controller, dialog = opened(skirmish("wfrp2e"), 1_000_000)
    assert active_children()
    {
        "escape": lambda: qtbot.keyClick(dialog, Qt.Key.Key_Escape),
        "close": dialog.close,
        "change": lambda: controller.edit(SetUp(lambda _, fight: setattr(fight, "title", "Other"), "Rename")),
    }[ending]()
    assert not active_children()


def test_with_one_side_it_says_what_is_needed(opened):
    _, dialog = opened(encounter("wfrp2e", {"name": "Rat"}), 20)
    assert "two sides" in dialog.verdict.text()
    assert not dialog.running
    assert not dialog.grab().isNull()
