import pytest
from PySide6.QtWidgets import QApplication

from affray.engine.state.effects import Effect
from affray.engine.turn.roster import add, recruit
from affray.storage.parties import Parties
from affray.systems import TITLES
from affray.systems.wfrp2e.harm.criticals import AT_RISK
from affray.ui.kit.chips import Chip
from tests.ui.dialogs.prep.preparing import (
    begin,
    change,
    click_row,
    found_party,
    front,
    hurt,
    kept,
    new_encounter,
    press,
    roster,
    rows,
)
from tests.ui.scenes import SetUp

KLAUS = {"name": "Klaus", "wounds": 12, "fate": 2, "insanity": 1}
MAREN = {"name": "Maren", "int": 45, "fate": 1, "skills": {"Heal": 0}}


@pytest.fixture
def gm(launch):
    """Klaus is down to 5 Wounds, and Maren heals on 45."""
    gm = new_encounter(launch)
    gm.party = found_party(gm, KLAUS, MAREN)
    press(gm, "Ctrl+Shift+P 2gob Enter")
    begin(gm)
    hurt(gm, "Klaus", 5)
    return gm


def test_one_key_shows_what_the_fight_has_left(gm):
    risk = Effect("Hand crushed", conditions=(AT_RISK,), ends="treated", cause="the hand")
    change(gm, "Klaus", lambda _, __, klaus: klaus.gain(risk))
    party, left = rows(press(gm, "F8").list_view)["Klaus"]
    assert party == "The party: Finish updates it"
    for told in ("Wounds 5 of 12", "Toughness test is due", "Fate 2, Fortune 2", "Insanity Points 1"):
        assert told in left


def test_a_heal_test_takes_typed_dice(gm):
    aftermath = press(gm, "F8 3")
    assert aftermath.treatments.hint.text() == "Heal test for Klaus"
    assert press(gm, "7 4 Enter") is aftermath
    assert gm["Klaus"].wounds == 9
    assert "Wounds 5 → 9" in aftermath.message.text()
    assert "Wounds 9 of 12" in rows(aftermath.list_view)["Klaus"][1]
    press(gm, "Ctrl+Z")
    assert gm["Klaus"].wounds == 5


def test_a_heal_test_is_made_by_mouse(gm):
    aftermath = press(gm, "F8")
    click_row(gm, aftermath.list_view, "Klaus")
    gm.click(aftermath.treatments.use_button)
    pad, places = aftermath.treatments.question.pad, set()
    for label in ("3", "7", "4", "↵"):
        places.add(pad.mapTo(aftermath, pad.rect().topLeft()).toTuple())
        gm.click(next(c for c in aftermath.findChildren(Chip) if c.isVisible() and c.key.label == label))
    assert len(places) == 1
    gm.click(aftermath.finish_button)
    assert kept(gm)["Klaus"].wounds == 9


def test_the_die_called_with_a_failed_test_starts_nothing_and_finishes_nothing(gm):
    aftermath = press(gm, "F8 88 4 Enter")
    assert aftermath is not None
    assert not aftermath.treatments.asking
    assert (gm["Klaus"].wounds, kept(gm)["Klaus"].wounds) == (5, 12)


def test_a_fortune_point_redoes_a_failed_heal_test(gm):
    press(gm, "F8 88 F 37 4 Enter")
    assert (gm["Klaus"].wounds, gm["Maren"].fortune) == (9, 0)


def test_escape_cancels_the_roll_before_it_closes_the_aftermath(gm):
    aftermath = press(gm, "F8 37 Esc")
    assert not aftermath.treatments.asking
    assert press(gm, "Esc") is None
    assert (gm["Klaus"].wounds, kept(gm)["Klaus"].wounds) == (5, 12)


def test_enter_in_the_days_of_rest_rests_and_does_not_finish(gm):
    aftermath = press(gm, "F8 Right Right Right")
    aftermath.treatments.form.fields["days"].setFocus()
    assert press(gm, "Ctrl+A 3 Enter") is aftermath
    assert gm["Klaus"].wounds == 8


