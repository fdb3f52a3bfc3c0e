"""The panel's suggestions and the forecast's tactic rank one list of legal actions."""

from dataclasses import replace

import pytest

from affray.engine.turn import turns
from affray.engine.turn.actions import Intent, Refusal
from affray.forecast.simulation import SeededTable
from affray.storage.examples import example
from affray.systems.scarterra.actions.legal import legal_actions, ways_to
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.present.suggestions import suggested
from affray.systems.scarterra.system import SYSTEM
from affray.systems.scarterra.tactics import next_action
from tests.systems.scarterra.bout import PRONE, Bout, who


def on_the_list(fight, intent):
    """The tactic may add settings of its own, such as Willpower."""
    actor, target = fight.fighters[intent.actor], fight.fighters.get(intent.target)
    return any(
        each[:4] == intent[:4] and each.settings.items() <= intent.settings.items()
        for each in legal_actions(fight, actor, target, ways_to(fight, actor, target, *ACTIONS))
    )


def test_all_that_the_tactic_does_is_on_the_list():
    taken = set()
    for seed in range(4):
        table, fight = SeededTable(str(seed)), example("scarterra").fight.copy()
        turns.begin(SYSTEM, table, fight)
        while fight.round <= 4:
            while intent := next_action(fight, fight.acting):
                assert on_the_list(fight, intent), intent
                taken.add(intent.action)
                ACTIONS[intent.action].perform(table, fight, intent)
            turns.next_turn(SYSTEM, table, fight)
    assert taken >= {"strike", "shoot", "cast", "walk", "reload", "double-up"}


@pytest.mark.parametrize(
    ("actor", "foe", "best", "next_best"),
    [
        (who("Aldric", start=PRONE), who("Bandit"), "stand", "strike"),
        (who("Bandit", at=9), who("Korg", at=0), "walk", "move"),
    ],
)
def test_what_a_rule_takes_off_the_list_is_neither_suggested_nor_played(
    monkeypatch, actor, foe, best, next_best
):
    fight = Bout(actor, foe).fight

    def first_choices():
        return suggested(fight, Intent(1, "strike", 2))[0], next_action(fight, fight.fighters[1]).action

    assert first_choices() == (best, best)
    monkeypatch.setitem(ACTIONS, best, replace(ACTIONS[best], refusals=lambda *_: [Refusal("Forbidden")]))
    assert first_choices() == (next_best, next_best)


def test_with_its_best_attack_closed_a_fighter_makes_the_next_best(monkeypatch):
    bout = Bout(who("Brenna", weapons=["Dagger"], shield="medium wood"), who("Knight", start=PRONE))
    assert next_action(bout.fight, bout["Brenna"]).action == "bypass-armor"
    closed = replace(ACTIONS["bypass-armor"], refusals=lambda *_: [Refusal("Forbidden")])
    monkeypatch.setitem(ACTIONS, "bypass-armor", closed)
    assert next_action(bout.fight, bout["Brenna"]).action in ("strike", "grapple", "bear-hug")
