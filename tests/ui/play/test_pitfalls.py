"""Faults that users of other combat trackers have run into, each held off at the window."""

import pytest

from affray.engine.present.players import players_view
from tests.ui.cast import BRUTE, GOBLIN, GOBLINS, KLAUS, KNIGHT, ORC, THARIEL


def test_every_roll_takes_a_typed_value(sit_down):
    gm = sit_down(KLAUS, ORC | {"start": {"wounds_left": 1}}, started=False)
    gm.click_row("Orc")
    gm.keys("Ctrl+Shift+R I 50 20")
    gm.keys("10 77 0 Enter 30 1 Enter 95 4 Enter")
    typed = [(row.name, row.source) for row in gm.window.panel.box.answers.rows if row.name != "Defence"]
    rolls = ("To hit", "Parry", "Damage", "Ulric's Fury", "Fury's damage", "Critical")
    assert typed[:6] == [(roll, "typed") for roll in rolls]
    assert gm["Orc"].initiative == 20


def test_a_duration_and_a_soak_take_a_typed_value(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"start": {"wounds_left": 0}})
    gm.keys("10 5 Enter 95 4 Enter")
    assert gm.badges("Goblin") == "stunned 4"

    gm = sit_down(BRUTE, KNIGHT | {"armour": "medium"}, system="scarterra")
    gm.keys("1 Enter 0 Enter 3 Enter")
    assert gm.asked == "Soak, Knight"
    gm.keys("2 Enter")
    assert gm["Knight"].lethal == 1


@pytest.mark.parametrize(
    ("roll", "caption"), [("07", "07 → 70 Body"), ("10", "10 → 01 Head"), ("00", "00 → 00 Left leg")]
)
def test_the_location_is_the_roll_reversed(sit_down, roll, caption):
    gm = sit_down(KLAUS | {"ws": 100}, GOBLIN)
    gm.keys(roll)
    assert gm.result[0] == caption


def test_fury_is_confirmed_once_with_every_modifier(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"wounds": 40})
    gm.keys("C 37 0 Enter")
    assert gm.window.panel.box.why.text() == "against 50 (40 WS + 10 charge)"
    gm.keys("50 0 Enter 0 Enter 1 Enter")
    assert gm.left("Goblin") == 40 - (31 + 3 - 4)


def test_initiative_takes_full_agility_and_the_armour_penalty_once(sit_down):
    mailed = {"name": "Guard", "ag": 35, "armour": ["Mail shirt", "Mail coif", "Mail leggings"]}
    gm = sit_down(GOBLIN | {"ag": 35}, mailed, started=False)
    gm.app_rolls(6, 6)
    gm.keys("I")
    assert (gm.entry("Goblin").initiative, gm.entry("Guard").initiative) == ("41", "31")


def test_the_log_shows_every_term_and_a_number_written_as_text_is_a_number(sit_down):
    gm = sit_down(KLAUS | {"s": "40"}, GOBLIN | {"wounds": "20"})
    gm.keys("37 8 Enter")
    assert "8 + 4 SB − 3 TB − 1 AP = 8, Wounds 20 → 12" in gm.log


def test_a_reroll_has_the_same_modifiers_costs_one_point_and_leaves_nothing_over(sit_down):
    gm = sit_down(THARIEL | {"fate": 2}, GOBLIN)
    gm.keys("A 90")
    gm.keys("F")
    assert gm.window.panel.box.why.text() == "against 52 (42 BS + 10 aim)"
    gm.keys("52 5 Enter")
    thariel = gm["Thariel"]
    assert (thariel.fortune, thariel.kit[0].spent, thariel.effects, gm.left("Goblin")) == (1, 1, (), 3)


def test_a_chosen_location_survives_defence_reroll_and_damage(sit_down):
    gm = sit_down(KLAUS, ORC)
    gm.app_rolls(99)
    gm.click_zone("left_leg")
    gm.keys("90")
    gm.keys("F 10 5 Enter")
    assert (gm.lit, gm["Orc"].marks) == ("left_leg", {"left_leg": 4})


def test_a_creature_with_no_table_of_its_own_can_be_hit(sit_down):
    gm = sit_down(KLAUS, {"name": "Wolf", "like": "Wolf"})
    gm.keys("12 5 Enter")
    assert (gm.result[0], gm.left("Wolf")) == ("12 → 21 Right foreleg", 5)


def test_preparing_another_fight_keeps_the_paused_one_exactly(launch):
    gm = launch()
    gm.keys("Enter I 60 50 40 30 Down 05 8 Enter")
    paused, path = gm.fight, gm.window.files.path
    gm.window.files.new("wfrp2e")
    gm.keys("3 Space orc Enter")
    next_week = gm.window.files.path
    gm.window.files.open_path(path)
    assert gm.fight == paused
    gm.window.files.open_path(next_week)
    assert len(gm.fight.fighters) == 3


