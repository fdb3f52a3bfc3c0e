"""Slots in, signals with values out."""

import pytest

from affray.engine.errors import AffrayError
from affray.engine.script import player
from affray.engine.session.edits import Remove, ToggleEngaged
from affray.systems import system_for
from affray.ui.shell.controller import Controller
from tests.ui.cast import GOBLIN, KLAUS


@pytest.fixture
def controller(qapp):
    script = player.Script.read({"system": "wfrp2e", "combatants": [KLAUS, GOBLIN]})
    return Controller(player.play(system_for("wfrp2e"), script).encounter)


def test_an_attack_is_played_by_slots_and_followed_by_signals_alone(controller):
    views, saved = [], []
    controller.updated.connect(views.append)
    controller.changed.connect(saved.append)
    for key in ("3", "7", "8", "Enter"):
        controller.press(key)
    assert [view.prompt.text for view in views] == ["3", "", "8", None]
    assert [view.subject.wounds for view in views] == [8, 8, 8, 1]
    assert (views[1].step.spot[0], views[-1].blow.verdict) == ("body", "Hit")
    assert saved == [controller.encounter]


def test_an_edit_is_one_named_step(controller):
    assert controller.edit(Remove([2]))
    assert (controller.view.undo, list(controller.view.fight.fighters)) == ("Remove: Goblin", [1])
    controller.undo()
    assert list(controller.view.fight.fighters) == [1, 2]


def test_a_refused_edit_changes_nothing_and_says_why(controller):
    before = controller.fight
    with pytest.raises(AffrayError, match="It takes two"):
        controller.edit_or_raise(ToggleEngaged([1, 1]))
    assert (controller.fight is before, controller.view.notice[:12]) == (True, "It takes two")
