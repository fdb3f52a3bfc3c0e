"""An evening's spells and special rules, with every key counted."""

import pytest
from PySide6.QtCore import Qt

from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.ui.shell.palette import Palette
from tests.ui.cast import KLAUS

WIZARD = {"name": "Wizard", "like": "Fire wizard", "side": "party"}
ORCS = {"name": "Orc", "ws": 35, "t": 30, "wounds": 20, "weapons": ["Hand weapon"], "count": 3}


@pytest.fixture
def gm(sit_down):
    return sit_down(WIZARD, ORCS, format=2)


def number_of(gm, spell):
    return next(match.number for match in gm.window.panel.box.matches.rows if match.label == spell)


def find(gm, spell, key="Q"):
    """By its first letter and its row's number. Gives how many keys that took."""
    return gm.keys(f"{key} {spell[0].lower()}") + gm.keys(number_of(gm, spell))


def hurt(gm):
    return [gm.left(f"Orc {n}") < 20 for n in (1, 2, 3)]


def test_fire_ball_at_those_two(gm):
    assert find(gm, "Fire Ball") + gm.keys("B D") == 3 + 2
    assert gm.chip("2 dice: casts 45%, curse 10%").key.lit
    gm.keys("7,6 Enter 37 5 Enter")
    assert gm.window.panel.box.why.text().startswith("At Orc 3")
    gm.keys("37 5 Enter")
    assert hurt(gm) == [True, False, True]


def test_a_double_brings_up_the_curse_under_its_own_heading(gm):
    find(gm, "Fire Ball")
    gm.keys("B 7,7 Enter")
    assert (gm.asked.startswith("Tzeentch's Curse"), gm.window.panel.box.name.ink) == (True, "danger")
    gm.keys("50")
    assert (gm.asked, gm.lit) == ("Location, Wizard", None)


def test_a_new_target_for_the_second_missile_leaves_the_first(gm):
    find(gm, "Fire Ball")
    gm.keys("B 7,6 Enter 37 5 Enter T C 37 5 Enter")
    assert hurt(gm) == [True, True, False]
    gm.keys("Ctrl+Down")
    assert hurt(gm) == [True, False, True]


def test_aethyric_armour_applies_itself_and_runs_out(gm):
    assert find(gm, "Aethyric Armour") == 3
    gm.keys("4,3 Enter")
    assert "aethyric armour" in gm.badges("Wizard")
    for _ in range(7 * 4):
        gm.controller.press("Space")
    assert "aethyric armour" not in gm.badges("Wizard")


def test_fewer_dice_by_key_or_by_a_click_on_their_chances(gm):
    find(gm, "Aethyric Armour")
    gm.keys("-")
    assert gm.window.panel.box.why.text().startswith("1d10")
    gm.click_chips("2 dice")
    assert gm.window.panel.box.why.text().startswith("2d10")


def test_an_area_takes_those_wholly_and_partly_inside(gm):
    find(gm, "Breathe Fire")
    gm.keys("B C C D D D")
    assert gm.window.panel.target.text() == "→ Orc 1, Orc 2 (partly)"
    intent = gm.controller.view.panel.intent
    assert (intent.targets, intent.partly) == ((gm["Orc 1"].id, gm["Orc 2"].id), (gm["Orc 2"].id,))


def test_a_spell_by_mouse_alone(gm):
    gm.click_action("cast")
    gm.click_match("Fire Ball")
    gm.click_row("Orc 2")
    gm.click_row("Orc 3")
    gm.click_chips("7", ",", "6", "↵", *("3", "7", "5", "↵") * 2)
    assert hurt(gm) == [False, True, True]


@pytest.mark.parametrize(("typed", "total"), [("76", 13), ("09", 19), ("90", 19)])
def test_casting_dice_need_no_comma(gm, typed, total):
    find(gm, "Aethyric Armour")
    gm.keys(f"{typed} Enter")
    assert f"casts Aethyric Armour: {total} against 5" in str(gm.log)


def test_digits_that_could_be_a_sum_are_not_taken_for_two_dice(gm):
    find(gm, "Aethyric Armour")
    gm.keys("17 Enter")
    assert "17 could be a sum" in gm.notice


def test_the_list_says_what_the_lit_spell_does(gm):
    gm.keys("Q aeth")
    assert gm.window.panel.box.why.text() == SPELLS["Aethyric Armour"].explanation != ""


def test_a_blessing_does_not_go_to_the_foe_who_was_clicked_as_a_target(sit_down):
    gm = sit_down({"name": "Priest", "like": "Priest of Sigmar", "side": "party"}, ORCS, format=2)
    gm.click_row("Orc 2")
    gm.click_action("cast")
    gm.click_match("Blessing of Healing")
    assert gm.controller.view.panel.intent.targets == (gm["Priest"].id,)
    gm.click_row("Orc 2")
    assert gm.controller.view.panel.intent.targets == (gm["Orc 2"].id,)


def test_a_passed_fear_test_leads_on_to_a_target_and_not_to_the_next_turn(sit_down):
    gm = sit_down(WIZARD, {"name": "Troll", "like": "Troll"}, ORCS, format=2)
    gm.keys("22")
    assert "stands firm" in str(gm.log)
    assert gm.chip("Choose a target").key.lit


def test_one_who_dies_in_its_own_turn_is_offered_no_actions(gm):
    gm.click_row("Wizard")
    gm.command("Mark as dead")
    assert (gm["Wizard"].status, gm.controller.view.panel.rows) == ("dead", ())


