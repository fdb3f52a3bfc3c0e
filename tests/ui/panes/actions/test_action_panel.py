"""The right-hand column stays calm, and says what it means."""

import pytest
from PySide6.QtCore import QRect

from affray.engine.session.log import Line
from affray.systems import TITLES
from affray.ui.kit import painting
from affray.ui.play.guide import GUIDED_TURNS
from affray.ui.shell import appearance
from tests.ui.cast import BRUTE, GOBLIN, KLAUS, KNIGHT, ORC, THARIEL
from tests.ui.scenes import SetUp


@pytest.fixture(params=TITLES)
def duel(request, sit_down):
    """Gives the GM, and the keys of a miss."""
    if request.param == "wfrp2e":
        return sit_down(KLAUS, GOBLIN), "90"
    return sit_down(KNIGHT, BRUTE, system="scarterra"), "0 Enter"


def marks(gm):
    return [row.mark for row in gm.window.panel.box.answers.rows]


def place(widget):
    return QRect(widget.mapTo(widget.window(), widget.rect().topLeft()), widget.size())


def test_only_a_roll_that_succeeds_gets_a_tick(sit_down):
    gm = sit_down(KLAUS | {"attacks": 2}, GOBLIN)
    gm.keys("90")
    assert marks(gm) == ["✗"]
    gm.keys("37 2 Enter")
    assert marks(gm) == ["✓", "•"]


def test_a_botch_gets_no_tick(sit_down):
    gm = sit_down(KNIGHT, BRUTE, system="scarterra")
    gm.keys("B")
    assert marks(gm)[0] == "✗"


def test_plus_and_minus_do_what_their_buttons_and_the_sheet_of_keys_say(duel, qtbot):
    gm, _ = duel

    def chance():
        qtbot.waitUntil(lambda: bool(gm.window.panel.list.rows[0].odds))
        return int(gm.window.panel.list.rows[0].odds[0].rstrip("%"))

    before = chance()
    gm.keys("+")
    plus, minus = ("easier", "harder") if chance() > before else ("harder", "easier")
    assert (gm.chip(plus.title()).key.key, gm.chip(minus.title()).key.key) == ("+", "-")
    assert f"{plus} or {minus}" in gm.controller.system.present.roll_keys["+ / −"]


def test_a_finished_attack_shows_its_result_and_next_turn(duel):
    gm, miss = duel
    gm.keys(miss)
    panel = gm.window.panel
    assert (gm.asked, "misses" in panel.box.why.text(), gm.chip("Next turn").key.lit) == (
        "Missed",
        True,
        True,
    )
    assert [row.label for row in panel.list.rows if row.closed or row.highlighted] == []


def test_the_keypad_is_in_one_place_from_turn_to_turn(duel):
    gm, miss = duel
    places = set()
    for keys in ("", ".", ".", miss, "Space", "Enter", "Esc H", "Esc Space"):
        gm.keys(keys)
        gm.settle()
        places.add(tuple(place(chip).getRect() for chip in gm.window.panel.box.pad.chips[:11]))
    assert len(places) == 1


def test_all_actions_are_grouped_sorted_and_only_those_that_are_open(duel):
    gm, _ = duel
    gm.keys(".")
    gm.settle()
    groups = {name: [row.label for row in rows] for name, rows in gm.window.panel.everything.groups}
    assert (len(groups) >= 3, gm.scrolling) == (True, [])
    assert all(labels == sorted(labels, key=str.casefold) for labels in groups.values())
    assert not any("Reload" in labels for labels in groups.values())
    gm.click_chips("Forbidden too")
    assert any(row.closed for _, rows in gm.window.panel.everything.groups for row in rows)