def test_adding_the_party_twice_leaves_it_as_it_was(sit_down):
    gm = sit_down(KLAUS | {"start": {"wounds_left": 5}}, THARIEL, GOBLIN)
    gm.keys("F8 Enter")
    gm.window.files.new("wfrp2e")
    gm.keys("Ctrl+Shift+P Ctrl+Shift+P I 40 50 Ctrl+Shift+P I")
    assert (len(gm.fight.fighters), gm.left("Klaus"), gm.fight.round) == (2, 5, 1)


def test_reordering_keeps_the_turn_and_ticks_no_timer(sit_down):
    gm = sit_down(KLAUS, GOBLINS)
    gm.click_row("Goblin 1")
    gm.keys("Ctrl+J Tab 3 Enter")
    before = gm.badges("Goblin 1")
    gm.keys("Alt+Up Alt+Down Alt+Down Alt+Up Alt+Up")
    assert [fighter.name for fighter in gm.fight.present()][:2] == ["Goblin 1", "Klaus"]
    assert (gm.acting, gm.badges("Goblin 1"), before) == ("Klaus", "prone 3", "prone 3")


@pytest.mark.parametrize("mark", ["Mark as dead", "Mark as fled", "Mark as surrendered"])
def test_the_fallen_are_skipped_and_can_be_brought_back(sit_down, mark):
    gm = sit_down(KLAUS, GOBLINS)
    gm.click_row("Goblin 1")
    gm.command(mark)
    gm.keys("Space")
    assert gm.acting == "Goblin 2"
    gm.keys("Ctrl+Z")
    assert gm.acting == "Klaus"
    gm.click_row("Goblin 1")
    gm.command("Put back in the fight")
    gm.keys("Space")
    assert gm.acting == "Goblin 1"


def test_foes_keep_their_numbers(sit_down, launch):
    gm = sit_down(KLAUS, GOBLINS)
    gm.click_row("Goblin 2")
    gm.keys("Del")
    gm.window.close()
    gm = launch()
    gm.keys("Ctrl+N gob Enter")
    assert [f.name for f in gm.fight.fighters.values()] == ["Klaus", "Goblin 1", "Goblin 3", "Goblin 4"]


def test_a_hidden_foe_appears_to_the_players_when_it_first_acts(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"hidden": True})
    gm.keys("Space")
    assert "Goblin" not in repr(players_view(gm.controller.system, gm.fight, gm.controller.encounter.log))
    gm.keys("N")
    assert "Goblin" in repr(players_view(gm.controller.system, gm.fight, gm.controller.encounter.log))


def test_a_roll_is_not_lost_when_the_players_display_has_the_keyboard(sit_down, qtbot):
    gm = sit_down(THARIEL, GOBLIN | {"wounds": 12})
    gm.keys("F9")
    display = gm.window.windows.players
    display.activateWindow()
    qtbot.waitUntil(display.isActiveWindow)
    gm.keys("25 8 Enter")
    assert (gm.left("Goblin"), display.isActiveWindow()) == (4, True)


def test_the_wound_penalty_is_in_every_action_pool_and_never_in_soak(sit_down):
    hurt = {"armour": "medium", "shield": "buckler", "start": {"lethal": 6}}
    gm = sit_down(KNIGHT | hurt, BRUTE | {"shield": "buckler"}, system="scarterra")
    pools = [row.tip for row in gm.window.panel.list.rows if "dice at" in row.summary]
    assert len(pools) >= 6
    assert all("wounds" in tip for tip in pools)
    gm.keys("Space 1 Enter")
    assert "wounds" in gm.window.panel.box.why.text()
    gm.keys("0 Enter 2 Enter")
    assert (gm.asked, "wounds" in gm.window.panel.box.why.text()) == ("Soak, Knight", False)


@pytest.mark.parametrize(
    ("dexterity", "faces", "told"), [(4, "7111", "1 success"), (3, "981", "2 successes")]
)
def test_willpower_buys_its_success_after_the_ones_have_cancelled(sit_down, dexterity, faces, told):
    gm = sit_down(KNIGHT | {"dexterity": dexterity - 1, "melee": 1}, BRUTE, system="scarterra")
    gm.keys(f"!/{faces}")
    assert f"{told} with Willpower" in gm.window.panel.box.answers.rows[0].words


def test_the_next_turn_button_works_while_a_target_is_asked_for(sit_down):
    gm = sit_down(KLAUS, ORC, GOBLIN)
    first = gm.acting
    gm.keys("T")
    assert gm.controller.view.aside
    gm.click(gm.window.header.next)
    assert gm.acting != first
    assert not gm.controller.view.aside
