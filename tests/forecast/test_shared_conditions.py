"""A plan that is kept for one condition must never be served for another."""

import multiprocessing

from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.attack.defence import defences, threat_of
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.state import conditions
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from tests.forecast.fights import skirmish

EFFECTS = {name: each for name, each in vars(conditions).items() if isinstance(each, Effect)}
CASES = [(hero, effect) for hero in ("Shieldbearer", "Slayer", "Archer") for effect in (None, *EFFECTS)]


def numbers(name, effect):
    """Those of the hero's attack, of the orc's, and of the hero's defences."""
    fight = skirmish("wfrp2e").fight
    hero, orc = (next(f for f in fight.fighters.values() if f.name.startswith(n)) for n in (name, "Orc"))
    if effect:
        hero.gain(EFFECTS[effect])
    found = []
    for one, other in ((hero, orc), (orc, hero)):
        intent = Intent(one.id, "standard-attack", other.id)
        plan = plan_attack(fight, one, other, Manner(standard=True), intent)
        harm = plan.harm
        found += [plan.chance, plan.to_hit is None, harm.dice, harm.bonus, dict(harm.soak.totals)]
    guards = defences(snapshot_of(hero, fight.options), threat_of(), False, False, False)
    return repr([*found, guards.choice, guards.tests])


def each_in_turn(cases):
    return {case: numbers(*case) for case in cases}


def test_a_condition_counts_as_it_would_with_no_cache():
    # A new process has nothing kept. If two cases shared an entry, each order would show a different one.
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        backwards = fresh.apply(each_in_turn, [CASES[::-1]])
    assert each_in_turn(CASES) == backwards
    assert backwards["Slayer", "PRONE"] != backwards["Slayer", None]
