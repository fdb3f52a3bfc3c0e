"""Drawing weapons, and what the other hand is free for."""

import pytest

from affray.engine.turn import acting
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import Bout, who


@pytest.mark.parametrize("action", ["draw", "pick-up"])
def test_a_weapon_just_taken_in_hand_replaces_the_kick_that_was_chosen(action):
    bout = Bout("Bandit", "Nessa")
    if action == "pick-up":
        bout.play("Nessa", "disarm", "Bandit", 1, 3)
    which = "1:2" if action == "draw" else "1:0"
    bout.session.act(bout.intent("Bandit", action, which=which)._replace(weapon="kick"))
    intent = bout.intent("Bandit", "strike", "Nessa")
    assert intent.weapon is None
    assert SYSTEM.present.suggested(bout.fight, intent)[0] != "brawl"
    assert bout.weapon("Bandit") == ("Short bow" if action == "draw" else "Hand axe")


def test_a_holder_has_no_free_hand():
    bout = Bout(who("Korg", weapons=["Bearded axe", "Dagger"]), "Nessa")
    bout.play("Korg", "double-up")
    bout.play("Korg", "grapple", "Nessa", 1)
    assert not bout["Korg"].doubled
    bout.next_round()
    bout.refuses("other hand must be free", "Korg", "double-up")
    bout.refuses("needs a free hand", "Korg", "draw", weapon="Dagger", off_hand=True)


def test_an_unconscious_holder_holds_no_one_from_the_first_step():
    bout = Bout(
        who("Korg", start={"conditions": ["held"]}),
        who("Ogre", start={"conditions": ["holding", "unconscious"]}),
    )
    assert not bout["Korg"].has("held")
    assert acting.refusals(SYSTEM, bout.fight, bout.intent("Korg", "escape"))[0].final