def test_a_number_does_not_use_a_treatment_that_takes_no_roll(gm):
    aftermath = press(gm, "F8 Right 3 Enter")
    assert "takes no roll" in aftermath.message.text()
    assert gm["Klaus"].wounds == 5


def test_a_side_without_a_healer_is_told_so(gm):
    aftermath = press(gm, "F8 Down Down Ctrl+Enter")
    assert "has the Heal skill" in aftermath.message.text()


def test_a_scarterra_convalescence_takes_typed_successes(sit_down):
    gm = sit_down({"name": "Aldric", "side": "party"}, system="scarterra")
    change(gm, "Aldric", lambda _, __, aldric: setattr(aldric, "lethal", 4))
    press(gm, "F8 Right 1 Enter")
    assert gm["Aldric"].lethal == 3


def test_finishing_twice_counts_nothing_twice(gm):
    assert press(gm, "F8 Enter") is None
    assert gm.controller.view.notice == "Carried to the next fight: Klaus."
    once = kept(gm)
    press(gm, "F8 Enter")
    assert gm.controller.view.notice == "Nothing new to carry."
    assert kept(gm) == once
    assert (once["Klaus"].wounds, once["Klaus"].insanity) == (5, 1)


@pytest.mark.parametrize("game", TITLES)
def test_the_first_finish_makes_the_party_and_no_later_one_does(launch, game):
    gm = launch()
    gm.window.files.open_example(game)
    assert press(gm, "F8").finish_button.text() == "Finish and make a party"
    press(gm, "Enter Ctrl+Z F8 Enter F8 Enter")
    [party] = Parties(gm.controller.system).all
    assert len(party.members) == 4


def test_an_old_fight_overwrites_the_party_only_when_told_to(gm):
    old = gm.window.files.path
    gm.window.files.new("wfrp2e")
    press(gm, "Ctrl+Shift+P")
    hurt(gm, "Klaus", 2)
    press(gm, "F8 Enter")
    gm.window.files.open_path(old)
    aftermath = press(gm, "F8 Enter")
    assert "something newer: Klaus" in aftermath.message.text()
    assert kept(gm)["Klaus"].wounds == 2
    gm.click(aftermath.overwrite_button)
    assert kept(gm)["Klaus"].wounds == 5


def test_a_survivor_returns_wounded(gm):
    hurt(gm, "Goblin 2", 3)
    change(gm, "Goblin 2", lambda _, fight, goblin: fight.set_status(goblin, "fled"))
    aftermath = press(gm, "F8 End Ctrl+K")
    assert rows(aftermath.list_view)["Goblin 2"][0] == "Survivors: up to date"
    press(gm, "Enter")

    gm.window.files.new("wfrp2e")
    assert press(gm, "Ctrl+Shift+P") is None
    gm.window.windows.parties()
    front(gm).chooser.setFocus()
    press(gm, "Down Enter")
    assert roster(gm) == ["Klaus", "Maren", "Goblin 2"]
    assert (gm.left("Goblin 2"), gm["Goblin 2"].side, gm["Goblin 2"].status) == (3, "foes", "fighting")


def test_a_party_that_cannot_be_read_is_reported_and_not_replaced(gm, data_dir):
    path = data_dir / "parties" / "wfrp2e" / f"{gm.party.id}.json"
    path.write_text("{")
    aftermath = press(gm, "F8 Enter")
    assert path.name in aftermath.message.text()
    assert (path.read_text(), kept(gm)) == ("{", {})


def test_the_recap_shows_a_name_as_text_and_is_copied_as_markdown(sit_down):
    gm = sit_down({"name": "<b>*Grot*"})
    aftermath = press(gm, "F8 Ctrl+Shift+C")
    assert "<b>*Grot*: Wounds" in aftermath.recap.toPlainText()
    assert QApplication.clipboard().text().startswith("# ")


def test_an_empty_encounter_finishes_with_nothing_to_carry(launch):
    gm = new_encounter(launch)
    assert press(gm, "F8 3 Ctrl+Enter Esc F8 Enter") is None
    assert kept(gm) == {}


