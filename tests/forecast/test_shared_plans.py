"""Snapshots and plans are shared between fighters and kept. None may ever be stale."""

from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.state import conditions
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from tests.forecast.fights import skirmish


def hero_and_orc():
    fight = skirmish("wfrp2e").fight
    named = (
        next(f for f in fight.fighters.values() if f.name.startswith(n)) for n in ("Shieldbearer", "Orc")
    )
    return fight, *named


def test_a_condition_that_no_rule_knows_still_reaches_the_snapshot():
    fight, hero, _ = hero_and_orc()
    hero.gain(Effect("Tarred", ("tarred",)))
    assert "tarred" in snapshot_of(hero, fight.options).conditions


def test_a_plan_follows_any_new_effect_on_either_side():
    fight, hero, orc = hero_and_orc()

    def planned():
        plan = plan_attack(
            fight, hero, orc, Manner(standard=True), Intent(hero.id, "standard-attack", orc.id)
        )
        return plan.chance.total, plan.harm.bonus, plan.harm.soak.totals["head"]

    assert planned() == (42, 3, -5)
    orc.gain(Effect("Tarred", modifiers=(("melee-on", 15), ("hurt", 1), ("t score", 10), ("armour", 2))))
    assert planned() == (57, 4, -8)
    hero.gain(Effect("Blessed", modifiers=(("ws score", 5), ("s score", 5), ("damage", 1))))
    assert planned() == (62, 6, -8)
    hero.effects = orc.effects = ()
    assert planned() == (42, 3, -5)


def test_a_condition_saved_with_its_modifiers_counts_once():
    fight, hero, _ = hero_and_orc()
    hero.gain(Effect("Unsettled", ("unsettled",), (("ws", -10), ("bs", -10))))
    assert snapshot_of(hero, fight.options).chance("ws").total == 32


def test_a_snapshot_follows_each_change_to_the_fighter():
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