def test_keys_that_outrun_the_palette_reach_it_and_not_the_fight(gm, qtbot):
    before = gm.fight
    gm.window.windows.palette()
    palette = gm.window.findChild(Palette)
    qtbot.keyClicks(gm.window, "next t")
    assert (palette.field.text(), gm.fight) == ("next t", before)
    qtbot.keyClick(gm.window, Qt.Key.Key_Return)
    assert gm.fight.acting.name == "Orc 1"
    qtbot.keyClick(gm.window, Qt.Key.Key_Space)
    assert gm.fight.acting.name == "Orc 2"


def test_the_trolls_turn_takes_no_key(sit_down):
    gm = sit_down(
        KLAUS | {"wp": 50}, {"name": "Troll", "like": "Troll", "start": {"wounds_left": 10}}, format=2
    )
    gm.app_rolls(6)
    gm.keys("Space")
    panel = gm.window.panel
    assert gm.left("Troll") == 16
    assert (panel.special_rules.isVisible(), "Regeneration" in panel.special_rules.text()) == (True, True)
    assert "Vomit" in [row.label for row in panel.list.rows]


def test_a_special_action_has_a_key(sit_down):
    gm = sit_down({"name": "Troll", "like": "Troll"}, KLAUS, format=2)
    gm.keys("D")
    assert gm.controller.view.step.intent.action == "special"


def test_a_rider_mounts_by_key_and_sees_the_odds_of_its_mount(sit_down, qtbot):
    horse = {"name": "Destrier", "like": "Destrier", "side": "party"}
    gm = sit_down(KLAUS, horse, {"name": "Goblin", "like": "Goblin"}, format=2)
    gm.keys("Shift+R")
    assert gm["Klaus"].mount == gm["Destrier"].id
    gm.keys("X")
    qtbot.waitUntil(lambda: bool(gm.window.panel.list.rows[0].odds))
    assert gm.window.panel.list.rows[0].id == "mount-attack"


def test_a_tail_attacks_by_key(sit_down):
    gm = sit_down(
        {"name": "Grootslang", "like": "Grootslang"},
        {"name": "Aldric", "like": "Aldric", "side": "party"},
        system="scarterra",
        format=2,
    )
    gm.keys("F12")
    assert gm.controller.view.step.intent.action == "extra-attack"


def test_a_player_on_paper_is_told_that_nothing_soaks_venom(sit_down):
    otto = {"name": "Otto", "side": "party", "on_paper": True}
    gm = sit_down({"name": "Ghoul", "like": "Ghoul"}, otto, format=2)
    gm.keys("S 11 X 6 Enter Y N")
    assert "6 + 3 SB = 9 before TB and armour" in gm.log
    assert "2 ignoring TB and armour" in gm.log


def test_a_criticals_duration_says_what_it_is_for(sit_down):
    gm = sit_down(KLAUS, {"name": "Ghoul", "like": "Ghoul", "major": True}, format=2)
    gm.keys("S 11 =20 Enter 73")
    assert gm.window.panel.box.why.text() == "1d10 minutes unconscious"


def test_a_poisoned_blade_asks_for_its_test_in_the_same_field(sit_down):
    ghoul = {"name": "Ghoul", "like": "Ghoul", "hidden": False}
    gm = sit_down(ghoul, KLAUS | {"fate": 0, "wounds": 20}, format=2)
    gm.keys("S 10 X 5 Enter")
    before = gm.controller.view.step.lines[-1].blow
    assert (gm.asked.endswith(", Klaus"), before.landed) == (True, True)
    assert gm.keys("99") == 2
    assert gm.left("Klaus") == 20 - (5 + 3 - 3) - 2


def test_a_scarterra_spell_is_found_and_aimed_the_same_way(sit_down):
    mage, goblins = (
        {"name": "Mage", "like": "Mage", "side": "party"},
        {"name": "Goblin", "like": "Goblin", "count": 2},
    )
    gm = sit_down(mage, goblins, system="scarterra", format=2)
    assert find(gm, "Cause Fear", "Shift+C") + gm.keys("C") == 3 + 1
    gm.app_rolls(*[2] * 10)
    gm.keys("4 Enter")
    assert (gm["Goblin 1"].status, gm["Goblin 2"].status) == ("fighting", "fled")
    assert gm.window.panel.target.text() == "→ Goblin 2"


@pytest.mark.parametrize(("like", "spell"), [("Fire wizard", "Fires of U'Zhul"), ("Hedge wizard", "Shock")])
def test_the_spell_lined_up_is_the_hardest_missile_that_an_average_roll_casts(sit_down, like, spell):
    gm = sit_down(WIZARD | {"like": like}, ORCS, format=2)
    gm.click_row("Orc 1")
    assert gm.window.panel.list.rows[0].summary.startswith(spell)


def test_cast_is_not_suggested_again_after_a_killing_spell(sit_down):
    gm = sit_down(WIZARD, ORCS | {"wounds": 1}, format=2, options={"minions": "drop at 0 Wounds"})
    find(gm, "Magic Dart")
    gm.keys("B 7,6 Enter 37 9 Enter")
    assert (gm["Orc 1"].status, gm.controller.view.step) == ("out", None)
    assert "cast" not in [row.id for row in gm.window.panel.list.rows]


def test_lightning_on_a_dragon_ogre_asks_for_no_location_or_damage(sit_down):
    seer = WIZARD | {"talents": ["Arcane Lore (Heavens)", "Fearless"]}
    gm = sit_down(seer, {"name": "Shaggoth", "like": "Dragon ogre"}, format=2)
    find(gm, "Lightning Bolt")
    gm.keys("B 7,6 Enter")
    assert gm.controller.view.step is None
    assert ("storm rage" in gm.badges("Shaggoth"), gm.left("Shaggoth")) == (True, 34)
    assert "No damage: lightning only feeds its rage" in gm.log
