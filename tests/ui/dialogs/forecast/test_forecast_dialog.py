from collections import Counter
from multiprocessing import active_children

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from shiboken6 import isValid

from affray.engine.session.edits import Remove
from affray.forecast.lineup import line_up
from affray.forecast.simulation import simulate
from affray.forecast.tally import Tally
from affray.ui.dialogs.forecast.charts import RoundsChart
from affray.ui.dialogs.forecast.dialog import ForecastDialog
from affray.ui.shell.controller import Controller
from tests.forecast.fights import encounter, skirmish
from tests.forecast.test_balance import KNIGHT

PATIENCE = 60_000


@pytest.fixture
def opened(qtbot):
    dialogs = []

    def open_on(made, fights):
        controller = Controller(made)
        dialog = ForecastDialog(controller)
        dialogs.append(dialog)
        dialog.fights.addItem("Some fights", fights)
        dialog.fights.setCurrentText("Some fights")
        dialog.show()
        return controller, dialog

    yield open_on
    for dialog in filter(isValid, dialogs):
        dialog.close()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


def test_it_runs_by_itself_and_varies_the_commonest_foe_when_asked(qtbot, opened):
    controller, dialog = opened(skirmish("wfrp2e", {"name": "<b>Scribe", "arrives": 500}), 20)
    qtbot.waitUntil(lambda: not dialog.running, timeout=PATIENCE)
    assert dialog.tally == simulate(line_up(controller.system, controller.fight), 1, range(20))
    assert dialog.verdict.text().startswith("The party wins")
    assert dialog.caveats.text() == "Left out: <b>Scribe (due after the round limit)."
    assert controller.system.tactic.description in dialog.method.text()
    assert "Slayer" in dialog.risks.accessibleDescription()

    dialog.pages.setCurrentIndex(2)
    qtbot.waitUntil(lambda: not dialog.running, timeout=PATIENCE)
    assert {count: tally.fights for count, tally in dialog.what_ifs.items()} == dict.fromkeys(range(9), 4)
    assert not dialog.grab().isNull()
    qtbot.keyClick(dialog.kind, Qt.Key.Key_Down)
    assert dialog.kind.currentText() == "Orc"
    assert list(dialog.what_ifs) == list(range(7))
    assert dialog.running


def test_one_click_makes_it_fair_and_undoes(qtbot, opened):
    made = encounter("wfrp2e", KNIGHT, {"name": "Goblin", "like": "Goblin", "count": 8})
    controller, dialog = opened(made, 200)
    before = controller.fight
    dialog.fair.aims["fair"].click()
    qtbot.waitUntil(lambda: bool(dialog.fair.offers), timeout=PATIENCE)
    card = dialog.fair.cards[0]
    assert "× Goblin in place of 8" in card.change.text()
    assert "The party wins" in card.figures.text()
    card.apply.click()
    assert 1 < len(controller.fight.fighters) < 9
    assert dialog.running
    assert not any("Run it again" in each.text() for each in dialog.findChildren(QLabel))
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    qtbot.keyClick(dialog, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert controller.fight == before
    assert (dialog.running, dialog.undo_button.isEnabled()) == (True, False)


def test_the_search_shows_its_progress_until_it_is_cancelled(qtbot, opened):
    _, dialog = opened(encounter("wfrp2e", KNIGHT, {"name": "Goblin", "like": "Goblin", "count": 8}), 20)
    fair = dialog.fair
    assert fair.bar.isHidden()
    fair.aims["fair"].click()
    assert not fair.bar.isHidden()
    qtbot.waitUntil(lambda: "fights played so far" in fair.status.text(), timeout=PATIENCE)
    dialog.go.click()
    assert (fair.bar.isHidden(), "Trying" in fair.status.text()) == (True, False)


def test_the_gm_picks_a_stand_in_for_a_character_kept_on_paper(opened):
    made = encounter("wfrp2e", {"name": "Anke", "side": "party", "on_paper": True}, {"name": "Rat"})
    controller, dialog = opened(made, 20)
    dialog.stand_ins.boxes[1].textActivated.emit("Ogre")
    assert controller.fight.fighters[1].profile.stand_in == "Ogre"
    assert dialog.stand_ins.boxes[1].currentText() == "Ogre"


def test_cancel_keeps_the_figures_so_far(qtbot, opened):
    _, dialog = opened(skirmish("scarterra"), 1_000_000)
    qtbot.waitUntil(lambda: dialog.tally.fights > 0, timeout=PATIENCE)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert not dialog.running
    assert dialog.message.text() == f"Cancelled. {dialog.tally.fights:,} fights"
    assert "Party" in dialog.wins.accessibleDescription()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


@pytest.mark.parametrize("ending", ["escape", "close", "change"])
def test_closing_it_or_changing_the_fight_stops_the_workers(qtbot, opened, ending):
    controller, dialog = opened(skirmish("wfrp2e"), 1_000_000)
    qtbot.waitUntil(lambda: bool(active_children()), timeout=PATIENCE)
    {
        "escape": lambda: qtbot.keyClick(dialog, Qt.Key.Key_Escape),
        "close": dialog.close,
        "change": lambda: controller.edit(Remove([1])),
    }[ending]()
    qtbot.waitUntil(lambda: not active_children(), timeout=PATIENCE)


def test_with_one_side_it_says_what_is_needed(opened):
    _, dialog = opened(encounter("wfrp2e", {"name": "Rat"}), 20)
    assert "two sides" in dialog.verdict.text()
    assert not dialog.running
    assert not dialog.grab().isNull()


def test_its_undo_takes_back_no_step_that_was_made_elsewhere(opened):
    controller, dialog = opened(skirmish("wfrp2e"), 20)
    controller.edit(Remove([5]))
    assert not dialog.undo_button.isEnabled()


def test_a_column_of_several_rounds_names_them_all(qtbot):
    chart = RoundsChart()
    qtbot.addWidget(chart)
    chart.show_tally(Tally(30, rounds=Counter(range(3, 33))))
    assert [column.label for column in chart.columns[:2]] == ["3–4", "5–6"]
