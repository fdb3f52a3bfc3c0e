"""The scene in the window: staging it, the strip, and the evening's rows about it."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.cast import GOBLIN, KLAUS, ORC, THARIEL

ARCHERS = {"name": "Archer", "count": 2, "bs": 50, "weapons": ["Bow"], "at": 40, "cover": "half"}
OUTLAW = {"name": "Outlaw", "weapons": ["Hand weapon"], "at": 30, "rides": "Horse"}
HORSE = {"name": "Horse", "like": "Riding horse"}


def drag(gm, name, yards, modifier=Qt.KeyboardModifier.NoModifier):
    strip = gm.window.strip.strip
    start = strip.placement.rect_of(gm[name].id).center()
    end = QPoint(strip.placement.x_of(yards), start.y())
    QTest.mousePress(strip, Qt.MouseButton.LeftButton, modifier, start)
    QTest.mouseMove(strip, end)
    strip.repaint()
    QTest.mouseRelease(strip, Qt.MouseButton.LeftButton, modifier, end)


def chance(gm):
    return (
        gm.controller.system.rules.actions["standard-attack"]
        .preview(gm.fight, gm.controller.view.panel.intent)
        .sums[0]
    )


def test_the_ambush_is_staged_by_keys_and_the_strip_appears_only_then(sit_down):
    gm = sit_down(KLAUS, started=False)
    gm.keys("Ctrl+N 3bandit Enter")
    assert not gm.window.strip.isVisible()
    gm.keys("F3 40 Tab h Enter")
    assert {(gm[f"Bandit {n}"].at, gm[f"Bandit {n}"].cover) for n in (1, 2, 3)} == {(40, "half")}
    assert (gm.window.strip.isVisible(), gm["Klaus"].at) == (True, 0)
    gm.keys("Ctrl+N orc Enter F3 44 Tab Tab r Enter")
    assert (gm["Orc"].mount, gm["Riding horse"].at) == (gm["Riding horse"].id, 44)
    gm.keys("F4 n Tab Tab Tab Tab Tab o Enter")
    assert (gm.fight.light, [(p.share, p.leader) for p in gm.fight.breaking_points]) == (
        "night",
        [(0, gm["Orc"].id)],
    )
    assert "leader" in gm.badges("Orc")


def test_yards_that_are_no_number_are_refused_and_the_form_stays(sit_down):
    gm = sit_down(KLAUS, ORC)
    gm.keys("F3 4o Enter")
    assert "whole number" in QApplication.activeModalWidget().message.text()
    gm.keys("Esc")
    assert gm["Orc"].at is None


def test_a_token_is_dragged_alone_or_with_its_group_and_that_undoes(sit_down):
    gm = sit_down(KLAUS, ARCHERS)
    drag(gm, "Archer 1", 20)
    assert (gm["Archer 1"].at, gm["Archer 2"].at) == (20, 40)
    drag(gm, "Archer 1", 10, Qt.KeyboardModifier.ShiftModifier)
    assert (gm["Archer 1"].at, gm["Archer 2"].at) == (10, 10)
    gm.keys("Ctrl+Z")
    assert (gm["Archer 1"].at, gm["Archer 2"].at) == (20, 40)


def test_no_token_leaves_the_strip_or_covers_another_knot(sit_down):
    crowd = [GOBLIN | {"name": f"Goblin {chr(65 + n)}", "at": n % 3, "count": 12} for n in range(4)]
    layout = sit_down(KLAUS, *crowd, ORC | {"at": 900}).window.strip.strip.placement
    frames = [placed.rect for placed in layout.knots]
    assert all(layout.rect.contains(frame) for frame in frames)
    assert not any(one.intersects(other) for one, other in pairwise(frames))


def test_range_cover_and_who_can_charge_follow_from_the_moves_with_no_key(sit_down):
    gm = sit_down(THARIEL, KLAUS, ARCHERS)
    gm.keys("Down")
    assert [term.reason for term in chance(gm).modifiers] == ["long range", "half cover"]
    gm.keys("Space Enter")
    assert (gm["Klaus"].at, gm.window.strip.paces.text()) == (24, "move 8, charge 16, run 24")
    gm.keys("Space Space Space Space Down")
    assert gm.keys("99") == 2
    assert (gm["Klaus"].at, len(gm["Klaus"].engaged)) == (38, 1)


def test_the_outlaw_rides_in_as_one_row_and_either_can_be_struck(sit_down):
    gm = sit_down(OUTLAW, HORSE, KLAUS)
    assert gm.row("Outlaw") == gm.row("Horse")
    gm.app_rolls(99)
    gm.keys("Enter Space")
    assert (gm["Outlaw"].at, gm["Horse"].at, gm.acting) == (2, 2, "Klaus")
    assert gm.controller.view.target == gm["Outlaw"].id
    gm.click_row("Horse")
    gm.keys("16 8 Enter")
    assert gm.left("Horse") < gm["Horse"].profile.wounds


def test_half_the_goblins_are_down_and_one_key_has_the_rest_flee(sit_down):
    goblins = GOBLIN | {"count": 2, "wounds": 1}
    gm = sit_down(KLAUS, goblins, morale=[{"group": "Goblin"}], options={"minions": "drop at 0 Wounds"})
    assert gm.keys("Down 16 8 Enter") == 5
    assert "would break" in gm.log
    assert gm.chip("They flee")
    assert gm.keys("F5") == 1
    assert {gm[name].status for name in ("Goblin 1", "Goblin 2")} == {"out", "fled"}


def test_the_offer_to_flee_leaves_the_games_own_keys_alone(sit_down):
    bandits = {"name": "Bandit", "like": "Bandit", "count": 2}
    hero = {"name": "Aldric", "like": "Aldric", "side": "party"}
    gm = sit_down(hero, bandits, morale=[{"group": "Bandit"}], system="scarterra")
    gm.click_row("Bandit 1")
    gm.keys("H 20 Enter")
    assert gm.chip("They flee")
    logged = gm.log
    gm.click_row("Bandit 2")
    gm.keys("Shift+B Shift+H")
    assert gm.controller.view.aside
    assert (gm.log, gm["Bandit 2"].status) == (logged, "fighting")
    gm.keys("Esc Shift+F5 Enter")
    assert "Bandit 2 stands firm" in gm.log or "Bandit 2 has fled" in gm.log


def test_the_line_ticks_those_inside_an_area_and_the_gm_corrects_the_list(sit_down):
    wizard = {"name": "Wizard", "side": "party", "magic": 4, "spells": ["Conflagration of Doom"]}
    foes = [GOBLIN | {"name": name, "at": at} for name, at in (("Near", 20), ("Beside", 25), ("Far", 26))]
    gm = sit_down(wizard, *foes)
    gm.keys("Q conflag Enter B")
    assert gm.controller.view.picked == (2, 3)
    gm.keys("C C")
    assert gm.controller.view.picked == (2,)


def test_a_bandit_is_offered_a_horse_or_a_giant_to_ride_but_no_fellow(sit_down):
    gm = sit_down(KLAUS, {"name": "Bandit", "count": 2}, HORSE, {"name": "Giant", "like": "Giant"})
    gm.click_row("Bandit 1")
    gm.keys("F3")
    rides = QApplication.activeModalWidget().mount
    offered = {rides.itemText(n) for n in range(rides.count())}
    gm.keys("Esc")
    assert offered & {"Horse", "Giant", "Bandit 2", "Klaus"} == {"Horse", "Giant"}


def test_neighbouring_knots_give_way_equally(sit_down):
    crowds = [GOBLIN | {"name": name, "at": at, "count": 6} for name, at in (("Near", 20), ("Far", 21))]
    layout = sit_down(KLAUS, *crowds, ORC | {"at": 60}).window.strip.strip.placement
    near, far = (placed.rect.center().x() - layout.x_of(placed.knot.at) for placed in layout.knots[1:3])
    assert near < 0 < far
    assert abs(near + far) <= 3


@pytest.mark.parametrize(("start", "foes", "end"), [(0, 40, 16), (20, 40, 36), (20, -30, 4), (-20, 40, -4)])
def test_moves_with_no_target_never_go_back_to_an_empty_fray(sit_down, start, foes, end):
    gm = sit_down(KLAUS | {"at": start}, ARCHERS | {"at": foes})
    gm.keys("M M")
    assert gm["Klaus"].at == end


def test_the_key_to_flee_says_what_to_do_once_the_offer_has_passed(sit_down):
    gm = sit_down(KLAUS, ORC)
    gm.keys("F5")
    assert "select them and press Ctrl+F" in gm.notice


def test_in_scarterra_a_second_press_takes_a_row_out_of_an_area(sit_down):
    breath = {"name": "Breath", "when": "action", "reach": "area", "do": [{"damage": "lethal", "amount": 3}]}
    foes = {"name": "Bandit", "like": "Bandit", "count": 2}
    gm = sit_down({"name": "Drake", "side": "party", "specials": [breath]}, foes, system="scarterra")
    gm.controller.choose_action(
        next(row.offer for row in gm.controller.view.panel.rows if row.label == "Breath")
    )
    gm.keys("B C C")
    assert gm.controller.view.picked == (2,)
    assert "partly" not in gm.controller.view.prompt.hint


def test_a_mount_of_the_other_side_is_offered_last_and_with_a_warning(sit_down):
    gm = sit_down(KLAUS, ORC, HORSE | {"count": 2})
    gm.click_row("Klaus")
    gm.keys("F3")
    rides = QApplication.activeModalWidget().mount
    offered = [rides.itemText(n) for n in range(rides.count())]
    gm.keys("Esc")
    theirs = [f"{words} (changes sides)" for words in ("Horse 1", "Horse 2", "Horse, one each")]
    assert [words for words in offered if words.startswith("Horse")] == offered[-3:] == theirs


@pytest.mark.parametrize("typed", ["peg", "wind"], ids=["a new pegasus", "one in the encounter"])
def test_a_flying_mount_and_its_altitude_are_chosen_together(sit_down, typed):
    gm = sit_down(KLAUS, ORC, {"name": "Windmane", "like": "Pegasus", "side": "party"}, started=False)
    gm.click_row("Klaus")
    gm.keys("F3")
    assert QApplication.activeModalWidget().altitude.isHidden()
    gm.keys(f"Tab Tab {typed} Tab f Enter")
    assert [each.altitude for each in gm.fight.pair(gm["Klaus"])] == ["low", "low"]


def test_the_altitude_goes_with_a_flying_mount_that_is_not_taken_after_all(sit_down):
    gm = sit_down(KLAUS, ORC, started=False)
    gm.click_row("Klaus")
    gm.keys("F3")
    dialog = QApplication.activeModalWidget()
    height = dialog.height()
    gm.keys("Tab Tab peg Tab f Shift+Tab Up")
    assert (dialog.altitude.isHidden(), dialog.height()) == (True, height)
    gm.keys("Enter")
    assert [each.altitude for each in gm.fight.pair(gm["Klaus"])] == ["ground", "ground"]


def test_after_a_killing_charge_no_spent_attack_is_listed(sit_down):
    goblins = GOBLIN | {"count": 3, "wounds": 1, "at": 10}
    gm = sit_down(KLAUS, goblins, options={"minions": "drop at 0 Wounds"})
    gm.keys("Down 16 8 Enter")
    assert (gm["Klaus"].at, gm["Klaus"].halves, gm.controller.view.target) == (8, 0, None)
    assert gm.controller.view.panel.rows == ()


def test_two_failed_tests_in_one_step_have_rerolls_that_can_be_told_apart(sit_down):
    gm = sit_down(KLAUS | {"rides": "Horse"}, ORC, HORSE)
    gm.controller.select([gm["Horse"].id])
    gm.command("Mark as dead")
    gm.keys("99 5 Enter 99")
    labels = [option.label for option in gm.controller.view.last.extras]
    assert labels == ["Fortune: re-roll", "Fortune: re-roll Ride"]