def test_a_click_on_the_head_is_a_called_shot_and_a_second_takes_it_back(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.click_zone("head")
    assert gm.window.panel.box.why.text() == "against 20 (40 WS − 20 called shot)"
    gm.click_zone("head")
    assert gm.window.panel.box.why.text() == "against 40 (WS)"


def test_a_click_after_the_roll_only_says_where_it_landed(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("37")
    gm.click_zone("head")
    gm.keys("2 Enter")
    assert (gm.lit, "called shot" in gm.log) == ("head", False)


def test_flank_split_and_called_shot_are_at_hand(sit_down):
    gm = sit_down(KNIGHT, BRUTE, system="scarterra")
    gm.click_chips("From")
    gm.click_match("flank")
    gm.click_chips("Attacks: one")
    gm.click_match("split into 2")
    gm.click_zone("head")
    settings = gm.controller.view.panel.intent.settings
    assert (settings["position"], settings["split"], settings["called"]) == ("flank", "2", "head")
    assert gm.chip("Called shot").key.label == "Called shot: head"


@pytest.mark.parametrize("width", [1366, 1280])
@pytest.mark.parametrize(("at", "action"), [(0, "shield-sunder"), (60, "move")])
def test_a_long_summary_is_not_cut_short(sit_down, qtbot, monkeypatch, at, action, width):
    guard = {"name": "Guard", "like": "Guard", "at": at}
    gm = sit_down(KNIGHT | {"at": 0}, guard, system="scarterra")
    gm.window.resize(width, 720)
    actions, write, room = gm.window.panel.list, painting.write, {}
    [n] = [n for n, row in enumerate(actions.rows) if row.id == action]
    qtbot.waitUntil(lambda: action == "move" or bool(actions.rows[n].odds))

    def measured(painter, rect, text, font, *more):
        room[text] = rect.width() - painting.width_of(text, font)
        return write(painter, rect, text, font, *more)

    monkeypatch.setattr(painting, "write", measured)
    gm.settle()
    actions.grab()
    assert room[actions.rows[n].summary] >= 0


@pytest.mark.parametrize("foe", ["Guard", "Sergeant"])
def test_a_duelist_against_a_shield_has_three_rows_of_chips_at_most(sit_down, foe):
    gm = sit_down(KNIGHT | {"weapons": ["Rapier"]}, {"name": foe, "like": foe}, system="scarterra")
    gm.settle()
    chips = gm.window.panel.modifiers.chips
    assert any("target's shield" in chip.key.label for chip in chips)
    assert len({chip.y() for chip in chips}) <= 3


def test_a_long_name_does_not_hide_the_attacker(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"name": "Gobbledygook the Magnificent " * 4})
    actor = gm.window.panel.actor
    assert actor.width() >= actor.sizeHint().width()


def test_the_actors_notes_are_in_view_for_its_turn(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"notes": "Runs when <b>hurt</b>"})
    rules = gm.window.panel.special_rules
    assert not rules.isVisible()
    gm.keys("Space")
    assert (rules.isVisible(), "Runs when &lt;b&gt;hurt" in rules.text()) == (True, True)


def test_a_reminder_stands_out_in_the_log_and_by_the_question(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.controller.edit(SetUp(lambda table, fight: table.record(Line, "The bridge sways", "reminder")))
    assert ("⚑ The bridge sways" in gm.log, gm.window.panel.box.reminder.text()) == (True, "The bridge sways")


@pytest.mark.parametrize("game", TITLES)
def test_three_zoom_steps_keep_the_keypad_on_the_screen(launch, game):
    gm = launch()
    gm.window.files.open_example(game)
    try:
        gm.keys("Ctrl+= Ctrl+= Ctrl+=")
        gm.command("Start in the order listed")
        for keys in ("Down", "R", "Esc Esc .", "Esc Ctrl+G"):
            gm.keys(keys)
            gm.settle()
            assert gm.window.size().toTuple() == (1366, 768)
            assert gm.window.rect().contains(place(gm.window.panel.box.pad))
    finally:
        appearance.step_zoom(0)


class TestGuide:
    def test_it_follows_the_first_turns_of_the_example_and_then_goes(self, launch):
        gm = launch()
        gm.keys("Enter")
        guide = gm.window.guide
        assert "Roll initiative" in guide.words.text()
        gm.keys("I")
        assert "Type the total" in guide.words.text()
        gm.keys("Esc")
        gm.command("Start in the order listed")
        while gm.fight.round == 1 and guide.isVisible():
            last = guide.words.text()
            gm.keys("Space")
        assert ("Ctrl+Z" in last, guide.isVisible()) == (True, False)
        assert len(gm.fight.present()) > GUIDED_TURNS

    def test_once_stopped_it_stays_away_until_it_is_asked_for(self, launch):
        gm = launch()
        gm.keys("Enter")
        gm.click(gm.window.guide.stop_button)
        gm.window.files.open_example("scarterra")
        assert not gm.window.guide.isVisible()
        gm.command("Guide me through a few turns")
        assert gm.window.guide.isVisible()


def test_the_steps_of_preparing_lead_to_the_side_that_is_missing_and_then_to_the_scene(sit_down):
    gm = sit_down(KLAUS, started=False)
    assert (gm.asked, gm.chip("Add the party").key.lit, gm.chip("Library").key.lit) == (
        "Only one side is here so far",
        False,
        True,
    )
    assert not gm.window.figure.result.isVisible()
    gm.click_chips("Position, cover and mount")
    gm.keys("30 Enter")
    gm.click_chips("as surprised")
    assert (gm["Klaus"].at, gm["Klaus"].has("surprised")) == (30, True)
    gm.command("Start in the order listed")
    assert (gm.window.panel.preparing.isVisible(), gm.window.log.isVisible()) == (False, True)


def test_the_end_is_said_although_a_helpless_foe_could_still_be_struck(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"start": {"conditions": ["unconscious"]}})
    assert (gm.asked, gm.chip("Aftermath").key.lit) == ("The fight is over", True)
    gm.click_action("standard-attack")
    assert gm.asked == "Location, Klaus"


def test_a_blow_that_cannot_miss_names_the_roll_that_it_begins_with(sit_down):
    gm = sit_down(KLAUS, GOBLIN | {"start": {"conditions": ["unconscious"]}}, ORC)
    gm.click_row("Goblin")
    assert (gm.asked, gm.window.panel.box.why.text()) == ("Standard attack", "Location: d100")


