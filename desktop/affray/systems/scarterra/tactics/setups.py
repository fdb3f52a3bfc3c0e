"""What the manoeuvres that help friends or hinder the target are worth, and what it is worth to break a hold.

To cost the target a round of its attacks is as good as to end the fight a round sooner.
"""

from collections.abc import Sequence
from functools import lru_cache

from affray.systems.scarterra.actions.grapple import CONTEST
from affray.systems.scarterra.attack.manoeuvres import DISARM, SHIELD_BASH, TRIP
from affray.systems.scarterra.attack.plan import Plan
from affray.systems.scarterra.state.conditions import HELD, HOLDING, PRONE, still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of, supposing
from affray.systems.scarterra.tactics import chances
from affray.systems.scarterra.tactics.attacks import Candidate, Duel, attempts, pace, wounds
from affray.systems.scarterra.tactics.chances import Dice, Rolls
from affray.systems.scarterra.tactics.targets import Company, Striker, striker

# Each, with the conditions of a target on which it would be wasted.
_WASTED_ON = {
    "grapple": ("grappling",),
    "bear-hug": (),
    "trip": (),
    "disarm": ("jarred", "held"),
    "weapon-bash": ("jarred", "held"),
    "shield-bash": (),
}
# With no friend to profit by them, the others never beat a blow.
_ALONE = ("grapple", "bear-hug")
# How much of a round of the target's attacks each of these costs it.
_PRONE, _DISARMED, _DISORIENTED, _A_POINT_JARRED = 0.3, 0.4, 0.3, 0.2
# Someone tripped gets up on its turn, by when about this share of its foes have struck.
_STRIKE_FIRST = 0.6
_LONGEST_HOLD = 2.5
# The share of the target that a round of plain blows takes.
_SOON_DOWN = 0.6
# Keeps a ratio finite where the target can do next to nothing.
_HARMLESS = 0.005


@lru_cache(maxsize=REMEMBERED)
def setups(duel: Duel, company: Company) -> Sequence[Candidate]:
    """There are none for a target that will soon be down anyway."""
    strikers = (Striker(duel.attacker, company.still_willed), *company.friends)
    together = _pace(strikers, duel.target, duel.boxes)
    if together >= _SOON_DOWN:
        return ()
    found = []
    for attempt, rolls in attempts(duel, _useful(duel.target, bool(company.friends))):
        share = rolls.hits * _after_a_hit(duel, attempt.plan, rolls, company, together)
        if attempt.plan.manoeuvre.harms == "body":
            share += wounds(duel, attempt, rolls)
        if share > 0:
            found.append(Candidate(share, attempt.way.given(willpower=True) if duel.willed else attempt.way))
    return found


@lru_cache(maxsize=REMEMBERED)
def _useful(target: Snapshot, helped: bool) -> tuple[str, ...]:
    return tuple(id for id in (_WASTED_ON if helped else _ALONE) if not any(map(target.has, _WASTED_ON[id])))


def _pace(strikers: Sequence[Striker], target: Snapshot, boxes: int) -> float:
    return sum([pace(snapshot, willed, target, boxes) for snapshot, willed in strikers])


def _after_a_hit(duel: Duel, plan: Plan, rolls: Rolls, company: Company, together: float) -> float:
    manoeuvre, target, boxes, friends = plan.manoeuvre, duel.target, duel.boxes, company.friends
    if manoeuvre.means == "grapple":
        return 0.0 if target.has("grappling") else _hold(duel, company, together)
    if manoeuvre is SHIELD_BASH:
        return 0.0 if target.has("disoriented") else _DISORIENTED * together
    if manoeuvre is TRIP:
        falls = chances.successes(Dice.of(plan.footing))[0] if plan.footing else 0.0
        gain = _pace(friends, supposing(target, PRONE), boxes) - _pace(friends, target, boxes)
        return falls * (_STRIKE_FIRST * gain + _PRONE * together)
    scored = chances.successes(rolls.damage)
    jars = scored[: plan.grip + 1] if manoeuvre is DISARM else scored
    return together * (_A_POINT_JARRED * chances.mean(jars, 4) + _DISARMED * (1 - sum(jars)))


def _hold(duel: Duel, company: Company, together: float) -> float:
    """A hold cuts both ways: neither has much defence left, and Willpower then makes any blow land."""
    held, holder = supposing(duel.target, HELD), supposing(duel.attacker, HOLDING)
    own = pace(holder, company.still_willed, held, duel.boxes, holder=True)
    faster = min(1.0, own + _pace(company.friends, held, duel.boxes))
    rounds = min(_LONGEST_HOLD, 1 / max(_escape_chance(duel.target, duel.attacker), faster, _HARMLESS))
    before = _danger([Striker(duel.target, company.target_willed)], company.victim or duel.attacker)
    after = _danger([Striker(held, company.target_willed)], company.victim or holder)
    exposed = _danger(company.pressing, holder) - _danger(company.pressing, duel.attacker)
    return rounds * (faster - together * (after + exposed) / max(before, _HARMLESS))


def _danger(foes: Sequence[Striker], victim: Snapshot) -> float:
    return _pace(foes, victim, len(victim.profile.boxes))


def _escape_chance(held: Snapshot, holder: Snapshot) -> float:
    return 1 - chances.net(_wrestles(held), _wrestles(holder))[0]


@lru_cache(maxsize=REMEMBERED)
def _wrestles(fighter: Snapshot) -> Dice:
    return Dice(fighter.action_pool(CONTEST).total)


def escape(fight: ScarterraFight, fighter: ScarterraFighter) -> float:
    """Worth what the holder's friends gain by the hold, as a share of the fighter's own health."""
    holders = fight.holders_of(fighter)
    others = [
        foe for foe in fight.engaged_with(fighter) if not fight.holds(foe, fighter) and still_fights(foe)
    ]
    if not holders or not others:
        return 0.0
    loose = fighter.copy()
    loose.lose("grappling")
    held, free, holder = (snapshot_of(each, fight.options) for each in (fighter, loose, holders[0]))
    foes = [striker(fight, foe) for foe in others]
    spared = _pace(foes, held, fighter.boxes_left) - _pace(foes, free, fighter.boxes_left)
    return spared * _escape_chance(held, holder)
