"""What the GM may overrule, and a grapple that the GM sets up."""

import pytest

from affray.engine.errors import Illegal
from affray.systems.scarterra.state.conditions import HELD, HOLDING
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who


@pytest.mark.parametrize("action", ["disarm", "weapon-bash"])
def test_an_overruled_blow_at_no_weapon_only_makes_the_next_attack_harder(action):
    bout = Bout("Korg", "Wolf")
    bout.refuses("must hold a weapon", "Korg", action, "Wolf")
    bout.play("Korg", action, "Wolf", 1, 4, override=True)
    assert bout.wounds("Wolf") == (0, 0, 0)
    assert bout.play("Wolf", "brawl", "Korg", 0) == ["5d/10"]


def test_an_overruled_sunder_on_a_destroyed_shield_all_spills_over():
    bout = Bout("Korg", who("Guard", start={"shield_damage": 7}))
    assert bout.play("Korg", "shield-sunder", "Guard", 1, 5, 1, override=True) == ["5d/8", "10d/6", "5d/6"]
    assert bout.wounds("Guard") == (2, 0, 0)


def test_an_overruled_attack_with_no_dice_has_only_what_willpower_buys():
    bout = Bout(who("Korg", start={"lethal": 9}), "Wolf")
    bout.refuses("no dice left", "Korg", "strike", "Wolf", willpower=True)
    assert bout.play("Korg", "strike", "Wolf", 2, willpower=True, override=True) == ["4d/6"]
    assert bout.wounds("Wolf") == (0, 2, 0)


def test_an_overruled_defence_with_no_dice_scores_nothing():
    bout = Bout("Aldric", who("Korg", start={"bashing": 8}))
    bout.refuses("no dice left", "Aldric", "strike", "Korg", defence="dodge")
    assert bout.play("Aldric", "strike", "Korg", 1, 0, defence="dodge", override=True) == ["7d/6", "6d/6"]


def test_the_incapacitated_roll_no_defence_even_when_it_is_overruled():
    bout = Bout("Korg", who("Bandit", start={"bashing": 5}))
    with pytest.raises(Illegal, match="no defence"):
        bout.play("Korg", "strike", "Bandit", defence="dodge")
    assert bout.play("Korg", "strike", "Bandit", 1, defence="dodge", override=True) == ["9d/6"]
    assert bout["Bandit"].defences_made == 0


def test_the_shield_of_a_character_on_paper_can_be_sundered():
    bout = Bout("Korg", {"name": "Wren", "on_paper": True})
    bout.play("Korg", "shield-sunder", "Wren", 2, 6)
    assert "the shield takes 6 damage less its soak number" in bout.log[-1]


def test_armour_can_be_bypassed_on_one_who_starts_as_the_holder():
    bout = Bout(who("Brenna", weapons=["Dagger"]), who("Aldric", start={"conditions": ["holding"]}))
    assert bout.play("Brenna", "bypass-armor", "Aldric", 0) == ["7d/7"]


def test_two_who_start_as_holding_and_held_are_in_one_grapple():
    holder = who("Brenna", weapons=["Dagger"], start={"conditions": ["holding"]})
    bout = Bout(holder, who("Aldric", start={"conditions": ["held"]}))
    assert bout.play("Brenna", "bypass-armor", "Aldric", 0) == ["7d/7"]
    assert bout.play("Aldric", "escape", None, 2, 1) == ["5d/6", "3d/6"]
    assert not any(bout[name].has("grappling") for name in ("Brenna", "Aldric"))


def test_two_whom_the_gm_marks_as_holding_and_held_are_in_one_grapple():
    bout = Bout("Korg", "Guard")
    bout["Korg"].gain(HOLDING)
    bout["Guard"].gain(HELD)
    SYSTEM.rules.settle(bout.fight)
    assert bout.fight.holds(bout["Korg"], bout["Guard"])