def test_after_a_kill_the_heading_names_the_foe_whom_the_odds_are_against(sit_down):
    wizard = KLAUS | {"magic": 2, "spells": ["Magic Dart"]}
    gm = sit_down(wizard, GOBLIN | {"wounds": 1}, ORC)
    gm.click_row("Goblin")
    gm.keys("Q Enter 5,6 Enter 50 9 Enter 01")
    assert (gm["Goblin"].status, gm.window.panel.target.text()) == ("dead", "→ Orc")


def test_the_roll_button_rolls_the_best_defence(sit_down):
    gm = sit_down(GOBLIN, KLAUS)
    gm.keys("05")
    gm.app_rolls(7)
    gm.click_chips("Roll")
    assert "Klaus parries" in gm.log


def test_a_character_on_paper_is_asked_for_no_die_and_keeps_no_room_for_odds(sit_down):
    gm = sit_down({"name": "Otto", "side": "party", "on_paper": True}, GOBLIN)
    panel = gm.window.panel
    assert (panel.box.hint.text(), panel.chart.isVisible()) == (
        "The player has the number, so say how the roll went",
        False,
    )


def test_a_long_name_is_whole_beside_scarterras_two_actions(sit_down):
    captain = KNIGHT | {"name": "Captain Aldric of the Long Bridge"}
    gm = sit_down(captain, BRUTE | {"name": "Toll keeper"}, system="scarterra")
    panel = gm.window.panel
    assert [
        line for line in (panel.actor, panel.target, panel.budget) if line.width() < line.sizeHint().width()
    ] == []


def test_scarterra_has_two_rows_of_buttons_however_many_modifiers_there_are(sit_down):
    hurt = KNIGHT | {"weapons": ["Rapier"], "start": {"lethal": 4}}
    gm = sit_down(hurt, {"name": "Sergeant", "like": "Sergeant"}, system="scarterra")
    chips = gm.window.panel.modifiers.chips
    assert len({chip.y() for chip in chips if not chip.key.quiet}) == 2
    gm.click_chips("−1 wounds")
    assert gm.window.panel.list.rows[0].summary.startswith("7 dice")


def test_harder_stays_under_the_mouse_when_it_is_clicked(duel):
    gm, _ = duel
    before = place(gm.chip("Harder"))
    gm.click_chips("Harder", "Harder")
    assert place(gm.chip("Harder")) == before


def test_on_a_tall_screen_the_question_is_near_the_actions_and_the_keypad_keeps_its_place(duel):
    gm, miss = duel
    panel, places = gm.window.panel, set()
    gm.window.resize(1920, 1050)
    for keys in ("", ".", ".", miss, "Space", "Enter", "Esc H", "Esc Space"):
        gm.keys(keys)
        gm.settle()
        places.add(place(panel.box.pad).getRect())
        assert gm.scrolling == []
    assert len(places) == 1
    assert place(panel.box).bottom() < place(gm.window.log).top() < 700
    gm.window.resize(1366, 768)
    gm.settle()
    assert place(gm.window.log).bottom() < place(panel.box).top()


def test_a_large_pool_keeps_its_successes_in_view(sit_down, monkeypatch):
    gm = sit_down(KNIGHT | {"strength": 8}, BRUTE, system="scarterra")
    gm.app_rolls(2, *[7] * 12)
    gm.keys("1 Enter R")
    write, room = painting.write, {}

    def measured(painter, rect, text, font, *more):
        room[text] = rect.width() - painting.width_of(text, font)
        return write(painter, rect, text, font, *more)

    monkeypatch.setattr(painting, "write", measured)
    gm.settle()
    gm.window.panel.box.answers.grab()
    assert room["Knight: 12 successes"] >= 0


def test_a_wide_window_names_the_whole_of_what_undo_takes_back(sit_down):
    gm = sit_down(KLAUS, GOBLIN)
    gm.keys("37 2 Enter")
    gm.window.resize(1920, 1050)
    gm.settle()
    assert gm.window.header.undo.text() == f"Undo: {gm.controller.view.undo}"


@pytest.mark.parametrize("on_paper", [False, True])
def test_a_row_waits_for_odds_only_where_the_app_has_both_sheets(sit_down, on_paper):
    gm = sit_down(
        {"name": "Goblin", "like": "Goblin"}, {"name": "Anke", "side": "party", "on_paper": on_paper}
    )
    rows = gm.controller.view.panel.rows
    assert {row.has_odds for row in rows if row.attacks and not row.closed} == {not on_paper}


def test_the_first_turns_special_rules_stand_clear_of_the_actions_before_there_is_a_target(sit_down):
    gm = sit_down(KLAUS, THARIEL, {"name": "Goblin", "like": "Goblin"}, started=False)
    gm.keys("I 20 21")
    gm.settle()
    panel = gm.window.panel
    assert (gm.acting, gm.controller.view.target) == ("Goblin", None)
    assert panel.special_rules.geometry().top() > panel.list.geometry().bottom()
    assert not gm.squeezed
