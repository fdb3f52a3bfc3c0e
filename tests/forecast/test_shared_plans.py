"""Plans are cached on less than a fighter's whole state. What is left out must never have mattered."""

from dataclasses import replace

import pytest

from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.attack import plan as attack
from affray.systems.wfrp2e.attack.defence import defences, threat_of
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.state import conditions
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of
from tests.forecast.fights import skirmish

EFFECTS = [effect for effect in vars(conditions).values() if isinstance(effect, Effect)]
STANDARD = Manner(standard=True)


def whole(fighter, fight):
    """Its bearing with every condition left in."""
    own, words = snapshot_of(fighter, fight.options), frozenset(fighter.conditions)
    full = Snapshot(*own.outfit, own.hurt, words, fighter.effects)
    full.exposure = replace(full.exposure, conditions=words)
    return full


def numbers(plan):
    return plan.chance, plan.to_hit, plan.threat, plan.harm.dice, plan.harm.bonuses, plan.harm.soak


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.name)
@pytest.mark.parametrize("name", ["Shieldbearer", "Slayer", "Archer"])
def test_a_condition_counts_as_it_would_with_no_cache(name, effect):
    fight = skirmish("wfrp2e").fight
    hero, orc = (next(f for f in fight.fighters.values() if f.name.startswith(n)) for n in (name, "Orc"))
    hero.gain(effect)
    for one, other in ((hero, orc), (orc, hero)):
        plan = attack.plan_attack(fight, one, other, STANDARD, Intent(one.id, "standard-attack", other.id))
        crowd = int(not plan.way.ranged)
        target = whole(other, fight).exposure
        slow = attack._plan(whole(one, fight), target, plan.way, STANDARD, None, crowd, True, False, one.side)
        assert numbers(plan) == numbers(slow)
    unspent = (threat_of(), False, False, False)
    assert defences(snapshot_of(hero, fight.options), *unspent) == defences(whole(hero, fight), *unspent)


def test_a_bearing_follows_each_change_to_the_fighter():
    fight = skirmish("wfrp2e").fight
    hero = next(f for f in fight.fighters.values() if f.name == "Shieldbearer")

    def now():
        return snapshot_of(hero, fight.options)

    assert now().armour.points["body"] == 3
    hero.dents = ("body",)
    assert now().armour.points["body"] == 2
    fight.options = fight.options.revised(armour="basic")
    assert now().armour.points["head"] == 3
    hero.snapped = (0,)
    assert "broken" in now().hands.main.weapon.name
    hero.off = None
    assert now().hands.off is None
    hero.main = None
    assert now().hands.main is None
    hero.profile = hero.profile.revised(ws=50)
    assert now().chance("ws").total == 50
    hero.gain(conditions.UNSETTLED)
    assert now().chance("ws").total == 40
    hero.effects = (conditions.PRONE,)
    assert now().chance("ws").total == 50