def arrive(gm, **fields):
    system = gm.controller.system
    newcomer = recruit(system, system.profile_type.read(fields), "party")
    newcomer.app_rolls = True
    assert gm.controller.edit(SetUp(lambda table, fight: add(system, table, fight, newcomer)))
    change(gm, fields["name"], lambda _, __, fighter: setattr(fighter, "app_rolls", False))


def test_a_character_pasted_beside_the_party_is_taken_in_with_its_wounds(gm):
    arrive(gm, name="Anka", wounds=10)
    hurt(gm, "Anka", 4)
    assert press(gm, "F8").take_in.text() == "Take Anka into The party"
    press(gm, "Enter")
    [party] = Parties(gm.controller.system).all
    assert {member.fighter.name: member.fighter.wounds for member in party.members}["Anka"] == 4


def test_a_newcomer_can_be_left_out(gm):
    arrive(gm, name="Anka")
    arrive(gm, name="Guide")
    aftermath = press(gm, "F8")
    click_row(gm, aftermath.list_view, "Guide")
    gm.click(aftermath.leave_out_button)
    gm.click(aftermath.finish_button)
    assert list(kept(gm)) == ["Klaus", "Maren", "Anka"]


def test_the_gm_chooses_who_heals_and_sees_the_target_number(gm):
    arrive(gm, name="Anka", int=30, skills={"Heal": 0})
    treatments = press(gm, "F8").treatments
    assert treatments.target.text().startswith("Maren needs 45 or less")
    treatments.form.fields["healer"].show_value(str(gm["Anka"].id))
    treatments.form.fields["modifier"].show_value(-10)
    assert treatments.target.text().startswith("Anka needs 20 or less")
    press(gm, "21")
    assert "Anka fails to heal Klaus" in gm.log


@pytest.mark.parametrize("game", TITLES)
def test_the_aftermath_lists_what_the_fallen_carried_and_not_the_fled_or_their_teeth(sit_down, game):
    thug = {"name": "Thug", "count": 3, "weapons": ["Dagger", "Dagger"]}
    notes = "Snores.\nTrappings: a ring"
    gm = sit_down(thug, {"name": "Wolf", "like": "Wolf"}, {"name": "Boss", "notes": notes}, system=game)
    for name, status in {
        "Thug 1": "dead",
        "Thug 2": "out",
        "Thug 3": "fled",
        "Wolf": "dead",
        "Boss": "dead",
    }.items():
        change(gm, name, lambda _, fight, fighter, status=status: fight.set_status(fighter, status))
    assert rows(press(gm, "F8").loot) == {"2 × Thug, each": ["2 × Dagger"], "Boss": ["Trappings: a ring"]}


def test_a_character_who_is_down_but_alive_keeps_its_gear(sit_down):
    gm = sit_down(*({"name": name, "side": "party", "weapons": ["Dagger"]} for name in ("Anna", "Bert")))
    change(gm, "Anna", lambda _, fight, fighter: fight.set_status(fighter, "out"))
    change(gm, "Bert", lambda _, fight, fighter: fight.set_status(fighter, "dead"))
    assert rows(press(gm, "F8").loot) == {"Bert": ["Dagger"]}


def test_a_scarterra_shield_is_called_one_among_the_loot(sit_down):
    gm = sit_down({"name": "Guard", "like": "Guard"}, system="scarterra")
    change(gm, "Guard", lambda _, fight, fighter: fight.set_status(fighter, "dead"))
    assert rows(press(gm, "F8").loot) == {"Guard": ["Short spear, Medium wood shield, Light armour"]}


def test_a_dead_horse_does_not_join_the_party(sit_down):
    gm = sit_down({"name": "Anna", "side": "party"}, {"name": "Nag", "like": "Riding horse", "side": "party"})
    change(gm, "Nag", lambda _, fight, fighter: fight.set_status(fighter, "dead"))
    assert [fighter.name for fighter in Parties(gm.controller.system).newcomers(gm.fight)] == ["Anna"]
