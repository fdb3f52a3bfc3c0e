from random import Random

import pytest
from PySide6.QtCore import QAbstractAnimation, Qt

from affray.engine.session.log import Blow, Line
from affray.engine.state.sides import PARTY
from affray.storage.examples import example
from affray.systems import TITLES
from affray.ui.players.window import PlayersWindow
from affray.ui.shell.controller import Controller
from tests.ui.cast import KLAUS, KNIGHT
from tests.ui.scenes import SetUp

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")


@pytest.fixture(params=TITLES)
def controller(request, qapp):
    made = Controller(example(request.param))
    made.dice = Random(3)
    made.begin_in_order()
    return made


@pytest.fixture
def window(qtbot, controller):
    made = PlayersWindow(controller)
    qtbot.addWidget(made)
    made.show_on(None)
    return made


def strike(controller, verb="reels"):
    target = controller.fight.acting
    blow = Blow(None, target.id, "Hit", True, "head", aloud=f"{target} {verb}")
    controller.edit(SetUp(lambda table, fight: table.record(Line, "A blow", "blow", (), blow), "Strike"))


def moving(window):
    return window.motion.state() == QAbstractAnimation.State.Running


def test_a_blow_lands_once_and_an_undo_takes_it_off(controller, window):
    strike(controller)
    assert moving(window)
    frames = []
    for time in (100, 350, window.motion.duration()):
        window.motion.setCurrentTime(time)
        frames.append(window.grab().toImage())
    assert frames[0] != frames[1] != frames[2]
    strike(controller, "falls")
    controller.undo()
    assert not moving(window)
    assert window.accessibleDescription().endswith("reels")


def test_nothing_shows_until_the_last_question_of_an_attack_is_answered(controller, window):
    foe = next(f for f in controller.fight.present() if f.side != PARTY and not f.hidden)
    before = window.view
    controller.click_row(foe.id)
    controller.press("Ctrl+Enter")
    assert controller.view.step
    while controller.view.step:
        assert window.view == before
        controller.press_button("R" if controller.view.step.question.question.rollable else "Enter")
    assert window.view.blow.target.who.name == foe.name
    assert foe.name in window.view.blow.sentence


def test_the_animation_is_switched_off_from_the_menu_and_stays_off(qtbot, controller, window):
    next(action for action in window.menu().actions() if action.isCheckable()).trigger()
    again = PlayersWindow(controller)
    qtbot.addWidget(again)
    again.show()
    strike(controller)
    assert not again.animate
    assert not moving(again)
    assert again.view.blow


def test_a_closed_display_catches_up_when_it_is_opened(controller, window):
    window.close()
    strike(controller)
    window.show_on(None)
    assert window.view.blow
    assert not moving(window)


def test_the_menu_and_f11_fill_a_monitor_and_escape_leaves_it(qtbot, window):
    window.menu().actions()[0].trigger()
    assert window.isFullScreen()
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert window.isVisible()
    assert not window.isFullScreen()
    qtbot.keyClick(window, Qt.Key.Key_F11)
    assert window.isFullScreen()


def test_losing_its_monitor_leaves_a_window_that_still_follows_the_fight(qapp, controller, window):
    window.show_on(qapp.primaryScreen())
    qapp.screenRemoved.emit(qapp.primaryScreen())
    assert window.isVisible()
    assert not window.isFullScreen()
    assert "unplugged" in controller.view.notice
    strike(controller)
    assert window.view.blow


@pytest.mark.parametrize(
    ("system", "thrower", "keys", "thrown"),
    [
        ("wfrp2e", KLAUS | {"weapons": ["Javelin"]}, "N", "spear"),
        ("wfrp2e", KLAUS, "N", None),
        ("scarterra", KNIGHT | {"weapons": ["Dagger"]}, "Shift+T 0 Enter", "dagger"),
        ("scarterra", KNIGHT | {"weapons": ["Dagger"]}, "0 Enter", None),
    ],
)
def test_a_thrown_weapon_flies_and_its_thrower_stays_put(sit_down, qtbot, system, thrower, keys, thrown):
    gm = sit_down(thrower, {"name": "Foe"}, system=system)
    window = PlayersWindow(gm.controller)
    qtbot.addWidget(window)
    window.show_on(None)
    for key in keys.split():
        gm.controller.press(key)
    flying = window.view.blow.thrown
    assert (flying and flying.drawing) == thrown

    def ground_under_the_attacker(milliseconds):
        window.motion.setCurrentTime(milliseconds)
        width, height = window.width(), window.height()
        return window.grab().toImage().copy(width // 3, round(height * 0.68), width // 4, height // 20)

    assert (ground_under_the_attacker(260) == ground_under_the_attacker(380)) == bool(thrown)
