"""Each part of the rules that the forecast claims to play changes who wins."""

import pytest

from affray.forecast.simulation import SeededTable
from affray.systems.scarterra.tactics import take_turn
from tests.systems.scarterra.bout import Bout, who
from tests.systems.scarterra.tactics.fixed import fight_of, party, wins

FIGHTS = 40
BREATH = {"name": "Fire breath", "when": "action", "reach": "one", "do": [{"damage": "lethal", "amount": 10}]}
STING = {"name": "Sting", "when": "on hit", "do": [{"levels": "lethal", "amount": 4}]}
HEALING = {"name": "Regeneration", "when": "turn start", "do": [{"heal": "any", "amount": 3}]}
BANDIT, BANDITS = who("Bandit", name="Foe"), who("Bandit", name="Foe", count=3)
ROUT = {"morale": [{"side": "foes", "share": 25}]}

# The party and its foes without the thing, and with it.
WITHOUT_AND_WITH = {
    "spells": ([*party("Mage", schools={}), who("Orc")], [*party("Mage"), who("Orc")]),
    "special actions": ([*party("Goblin"), BANDIT], [*party("Goblin", specials=[BREATH]), BANDIT]),
    "traits of a blow": ([*party("Goblin"), BANDIT], [*party("Goblin", specials=[STING]), BANDIT]),
    "traits of a turn": ([*party("Korg"), BANDITS], [*party("Korg", specials=[HEALING]), BANDITS]),
    "Willpower": ([*party("Bandit", willpower=0), BANDIT], [*party("Bandit", willpower=10), BANDIT]),
    "distance": ([*party("Archer", at=0), who("Orc")], [*party("Archer", at=200), who("Orc")]),
}


@pytest.mark.parametrize("part", WITHOUT_AND_WITH)
def test_it_raises_the_chance(part):
    without, with_it = (wins(fight_of(*combatants), FIGHTS) for combatants in WITHOUT_AND_WITH[part])
    assert with_it > without + 0.15


def test_a_rider_closes_at_the_mounts_pace_and_both_attack():
    bout = Bout(who("Guard", rides="Warhorse", at=0), who("Warhorse", side="party"), who("Troll", at=16))
    take_turn(SeededTable("1"), bout.fight, bout["Guard"])
    assert bout["Guard"].at == 14
    assert set(bout["Troll"].engaged) == {bout["Guard"].id, bout["Warhorse"].id}


def test_foes_who_break_are_easier_to_beat():
    combatants = *party("Korg"), BANDITS
    assert wins(fight_of(*combatants, scene=ROUT), FIGHTS) > wins(fight_of(*combatants), FIGHTS) + 0.15
