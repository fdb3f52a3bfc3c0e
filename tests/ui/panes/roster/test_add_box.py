import pytest

from affray.engine.present.players import players_view
from tests.forecast.fights import skirmish
from tests.ui.cast import KLAUS, ORC


def seen_by_the_players(controller):
    view = players_view(controller.system, controller.fight, controller.encounter.log)
    return [seen.name for seen in view.order]


@pytest.mark.parametrize(("key", "status"), [("Shift+Enter", "fighting"), ("Ctrl+Enter", "waiting")])
def test_a_foe_added_hidden_or_in_reserve_is_never_on_the_players_display(sit_down, key, status):
    gm, shown = sit_down(KLAUS, ORC), set()
    gm.controller.updated.connect(lambda _: shown.update(seen_by_the_players(gm.controller)))
    gm.keys(f"Ctrl+N 2wolf {key}")
    assert [gm[name].status for name in ("Wolf 1", "Wolf 2")] == [status, status]
    assert shown == {"Klaus", "Orc"}


def test_the_mouse_can_choose_how_a_foe_enters_and_the_choice_lasts_for_one_adding(sit_down):
    gm = sit_down(KLAUS, ORC)
    box = gm.window.roster.add_box
    gm.keys("Ctrl+N wolf")
    box.entrance.setCurrentText("Enters hidden")
    gm.click(box.matches.viewport(), box.matches.visualItemRect(box.matches.item(0)).center())
    gm.keys("Ctrl+N goblin Enter")
    assert (gm["Wolf"].hidden, gm["Goblin"].hidden) == (True, False)


def test_the_box_finds_the_creatures_of_the_game_that_is_open(sit_down):
    gm = sit_down(KLAUS, ORC)
    gm.controller.open(skirmish("scarterra"))
    gm.keys("Ctrl+N bandit Enter")
    assert gm["Bandit 5"].profile == gm["Bandit 1"].profile
